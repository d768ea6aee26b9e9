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
import type { MatrixView, TaskRecorder, WorkBuffer } from "@unitensor/core-tensor/blocks";
import { addCharges, type Charge } from "../../symmetry/symmetry.js";
import type { JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import { type PhysicalLeg, STEP } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import {
  type Band,
  type BlockOperator,
  type ChannelOperator,
  identityOperator,
  matrixOperator,
  type Summand,
} from "./block-operator.js";
import { type ChannelPlan, channelPlans, type Mixture, type RowTerm } from "./channel-plans.js";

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
  const sums = new Map<Mixture, SectorMatrix>();
  const matrixIn = (channel: number): SectorMatrix => old[channel]?.matrix as SectorMatrix;
  let one: WorkBuffer | undefined;

  function sumOf(tasks: TaskRecorder, mixture: Mixture): SectorMatrix {
    const known = mixture.length === 1 ? matrixIn(mixture[0].channel) : sums.get(mixture);
    if (known) return known;
    const sum = new SectorMatrix(matrixIn(mixture[0].channel), buffer);
    for (const row of sum.blocks.keys())
      if (!mixture.some(({ channel }) => matrixIn(channel).blocks[row]))
        sum.blocks[row] = undefined;
    tasks.next(sum.flat);
    for (const { channel, weight } of mixture) tasks.add(sum.flat, matrixIn(channel).flat, weight);
    sums.set(mixture, sum);
    return sum;
  }

  function bandsOf(
    tasks: TaskRecorder,
    rows: readonly RowTerm[][],
    sector: number,
    partner: number,
  ): Band[] {
    const bands: Band[] = [];
    for (const terms of rows) {
      const part = bra.parts[sector][terms[0].entries[0].bra];
      if (partner < 0 || !part) continue;
      const summands: Summand[] = [];
      for (const { mixture, entries } of terms) {
        const matrix = mixture && sumOf(tasks, mixture).blocks[part.base];
        if (mixture && !matrix) continue;
        const sources = [];
        for (const entry of entries)
          sources.push({ start: ket.parts[partner][entry.ket].start, weight: entry.value });
        summands.push({ matrix, sources });
      }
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
        const source = old[entry[end]]?.matrix;
        if (source?.blocks[row.base])
          tasks.add(target, source.blocks[row.base] as MatrixView, entry.value);
        if (source) continue;
        const { dtype, device } = workspace;
        one ??= scope(() => workspace.upload(ones([1], { dtype, device })));
        tasks.add(target.diagonal, one.view(0, row.dim, 1, 0), entry.value);
      }
    });
  }

  function channelOf(
    tasks: TaskRecorder,
    { entries, rows, isIdentity }: ChannelPlan,
  ): ChannelOperator | undefined {
    const first = entries[0];
    if (first === undefined) return undefined;
    if (bra === ket && isIdentity) return identityOperator(bra);
    const [raised, lowered] = [braLeg.increments[first.bra], ketLeg.increments[first.ket]];
    const change = addCharges(symmetries, raised, lowered, -1);
    const shift = addCharges(symmetries, old[first[end]]?.shift as Charge, change, STEP[end]);
    if (!rows) return matrixOperator(assemble(tasks, entries, shift));
    const partners = bra.partnersIn(ket, shift);
    const bands = partners.map((partner, i) => bandsOf(tasks, rows, i, partner));
    return { shift, partners, bands, matrix: undefined, isIdentity: false };
  }

  const plans = channelPlans(operator, environment);
  const channels = workspace.run((tasks) => plans.map((plan) => channelOf(tasks, plan)));
  one?.dispose();
  return { workspace, end, bra, ket, channels, buffer };
}
