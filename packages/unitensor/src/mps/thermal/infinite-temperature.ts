/**
 * The purification at infinite temperature: the identity, or the projector on a sector, as a state of sites with ancillas.
 * A bond of the projector has a state for each charge of the physical sites on its left, or a multiplet for each total spin j.
 * If the ancillas have spins too, it has the multiplets of j ⊗ j, which a 9j symbol couples to those of the next site.
 */

import { cpu, type DType, scope, tensor } from "@unitensor/core-tensor";
import type { Ancilla, PairState } from "../../models/ancillas.js";
import type { Chain } from "../../models/chain.js";
import type { Site } from "../../models/site.js";
import { integersFrom } from "../../runtime/lists.js";
import { cached } from "../../runtime/memo.js";
import { combinations, pick } from "../../structure/blocks.js";
import type { Bond } from "../../structure/bond.js";
import { couplingsOf } from "../../structure/fusion-trees.js";
import { positionIn } from "../../structure/layout.js";
import { locate } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { isTriangle, nineJ } from "../../symmetry/su2.js";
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

function withoutRareFillings(bonds: Fillings): Filling[][] {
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

/** What carries the total spin of the physical sites along the chain, if the sector fixes it. */
type SpinCarrier = "none" | "fusion path" | "both spins";

/** A multiplet of a bond. `physical` is the spin of the physical sites on its left, and `first` its first state. */
interface Multiplet {
  readonly physical: number;
  readonly spin: number;
  readonly first: number;
}

interface FilledBond {
  readonly bond: Bond;
  readonly multiplets: ReadonlyMap<Filling, readonly Multiplet[]>;
}

/** The reduced amplitude with which a site of the spin `s`, coupled with its ancilla to `pair`, leads from one multiplet to the next. */
function amplitudeOf(
  carrier: SpinCarrier,
  before: Multiplet,
  [s, pair]: readonly number[],
  after: Multiplet,
): number {
  if (carrier === "none") return Math.sqrt(s + 1);
  if (carrier === "fusion path") return 1;
  const [j, k] = [before.physical, after.physical];
  const recoupling = nineJ([j, j, before.spin], [s, s, pair], [k, k, after.spin]);
  return Math.sqrt((before.spin + 1) * (pair + 1)) * (k + 1) * recoupling;
}

/** The states of a site that the projector has, each with the physical state by which it adds to a filling. */
function stepsOn(
  site: Site,
  carrier: SpinCarrier,
): { state: number; pair: PairState; step: number }[] {
  return (site.ancilla as Ancilla).states.flatMap((pair, state) => {
    if (site.projections[state] !== pair.spin) return [];
    const { physical, ancilla } = pair;
    // With a fixed spin, each member of the physical multiplet is a step of the fusion path.
    const last = physical + (carrier === "none" ? 0 : site.physical.spins[physical]);
    return integersFrom(physical, last)
      .filter((step) => ancilla === (carrier === "fusion path" ? step : physical))
      .map((step) => ({ state, pair, step }));
  });
}

/** The entries of a site's tensor, in the layout of its `structure`. */
function entriesOf(
  structure: Structure,
  site: Site,
  [left, right]: readonly FilledBond[],
  carrier: SpinCarrier,
): number[] {
  const spaces = [left.bond, site.bond, right.bond.flip()].map(({ space }) => space);
  const entries: number[] = Array(structure.size).fill(0);
  for (const { state, pair, step } of stepsOn(site, carrier))
    for (const [filling, rows] of left.multiplets) {
      const columns = right.multiplets.get(filling.next[step] as Filling) ?? [];
      for (const [before, after] of combinations([rows, columns])) {
        if (!isTriangle(before.spin, pair.spin, after.spin)) continue;
        const places = [before.first, state, after.first].map((at, axis) =>
          locate(spaces[axis], at),
        );
        const [block] = structure.pattern.blocksWith(places.map(({ sector }) => sector));
        const at = positionIn(
          structure.blocks[block],
          places.map(({ offset }) => offset),
        );
        const spins = [site.physical.spins[pair.physical], pair.spin];
        entries[at] = amplitudeOf(carrier, before, spins, after) * Math.sqrt(before.spin + 1);
      }
    }
  return entries;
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
  const { symmetries, length } = chain;
  const ofFixedSpin = ancillasEvolve ? "both spins" : "fusion path";
  const carrier = hasSpin(counted.symmetries) ? ofFixedSpin : "none";
  const spinIn = ({ charge }: Filling): number => spinOf(counted.symmetries, charge);
  const spinsAt = (i: number, j: number): number[] =>
    carrier === "fusion path" ? [j] : i === length ? [0] : couplingsOf([j, j]);
  const bonds = withoutRareFillings(all).map((fillings, i): FilledBond => {
    const [multiplets, charges] = [new Map<Filling, Multiplet[]>(), [] as Charge[]];
    let first = 0;
    for (const filling of fillings)
      for (const spin of spinsAt(i, spinIn(filling))) {
        const charge = [...zeroCharge(physical.symmetries), ...pick(filling.charge, abelian)];
        charges.push(withSpin(symmetries, charge, spin));
        cached(multiplets, filling, () => []).push({ physical: spinIn(filling), spin, first });
        first += spin + 1;
      }
    return { multiplets, bond: channelBond(symmetries, charges) };
  });
  const tensorAt = (i: number): UniTensor => {
    const [site, left, right] = [chain.site(i), bonds[i], bonds[i + 1]];
    const legs = [left.bond, site.bond, right.bond.flip()];
    const structure = Structure.of(op, symmetries, legs, zeroCharge(symmetries));
    // The trace counts every member of the sector's multiplet.
    const members = i + 1 === length ? spinIn(all[length][0]) + 1 : 1;
    const entries = entriesOf(structure, site, [left, right], carrier);
    const data = tensor(entries, { dtype, device: cpu }).mul(Math.sqrt(members));
    return wrap({ labels: Object.keys(MPS_LEGS), structure, data });
  };
  return scope(() => Mps.fromTensors(chain, integersFrom(0, length - 1).map(tensorAt)));
}
