/**
 * The enlarged block: an environment together with the next site's tensor of the MPO.
 *
 *     ┌── a    s
 *     │        │
 *     L ─ u ── W ── v        L̃[v] = Σ W[u, s', s, v] · L[u] ⊗ |s'⟩⟨s|
 *     │        │
 *     └── a'   s'
 *
 * Each entry of W that is not zero gives one summand, so that no zero is ever stored or multiplied. With SU(2), each
 * sector has entries of its own.
 */

import { ones, scope } from "@unitensor/core-tensor";
import type { TaskRecorder, WorkBuffer } from "@unitensor/core-tensor/blocks";
import { mapped } from "../../runtime/lists.js";
import { addCharges, type Charge, spinOf } from "../../symmetry/symmetry.js";
import type { JordanTensor } from "../mpo/jordan.js";
import { type PhysicalLeg, STEP } from "../sectors/basis.js";
import { type BlockWriter, SectorMatrix } from "../sectors/matrix.js";
import {
  type BlockOperator,
  type ChannelOperator,
  identityOperator,
  matrixOperator,
  type Strip,
  type Summand,
} from "./block-operator.js";
import { type ChannelSum, type Recipe, recipesOf } from "./recipes.js";

/** What an operator gives for one state of the bra's site. */
interface Row {
  readonly state: number;
  readonly summands: readonly Summand[];
}

/** The result reads the environment's matrices, and so lasts no longer than they do. It has only the channels that are `wanted`. */
export function enlarge(
  environment: BlockOperator,
  operator: JordanTensor,
  braLeg: PhysicalLeg,
  ketLeg = braLeg,
  wanted?: (channel: number) => boolean,
): BlockOperator {
  const { workspace, end, channels: old } = environment;
  const bra = environment.bra.enlarged(end, braLeg);
  const ket = environment.ket.enlarged(end, ketLeg);
  const { symmetries } = bra;
  const buffer = workspace.allocate();
  const sums = new Map<ChannelSum, SectorMatrix>();
  const matrixIn = (channel: number): SectorMatrix => old[channel]?.matrix as SectorMatrix;
  let one: WorkBuffer | undefined;

  function matrixOf(tasks: TaskRecorder, sum: ChannelSum): SectorMatrix {
    const known = sum.length === 1 ? matrixIn(sum[0][0]) : sums.get(sum);
    if (known) return known;
    const total = new SectorMatrix(matrixIn(sum[0][0]), buffer);
    for (const row of total.blocks.keys())
      if (!sum.some(([channel]) => matrixIn(channel).blocks[row])) total.blocks[row] = undefined;
    tasks.next(total.flat);
    for (const [channel, weight] of sum) tasks.add(total.flat, matrixIn(channel).flat, weight);
    sums.set(sum, total);
    return total;
  }

  /** One block of a sum, whose weights hold only there. */
  function blockOf(tasks: TaskRecorder, sum: ChannelSum, base: number): Summand["matrix"] {
    if (sum.length === 1) return matrixIn(sum[0][0]);
    const blocks: SectorMatrix["blocks"] = [];
    for (const [channel, weight] of sum) {
      const source = matrixIn(channel).blocks[base];
      if (source === undefined) continue;
      if (blocks[base] === undefined) {
        const { rows, columns } = source;
        blocks[base] =
          end === "left" ? buffer.append(rows, columns) : buffer.append(columns, rows).transposed;
        tasks.next(blocks[base]);
      }
      tasks.add(blocks[base], source, weight);
    }
    return { blocks };
  }

  /** `matrixOf` gets each sum with the state of the bra. */
  function rowsOf(
    recipe: Recipe,
    matrixOf: (sum: ChannelSum, state: number) => Summand["matrix"],
  ): Row[] {
    return mapped(recipe.rows, (row) => {
      const state = row[0].entries[0].bra;
      return {
        state,
        summands: mapped(row, ({ sum, entries }) => ({
          matrix: sum && matrixOf(sum, state),
          entries,
        })),
      };
    });
  }

  function stripsOf(rows: readonly Row[], sector: number, to: number): Strip[] {
    const strips: Strip[] = [];
    for (const { state, summands } of rows) {
      const part = bra.parts[sector][state];
      if (!part || !summands.some(({ matrix }) => !matrix || matrix.blocks[part.base])) continue;
      const { start, dim: size, base } = part;
      strips.push({ start, size, summands, base, skipped: 0, sources: ket.parts[to] });
    }
    return strips;
  }

  function assemble(tasks: TaskRecorder, v: number, shift: Charge): SectorMatrix {
    const whole = new SectorMatrix({ workspace, end, rows: bra, columns: ket, shift }, buffer);
    const add: BlockWriter = (_, block, sector) => {
      const { entries } = (bySector?.[sector] ?? recipes)[v];
      let target = block;
      for (let i = 0; i < entries.length; i++) {
        const entry = entries[i];
        const row = bra.parts[sector][entry.bra];
        const column = ket.parts[whole.partners[sector]][entry.ket];
        if (!row || !column) continue;
        if (i === 0 || entry.bra !== entries[i - 1].bra || entry.ket !== entries[i - 1].ket) {
          target = block.block(row.start, row.dim, column.start, column.dim);
          if (!bySector) tasks.clear(target);
        }
        const source = matrixIn(entry[end])?.blocks[row.base];
        if (source) tasks.add(target, source, entry.value);
        if (matrixIn(entry[end])) continue;
        const { dtype, device } = workspace;
        one ??= scope(() => workspace.upload(ones([1], { dtype, device })));
        tasks.add(target.diagonal, one.view(0, row.dim, 1, 0), entry.value);
      }
    };
    return whole.record(tasks, add, bySector ? undefined : "tiled");
  }

  function channelOf(tasks: TaskRecorder, v: number): ChannelOperator | undefined {
    const recipe = recipes[v];
    const first = recipe.entries[0];
    if (first === undefined || wanted?.(v) === false) return undefined;
    if (bra === ket && recipe.isOne) return identityOperator(bra);
    const raised = braLeg.increments[first.bra];
    const change = addCharges(symmetries, raised, ketLeg.increments[first.ket], -1);
    const shift = addCharges(symmetries, old[first[end]]?.shift as Charge, change, STEP[end]);
    if (recipe.isFull) return matrixOperator(assemble(tasks, v, shift));
    const partners = bra.partnersIn(ket, shift);
    const shared = bySector ? undefined : rowsOf(recipe, (sum) => matrixOf(tasks, sum));
    const rowsIn = (i: number): Row[] =>
      shared ??
      rowsOf((bySector as Recipe[][])[i][v], (sum, state) =>
        blockOf(tasks, sum, bra.parts[i][state]?.base ?? -1),
      );
    const strips = mapped(partners, (partner, i) =>
      partner < 0 ? [] : stripsOf(rowsIn(i), i, partner),
    );
    return { shift, partners, stripsIn: (i) => strips[i], matrix: undefined, isIdentity: false };
  }

  const recipes = recipesOf(operator, environment);
  const bySector =
    operator.spins &&
    mapped(bra.sectors, ({ charge }) =>
      recipesOf(operator.inSector(end, spinOf(symmetries, charge)), environment),
    );
  const channels = workspace.run((tasks) => mapped(recipes, (_, v) => channelOf(tasks, v)));
  one?.dispose();
  return { workspace, end, bra, ket, channels, buffer };
}
