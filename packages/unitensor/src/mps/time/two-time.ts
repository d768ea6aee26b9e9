/**
 * Two-time correlations ⟨A(i, t) B(j, 0)⟩ = exp(iEt) ⟨ψ| A(i) exp(−iHt) B(j) |ψ⟩ in an eigenstate ψ. B ψ is split into
 * parts of definite charge, or with SU(2) of definite total spin, and each of them evolves by itself.
 */

import { type Complex, cpu, scope } from "@unitensor/core-tensor";
import { coupledEntries } from "../../models/multiplets.js";
import type { Local, SiteOperator } from "../../models/site.js";
import { conjugate, modulus, ONE, scaled, times } from "../../runtime/complex.js";
import { hasSpin, spinOf, withSpin, zeroCharge } from "../../symmetry/symmetry.js";
import { type Field, fieldOf } from "../measure/field.js";
import { matrixElements } from "../measure/matrix-elements.js";
import { tensorsOfSparse } from "../mpo/graph-tensors.js";
import { Mps } from "../mps.js";
import { tensorsOf } from "../site-tensors.js";
import { timesOperators, timesProduct } from "../states/arithmetic.js";

/** One part of B ψ. */
export interface PerturbedState {
  /** Normalised. */
  readonly start: Mps;
  /** What it adds to ⟨ψ| A(i) … B(j) |ψ⟩ for each i, given the state that the start has become. */
  correlations(evolved: Mps): Complex[];
}

/** A part of B ψ with a smaller share of the size of B is rounding. */
const NEGLIGIBLE = 1e-13;

/** A tensor operator times a multiplet, as a state for each total spin. */
function timesTensorOperator(state: Mps, site: number, local: Local): Mps[] {
  const { chain, length } = state;
  const { symmetries } = chain;
  const spin = (local.members?.length ?? 1) - 1;
  const added = withSpin(symmetries, chain.site(site).components(local.matrix)[0].charge, spin);
  const bonds = Array.from({ length: length + 1 }, (_, i) => [
    i > site ? added : zeroCharge(symmetries),
  ]);
  const entries = bonds.slice(1).map((_, i) => {
    const { sign, identity } = chain.site(i);
    const own = i === site ? local : { matrix: i < site && local.isOdd ? sign : identity };
    return coupledEntries(own, i > site ? spin : 0, i < site ? 0 : spin);
  });
  return scope(() => {
    const operators = tensorsOfSparse(
      chain,
      { bonds, entries },
      { dtype: state.dtype, device: cpu },
    );
    const tensors = timesOperators(
      operators.map((own) => own.expanded()),
      tensorsOf(state),
    );
    const last = tensors[length - 1];
    return last.bond("right").space.runs.map(({ start, charge }) => {
      const right = `${start}:${start + spinOf(symmetries, charge) + 1}`;
      return Mps.fromTensors(chain, tensors.with(length - 1, last.slice({ right })));
    });
  });
}

/** The parts of `b` on a site times the state, which go with `adjoint`, the conjugate of A. */
function partsOf(
  op: string,
  state: Mps,
  adjoint: Field,
  b: Field,
  site: number,
  weight: number,
): PerturbedState[] {
  const [{ chain }, local] = [state, b.get(site) as Local];
  const images = local.members
    ? timesTensorOperator(state, site, local)
    : chain
        .site(site)
        .components(local.matrix)
        .map(({ matrix }) => {
          const term = {
            source: [],
            coefficient: ONE,
            factors: [{ site, matrix, isOdd: local.isOdd }],
          };
          return Mps.fromTensors(chain, timesProduct(op, chain, tensorsOf(state), term));
        });
  const size = Math.max(...local.matrix.flat().map(modulus));
  const membersOf = ({ charge }: Mps): number => spinOf(chain.symmetries, charge) + 1;
  return images
    .filter((image) => image.norm() > NEGLIGIBLE * size)
    .map((image) => {
      const start = image.normalized();
      const elements = (bra: Mps, field: Field): Complex[] =>
        matrixElements(chain, tensorsOf(bra), field, tensorsOf(state));
      const amplitude = scaled(
        elements(start, b)[site],
        (weight * membersOf(start)) / membersOf(state),
      );
      return {
        start,
        correlations: (evolved) =>
          elements(evolved, adjoint).map((value) => times(conjugate(value), amplitude)),
      };
    });
}

/** The state is normalised, and on the CPU. `a` and `b` have been checked, and `site` has `b`. */
export function perturbedStates(
  op: string,
  state: Mps,
  a: SiteOperator,
  b: SiteOperator,
  site: number,
): PerturbedState[] {
  const { chain } = state;
  const form = chain.shortForm(a);
  // The sum of the products of a short form is Σ_q B_q† B_q, over the members of the second.
  if (form && hasSpin(chain.symmetries)) {
    const field = fieldOf(op, chain, b);
    return partsOf(op, state, field, field, site, 1);
  }
  return (form?.products ?? [[1, a, b] as const]).flatMap(([weight, first, second]) => {
    const adjoints = Array.from(
      fieldOf(op, chain, first),
      ([i, { matrix, isOdd }]): [number, Local] => [
        i,
        { matrix: chain.site(i).adjoint(matrix), isOdd },
      ],
    );
    return partsOf(op, state, new Map(adjoints), fieldOf(op, chain, second), site, weight);
  });
}
