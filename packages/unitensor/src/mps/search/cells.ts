/** The unit cells that the search tries on an infinite chain, with a product state on each. */
import type { Chain } from "../../models/chain.js";
import type { Pacer } from "../../runtime/pacer.js";
import { addCharges, type Charge, compareLists, zeroCharge } from "../../symmetry/symmetry.js";
import type { JordanTensor } from "../mpo/jordan.js";
import { type Fillings, nearlyEvenFillings, randomPath } from "../states/fillings.js";
import { lowestProduct, periodicEnergy } from "./classical.js";
import { ownBasis } from "./mean-field.js";

/** Other cells are copies of the shortest. Each gets a run up to this many sites, or two copies. */
const LONGEST_CELL = 8;
/** Of those up to this many copies and sites, the one with the lowest product state gets a run too. */
const [MAX_COPIES, MAX_SITES] = [16, 64];
/** The fewest sites of the open chain in whose lowest product state the periods show. */
const OPEN_LENGTH = 60;

/** A product state that repeats: the state of each site of its cell, and its energy per site. */
export interface Start {
  readonly states: readonly number[];
  readonly energy: number;
}

export interface CellProblem {
  /** The shortest unit cell that holds the Hamiltonian and the densities, with its operators and its charge. */
  readonly cell: Chain;
  readonly operators: readonly JordanTensor[];
  readonly charge: Charge;
  /** The sites of the cell that the sweeps have. */
  readonly length: number;
  /** As in `CellOperator`. */
  readonly reach: number;
  readonly seed: number;
  readonly pacer: Pacer;
}

function fillingsOf({ cell, charge }: CellProblem, copies: number): Fillings | undefined {
  const total = addCharges(cell.symmetries, zeroCharge(cell.symmetries), charge, copies);
  return nearlyEvenFillings(cell.repeated(copies), total, "infinite");
}

/** The most frequent stretch of some cells in a product state, among those with the right charge. */
function commonStretch(
  { cell, charge }: CellProblem,
  states: readonly number[],
  copies: number,
): number[] | undefined {
  const { symmetries, length } = cell;
  const wanted = addCharges(symmetries, zeroCharge(symmetries), charge, copies);
  const chargeOf = (stretch: readonly number[]): Charge =>
    stretch.reduce(
      (sum, state, i) => addCharges(symmetries, sum, cell.site(i).charges[state]),
      zeroCharge(symmetries),
    );
  const stretches = Array.from({ length: states.length / length - copies + 1 }, (_, first) =>
    states.slice(first * length, (first + copies) * length),
  ).filter((stretch) => compareLists(chargeOf(stretch), wanted) === 0);
  const countOf = (own: number[]): number =>
    stretches.filter((other) => compareLists(own, other) === 0).length;
  return stretches.toSorted((a, b) => countOf(b) - countOf(a))[0];
}

/** Product states that are worth a short run, from the shortest cell up. Some are on the sweeps' `own` cell. */
export async function startsToTry(
  problem: CellProblem,
): Promise<Record<"own" | "others", Start[]>> {
  const { cell, operators, length, reach, seed, pacer } = problem;
  const own = length / cell.length;
  const most = Math.max(2, Math.min(MAX_COPIES, Math.floor(MAX_SITES / cell.length)));
  const openCopies = Math.max(2 * own, 2 * most, Math.ceil(OPEN_LENGTH / cell.length));
  const sites = [...Array(openCopies * cell.length).keys()];
  const fillings = fillingsOf(problem, openCopies);
  if (fillings === undefined) return { own: [], others: [] };
  const { states: classical } = await lowestProduct(
    sites.map((i) => operators[i % operators.length]),
    sites.map((i) => ownBasis(cell.site(i))),
    fillings,
    pacer,
  );
  const startOf = (states: number[] | undefined): Start[] =>
    states ? [{ states, energy: periodicEnergy(operators, states, Math.max(length, reach)) }] : [];
  const randomOn = (copies: number): number[] | undefined => {
    const allowed = fillingsOf(problem, copies);
    return allowed && randomPath(allowed, seed);
  };
  const [common, random] = [commonStretch(problem, classical, own), randomOn(own)];
  const starts = {
    own: [...startOf(common), ...(`${random}` === `${common}` ? [] : startOf(random))],
    others: [] as Start[],
  };
  let longer: Start | undefined;
  for (let copies = 1; copies <= most; copies++) {
    if (own % copies === 0) continue;
    const stretch = commonStretch(problem, classical, copies);
    if (copies <= 2 || copies * cell.length <= LONGEST_CELL)
      starts.others.push(...startOf(stretch ?? randomOn(copies)));
    else {
      const least = Math.min(
        longer?.energy ?? Infinity,
        ...[...starts.own, ...starts.others].map(({ energy }) => energy),
      );
      longer =
        startOf(stretch).find(({ energy }) => energy < least - 1e-12 * Math.abs(least)) ?? longer;
    }
  }
  if (longer) starts.others.push(longer);
  return starts;
}

/** The fewest copies of the Hamiltonian's `cell` that can have the densities of `copies` with the `total` charge. */
export function shortestCell(
  cell: Chain,
  copies: number,
  total: Charge,
): Pick<CellProblem, "cell" | "charge"> {
  for (let own = 1; own < copies; own++) {
    const charge = total.map((value) => (value * own) / copies);
    if (
      copies % own === 0 &&
      charge.every(Number.isInteger) &&
      nearlyEvenFillings(cell.repeated(own), charge, "infinite")
    )
      return { cell: cell.repeated(own), charge };
  }
  return { cell: cell.repeated(copies), charge: total };
}
