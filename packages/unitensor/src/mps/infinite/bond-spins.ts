/**
 * With SU(2), a unit cell's first bond has either whole or half-integer spins, and no sweep changes which. The Haldane chain
 * needs half-integer ones. On the others it finds the right energy with a spare spin 1/2 on every bond, which doubles the
 * bonds, adds ln 2 to the entropy and never decays. So both are tried.
 */

import { abs, cpu, scope, sum } from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import { basisVector } from "../../models/site-state.js";
import { canCouple, couplingsOf } from "../../structure/fusion-trees.js";
import { countMultiplets } from "../../structure/space.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import { tensorsOf } from "../site-tensors.js";
import { InfiniteMps } from "./mps.js";

/** Energies per site that are closer than this share are taken for one phase, and the spare spin shows in the entropy. */
const SAME_ENERGY = 1e-9;

/** The fusion path through the multiplets of a product state that has the lowest spins, and begins with whole or half-integer ones. */
function lowestPath(op: string, start: InfiniteMps, parity: number): InfiniteMps {
  const { chain, dtype } = start;
  const states = tensorsOf(start).map((tensor) => {
    const sizes = scope(() =>
      numbersOf(sum(abs(tensor.toDense()), { axis: [0, 2] })).map(({ re }) => re),
    );
    return sizes.indexOf(Math.max(...sizes));
  });
  const spins = states.map((state, i) => chain.site(i).spins[state]);
  let first = parity;
  while (!canCouple([first, ...spins], first)) first += 2;
  let spin = first;
  const vectors = states.map((state, i) => {
    const next = couplingsOf([spin, spins[i]]).find((own) =>
      canCouple([own, ...spins.slice(i + 1)], first),
    ) as number;
    const step = next - spin;
    spin = next;
    return basisVector(state + (chain.site(i).projections[state] - step) / 2);
  });
  return InfiniteMps.fromPath(op, chain, vectors, { dtype, device: cpu }, first);
}

/** For a product start with SU(2), the path from which a short run does better. The result is a new handle. */
export async function withBetterSpins(
  op: string,
  start: InfiniteMps,
  run: (start: InfiniteMps) => Promise<{ energy: number; state: InfiniteMps }>,
): Promise<InfiniteMps> {
  const isProduct = tensorsOf(start).every(({ bonds }) => countMultiplets(bonds[0].space) === 1);
  if (!hasSpin(start.chain.symmetries) || !isProduct) return start.to(start.device);
  using given = await start.read();
  using whole = lowestPath(op, given, 0);
  using half = lowestPath(op, given, 1);
  const [own, other] = [await run(whole), await run(half)];
  const entropyOf = ({ state }: typeof own): number => state.entropy(0) + state.entropy(1);
  const isLevel =
    Math.abs(own.energy - other.energy) <= SAME_ENERGY * Math.max(1, Math.abs(own.energy));
  const isBetter = isLevel
    ? entropyOf(other) < entropyOf(own) - Math.LN2
    : other.energy < own.energy;
  return (isBetter ? half : whole).to(start.device);
}
