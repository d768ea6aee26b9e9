/**
 * The enlarged block: an environment together with the next site's tensor of the MPO.
 *
 *     ┌── a    s
 *     │        │
 *     L ─ u ── W ── v        L̃[v] = Σ W[u, s', s, v] · L[u] ⊗ |s'⟩⟨s|
 *     │        │
 *     └── a'   s'
 *
 * Each entry of W that is not zero gives one summand, so that no zero is ever stored or multiplied.
 */

import { ones, scope } from "@unitensor/core-tensor";
import type { TaskRecorder, WorkBuffer } from "@unitensor/core-tensor/blocks";
import { over } from "../../runtime/complex.js";
import { addCharges, type Charge } from "../../symmetry/symmetry.js";
import { isIdentity, type JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import { type PhysicalLeg, STEP } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import {
  type Band,
  type BlockOperator,
  type ChannelOperator,
  identityOperator,
  matrixOperator,
} from "./block-operator.js";

function groupsOf(entries: readonly Entry[], keyOf: (entry: Entry) => number): Entry[][] {
  const groups = new Map<number, Entry[]>();
  for (const entry of entries)
    groups.get(keyOf(entry))?.push(entry) ?? groups.set(keyOf(entry), [entry]);
  return [...groups.values()];
}

/** A matrix of the environment, or the identity, with the entries that give its weight on each state of the ket. */
interface RowTerm {
  readonly matrix?: SectorMatrix;
  readonly entries: readonly Entry[];
}

/** The result reads the environment's matrices, and so lasts no longer than they do. */
export function enlarge(
  environment: BlockOperator,
  operator: JordanTensor,
  braLeg: PhysicalLeg,
  ketLeg = braLeg,
): BlockOperator {
  const { workspace, end, channels: old } = environment;
  const [bra, ket] = [environment.bra.enlarged(end, braLeg), environment.ket.enlarged(end, ketLeg)];
  const { symmetries } = bra;
  const buffer = workspace.allocate();
  const mixtures = new Map<string, SectorMatrix>();
  let one: WorkBuffer | undefined;
  const matrixOf = (entry: Entry): SectorMatrix | undefined => old[entry[end]]?.matrix;
  const groupings = (row: readonly Entry[]): Entry[][][] =>
    (["ket", end] as const).map((key) => groupsOf(row.filter(matrixOf), (entry) => entry[key]));

  /** The sum of the matrices that some entries read, with weights relative to the first. Equal sums are made once. */
  function mixture(tasks: TaskRecorder, entries: readonly Entry[]): SectorMatrix {
    const matrices = entries.map(matrixOf) as SectorMatrix[];
    if (entries.length === 1) return matrices[0];
    const weights = entries.map(({ value }) => over(value, entries[0].value));
    const key = weights.map(({ re, im }, i) => `${entries[i][end]} ${re} ${im}`).join();
    if (!mixtures.has(key)) {
      const sum = new SectorMatrix(matrices[0], buffer);
      mixtures.set(key, sum);
      for (const row of sum.blocks.keys())
        if (!matrices.some(({ blocks }) => blocks[row])) sum.blocks[row] = undefined;
      tasks.next(sum.flat);
      for (const [i, { flat }] of matrices.entries()) tasks.add(sum.flat, flat, weights[i]);
    }
    return mixtures.get(key) as SectorMatrix;
  }

  /** For one state of the bra, the fewest products: one for each state of the ket, or one for each channel. */
  function termsOf(tasks: TaskRecorder, row: readonly Entry[]): RowTerm[] {
    const scalars = row.filter((entry) => !matrixOf(entry));
    const [byState, byChannel] = groupings(row);
    const products =
      byChannel.length < byState.length
        ? byChannel.map((entries) => ({ matrix: matrixOf(entries[0]), entries }))
        : byState.map((entries) => ({ matrix: mixture(tasks, entries), entries: [entries[0]] }));
    return scalars.length > 0 ? [...products, { entries: scalars }] : products;
  }

  function bandsOf(rows: readonly RowTerm[][], sector: number, partner: number): Band[] {
    const bands: Band[] = [];
    for (const terms of rows) {
      const part = bra.parts[sector][terms[0].entries[0].bra];
      const summands = terms
        .filter(({ matrix }) => part && (!matrix || matrix.blocks[part.base]))
        .map(({ matrix, entries }) => ({
          matrix: matrix?.blocks[part.base],
          sources: entries.map((entry) => ({
            start: ket.parts[partner][entry.ket].start,
            weight: entry.value,
          })),
        }));
      if (summands.length > 0) bands.push({ start: part.start, size: part.dim, summands });
    }
    return bands;
  }

  function assemble(tasks: TaskRecorder, entries: readonly Entry[], shift: Charge): SectorMatrix {
    const whole = new SectorMatrix({ workspace, end, rows: bra, columns: ket, shift }, buffer);
    return whole.record(tasks, (_, block, sector) => {
      for (const entry of entries) {
        const row = bra.parts[sector][entry.bra];
        const column = ket.parts[whole.partners[sector]][entry.ket];
        if (!row || !column) continue;
        const target = block.block(row.start, row.dim, column.start, column.dim);
        const source = matrixOf(entry)?.blocks[row.base];
        if (source) tasks.add(target, source, entry.value);
        if (matrixOf(entry)) continue;
        const { dtype, device } = workspace;
        one ??= scope(() => workspace.upload(ones([1], { dtype, device })));
        tasks.add(target.diagonal, one.view(0, row.dim, 1, 0), entry.value);
      }
    });
  }

  function channelOf(tasks: TaskRecorder, all: readonly Entry[]): ChannelOperator | undefined {
    const entries = all.filter((entry) => old[entry[end]]);
    const [first, d] = [entries[0], operator.dims.site];
    if (first === undefined) return undefined;
    if (bra === ket && !matrixOf(first) && isIdentity(entries, d)) return identityOperator(bra);
    const [raised, lowered] = [braLeg.increments[first.bra], ketLeg.increments[first.ket]];
    const change = addCharges(symmetries, raised, lowered, -1);
    const shift = addCharges(symmetries, old[first[end]]?.shift as Charge, change, STEP[end]);
    const byBra = groupsOf(entries, (entry) => entry.bra);
    // Where each row takes a product for each state, one large product does the work of all the small ones.
    if (
      byBra.length === d &&
      byBra.every((row) => Math.min(...groupings(row).map(({ length }) => length)) === d)
    )
      return matrixOperator(assemble(tasks, entries, shift));
    const rows = byBra.map((row) => termsOf(tasks, row));
    const partners = bra.partnersIn(ket, shift);
    const bands = partners.map((partner, i) => (partner < 0 ? [] : bandsOf(rows, i, partner)));
    return { shift, partners, bands };
  }

  const channels = workspace.run((tasks) => operator.from(end).map((all) => channelOf(tasks, all)));
  one?.dispose();
  return { workspace, end, bra, ket, channels, buffer };
}
