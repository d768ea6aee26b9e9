// Random models on which sweeps alone tend to end in a local minimum, with their exact levels.
import { linalg, tensor } from "@unitensor/core-tensor";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
import { seeded } from "#support/matrices.ts";
import { range, withConjugate } from "./models.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);

function diceOf(seed) {
  const next = seeded(seed);
  const between = (low, high) => low + ((next() + 1) / 2) * (high - low);
  const whole = (low, high) => Math.floor(between(low, high + 1));
  return { between, whole, pick: (...items) => items[whole(0, items.length - 1)] };
}

/** The lowest `count` eigenvalues of a tridiagonal matrix, by bisection on Sturm's sequence. */
function eigenvalues(diagonal, beside, count = diagonal.length) {
  const bound = sum([...diagonal, ...beside, ...beside].map(Math.abs));
  return range(count).map((k) => {
    let [low, high] = [-bound, bound];
    for (let step = 0; step < 80; step++) {
      const x = (low + high) / 2;
      let [pivot, below] = [1, 0];
      for (const [i, entry] of diagonal.entries()) {
        pivot = entry - x - (beside[i - 1] ?? 0) ** 2 / pivot || 1e-100;
        if (pivot < 0) below++;
      }
      [low, high] = below > k ? [low, x] : [x, high];
    }
    return low;
  });
}

/** Which sites are filled: the first ones, the last ones, evenly or at random. */
function occupations(dice, length, count) {
  const keys = range(length).map(
    dice.pick(
      (i) => i,
      (i) => -i,
      (i) => -(Math.floor(((i + 1) * count) / length) - Math.floor((i * count) / length)),
      () => dice.between(0, 1),
    ),
  );
  const filled = range(length).sort((a, b) => keys[a] - keys[b]);
  return range(length).map((i) => Number(filled.indexOf(i) < count));
}

/** Each changes the hops and the potentials of a clean chain. */
const landscapes = {
  disorder(dice, hops, potentials) {
    const width = dice.between(1.5, 8);
    for (const i of potentials.keys()) potentials[i] += dice.between(-width, width);
    if (dice.pick(true, false)) for (const i of hops.keys()) hops[i] *= dice.between(0.2, 1);
  },
  barriers(dice, _, potentials) {
    const { length } = potentials;
    for (let left = dice.whole(1, 3); left > 0; left--) {
      const width = dice.whole(2, length / 3);
      const [first, height] = [dice.whole(2, length - width - 2), dice.between(5, 20)];
      const step = dice.between(-0.7, 0.7);
      for (let i = first; i < length; i++) potentials[i] += i < first + width ? height : step;
    }
  },
  dimers(dice, hops, potentials) {
    const [weak, wall] = [dice.between(0.03, 0.4), dice.pick(0, dice.whole(4, hops.length - 4))];
    for (const i of hops.keys()) if ((i + Number(i < wall)) % 2 === 0) hops[i] *= weak;
    for (const i of [0, hops.length]) potentials[i] += dice.between(-0.5, 0.5);
  },
  cuts(dice, hops, potentials) {
    for (let left = dice.whole(1, 4); left > 0; left--) {
      const [cut, step] = [dice.whole(0, hops.length - 1), dice.between(-1, 1)];
      hops[cut] *= dice.pick(0, 0, 1e-4);
      for (let i = cut + 1; i < potentials.length; i++) potentials[i] += step;
    }
  },
};

function freeChain(dice, length, names) {
  const [hops, potentials] = [Array(length - 1).fill(-1), Array(length).fill(0)];
  for (const name of names) landscapes[name](dice, hops, potentials);
  const termsOf = (spin) => [
    ...hops.flatMap((hop, i) => withConjugate([hop, `Cdag${spin}`, i, `C${spin}`, i + 1])),
    ...potentials.map((potential, i) => [potential, `N${spin}`, i]),
  ];
  return { termsOf, orbitals: eigenvalues(potentials, hops) };
}

const anyLandscape = (dice) => dice.pick(...Object.keys(landscapes));

function fermions(dice, names, count = 1) {
  const length = dice.whole(20, 60);
  const { termsOf, orbitals } = freeChain(dice, length, names);
  const half = Math.floor(length / 2);
  const isDimerised = names.includes("dimers");
  const particles = isDimerised ? half : dice.pick(dice.whole(1, 4), dice.whole(3, half), half);
  const lowest = sum(orbitals.slice(0, particles));
  const gaps = orbitals
    .slice(0, particles)
    .flatMap((hole) => orbitals.slice(particles).map((orbital) => orbital - hole));
  return {
    chain: sites("fermion", length, { conserve: ["N"] }),
    terms: termsOf(""),
    start: occupations(dice, length, particles).map(String),
    // A level with two holes lies above three with one.
    levels: [0, ...gaps.sort((a, b) => a - b)].slice(0, count).map((gap) => lowest + gap),
  };
}

/** A ring, or a ladder whose legs are joined weakly or not at all. */
function longHops(dice) {
  const length = 2 * dice.whole(10, 15);
  const [hops, potentials] = [Array(length - 1).fill(-1), Array(length).fill(0)];
  landscapes[anyLandscape(dice)](dice, hops, potentials);
  const rung = dice.pick(0, 1e-3);
  const bonds = dice.pick(
    [...hops.map((hop, i) => [hop, i, i + 1]), [-1, 0, length - 1]],
    hops.slice(1).flatMap((hop, i) => [[hop, i, i + 2], ...(i % 2 ? [] : [[rung, i, i + 1]])]),
  );
  const matrix = range(length).map((i) => range(length).map((j) => (i === j ? potentials[i] : 0)));
  for (const [hop, i, j] of bonds) matrix[i][j] = matrix[j][i] = hop;
  const particles = dice.whole(1, 5);
  return {
    chain: sites("fermion", length, { conserve: ["N"] }),
    terms: [
      ...bonds.flatMap(([hop, i, j]) => withConjugate([hop, "Cdag", i, "C", j])),
      ...potentials.map((potential, i) => [potential, "N", i]),
    ],
    start: occupations(dice, length, particles).map(String),
    levels: [sum(linalg.eigh(tensor(matrix)).values.toArray().slice(0, particles))],
  };
}

function electrons(dice) {
  const length = dice.whole(10, 16);
  const { termsOf, orbitals } = freeChain(dice, length, [anyLandscape(dice)]);
  const counts = [dice.whole(1, length / 2), dice.whole(1, length / 2)];
  const [up, down] = counts.map((count) => occupations(dice, length, count));
  return {
    chain: sites("electron", length, { conserve: ["N", "Sz"] }),
    terms: [...termsOf("up"), ...termsOf("dn")],
    start: range(length).map((i) => ["empty", "up", "down", "full"][up[i] + 2 * down[i]]),
    levels: [sum(counts.flatMap((count) => orbitals.slice(0, count)))],
  };
}

/** Nothing is conserved, so that all orbitals below zero are filled. */
function openFermions(dice) {
  const length = dice.whole(20, 40);
  const { termsOf, orbitals } = freeChain(dice, length, [anyLandscape(dice)]);
  return {
    chain: sites("fermion", length),
    terms: termsOf(""),
    start: occupations(dice, length, dice.whole(0, length)).map(String),
    levels: [sum(orbitals.filter((orbital) => orbital < 0))],
  };
}

/** The fields on the sites, and the couplings of first and second neighbours. */
function isingCouplings(dice, length) {
  const [scale, second] = [dice.between(1, 8), dice.pick(0, 0, dice.between(-0.5, 0.7))];
  const first = dice.pick(
    () => -1,
    () => -dice.between(0.3, 1),
    () => dice.between(-1, 1),
  );
  const [uniform, width] = [dice.between(-0.15, 0.15), dice.pick(0, 0.1, 0.5)];
  return [
    range(length).map(() => scale * (uniform + dice.between(-width, width))),
    range(length - 1).map(() => scale * first()),
    range(length - 2).map(() => scale * second),
  ];
}

/** `axis` is a sum of spin operators, each with its weight. */
function isingTerms([fields, ...couplings], axis = [[1, "Sz"]]) {
  return axis.flatMap(([a, one]) => [
    ...fields.map((field, i) => [a * field, one, i]),
    ...couplings.flatMap((row, k) =>
      axis.flatMap(([b, other]) => row.map((own, i) => [a * b * own, one, i, other, i + k + 1])),
    ),
  ]);
}

/** What site `i` adds to the energy, given the spins up to it. */
const isingEnergyAt = (couplings, i, spinOf) =>
  spinOf(i) * sum(couplings.map((row, k) => (k > i ? 0 : row[i - k] * (k ? spinOf(i - k) : 1))));

const spinNames = (filled) => filled.map((own) => (own ? "up" : "down"));

/** Ising spins along any axis, along z with their sum conserved, or along x with their parity. The energy comes from a transfer matrix. */
function classical(dice, conserved) {
  const [length, conserves] = [dice.whole(20, 60), conserved === "Sz"];
  const couplings = isingCouplings(dice, length);
  // Without fields, each parity has a sum of the two lowest states.
  if (conserved === "parity") couplings[0].fill(0);
  const ups = conserves ? dice.whole(length >> 2, length >> 1) : dice.pick(0, length, length >> 1);
  let best = new Map([["", { spins: [], energy: 0 }]]);
  for (const i of range(length)) {
    const longer = [...best.values()].flatMap((before) =>
      [0.5, -0.5].map((spin) => {
        const spins = [...before.spins, spin];
        return { spins, energy: before.energy + isingEnergyAt(couplings, i, (j) => spins[j]) };
      }),
    );
    longer.sort((a, b) => b.energy - a.energy);
    best = new Map(longer.map((own) => [`${sum(own.spins)} ${own.spins.slice(-2)}`, own]));
  }
  const allowed = [...best.values()].filter(
    ({ spins }) => !conserves || sum(spins) === ups - length / 2,
  );
  const angle =
    { Sz: 0, parity: Math.PI / 2 }[conserved] ??
    dice.pick(0, Math.PI / 2, dice.between(0, Math.PI));
  const axis = [
    [Math.cos(angle), "Sz"],
    [Math.sin(angle), "Sx"],
  ].filter(([weight]) => Math.abs(weight) > 1e-12);
  return {
    chain: sites("spin-1/2", length, { conserve: conserved ? [conserved] : [] }),
    terms: isingTerms(couplings, axis).filter(([weight]) => weight !== 0),
    start: spinNames(occupations(dice, length, ups)),
    levels: [Math.min(...allowed.map(({ energy }) => energy))],
  };
}

/** The lowest eigenvalue of a sparse matrix by Lanczos, whose repeated values do no harm. */
function lowestOf(diagonal, neighbours, weight, dice) {
  const normOf = (vector) => Math.sqrt(sum(vector.map((entry) => entry * entry)));
  const [alphas, betas] = [[], []];
  let [before, next] = [diagonal.map(() => 0), diagonal.map(() => dice.between(-1, 1))];
  for (let norm = normOf(next); alphas.length < 500 && norm > 1e-12; norm = normOf(next)) {
    const vector = next.map((entry) => entry / norm);
    const image = vector.map((entry, i) => {
      let total = diagonal[i] * entry - norm * before[i];
      for (const j of neighbours[i]) total += weight * vector[j];
      return total;
    });
    const alpha = sum(image.map((entry, i) => entry * vector[i]));
    alphas.push(alpha);
    betas.push(norm);
    [before, next] = [vector, image.map((entry, i) => entry - alpha * vector[i])];
  }
  return eigenvalues(alphas, betas.slice(1), 1)[0];
}

/** Ising spins with a weak transverse field, or a weak exchange that conserves their sum. */
function nearlyClassical(dice, conserves) {
  const length = conserves ? dice.whole(12, 16) : dice.whole(8, 13);
  const couplings = isingCouplings(dice, length);
  const ups = conserves ? dice.whole(length >> 2, length >> 1) : dice.pick(0, length, length >> 1);
  const weight = dice.between(0.05, 0.5);
  const countOf = (bits) => bits.toString(2).replaceAll("0", "").length;
  const basis = range(2 ** length).filter((bits) => !conserves || countOf(bits) === ups);
  const places = new Map(basis.map((bits, place) => [bits, place]));
  const moved = range(conserves ? length - 1 : length);
  const neighbours = basis.map((bits) =>
    moved.flatMap((i) => places.get(bits ^ ((conserves ? 3 : 1) << i)) ?? []),
  );
  const diagonal = basis.map((bits) =>
    sum(range(length).map((i) => isingEnergyAt(couplings, i, (j) => ((bits >> j) & 1) - 0.5))),
  );
  const quantum = moved.flatMap((i) =>
    conserves ? withConjugate([weight, "S+", i, "S-", i + 1]) : [[2 * weight, "Sx", i]],
  );
  return {
    chain: sites("spin-1/2", length, { conserve: conserves ? ["Sz"] : [] }),
    terms: [...isingTerms(couplings), ...quantum],
    start: spinNames(occupations(dice, length, ups)),
    levels: [lowestOf(diagonal, neighbours, weight, dice)],
  };
}

const kinds = {
  ...Object.fromEntries(
    Object.keys(landscapes).map((name) => [name, (dice) => fermions(dice, [name])]),
  ),
  "two-landscapes": (dice) => fermions(dice, [anyLandscape(dice), anyLandscape(dice)]),
  excited: (dice) => fermions(dice, [anyLandscape(dice)], dice.whole(2, 3)),
  electrons,
  "open-fermions": openFermions,
  ising: (dice) => classical(dice),
  "lattice-gas": (dice) => classical(dice, "Sz"),
  "parity-ising": (dice) => classical(dice, "parity"),
  "long-hops": longHops,
  "transverse-ising": (dice) => nearlyClassical(dice, false),
  xxz: (dice) => nearlyClassical(dice, true),
};

export const KINDS = Object.keys(kinds);

/** The trap with this number. The kinds take turns. */
export function trapOf(number) {
  const kind = KINDS[number % KINDS.length];
  return { kind, ...kinds[kind](diceOf(number)) };
}

/** Finds the levels of a trap, and returns how far the worst one is off, and whether the solver has said so. */
export async function solveTrap({ chain, terms, start, levels }, options = {}) {
  const [h, product] = [Mpo.fromTerms(chain, terms), Mps.product(chain, start)];
  const results = [];
  for (const _ of levels)
    results.push(
      await dmrg(h, product, { ...options, orthogonalTo: results.map(({ state }) => state) }),
    );
  return {
    results,
    error: Math.max(...levels.map((level, k) => Math.abs(results[k].energy - level))),
    isFlagged: results.some(({ converged, warnings }) => !converged || warnings.length > 0),
  };
}
