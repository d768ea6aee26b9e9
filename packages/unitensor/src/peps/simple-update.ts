/**
 * The simple update of Jiang, Weng and Xiang, Phys. Rev. Lett. 101, 090603 (2008): evolution in imaginary time, in which a
 * weight on each bond stands for the rest of the plane.
 *
 * A gate is split into a piece for each site on its way, which widens the legs there. Projectors then narrow them again. They
 * are found as if all those sites had tensors of their own, so the same steps serve where a bond joins a tensor to itself.
 */
import { eye, linalg, maximum, scope, type Tensor } from "@unitensor/core-tensor";
import { contract, eigh, outer, svd, type Truncation, UniTensor } from "../index.js";
import { indexIn, LEGS, legOn, moved, type Position, STATE_LEGS } from "./cell.js";
import { abortSignal, checkOptions, pause, whole } from "./checks.js";
import { distance } from "./convergence.js";
import { type Hamiltonian, hamiltonianOf, rangeOf, swapped } from "./hamiltonian.js";
import { checkExtent, extentOf } from "./limits.js";
import { checkPeps, type Peps } from "./peps.js";
import { relativeTo } from "./projectors.js";
import { symmetrised } from "./square-symmetry.js";
import { IN_FLOAT64, normalised, onLeg } from "./tensors.js";
import type { LocalOperator, PlaneTerm } from "./terms.js";

export interface SimpleUpdateOptions {
  /** The most states on a bond. */
  readonly bondDim: number;
  readonly signal?: AbortSignal;
}

/** The tensors hold the root of each bond's weight. `roots` has the other root on each leg, for `onLeg`. */
interface Site {
  readonly tensor: UniTensor;
  readonly roots: Readonly<Record<string, UniTensor>>;
}

/** What a gate does to the tensor of one site. */
type Piece = (tensor: UniTensor) => UniTensor;

/** Changes the sites, and gives the weights of the bonds that it has truncated. */
type Gate = (sites: Site[]) => number[][];

interface Schedule {
  /** In imaginary time, in units of the inverse of the strongest coupling. */
  readonly steps: readonly number[];
  /** With each step. */
  readonly maxSweeps: number;
}

const FULL: Schedule = { steps: [0.2, 0.05, 0.01], maxSweeps: 150 };
/** Enough to begin an optimisation from. */
export const QUICK: Schedule = { steps: [0.2], maxSweeps: 25 };
/** The change of the weights in a unit of time that counts as none. */
const TOLERANCE = 1e-4;
/** Terms on one site are taken exactly, so they may be this much stronger than the others before they shorten the step. */
const SITE_ALLOWANCE = 10;
/** In steps: the operator Schmidt values of a gate that are dropped. */
const GATE_CUT = 1e-3;

const gateLeg = (leg: string): string => `${leg} gate`;

/** Applies an operator with the legs `site`, `old` and `gate`, the last of which joins a leg. */
const pieceOf =
  (half: UniTensor, leg: string): Piece =>
  (tensor) =>
    contract(tensor.relabel({ site: "old" }), half).fuse([leg, "gate"], leg);

/** The overlaps of the states of one leg after a piece, with the weights on the other legs. */
function gramOf({ tensor, roots }: Site, piece: Piece, leg: string): UniTensor {
  const others = Object.entries(roots).filter(([label]) => label !== leg);
  const ket = piece(others.reduce((own, [label, root]) => onLeg(own, label, root), tensor));
  return normalised(
    contract(ket.relabel({ [leg]: "old" }), ket.dagger().relabel({ [leg]: "bra" })),
  );
}

const leadingOf = (gram: UniTensor, truncate: Truncation): ReturnType<typeof eigh> =>
  eigh(gram, { left: ["old"], right: ["bra"], labels: ["new", "kept"], truncate });

/** A triangular factor would do as well, but would take over the charge of the tensor. */
function factorOf(gram: UniTensor, label: string): UniTensor {
  const { vectors, values } = leadingOf(gram, { minSingularValue: 1e-14 });
  return contract(vectors, values.pow(1 / 2)).relabel({ kept: label });
}

/** The projector and the root of the weight at each end of a bond, from the overlaps there. */
function truncatedBond(
  grams: readonly UniTensor[],
  maxDim: number,
): { ends: Record<"projector" | "root", UniTensor>[]; weights: number[] } {
  const [first, second] = [factorOf(grams[0], "a"), factorOf(grams[1], "b")];
  const { u, s, vh, singularValues } = svd(normalised(contract(first, second)), {
    left: ["a"],
    labels: ["old", "new"],
    truncate: { maxDim, minSingularValue: 1e-6 },
  });
  const bases = [
    contract(second, vh.dagger()),
    contract(first, u.relabel({ old: "new" }).dagger()),
  ];
  const ends = [s, s.relabel({ old: "new", new: "old" })].map((weight, k) => ({
    projector: contract(
      bases[k].relabel({ new: "bond" }),
      weight.pow(-1 / 2).relabel({ old: "bond" }),
    ),
    root: weight.pow(1 / 2),
  }));
  return { ends, weights: relativeTo(singularValues) };
}

/** The gate between the two ends of a way, which leaves each site by the next of its `sides`. */
function gateAlong(
  { period }: Peps,
  start: Position,
  sides: readonly number[],
  [first, last]: readonly UniTensor[],
  maxDim: number,
): Gate {
  const way = [start];
  for (const [k, side] of sides.entries()) way.push(moved(way[k], side));
  const indices = way.map((at) => indexIn(period, at));
  const links = sides.map((side) => [legOn(side), legOn(side + 2)]);
  const turning = (legs: readonly string[]): Piece => {
    const bond = last.bond("gate");
    const through = UniTensor.identity({ labels: legs.map(gateLeg), bond, ...IN_FLOAT64 });
    return (tensor) =>
      legs.reduce((own, leg) => own.fuse([leg, gateLeg(leg)], leg), outer(tensor, through));
  };
  const pieces = [
    pieceOf(first, links[0][0]),
    ...links.slice(1).map(([leg], k) => turning([links[k][1], leg])),
    pieceOf(last, links[links.length - 1][1]),
  ];
  return (sites) => {
    const bonds = links.map((legs, k) =>
      truncatedBond(
        legs.map((leg, end) => gramOf(sites[indices[k + end]], pieces[k + end], leg)),
        maxDim,
      ),
    );
    for (const [n, i] of indices.entries()) {
      let [tensor, roots] = [pieces[n](sites[i].tensor), sites[i].roots];
      for (const end of [0, 1].filter((own) => links[n - own])) {
        const [leg, { projector, root }] = [links[n - end][end], bonds[n - end].ends[end]];
        [tensor, roots] = [onLeg(tensor, leg, projector), { ...roots, [leg]: root }];
      }
      sites[i] = { tensor: normalised(tensor), roots };
    }
    return bonds.map(({ weights }) => weights);
  };
}

/** The same half of the gate on all four legs, with one isometry for all. */
function symmetricGate(half: UniTensor, maxDim: number): Gate {
  return (sites) => {
    const gram = gramOf(sites[0], pieceOf(half, "up"), "up");
    const { vectors, values, eigenvalues } = leadingOf(gram, { maxDim, minSingularValue: 1e-6 });
    const root = values.pow(1 / 2).relabel({ kept: "old" });
    const tensor = LEGS.reduce(
      (own, leg) => onLeg(pieceOf(half, leg)(own), leg, vectors),
      sites[0].tensor,
    );
    sites[0] = {
      tensor: normalised(symmetrised(tensor)),
      roots: Object.fromEntries(LEGS.map((leg) => [leg, root])),
    };
    return [relativeTo(eigenvalues)];
  };
}

function gatesOf(
  state: Peps,
  { sites, matrix }: LocalOperator,
  time: number,
  step: number,
  maxDim: number,
): Gate[] {
  const indices = sites.map((at) => indexIn(state.period, at));
  const bonds = indices.map((i) => state.tensors[i].bond("site"));
  const evolution = (h: Tensor, share: number): UniTensor => {
    const lowest = eye(h.shape[0], IN_FLOAT64).mul(rangeOf(h)[0]);
    const [left, right] = [
      ["site", "next"],
      ["old", "nextOld"],
    ].map((labels) => labels.slice(0, sites.length));
    const exponential = linalg.expm(h.sub(lowest).mul(-time * share));
    return normalised(UniTensor.fromOperator(exponential, { left, right, bonds }));
  };
  if (sites.length === 1) {
    const [[i], gate] = [indices, evolution(matrix, 1).relabel({ site: "new" })];
    return [
      (all) => {
        all[i] = { ...all[i], tensor: onLeg(all[i].tensor, "site", gate) };
        return [];
      },
    ];
  }
  const [right, down] = [0, 1].map((axis) => sites[1][axis] - sites[0][axis]);
  const sides = [...(right ? [2 - right] : []), ...(down ? [2] : [])];
  const split = { left: ["site", "old"], truncate: { minSingularValue: GATE_CUT * step } };
  if (state.symmetry) {
    if (sides.length > 1) return [];
    // The matrix is the sum of two bonds. A real tensor that is the same at both ends can take only positive eigenvalues.
    const { vectors, values } = eigh(evolution(matrix.add(swapped(matrix)), 1 / 4), {
      ...split,
      right: ["next", "nextOld"],
      labels: ["a", "gate"],
    });
    const root = values.map((own) => maximum(own, 0)).pow(1 / 2);
    return [symmetricGate(contract(vectors, root), maxDim)];
  }
  // A diagonal takes half of its step on each way around the plaquette.
  const ways = sides.length > 1 ? [sides, sides.toReversed()] : [sides];
  const { u, s, vh } = svd(evolution(matrix, 1 / ways.length), { ...split, labels: ["a", "b"] });
  const halves = [
    contract(u, s.pow(1 / 2)).relabel({ b: "gate" }),
    contract(s.pow(1 / 2), vh).relabel({ a: "gate", next: "site", nextOld: "old" }),
  ];
  return ways.map((way) => gateAlong(state, sites[0], way, halves, maxDim));
}

export async function evolve(
  op: string,
  { operators }: Hamiltonian,
  start: Peps,
  { bondDim, signal }: SimpleUpdateOptions,
  { steps, maxSweeps }: Schedule,
): Promise<Peps> {
  const strengths = operators.map(({ sites, matrix }) => {
    const [lowest, highest] = rangeOf(matrix);
    return (highest - lowest) / (sites.length === 1 ? SITE_ALLOWANCE : start.symmetry ? 2 : 1);
  });
  const unit = 1 / (Math.max(0, ...strengths) || 1);
  let sites: Site[] = start.tensors.map((tensor) => ({ tensor: normalised(tensor), roots: {} }));
  for (const step of steps) {
    const gates = operators.flatMap((own) => gatesOf(start, own, step * unit, step, bondDim));
    let before: number[][] | undefined;
    for (let sweep = 0; sweep < maxSweeps; sweep++) {
      await pause(op, signal);
      const old = sites;
      const next = scope(() => {
        const own = [...old];
        // There and back, which makes the error of the splitting small.
        return { weights: [...gates, ...gates.toReversed()].flatMap((gate) => gate(own)), own };
      });
      sites = next.own;
      if (before && distance(next.weights, before) < TOLERANCE * step && sweep * step > 2) break;
      before = next.weights;
    }
  }
  return scope(() => start.with(sites.map(({ tensor }) => tensor.permute(STATE_LEGS))));
}

/**
 * A state near the ground state, in seconds. It is less accurate than {@link ipeps}, which begins with it. With C4v, it leaves
 * out the terms between second neighbours.
 */
export async function simpleUpdate(
  terms: readonly PlaneTerm[],
  start: Peps,
  options: SimpleUpdateOptions,
): Promise<Peps> {
  const op = "simpleUpdate";
  checkPeps(op, start);
  checkOptions(op, options, { bondDim: whole(1), signal: abortSignal }, ["bondDim"]);
  checkExtent(op, extentOf(start, options.bondDim), 1);
  return await evolve(op, hamiltonianOf(op, start, terms), start, options, FULL);
}
