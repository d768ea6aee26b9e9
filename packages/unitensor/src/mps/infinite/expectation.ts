/** The mean and the variance per site of an operator, in a unit cell on the CPU. */

import { ruleOf } from "@unitensor/core-storage";
import { type Complex, conj, cpu, scope, sum } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { asComplex, scaled } from "../../runtime/complex.js";
import { integersFrom } from "../../runtime/lists.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { Environment } from "../effective/environments.js";
import { boundary, extend } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import { productOfMpos, sparseMpoOf } from "../mpo/algebra.js";
import { tensorsOfSparse } from "../mpo/graph-tensors.js";
import { JordanTensor } from "../mpo/jordan.js";
import type { SiteMatrix } from "../sectors/sites.js";
import type { MpoTensor } from "../site-tensors.js";
import type { UnitCell } from "./cell.js";
import { crossingEnvironment, crossingEnvironmentSync } from "./crossing.js";
import type { CellOperator } from "./mpo.js";
import { strengthOf } from "./mpo.js";

/** The longest row of sites whose variance is taken, which ends sooner once its growth has been steady for some cells. */
const [MAX_SITES, STEADY_CELLS] = [100_000, 4];
/** A variance per site that still grows by this factor over the second half of that row has no limit, as in a sum of states of different energies. */
const DIVERGING = 1.5;

/** Takes over an environment from the right, and takes it through one cell. */
const through = (
  start: Environment,
  { state }: UnitCell,
  operators: readonly JordanTensor[],
): Environment =>
  operators.reduceRight((old, operator, i) => extend(old, operator, state.get("right", i)), start);

const beyondCell = ({ state }: UnitCell, operators: readonly JordanTensor[]): Environment =>
  boundary(state.get("right", operators.length - 1), undefined, operators[0].dims.left - 1);

/** The expectation value of the terms that lie wholly within an environment. */
function totalOf(environment: Environment, { state, schmidt }: UnitCell): Complex {
  const { workspace } = schmidt;
  using terms = new EffectiveHamiltonian(boundary(state.get("left", 0)), environment);
  using image = terms.times(schmidt);
  return scope(() =>
    sum(
      conj(workspace.download(schmidt.buffer)).mul(workspace.download(image.buffer)),
    ).complexItem(),
  );
}

/** The mean per site of the terms that begin in one cell, from the `crossing` ones beyond it. */
function meanWith(crossing: Environment, cell: UnitCell, { tensors }: CellOperator): Complex {
  return scaled(totalOf(through(crossing, cell, tensors), cell), 1 / tensors.length);
}

const isometriesOf = ({ state }: UnitCell): SiteMatrix[] =>
  state.sites.map((_, i) => state.get("right", i));

export const meanOf = (cell: UnitCell, operator: CellOperator): Complex =>
  meanWith(crossingEnvironmentSync("right", isometriesOf(cell), operator), cell, operator);

export type MeasuredCell = UnitCell & { readonly energy: number };

/** The real part of `meanOf`, which is far sooner found for terms that decay slowly. */
export async function energyOf(
  cell: UnitCell,
  operator: CellOperator,
  pacer: Pacer,
): Promise<number> {
  const crossing = await crossingEnvironment("right", isometriesOf(cell), operator, {
    tolerance: 0,
    pacer,
  });
  return meanWith(crossing, cell, operator).re;
}

/** What one more site adds to ⟨(H − E)²⟩ on a long row of them. The cell has as many sites as the `tensors` of H. */
export function varianceOf(
  cell: UnitCell,
  chain: Chain,
  tensors: readonly MpoTensor[],
  reach: number,
): number {
  const operator = { tensors: tensors.map(JordanTensor.of), reach };
  const [mpo, value] = [sparseMpoOf(tensors), asComplex(-meanOf(cell, operator).re)];
  const entries = operator.tensors.map(({ entries: own, dims }) => [
    ...own,
    ...integersFrom(0, dims.site - 1).map((bra) => ({
      left: 0,
      bra,
      ket: bra,
      right: dims.right - 1,
      value,
    })),
  ]);
  const { dtype } = cell.schmidt.workspace;
  const square = tensorsOfSparse(chain, productOfMpos({ ...mpo, entries }, { ...mpo, entries }), {
    dtype,
    device: cpu,
  }).map(JordanTensor.of);
  const rounding = 16 * ruleOf(dtype).epsilon * strengthOf(operator) ** 2 * square.length;
  const most = reach + MAX_SITES;
  let [environment, total, growth, halfway] = [beyondCell(cell, square), 0, 0, 0];
  for (let sites = 0, steady = 0; steady < STEADY_CELLS; sites += square.length) {
    if (sites > most)
      return growth > DIVERGING * halfway + rounding
        ? Infinity
        : Math.max(0, growth / square.length);
    environment = through(environment, cell, square);
    const next = totalOf(environment, cell).re - total;
    const isSteady = sites > reach && Math.abs(next - growth) <= rounding + 1e-9 * Math.abs(next);
    [steady, total, growth] = [isSteady ? steady + 1 : 0, total + next, next];
    if (2 * sites <= most) halfway = Math.abs(growth);
  }
  return Math.max(0, growth / square.length);
}
