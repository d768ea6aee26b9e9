import { type Complex, scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { numbersOf } from "../../krylov/numbers.js";
import { type Chain, wrapped } from "../../models/chain.js";
import { type LocalMatrix, nonZeroEntries, plus, ZERO } from "../../runtime/complex.js";
import { addCharges, type Charge, compareLists, zeroCharge } from "../../symmetry/symmetry.js";
import { boundary, type Environment, extend } from "../effective/environments.js";
import { JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import { diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import { matrixOf, type SiteMatrix, turned } from "../sectors/sites.js";
import { timesMatrix } from "../states/canonical.js";
import { measuringWorkspace } from "./expectation.js";
import type { SchmidtForm } from "./schmidt-form.js";

/** The part of a product whose operators have added some charge. */
interface Channel {
  readonly product: number;
  readonly charge: Charge;
}

/** The product `to` is the product `from` with one more operator. */
export interface Extension {
  readonly from: number;
  readonly to: number;
  readonly matrix: LocalMatrix;
}

/**
 * The left environments of some products of operators, up to the current site. It begins with the empty product,
 * whose number is 0. The tensors are isometries from the right, and so close each product.
 *
 *     ┌─ Λ ─ B ─── B ─┐
 *     │      O     O  │
 *     └─ Λ ─ B† ── B†─┘
 */
export class Walk {
  site: number;
  readonly #chain: Chain;
  readonly #tensors: SchmidtForm["tensors"];
  readonly #workspace: Workspace;
  #ket: SiteMatrix;
  #environment: Environment;
  #channels: Channel[];

  /** `matrices` are those that it will meet, but for Jordan-Wigner strings. */
  constructor(
    chain: Chain,
    { tensors, diagonals }: SchmidtForm,
    site: number,
    matrices: Iterable<LocalMatrix>,
  ) {
    const place = wrapped(site, tensors.length);
    const isComplex = [...new Set(matrices)].some((matrix) =>
      nonZeroEntries(matrix).some(({ value }) => value.im !== 0),
    );
    this.site = site;
    this.#chain = chain;
    this.#tensors = tensors;
    this.#workspace = measuringWorkspace([
      ...tensors.map(({ dtype }) => dtype),
      isComplex ? "complex64" : "float32",
    ]);
    using first = diagonals[place] && timesMatrix("left", diagonals[place], tensors[place]);
    this.#ket = matrixOf(this.#workspace, "left", first ?? tensors[place]);
    this.#environment = boundary(this.#ket);
    this.#channels = [{ product: 0, charge: zeroCharge(chain.symmetries) }];
  }

  /** Puts operators on the current site, and moves right. Only the products that they make remain. */
  pass(extensions: readonly Extension[]): void {
    using ket = this.#ket;
    const { entries, channels } = this.#entriesOf(this.#channels, extensions);
    const dims = {
      left: this.#channels.length,
      site: ket.rows.leg.bond.dim,
      right: channels.length,
    };
    this.#environment = extend(this.#environment, new JordanTensor(entries, dims), ket, ket);
    this.#channels = channels;
    const next = this.#tensors[wrapped(++this.site, this.#tensors.length)];
    this.#ket = matrixOf(this.#workspace, "left", next);
  }

  /** The expectation value of each product with a last operator on the current site. Those that are zero may be missing. */
  valuesWith(matrix: LocalMatrix): Complex[] {
    const workspace = this.#workspace;
    const closers = this.#closersOf(matrix);
    const { channels } = this.#environment;
    using identity = channels[0]?.isIdentity && closers[0] ? diagonalBeside(closers[0]) : undefined;
    using buffer = workspace.allocate(channels.length);
    workspace.run((tasks) => {
      for (const [v, channel] of channels.entries()) {
        const value = buffer.view(v, 1, 1);
        const closer = channel && closers.find(({ shift }) => !compareLists(shift, channel.shift));
        const left = channel?.matrix ?? identity;
        tasks.next(value);
        if (closer && left) tasks.multiply(value, left.flat, closer.flat.transposed);
      }
    });
    for (const closer of closers) closer[Symbol.dispose]();
    const values: Complex[] = [];
    for (const [v, value] of scope(() => numbersOf(workspace.download(buffer))).entries()) {
      const { product } = this.#channels[v];
      values[product] = plus(values[product] ?? ZERO, value);
    }
    return values;
  }

  [Symbol.dispose](): void {
    this.#workspace.dispose();
  }

  /** The right environment of an operator on the current site, for each charge that it adds. They lie in memory as left ones do. */
  #closersOf(matrix: LocalMatrix): SectorMatrix[] {
    using ket = turned(this.#ket);
    const empty = [{ product: 0, charge: zeroCharge(this.#chain.symmetries) }];
    const { entries, channels } = this.#entriesOf(empty, [{ from: 0, to: 0, matrix }]);
    const mirrored = entries.map((entry) => ({ ...entry, left: entry.right, right: 0 }));
    const dims = { left: channels.length, site: matrix.length, right: 1 };
    const right = extend(boundary(ket), new JordanTensor(mirrored, dims), ket, ket);
    using _right = right.buffer;
    return right.channels.flatMap((channel) => {
      if (!channel?.matrix) return [];
      const { workspace, rows, columns, shift, blocks } = channel.matrix;
      const copy = new SectorMatrix({ workspace, end: "left", rows, columns, shift });
      return copy.write((tasks, target, row) => blocks[row] && tasks.add(target, blocks[row]));
    });
  }

  /** The operators as the entries of a tensor of an MPO, with the channels on its right. */
  #entriesOf(
    before: readonly Channel[],
    extensions: readonly Extension[],
  ): { entries: Entry[]; channels: Channel[] } {
    const [{ symmetries }, { charges }] = [this.#chain, this.#chain.site(this.site)];
    const [entries, channels]: [Entry[], Channel[]] = [[], []];
    for (const { from, to, matrix } of extensions) {
      const first = channels.length;
      for (let left = 0; left < before.length; left++)
        for (const { bra, ket, value } of before[left].product === from
          ? nonZeroEntries(matrix)
          : []) {
          const raised = addCharges(symmetries, before[left].charge, charges[bra]);
          const charge = addCharges(symmetries, raised, charges[ket], -1);
          let right = first;
          while (right < channels.length && compareLists(channels[right].charge, charge)) right++;
          channels[right] ??= { product: to, charge };
          entries.push({ left, bra, ket, right, value });
        }
    }
    return { entries, channels };
  }
}
