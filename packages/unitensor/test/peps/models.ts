// Networks whose values are known exactly, and the terms of spin models.
import { UniTensor } from "unitensor";
import { tensor } from "unitensor/core";
import { Peps, plane } from "unitensor/peps";

export const LEGS = ["up", "left", "down", "right"];
export const CRITICAL = Math.log(1 + Math.SQRT2) / 2;
export const SQUARE = { symmetry: "C4v", rotateSublattice: true };
export const NEEL = [
  ["up", "down"],
  ["down", "up"],
];
export const oneSite = plane("spin-1/2", [1, 1]);

/** The tensor of this shape whose entries `entry` gives. */
export function tabulated(shape, entry) {
  const nested = (index) =>
    index.length === shape.length
      ? entry(...index)
      : Array.from({ length: shape[index.length] }, (_, k) => nested([...index, k]));
  return tensor(nested([]));
}

/** The root of exp(K s s'), from a spin to its even and its odd part. */
const root = (coupling, spin, part) =>
  part === 0 ? Math.sqrt(Math.cosh(coupling)) : (1 - 2 * spin) * Math.sqrt(Math.sinh(coupling));
const around = (spin, [u, l, d, r], across, down) =>
  root(down, spin, u) * root(across, spin, l) * root(down, spin, d) * root(across, spin, r);

/** A site of the classical Ising model, and the same with its spin as a factor. */
export const ising = (across, down = across) =>
  [1, -1].map((sign) =>
    tabulated(
      [2, 2, 2, 2],
      (...legs) => around(0, legs, across, down) + sign * around(1, legs, across, down),
    ),
  );

/** The state whose probabilities are the Ising model's. */
export const isingState = (beta) =>
  tabulated([2, 2, 2, 2, 2], (spin, ...legs) => around(spin, legs, beta / 2, beta / 2));

function meanOver(f, end, points = 20_000) {
  let sum = 0;
  for (let i = 0.5; i < points; i++) sum += f((end * i) / points);
  return sum / points;
}

/** Onsager's ln Z per site. */
export function onsager(across, down = across) {
  const [c, s] = [Math.cosh, Math.sinh].map((f) => [f(2 * across), f(2 * down)]);
  const level = (angle) => Math.acosh((c[0] * c[1] - s[0] * Math.cos(angle)) / s[1]);
  return (Math.log(2 * s[1]) + meanOver(level, Math.PI)) / 2;
}

export const yang = (beta) => (beta > CRITICAL ? (1 - Math.sinh(2 * beta) ** -4) ** (1 / 8) : 0);

/** ⟨s s'⟩ on a bond along x, as a derivative of fourth order. */
export function bondCorrelation(across, down = across) {
  const slope = (h) => (onsager(across + h, down) - onsager(across - h, down)) / (2 * h);
  return (4 * slope(1e-4) - slope(2e-4)) / 3;
}

/** ⟨s s'⟩ on a diagonal above the critical temperature, from complete elliptic integrals. */
export function diagonalCorrelation(beta) {
  const k = Math.sinh(2 * beta) ** 2;
  return meanOver(
    (t) => (k * Math.cos(t) ** 2) / Math.sqrt(1 - (k * Math.sin(t)) ** 2),
    Math.PI / 2,
  );
}

export const heisenberg = (cell, j2 = 0) =>
  [1, j2].flatMap((j, k) =>
    j ? cell.neighbours({ order: k + 1 }).map(([a, b]) => [j, "S", a, "S", b]) : [],
  );

export const transverseIsing = (cell, field) => [
  ...cell.neighbours().map(([a, b]) => [-4, "Sz", a, "Sz", b]),
  ...cell.positions.map((at) => [-2 * field, "Sx", at]),
];

const REFLECTIONS = [
  { left: "right", right: "left" },
  { up: "down", down: "up" },
  { up: "left", left: "up", down: "right", right: "down" },
];

/** A tensor of norm 1 that could stand at a position of the state. */
export function randomLike(state, at, seed, dtype) {
  const { labels, bonds, charge } = state.tensor(at);
  const drawn = UniTensor.random({ labels, bonds, charge, seed, dtype });
  const own = state.symmetry
    ? REFLECTIONS.reduce((sum, swap) => sum.add(sum.relabel(swap)), drawn)
    : drawn;
  return own.div(own.norm());
}

/** The same kind of state, with the tensor that `change` gives for each position and its number. */
export function mapped(state, change) {
  const { plane: cell, symmetry, rotateSublattice } = state;
  const [width, height] = symmetry ? [1, 1] : cell.size;
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => change([x, y], y * width + x)),
  );
  return Peps.fromTensors(cell, rows, { symmetry, rotateSublattice });
}
