/**
 * The purification at infinite temperature: the identity, or the projector on a sector, as a state of sites with ancillas.
 * A bond of the projector has a state for each charge of the physical sites on its left, or a multiplet for each total spin j.
 * If the ancillas have spins too, it has the multiplets of j ⊗ j, which a 9j symbol couples to those of the next site.
 */

import { cpu, type DType, scope, tensor } from "@unitensor/core-tensor";
import type { Ancilla } from "../../models/ancillas.js";
import type { Chain } from "../../models/chain.js";
import { cached } from "../../runtime/memo.js";
import { pick } from "../../structure/blocks.js";
import { couplingsOf } from "../../structure/fusion-trees.js";
import { positionIn } from "../../structure/layout.js";
import { locate } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { nineJ } from "../../symmetry/su2.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { addCharges, hasSpin, SU2, spinOf, withSpin, zeroCharge } from "../../symmetry/symmetry.js";
import { type UniTensor, wrap } from "../../tensor/unitensor.js";
import { channelBond } from "../mpo/graph-tensors.js";
import { Mps } from "../mps.js";
import { MPS_LEGS } from "../states/canonical.js";
import { type Filling, type Fillings, fillingsOf } from "../states/fillings.js";
import { checkSector, evenProduct, type QuantumNumbers } from "../states/sector.js";

/** More charges, or more spins, than these would need far more states than any run keeps. */
const [MAX_CHARGES, MAX_SPINS] = [1024, 24];
/** The logarithm of the least weight that a charge keeps, beside the most likely one. Its square root is rounding. */
const LEAST_LOG_WEIGHT = Math.log(1e-28);

const logSum = (a: number, b: number): number =>
  Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

/** The fillings that are not too rare to count. */
function likely(bonds: Fillings): Filling[][] {
  const [left, right] = [bonds[0], bonds[bonds.length - 1]].map(([end]) => new Map([[end, 0]]));
  const add = (counts: Map<Filling, number>, to: Filling, from: Filling): void => {
    const count = counts.get(from) as number;
    counts.set(to, counts.has(to) ? logSum(counts.get(to) as number, count) : count);
  };
  for (const filling of bonds.flat())
    for (const next of filling.next) if (next) add(left, next, filling);
  for (const filling of bonds.flat().reverse())
    for (const next of filling.next) if (next) add(right, filling, next);
  return bonds.map((all) => {
    const weights = all.map((own) => (left.get(own) as number) + (right.get(own) as number));
    const least = Math.max(...weights) + LEAST_LOG_WEIGHT;
    return all.filter((_, k) => weights[k] >= least);
  });
}

/** The chain that conserves just the quantities of a sector, and the ways to fill it with them. */
export function fillingsOfSector(
  op: string,
  chain: Chain,
  sector: QuantumNumbers,
): { counted: Chain; bonds: Fillings } {
  checkSector(op, chain, sector);
  const counted = chain.conserving(chain.conserve.filter((name) => Object.hasOwn(sector, name)));
  const { symmetries } = counted;
  const total = evenProduct(op, counted, sector)
    .map((name, i) => counted.site(i).charges[counted.site(i).state(op, name)])
    .reduce((sum, charge) => addCharges(symmetries, sum, charge));
  const most = hasSpin(symmetries) && symmetries.length === 1 ? MAX_SPINS : MAX_CHARGES;
  return { counted, bonds: fillingsOf(counted, total, "finite", most) as Fillings };
}

/**
 * Its squared norm is the number of states in the sector, which may fix only some quantities. It is on the CPU. Ancillas
 * that are to evolve must have spins, and then no symmetry keeps the total spin of the physical sites.
 */
export function infiniteTemperature(
  op: string,
  physical: Chain,
  sector: QuantumNumbers,
  { dtype, ancillasEvolve }: { readonly dtype: DType; readonly ancillasEvolve: boolean },
): Mps {
  const { counted, bonds: all } = fillingsOfSector(op, physical, sector);
  const abelian = [...counted.conserve.keys()].filter((k) => counted.symmetries[k] !== SU2);
  const chain = physical.withAncillas(
    ancillasEvolve ? pick(counted.conserve, abelian) : counted.conserve,
  );
  const [{ symmetries }, fixesSpin] = [chain, hasSpin(counted.symmetries)];
  const labelsPaths = fixesSpin && !ancillasEvolve;
  const spinIn = ({ charge }: Filling): number => spinOf(counted.symmetries, charge);
  const spinsAt = (i: number, j: number): number[] =>
    labelsPaths ? [j] : i === chain.length ? [0] : couplingsOf([j, j]);
  const bonds = likely(all).map((fillings, i) => {
    /** The first state of each multiplet, by its filling and its spin. */
    const [firsts, charges] = [new Map<Filling, Map<number, number>>(), [] as Charge[]];
    let count = 0;
    for (const filling of fillings)
      for (const spin of spinsAt(i, spinIn(filling))) {
        const charge = [...zeroCharge(physical.symmetries), ...pick(filling.charge, abelian)];
        charges.push(withSpin(symmetries, charge, spin));
        cached(firsts, filling, () => new Map()).set(spin, count);
        count += spin + 1;
      }
    return { firsts, bond: channelBond(symmetries, charges) };
  });

  const tensorAt = (i: number): UniTensor => {
    const [site, left, right] = [chain.site(i), bonds[i], bonds[i + 1]];
    const legs = [left.bond, site.bond, right.bond.flip()];
    const structure = Structure.of(op, symmetries, legs, zeroCharge(symmetries));
    const entries = new Float64Array(structure.size);
    for (const [state, pair] of (site.ancilla as Ancilla).states.entries()) {
      if (site.projections[state] !== pair.spin) continue;
      const [s, own] = [site.physical.spins[pair.physical], pair.ancilla - pair.physical];
      // With a fixed spin, each member of the physical multiplet is a step of the fusion path.
      const steps = Array.from({ length: fixesSpin ? s + 1 : 1 }, (_, step) => step);
      for (const step of steps.filter((each) => own === (labelsPaths ? each : 0)))
        for (const [filling, rows] of left.firsts) {
          const next = filling.next[pair.physical + step] as Filling;
          for (const [before, row] of rows)
            for (const after of couplingsOf([before, pair.spin])) {
              const column = right.firsts.get(next)?.get(after);
              if (column === undefined) continue;
              const [j, k] = [spinIn(filling), spinIn(next)];
              const members = i + 1 === chain.length ? k + 1 : 1;
              const recoupled = (): number =>
                Math.sqrt((before + 1) * (pair.spin + 1)) *
                (k + 1) *
                nineJ([j, j, before], [s, s, pair.spin], [k, k, after]);
              const amplitude =
                Math.sqrt(fixesSpin ? members : s + 1) *
                (fixesSpin && !labelsPaths ? recoupled() : 1);
              const places = [row, state, column].map((at, axis) => locate(legs[axis].space, at));
              const [block] = structure.pattern.blocksWith(places.map((place) => place.sector));
              const at = positionIn(
                structure.blocks[block],
                places.map(({ offset }) => offset),
              );
              entries[at] = amplitude * Math.sqrt(before + 1);
            }
        }
    }
    const data = tensor([...entries], { dtype, device: cpu });
    return wrap({ labels: Object.keys(MPS_LEGS), structure, data });
  };
  return scope(() =>
    Mps.fromTensors(
      chain,
      Array.from({ length: chain.length }, (_, i) => tensorAt(i)),
    ),
  );
}
