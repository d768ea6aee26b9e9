/**
 * ⟨bra|O(i)|ket⟩ on every site, from one environment on each side.
 *
 *     ┌── ket ── ket ── ket ──┐
 *     │    F      O ──── 1 ── k        F is the Jordan-Wigner sign where O is fermionic. With SU(2), the
 *     └── bra ── bra ── bra ──┘        spin k of a tensor operator runs on to the last bond.
 */

import { type Complex, scope } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { coupledEntries } from "../../models/multiplets.js";
import type { Local, Site } from "../../models/site.js";
import { nonZeroEntries, ZERO } from "../../runtime/complex.js";
import { memoized } from "../../runtime/memo.js";
import { isTriangle, projectionsOf } from "../../symmetry/su2.js";
import { addCharges, compareLists, spinOf, withSpin } from "../../symmetry/symmetry.js";
import { budgetOf } from "../../tensor/scratch.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { matrixOperator } from "../effective/block-operator.js";
import { enlarge } from "../effective/enlarge.js";
import { boundary, type Environment, extend, project } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import { JordanTensor } from "../mpo/jordan.js";
import { spinsOfBond } from "../mpo/path-basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { matrixOf, type SiteMatrix } from "../sectors/sites.js";
import { totalCharge } from "../states/canonical.js";
import { measuringWorkspace } from "./expectation.js";
import { type Field, MISSING } from "./field.js";

/** The environment beyond the last site. Of the channels of a `spin`, only one leads from the ket's multiplet to the bra's. */
function lastEnvironment(
  ket: SiteMatrix,
  bra: SiteMatrix,
  spin: number,
  difference: number,
): Environment {
  const { workspace, end } = ket;
  const own = boundary(ket, bra);
  const channels = projectionsOf(spin).map((step) => {
    const [identity] = own.channels;
    if (!identity || step === difference) return identity;
    const shift = withSpin(own.bra.symmetries, identity.shift, step);
    return matrixOperator(
      new SectorMatrix({ workspace, end, rows: own.bra, columns: own.ket, shift }, own.buffer),
    );
  });
  return { ...own, channels };
}

/**
 * The tensors are on the CPU, and have norms that cannot overflow. For a tensor operator T it gives the reduced matrix
 * elements R, where ⟨J' M'|T_q|J M⟩ = ⟨J M; k q|J' M'⟩ R.
 */
export function matrixElements(
  chain: Chain,
  bras: readonly UniTensor[],
  field: Field,
  kets: readonly UniTensor[],
): Complex[] {
  const [{ symmetries, length }, locals] = [chain, [...field.values()]];
  const totals = [bras, kets].map(totalCharge);
  const added = addCharges(symmetries, totals[0], totals[1], -1);
  const spin = (locals[0].members?.length ?? 1) - 1;
  const zeros = Array.from({ length }, (_, i) => (field.has(i) ? { ...ZERO } : MISSING));
  if (!isTriangle(spinOf(symmetries, totals[1]), spin, spinOf(symmetries, totals[0]))) return zeros;

  const isComplex = locals.some(({ matrix }) =>
    nonZeroEntries(matrix).some(({ value }) => value.im !== 0),
  );
  using workspace = measuringWorkspace(
    [...[...bras, ...kets].map(({ dtype }) => dtype), isComplex ? "complex64" : "float32"],
    budgetOf([...bras, ...kets]),
  );
  const tensorOf = (site: Site, local: Pick<Local, "matrix" | "members">): JordanTensor => {
    const own = (local.members?.length ?? 1) - 1;
    const spins = own > 0 ? { left: [0], site: spinsOfBond(site.bond), right: [own] } : undefined;
    return new JordanTensor(
      coupledEntries(local, 0, own),
      { left: 1, site: site.bond.dim, right: own + 1 },
      spins,
    );
  };
  const before = memoized((site: Site) =>
    tensorOf(site, { matrix: locals[0].isOdd ? site.sign : site.identity }),
  );
  const after = memoized(({ bond }: Site) =>
    JordanTensor.identity(bond.dim, spin, spinsOfBond(bond)),
  );

  const rights: Environment[] = [];
  for (let i = length - 1; i >= 0; i--) {
    using ket = matrixOf(workspace, "right", kets[i]);
    using bra = matrixOf(workspace, "right", bras[i]);
    rights[i] ??= lastEnvironment(ket, bra, spin, spinOf(symmetries, added));
    if (i === 0) break;
    const block = enlarge(rights[i], after(chain.site(i)), bra.rows.leg, ket.rows.leg);
    rights[i - 1] = project(block, ket, bra);
    block.buffer.dispose();
  }
  let left: Environment | undefined;
  return zeros.map((zero, i) => {
    const [site, local] = [chain.site(i), field.get(i)];
    using ket = matrixOf(workspace, "left", kets[i]);
    using bra = matrixOf(workspace, "left", bras[i]);
    left ??= boundary(ket, bra);
    const part = local?.members
      ? local
      : local &&
        site.components(local.matrix).find(({ charge }) => compareLists(charge, added) === 0);
    let value = zero;
    if (part) {
      const block = enlarge(left, tensorOf(site, part), bra.rows.leg, ket.rows.leg);
      using _block = block.buffer;
      using operator = new EffectiveHamiltonian(block, rights[i]);
      using image = operator.times(ket);
      using sum = workspace.allocate(1);
      workspace.run((tasks) => {
        tasks.next(sum.view(0, 1, 1));
        if (image.flat.columns > 0) tasks.multiply(sum.view(0, 1, 1), image.flat, bra.flat.adjoint);
      });
      value = scope(() => workspace.download(sum).complexItem());
    }
    rights[i].buffer.dispose();
    left = extend(left, before(site), ket, bra);
    return value;
  });
}
