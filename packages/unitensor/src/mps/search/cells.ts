/** The unit cells that the search tries on an infinite chain, with a product state on each. */
import type { Chain } from "../../models/chain.js";
import type { Pacer } from "../../runtime/pacer.js";
import { addCharges, type Charge, compareLists, zeroCharge } from "../../symmetry/symmetry.js";
import type { JordanTensor } from "../mpo/jordan.js";
import { type Fillings, nearlyEvenFillings, randomPath } from "../states/fillings.js";
import { lowestProduct } from "./classical.js";
import { ownBasis } from "./mean-field.js";

/** Other cells are copies of the shortest, up to this many sites, or two copies. */
const LONGEST_CELL = 8;
/** The sites of the open chain in whose lowest product state the periods show. */
const OPEN_LENGTH = 60;

export interface CellProblem {
  /** The shortest unit cell that holds the Hamiltonian and the densities, with its operators and its charge. */
  readonly cell: Chain;
  readonly operators: readonly JordanTensor[];
  readonly charge: Charge;
  /** The sites of the cell that the sweeps have. */
  readonly length: number;
  readonly seed: number;
  readonly pacer: Pacer;
}

function fillingsOf({ cell, charge }: CellProblem, copies: number): Fillings | undefined {
  const total = addCharges(cell.symmetries, zeroCharge(cell.symmetries), charge, copies);
  return nearlyEvenFillings(cell.repeated(copies), total);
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

/** Product states that are worth a short run, as the state of each site of their cell. Some are on the sweeps' `own` cell. */
export async function startsToTry(
  problem: CellProblem,
): Promise<Record<"own" | "others", number[][]>> {
  const { cell, operators, length, seed, pacer } = problem;
  const own = length / cell.length;
  const most = Math.max(2, Math.floor(LONGEST_CELL / cell.length));
  const others = Array.from({ length: most }, (_, k) => k + 1).filter((copies) => own % copies > 0);
  const openCopies = Math.max(3 * own, 3 * most, Math.ceil(OPEN_LENGTH / cell.length));
  const sites = [...Array(openCopies * cell.length).keys()];
  const fillings = fillingsOf(problem, openCopies);
  if (fillings === undefined) return { own: [], others: [] };
  const { states: classical } = await lowestProduct(
    sites.map((i) => operators[i % operators.length]),
    sites.map((i) => ownBasis(cell.site(i))),
    fillings,
    pacer,
  );
  const randomOn = (copies: number): number[] | undefined => {
    const allowed = fillingsOf(problem, copies);
    return allowed && randomPath(allowed, seed);
  };
  const [common, random] = [commonStretch(problem, classical, own), randomOn(own)];
  const isNew = `${random}` !== `${common}`;
  return {
    own: [common, isNew ? random : undefined].filter((start) => start !== undefined),
    others: others
      .map((copies) => commonStretch(problem, classical, copies) ?? randomOn(copies))
      .filter((start) => start !== undefined),
  };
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
      nearlyEvenFillings(cell.repeated(own), charge)
    )
      return { cell: cell.repeated(own), charge };
  }
  return { cell: cell.repeated(copies), charge: total };
}
