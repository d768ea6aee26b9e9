import { type Complex, scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { numbersOf } from "../../krylov/numbers.js";
import { type Chain, wrapped } from "../../models/chain.js";
import { type CoupledEntry, coupledEntries } from "../../models/multiplets.js";
import type { Local } from "../../models/site.js";
import { type LocalMatrix, nonZeroEntries, plus, ZERO } from "../../runtime/complex.js";
import { projectionsOf } from "../../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  compareLists,
  spinOf,
  withSpin,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { boundary, type Environment, extend } from "../effective/environments.js";
import { JordanTensor } from "../mpo/jordan.js";
import { spinsOfBond } from "../mpo/path-basis.js";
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
  /** With SU(2), a product of tensor operators has this doubled spin, and a channel for each projection. */
  readonly spin: number;
}

type Operator = Pick<Local, "matrix" | "members">;

/** The product `to` is the product `from` with one more operator. */
export interface Extension extends Operator {
  readonly from: number;
  readonly to: number;
  /** That of the new product. It is that of the old one if left out. */
  readonly spin?: number;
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
    using first = scope(
      () => diagonals[place] && timesMatrix("left", diagonals[place], tensors[place]),
    );
    this.#ket = matrixOf(this.#workspace, "left", first ?? tensors[place], "centre");
    this.#environment = boundary(this.#ket);
    this.#channels = [{ product: 0, charge: zeroCharge(chain.symmetries), spin: 0 }];
  }

  /** Puts operators on the current site, and moves right. Only the products that they make remain. */
  pass(extensions: readonly Extension[]): void {
    using ket = this.#ket;
    const { entries, channels } = this.#entriesOf(this.#channels, extensions);
    this.#environment = extend(
      this.#environment,
      this.#tensorOf(entries, this.#channels, channels),
      ket,
      ket,
    );
    this.#channels = channels;
    const next = this.#tensors[wrapped(++this.site, this.#tensors.length)];
    this.#ket = matrixOf(this.#workspace, "left", next);
  }

  /** The expectation value of each product with a last operator on the current site. Those that are zero may be missing. */
  valuesWith(operator: Operator): Complex[] {
    const workspace = this.#workspace;
    const closers = this.#closersOf(operator);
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
  #closersOf(operator: Operator): SectorMatrix[] {
    using ket = turned(this.#ket);
    const empty = [{ product: 0, charge: zeroCharge(this.#chain.symmetries), spin: 0 }];
    const spin = (operator.members?.length ?? 1) - 1;
    const { entries, channels } = this.#entriesOf(empty, [{ ...operator, from: 0, to: 0, spin }]);
    const closing =
      spin > 0
        ? coupledEntries(operator, spin, 0)
        : entries.map((entry) => ({ ...entry, left: entry.right, right: 0 }));
    const right = extend(boundary(ket), this.#tensorOf(closing, channels, empty), ket, ket);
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
    for (const extension of extensions) {
      const { from, to } = extension;
      const first = channels.length;
      let own: CoupledEntry[] | undefined;
      for (let left = 0; left < before.length; left++) {
        const old = before[left];
        if (old.product !== from) continue;
        const [member, { spin = old.spin }] = [
          (old.spin - spinOf(symmetries, old.charge)) / 2,
          extension,
        ];
        own ??= coupledEntries(extension, old.spin, spin);
        for (const { left: row, bra, ket, value } of own) {
          if (row !== member) continue;
          const raised = addCharges(symmetries, old.charge, charges[bra]);
          const charge = addCharges(symmetries, raised, charges[ket], -1);
          const isIt = (channel: Channel, i: number): boolean =>
            i >= first && !compareLists(channel.charge, charge);
          if (channels.findLastIndex(isIt) < 0)
            for (const m of projectionsOf(spin))
              channels.push({ product: to, charge: withSpin(symmetries, charge, m), spin });
          entries.push({ left, bra, ket, right: channels.findLastIndex(isIt), value });
        }
      }
    }
    return { entries, channels };
  }

  #tensorOf(
    entries: readonly Entry[],
    before: readonly Channel[],
    after: readonly Channel[],
  ): JordanTensor {
    const { bond } = this.#chain.site(this.site);
    const [left, right] = [before, after].map((channels) =>
      channels
        .filter(({ charge, spin }) => spinOf(bond.symmetries, charge) === spin)
        .map(({ spin }) => spin),
    );
    const spins = [...left, ...right].some(Boolean)
      ? { left, site: spinsOfBond(bond), right }
      : undefined;
    return new JordanTensor(
      entries,
      { left: before.length, site: bond.dim, right: after.length },
      spins,
    );
  }
}
