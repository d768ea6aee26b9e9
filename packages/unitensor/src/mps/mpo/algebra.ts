/** Sums, multiples and products of MPOs, entry by entry, so that they stay sparse. */

import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { LegError } from "../../errors.js";
import type { Ancilla, Subsystem } from "../../models/ancillas.js";
import type { Chain } from "../../models/chain.js";
import { times } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import { SparseSum } from "../../runtime/sparse-sum.js";
import { combinations, pick } from "../../structure/blocks.js";
import { countStates } from "../../structure/space.js";
import { clebschGordan, projectionsOf } from "../../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  compareLists,
  fusionOutcomes,
  negatedCharge,
  type Symmetry,
  spinOf,
} from "../../symmetry/symmetry.js";
import type { MpoTensor } from "../site-tensors.js";
import { JordanMpo } from "./jordan.js";
import type { Entry, SparseMpo } from "./sparse-tensor.js";

/** The tensors are on the CPU. */
export function sparseMpoOf(tensors: readonly MpoTensor[]): SparseMpo {
  const [[first], jordan] = [tensors[0].bonds, JordanMpo.of(tensors)];
  const { symmetries } = first;
  let offset = negatedCharge(symmetries, first.sectors[0].charge);
  const bonds = [first, ...tensors.map((tensor) => tensor.bonds[3])].map(({ sectors }, i) => {
    if (i > 0) offset = addCharges(symmetries, offset, tensors[i - 1].charge);
    return sectors.flatMap(({ charge, dim }) =>
      Array(dim).fill(addCharges(symmetries, charge, offset)),
    );
  });
  const entries = jordan.tensors.map((tensor) => tensor.entries);
  return { symmetries, bonds, entries, isSumOfTerms: jordan.isSumOfTerms };
}

const countChannels = (symmetries: readonly Symmetry[], charges: readonly Charge[]): number =>
  countStates(
    symmetries,
    charges.map((charge) => ({ charge, dim: 1 })),
  );

/** A sum of terms keeps its form, since each term takes the factor where it begins. */
export function scaledMpo(mpo: SparseMpo, factor: Complex): SparseMpo {
  const last = mpo.entries.length - 1;
  const takesIt = ({ left, right }: Entry, i: number): boolean =>
    mpo.isSumOfTerms ? left === 0 && (right > 0 || i === last) : i === 0;
  const entries = mpo.entries.map((own, i) =>
    own.map((entry) =>
      takesIt(entry, i) ? { ...entry, value: times(factor, entry.value) } : entry,
    ),
  );
  return { ...mpo, entries };
}

/** The channels of `b` follow those of `a`. Two sums of terms share their first channel, and their last. */
export function sumOfMpos(op: string, a: SparseMpo, b: SparseMpo): SparseMpo {
  const [{ symmetries }, length] = [a, a.entries.length];
  const charges = [a, b].map(({ bonds }) => bonds[length][0]);
  if (compareLists(charges[0], charges[1]) !== 0)
    throw new LegError(
      "CHARGE_MISMATCH",
      `${op}: the operators add the charges ${charges.map((own) => describe(own)).join(" and ")}, but must add the same. Conserve less to mix them.`,
    );
  const isSumOfTerms = a.isSumOfTerms && b.isSumOfTerms;
  const shared = Number(isSumOfTerms);
  const isEnd = (i: number): boolean => i === 0 || i === length;
  const bonds = a.bonds.map((own, i) =>
    isEnd(i) ? own : [...own.slice(0, own.length - shared), ...b.bonds[i].slice(shared)],
  );
  const [ofA, ofB, ofSum] = [a.bonds, b.bonds, bonds].map((all) =>
    all.map((own) => countChannels(symmetries, own)),
  );
  const fromA = (i: number, v: number): number =>
    isSumOfTerms && v === ofA[i] - 1 ? ofSum[i] - 1 : v;
  const fromB = (i: number, v: number): number =>
    isSumOfTerms && v === 0 ? 0 : v + ofSum[i] - ofB[i];
  const isIdle = (i: number, { left, right }: Entry): boolean =>
    isSumOfTerms && ((right === 0 && i + 1 < length) || (left === ofB[i] - 1 && i > 0));
  const moved = (own: readonly Entry[], i: number, to: typeof fromA): Entry[] =>
    own.map((entry) => ({ ...entry, left: to(i, entry.left), right: to(i + 1, entry.right) }));
  const entries = a.entries.map((own, i) => [
    ...moved(own, i, fromA),
    ...moved(
      b.entries[i].filter((entry) => !isIdle(i, entry)),
      i,
      fromB,
    ),
  ]);
  return { symmetries, bonds, entries, isSumOfTerms };
}

/** The product of two bonds, and for each two of their channels the parts that those have in its own. */
function coupled(
  symmetries: readonly Symmetry[],
  bonds: readonly (readonly Charge[])[],
): { charges: Charge[]; parts: Map<string, { channel: number; amplitude: number }[]> } {
  const multiplets = bonds.map((own) =>
    own.map((charge, k) => ({ charge, first: countChannels(symmetries, own.slice(0, k)) })),
  );
  const [charges, parts] = [[] as Charge[], new Map()];
  let channel = 0;
  for (const [a, b] of combinations(multiplets))
    for (const charge of fusionOutcomes(symmetries, a.charge, b.charge)) {
      const [j, k, spin] = [a.charge, b.charge, charge].map((own) => spinOf(symmetries, own));
      charges.push(charge);
      for (const q of projectionsOf(spin)) {
        for (const m of projectionsOf(j).filter((own) => Math.abs(q - own) <= k)) {
          const key = `${a.first + (j - m) / 2} ${b.first + (k - q + m) / 2}`;
          cached(parts, key, () => []).push({
            channel,
            amplitude: clebschGordan(j, m, k, q - m, spin),
          });
        }
        channel++;
      }
    }
  return { charges, parts };
}

/** `a` after `b`. */
export function productOfMpos(a: SparseMpo, b: SparseMpo): SparseMpo {
  const { symmetries } = a;
  const bonds = a.bonds.map((own, i) => coupled(symmetries, [own, b.bonds[i]]));
  const entries = a.entries.map((own, i) => {
    const [sums, byBra] = [new SparseSum<Omit<Entry, "value">>(), new Map<number, Entry[]>()];
    for (const entry of b.entries[i]) cached(byBra, entry.bra, () => []).push(entry);
    for (const outer of own)
      for (const inner of byBra.get(outer.ket) ?? []) {
        const lists = (["left", "right"] as const).map(
          (end, k) => bonds[i + k].parts.get(`${outer[end]} ${inner[end]}`) ?? [],
        );
        for (const [left, right] of combinations(lists)) {
          const place = {
            left: left.channel,
            bra: outer.bra,
            ket: inner.ket,
            right: right.channel,
          };
          const value = times(outer.value, inner.value);
          sums.add(String(Object.values(place)), place, value, left.amplitude * right.amplitude);
        }
      }
    return sums.entries;
  });
  return { symmetries, bonds: bonds.map(({ charges }) => charges), entries, isSumOfTerms: false };
}

/** The operator on a `chain` with ancillas, where it acts on one `subsystem`. */
export function onSubsystem(chain: Chain, mpo: SparseMpo, subsystem: Subsystem): SparseMpo {
  const { fixed } = chain.site(0).ancilla as Ancilla;
  const bonds = mpo.bonds.map((own) =>
    own.map((charge) => [
      ...charge,
      ...pick(charge, fixed).map((part) => (subsystem === "physical" ? part : 0)),
    ]),
  );
  const entries = mpo.entries.map((own, i) => {
    const byChannels = new Map<string, Entry[]>();
    for (const entry of own)
      cached(byChannels, `${entry.left} ${entry.right}`, () => []).push(entry);
    return [...byChannels.values()].flatMap((matrix) =>
      (chain.site(i).ancilla as Ancilla)
        .entries(subsystem, matrix)
        .map((entry) => ({ ...matrix[0], ...entry })),
    );
  });
  return { ...mpo, symmetries: chain.symmetries, bonds, entries };
}
