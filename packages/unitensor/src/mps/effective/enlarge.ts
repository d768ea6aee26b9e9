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
import { ones } from "@unitensor/core-tensor";
import type {
  MatrixView,
  TaskRecorder,
  WorkBuffer,
  Workspace,
} from "@unitensor/core-tensor/blocks";
import { over } from "../../runtime/complex.js";
import { addCharges, type Charge } from "../../symmetry/symmetry.js";
import { isIdentity, type JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import { type EnlargedBasis, type PhysicalLeg, STEP } from "../sectors/basis.js";
import { appendMatrix, type SectorMatrix } from "../sectors/matrix.js";
import {
  type Band,
  type BlockOperator,
  type ChannelOperator,
  type Summand,
  wholeOperator,
} from "./block-operator.js";

function groupsOf(entries: readonly Entry[], keyOf: (entry: Entry) => number): Entry[][] {
  const groups = new Map<number, Entry[]>();
  for (const entry of entries)
    groups.get(keyOf(entry))?.push(entry) ?? groups.set(keyOf(entry), [entry]);
  return [...groups.values()];
}

class Enlargement {
  readonly bra: EnlargedBasis;
  readonly ket: EnlargedBasis;
  readonly buffer: WorkBuffer;
  /** A buffer with the number 1, if one was needed. */
  one: WorkBuffer | undefined;
  readonly #workspace: Workspace;
  readonly #environment: BlockOperator;
  readonly #mixtures = new Map<string, SectorMatrix>();

  constructor(
    workspace: Workspace,
    environment: BlockOperator,
    bra: PhysicalLeg,
    ket: PhysicalLeg,
  ) {
    this.bra = environment.bra.enlarged(environment.end, bra);
    this.ket = environment.ket.enlarged(environment.end, ket);
    this.buffer = workspace.allocate();
    this.#workspace = workspace;
    this.#environment = environment;
  }

  /** One channel, from all the entries that lead into it. */
  channel(tasks: TaskRecorder, all: readonly Entry[]): ChannelOperator | undefined {
    const { bra, ket } = this;
    const { end, channels } = this.#environment;
    const entries = all.filter((entry) => channels[entry[end]]);
    if (entries.length === 0) return undefined;
    const [first] = entries;
    const change = addCharges(
      bra.symmetries,
      bra.leg.increments[first.bra],
      ket.leg.increments[first.ket],
      -1,
    );
    const shift = addCharges(
      bra.symmetries,
      channels[first[end]]?.shift as Charge,
      change,
      STEP[end],
    );
    const { dim } = bra.leg.bond;
    if (bra === ket && !this.#matrixOf(first) && isIdentity(entries, dim))
      return wholeOperator(bra, ket, shift, "identity");
    const withMatrices = entries.filter((entry) => this.#matrixOf(entry));
    // Where a matrix joins every two states, one large product does the work of all the small ones.
    if (groupsOf(withMatrices, (entry) => entry.bra * dim + entry.ket).length === dim * dim)
      return wholeOperator(bra, ket, shift, this.#assemble(tasks, entries, shift));

    const rows = groupsOf(entries, (entry) => entry.bra).map((row) => this.#termsOf(tasks, row));
    const partners = bra.partnersIn(ket, shift);
    const bands = partners.map((partner, sector) =>
      partner < 0 ? [] : this.#bandsOf(rows, sector, partner),
    );
    return { shift, partners, bands };
  }

  /** The environment's matrix that an entry reads, or nothing for the identity. */
  #matrixOf(entry: Entry): SectorMatrix | undefined {
    const whole = this.#environment.channels[entry[this.#environment.end]]?.whole;
    return whole === "identity" ? undefined : whole;
  }

  /** For one state of the bra, the fewest products: one for each state of the ket, or one for each channel. */
  #termsOf(tasks: TaskRecorder, row: readonly Entry[]): RowTerm[] {
    const [scalars, others] = [false, true].map((has) =>
      row.filter((entry) => has === (this.#matrixOf(entry) !== undefined)),
    );
    const byState = groupsOf(others, (entry) => entry.ket);
    const byChannel = groupsOf(others, (entry) => entry[this.#environment.end]);
    const products =
      byChannel.length < byState.length
        ? byChannel.map((entries) => ({ matrix: this.#matrixOf(entries[0]), entries }))
        : byState.map((entries) => ({
            matrix: this.#mixture(tasks, entries),
            entries: [entries[0]],
          }));
    return scalars.length > 0 ? [...products, { matrix: undefined, entries: scalars }] : products;
  }

  #bandsOf(rows: readonly RowTerm[][], sector: number, partner: number): Band[] {
    const bands: Band[] = [];
    for (const terms of rows) {
      const part = this.bra.parts[sector][terms[0].entries[0].bra];
      if (part === undefined) continue;
      const summands: Summand[] = [];
      for (const { matrix, entries } of terms) {
        const block = matrix?.blocks[part.base];
        if (matrix && !block) continue;
        const sources = entries.map(({ ket, value }) => ({
          start: this.ket.parts[partner][ket]?.start as number,
          weight: value,
        }));
        summands.push({ matrix: block, sources });
      }
      if (summands.length > 0) bands.push({ start: part.start, size: part.dim, summands });
    }
    return bands;
  }

  /** The sum of the matrices that some entries read, with weights relative to the first. Equal sums are made once. */
  #mixture(tasks: TaskRecorder, entries: readonly Entry[]): SectorMatrix {
    const matrices = entries.map((entry) => this.#matrixOf(entry) as SectorMatrix);
    if (entries.length === 1) return matrices[0];
    const [{ end, rows, columns, shift }] = matrices;
    const weights = entries.map(({ value }) => over(value, entries[0].value));
    const key = weights.map(({ re, im }, i) => `${entries[i][end]} ${re} ${im}`).join();
    if (!this.#mixtures.has(key)) {
      const sum = appendMatrix(this.buffer, end, rows, columns, shift);
      this.#mixtures.set(key, sum);
      tasks.next();
      tasks.clear(sum.flat);
      for (const [i, { flat }] of matrices.entries()) tasks.add(sum.flat, flat, weights[i]);
    }
    return this.#mixtures.get(key) as SectorMatrix;
  }

  #assemble(tasks: TaskRecorder, entries: readonly Entry[], shift: Charge): SectorMatrix {
    const whole = appendMatrix(this.buffer, this.#environment.end, this.bra, this.ket, shift);
    whole.blocks.forEach((block, sector) => {
      if (block === undefined) return;
      tasks.next();
      tasks.clear(block);
      for (const entry of entries) {
        const [row, column] = [
          this.bra.parts[sector][entry.bra],
          this.ket.parts[whole.partners[sector]][entry.ket],
        ];
        if (!row || !column) continue;
        const target = block.block(row.start, row.dim, column.start, column.dim);
        const matrix = this.#matrixOf(entry);
        const source = matrix?.blocks[row.base];
        if (source) tasks.add(target, source, entry.value);
        else if (!matrix) this.#addToDiagonal(tasks, target, entry);
      }
    });
    return whole;
  }

  #addToDiagonal(
    tasks: TaskRecorder,
    { buffer, offset, rows, rowStride, columnStride }: MatrixView,
    { value }: Entry,
  ): void {
    if (this.one === undefined) {
      using number = ones([1], { dtype: this.#workspace.dtype, device: this.#workspace.device });
      this.one = this.#workspace.upload(number);
    }
    tasks.add(
      buffer.view(offset, rows, 1, rowStride + columnStride),
      this.one.view(0, rows, 1, 0),
      value,
    );
  }
}

/** A matrix of the environment, or the identity, with the entries that give its weight on each state of the ket. */
interface RowTerm {
  readonly matrix: SectorMatrix | undefined;
  readonly entries: readonly Entry[];
}

/** The result reads the environment's matrices, and so lasts no longer than they do. */
export function enlarge(
  workspace: Workspace,
  environment: BlockOperator,
  operator: JordanTensor,
  braLeg: PhysicalLeg,
  ketLeg: PhysicalLeg = braLeg,
): BlockOperator<EnlargedBasis> {
  const enlargement = new Enlargement(workspace, environment, braLeg, ketLeg);
  const { end } = environment;
  let channels!: BlockOperator["channels"];
  workspace.run((tasks) => {
    channels = operator.from(end).map((entries) => enlargement.channel(tasks, entries));
  });
  const { bra, ket, buffer, one } = enlargement;
  one?.dispose();
  return { end, bra, ket, channels, buffer };
}
