/** Time evolution by gates on neighbours, in a staircase that goes there and back. */

import { checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, cpu, scope } from "@unitensor/core-tensor";
import { expm } from "../../linalg/functions.js";
import { ModelError } from "../../models/errors.js";
import { scaled, simplest, times } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import type { Bond } from "../../structure/bond.js";
import { hasSpin, spinOf } from "../../symmetry/symmetry.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mpo } from "../mpo/mpo.js";
import { pathGate, spinsOfBond } from "../mpo/path-basis.js";
import { type Entry, SparseTensor } from "../mpo/sparse-tensor.js";
import type { Mps } from "../mps.js";
import type { End } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { type EvolutionState, evolve, type Stepper, splitCounted } from "./evolution.js";
import { EVOLUTION_KEYS, type EvolutionOptions, type EvolutionResult } from "./options.js";

export interface TebdOptions extends EvolutionOptions {
  /** The power of the step at which the error falls. The fourth takes five times the gates. 2 if left out. */
  readonly order?: 2 | 4;
}

const OP = "tebd";
/** Five steps of second order make one of fourth: Suzuki, Phys. Lett. A 146, 319 (1990). */
const OUTER = 1 / (4 - Math.cbrt(4));
const SHARES = { 2: [1], 4: [OUTER, OUTER, 1 - 4 * OUTER, OUTER, OUTER] };

export function checkNeighbours(op: string, { tensors, hasLongTerms }: JordanMpo): void {
  if (tensors.length < 2)
    throw invalidArgument(op, "the number of sites", "at least 2", tensors.length);
  if (hasLongTerms) {
    throw new ModelError(
      "NOT_NEIGHBOURS",
      `${op}: the Hamiltonian must be a sum of terms on single sites and on neighbours in the chain. Use tdvp for any other.`,
    );
  }
}

/** The terms of sites `i` and `i + 1`, as a sparse tensor h[s', s, t', t]. The four fields of an entry are those legs in order. */
function termsOfPair({ tensors }: JordanMpo, i: number): Entry[] {
  const [first, second] = tensors.slice(i, i + 2);
  const joined = (a: readonly Entry[], b: readonly Entry[], share: number): Entry[] =>
    a.flatMap(({ bra, ket, right, value }) =>
      b
        .filter(({ left }) => left === right)
        .map((other) => ({
          left: bra,
          bra: ket,
          ket: other.bra,
          right: other.ket,
          value: scaled(times(value, other.value), share),
        })),
    );
  // A site inside the chain gives half of its own terms to each of its pairs. Beside them stands an identity.
  return [
    ...joined(first.part("starting"), second.part("ending"), 1),
    ...joined(first.part("onSite"), second.entries, i === 0 ? 1 : 0.5),
    ...joined(first.entries, second.part("onSite"), i + 2 === tensors.length ? 1 : 0.5),
  ];
}

/** exp(`exponent` h) for the terms h of a pair of sites, with entries like theirs. */
function gateOf(
  terms: readonly Entry[],
  [first, second]: readonly Bond[],
  exponent: Complex,
): Entry[] {
  const dtype = terms.some(({ value }) => value.im !== 0) ? "complex128" : "float64";
  return scope(() => {
    const bonds = [first, first.flip(), second, second.flip()];
    const sparse = SparseTensor.of(bonds, terms, { dtype, device: cpu });
    const labels = ["s'", "s", "t'", "t"];
    const legs = { left: ["s'", "t'"], right: ["s", "t"], scale: simplest(exponent) };
    return SparseTensor.entriesOf(expm(sparse.expanded(labels), legs).permute(labels));
  });
}

/** The entries of a gate where it leaves some doubled spin on the bond between its sites. Only SU(2) makes them differ. */
type Gate = (spin: number) => readonly Entry[];

function bySpin(dense: readonly Entry[], bonds: readonly Bond[]): Gate {
  if (!hasSpin(bonds[0].symmetries)) return () => dense;
  const [known, spins] = [new Map<number, Entry[]>(), bonds.map(spinsOfBond)];
  return (spin) => cached(known, spin, () => pathGate(dense, spins, spin));
}

/** θ[s', t'] = Σ gate[s', s, t', t] θ[s, t], as a scaled copy for each entry. It leaves an isometry at `end`. */
async function applyGate(
  evolution: EvolutionState,
  gate: Gate,
  i: number,
  end: End,
): Promise<void> {
  const { state, pacer } = evolution;
  await pacer.pause();
  using theta = state.pair("left", i);
  const { rows, columns, partners } = theta;
  using image = new SectorMatrix(theta).write((tasks, target, sector) => {
    const entries = gate(spinOf(rows.symmetries, rows.sectors[sector].charge));
    for (const { left: newS, bra: s, ket: newT, right: t, value } of entries) {
      const [row, column] = [rows.parts[sector][newS], columns.parts[partners[sector]][newT]];
      if (!row || !column) continue;
      const [from, to] = [rows.partsOfBase[row.base][s], columns.partsOfBase[column.base][t]];
      const source = theta.blocks[from.sector]?.block(from.start, from.dim, to.start, to.dim);
      if (source)
        tasks.add(target.block(row.start, row.dim, column.start, column.dim), source, value);
    }
  });
  const [site, facing] = end === "left" ? [i, image] : [i + 1, image.transposed];
  const { isometry, rest, norm } = await splitCounted(evolution, facing);
  evolution.logNorm += Math.log(norm);
  state.set(site, isometry);
  state.carry(site, rest);
}

function staircase(evolution: EvolutionState, mpo: JordanMpo, shares: readonly number[]): Stepper {
  checkNeighbours(OP, mpo);
  const bonds = evolution.state.sites.map(({ rows }) => rows.leg.bond);
  const gatesOf = (exponent: Complex): Gate[] => {
    // Most chains have only a few different gates.
    const made = new Map<string, Gate>();
    return bonds.slice(1).map((_, i) => {
      const [pair, terms] = [bonds.slice(i, i + 2), termsOfPair(mpo, i)];
      const key = JSON.stringify([terms, pair.map((own) => own.key)]);
      return cached(made, key, () => bySpin(gateOf(terms, pair, exponent), pair));
    });
  };
  /** By share of the step, which never changes, and by pair. */
  const known = new Map<number, Gate[]>();
  return async (exponent) => {
    for (const share of shares) {
      const gates = cached(known, share, () => gatesOf(scaled(exponent, share / 2)));
      for (let i = 0; i < gates.length; i++) await applyGate(evolution, gates[i], i, "left");
      for (let i = gates.length - 1; i >= 0; i--) await applyGate(evolution, gates[i], i, "right");
    }
  };
}

/**
 * Applies exp(−iHt) to a state by TEBD, for terms on single sites and on neighbours.
 *
 * @throws {ModelError} If a term reaches further, or as `tdvp` does.
 * @example
 * const { state } = await tebd(h, start, { time: 1.5, steps: 15, order: 4 });
 */
export async function tebd(
  hamiltonian: Mpo,
  start: Mps,
  options: TebdOptions,
): Promise<EvolutionResult> {
  checkOptions(OP, options, [...EVOLUTION_KEYS, "order"], KEY_SYNONYMS);
  if (![undefined, 2, 4].includes(options.order))
    throw invalidArgument(OP, "order", "2 or 4", options.order);
  const shares = SHARES[options.order ?? 2];
  return evolve(OP, hamiltonian, start, options, (evolution, mpo) =>
    staircase(evolution, mpo, shares),
  );
}
