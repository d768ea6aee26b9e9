/** The environments of ⟨bra|operator|ket⟩: the contraction of all sites on one side of a bond. */

import type { MatrixView, TaskRecorder } from "@unitensor/core-tensor/blocks";
import { scaled } from "../../runtime/complex.js";
import { mapped } from "../../runtime/lists.js";
import type { JordanTensor } from "../mpo/jordan.js";
import { type End, EnlargedBasis, OPPOSITE, STEP } from "../sectors/basis.js";
import { type BlockWriter, SectorMatrix } from "../sectors/matrix.js";
import type { ResidentState, SiteMatrix } from "../sectors/sites.js";
import {
  addTransposedStrip,
  type BlockOperator,
  identityOperator,
  matrixOperator,
  type Strip,
  stripTimes,
} from "./block-operator.js";
import { enlarge } from "./enlarge.js";
import { EffectiveHamiltonian } from "./hamiltonian.js";

/** Each of its channels is stored whole. */
export type Environment = BlockOperator;

/** The environment of no sites, beyond a site at the end that it faces. It is the identity in one channel. */
export function boundary(
  { workspace, end, rows }: SiteMatrix,
  braSite?: SiteMatrix,
  channel = 0,
): Environment {
  const [bra, ket] = [(braSite?.rows ?? rows).base, rows.base];
  const channels = [...Array(channel).fill(undefined), identityOperator(bra, ket)];
  return { workspace, end, bra, ket, channels, buffer: workspace.allocate() };
}

/** target += scale · left · strips · right */
function addProjection(
  tasks: TaskRecorder,
  target: MatrixView,
  left: MatrixView,
  strips: readonly Strip[],
  right: MatrixView,
  scale = 1,
): void {
  for (const strip of strips) {
    const { image, weight } = stripTimes(tasks, strip, right);
    const part = left.block(0, left.rows, strip.start, strip.size);
    tasks.multiply(target, part, image, scaled(weight, scale));
  }
}

/**
 * The environment that takes in one more site: E[v] = scale · bra† · L̃[v] · ket. Without a bra, the ket is an
 * isometry and its own bra, so that the identity stays the identity.
 *
 *     ┌── ket ──
 *     L̃ ── │ ── v
 *     └── bra ──
 */
export function project(
  block: BlockOperator,
  ket: SiteMatrix,
  bra?: SiteMatrix,
  scale = 1,
): Environment {
  const { workspace, end } = block;
  const { rows, blocks: adjoints, partners: sectors } = (bra ?? ket).adjoint;
  const buffer = workspace.allocate();
  const channels = workspace.run((tasks) =>
    mapped(block.channels, (channel) => {
      if (!channel || (channel.isIdentity && !bra)) return channel && identityOperator(rows);
      const { shift, partners, stripsIn } = channel;
      const matrix = new SectorMatrix(
        { workspace, end, rows, columns: ket.columns, shift },
        buffer,
      );
      const add: BlockWriter = (_, target, i, first) => {
        const left = adjoints[i];
        const whole = ket.blocks[partners[sectors[i]]];
        const right = whole?.block(0, whole.rows, first, target.columns);
        if (!left || !right || stripsIn(sectors[i]).length === 0) matrix.blocks[i] = undefined;
        else addProjection(tasks, target, left, stripsIn(sectors[i]), right, scale);
      };
      return matrixOperator(matrix.record(tasks, add, "columns"));
    }),
  );
  return { workspace, end, bra: rows, ket: ket.columns, channels, buffer };
}

/**
 * `project` for an isometry whose first columns gave the `old` environment. Only the rows and the columns of
 * the states that were added to those are computed.
 */
function projectWider(block: BlockOperator, old: Environment, isometry: SiteMatrix): Environment {
  const { workspace, end } = block;
  const { rows, blocks: adjoints, partners: sectors } = isometry.adjoint;
  const before = rows.partnersIn(old.bra, isometry.shift);
  const had = mapped(before, (sector) => (sector < 0 ? 0 : old.bra.sectors[sector].dim));
  const buffer = workspace.allocate();
  const channels = workspace.run((tasks) =>
    mapped(block.channels, (channel, v) => {
      if (!channel || channel.isIdentity) return channel && identityOperator(rows);
      const { shift, partners, stripsIn } = channel;
      const matrix = new SectorMatrix({ workspace, end, rows, columns: rows, shift }, buffer);
      const add: BlockWriter = (_, target, i) => {
        const left = adjoints[i] as MatrixView;
        const right = isometry.blocks[partners[sectors[i]]] as MatrixView;
        const strips = stripsIn(sectors[i]);
        if (strips.length === 0) matrix.blocks[i] = undefined;
        const m = had[i];
        const n = had[matrix.partners[i]];
        const known = old.channels[v]?.matrix?.blocks[before[i]];
        if (known) tasks.add(target.block(0, m, 0, n), known);
        if (n < target.columns) {
          const added = right.block(0, right.rows, n, right.columns - n);
          addProjection(tasks, target.block(0, target.rows, n, added.columns), left, strips, added);
        }
        if (m === target.rows || n === 0 || strips.length === 0) return;
        const added = left.block(m, left.rows - m).transposed;
        const pulled = tasks.temporary(0, right.rows, added.columns);
        for (const strip of strips) addTransposedStrip(tasks, pulled, strip, added);
        const kept = right.block(0, right.rows, 0, n);
        tasks.multiply(target.block(m, added.columns, 0, n), pulled.transposed, kept);
      };
      return matrixOperator(matrix.record(tasks, add));
    }),
  );
  return { workspace, end, bra: rows, ket: rows, channels, buffer };
}

/** `enlarge` and `project` in one, which releases the old environment. */
export function extend(
  old: Environment,
  operator: JordanTensor,
  ket: SiteMatrix,
  bra?: SiteMatrix,
  scale = 1,
): Environment {
  const block = enlarge(old, operator, (bra ?? ket).rows.leg, ket.rows.leg);
  const extended = project(block, ket, bra, scale);
  for (const { buffer } of [block, old]) buffer.dispose();
  return extended;
}

/** Where the environments of one end are kept, by the site beside them. It owns those that it has. */
export class EnvironmentStore {
  readonly #kept = new Map<number, Environment>();

  get(site: number): Environment {
    return this.#kept.get(site) as Environment;
  }

  /** Without an environment, it only releases the old one. */
  set(site: number, environment?: Environment): void {
    this.take(site)?.buffer.dispose();
    if (environment) this.#kept.set(site, environment);
  }

  /** Hands an environment over to the caller. */
  take(site: number): Environment | undefined {
    const environment = this.#kept.get(site);
    this.#kept.delete(site);
    return environment;
  }

  [Symbol.dispose](): void {
    for (const site of this.#kept.keys()) this.set(site);
  }
}

/** The environments around the moving centre of a state. Where that is both bra and ket, its other sites are isometries. */
export class Environments {
  readonly stores = { left: new EnvironmentStore(), right: new EnvironmentStore() };
  readonly ket: ResidentState;
  readonly bra: ResidentState;
  readonly #operators: readonly JordanTensor[];
  /** The last enlarged block of each end, which a step first applies and then projects. */
  readonly #latest: { [Key in End]?: { environment: Environment; block: BlockOperator } } = {};

  /** The centre is in the pair at one end. It takes over `ends`, which are given where the sites lie within a longer chain. */
  constructor(
    bra: ResidentState,
    operators: readonly JordanTensor[],
    ket: ResidentState,
    ends?: Readonly<Record<End, Environment>>,
    centre: End = "left",
  ) {
    this.ket = ket;
    this.bra = bra;
    this.#operators = operators;
    const last = operators.length - 1;
    const outer = (end: End, site: number): Environment =>
      ends?.[end] ?? boundary(ket.get(end, site), bra.get(end, site));
    this.stores.left.set(0, outer("left", 0));
    this.stores.right.set(last, outer("right", last));
    for (let site = last; site > 1; site--)
      this.absorb(OPPOSITE[centre], centre === "left" ? site : last - site);
  }

  enlarged(end: End, site: number): BlockOperator {
    const environment = this.stores[end].get(site);
    if (this.#latest[end]?.environment !== environment) {
      this.#latest[end]?.block.buffer.dispose();
      const bra = this.bra.sites[site].rows.leg;
      const block = enlarge(environment, this.#operators[site], bra, this.ket.sites[site].rows.leg);
      this.#latest[end] = { environment, block };
    }
    return this.#latest[end].block;
  }

  /** The operator on matrices like `theta`, which has neither, one or both of `site` and the next in its bases. */
  effective({ end, rows, columns }: SectorMatrix, site: number): EffectiveHamiltonian {
    const [far, next] = [OPPOSITE[end], site + STEP[end]];
    return new EffectiveHamiltonian(
      rows instanceof EnlargedBasis ? this.enlarged(end, site) : this.stores[end].get(next),
      columns instanceof EnlargedBasis ? this.enlarged(far, next) : this.stores[far].get(site),
    );
  }

  /** Takes a site into the environment from `end`, and releases the one that the site has made stale. */
  absorb(end: End, site: number): void {
    const bra = this.bra === this.ket ? undefined : this.bra.get(end, site);
    const grown = project(this.enlarged(end, site), this.ket.get(end, site), bra);
    this.stores[end].set(site + STEP[end], grown);
    this.stores[OPPOSITE[end]].set(site - STEP[end]);
  }

  /** Follows an isometry from `end` that was taken in before, and has since been given more columns. */
  widen(end: End, site: number): void {
    const [store, beside] = [this.stores[end], site + STEP[end]];
    if (this.bra !== this.ket) this.absorb(end, site);
    else
      store.set(
        beside,
        projectWider(this.enlarged(end, site), store.get(beside), this.ket.get(end, site)),
      );
  }

  [Symbol.dispose](): void {
    for (const end of ["left", "right"] as const) {
      this.#latest[end]?.block.buffer.dispose();
      this.stores[end][Symbol.dispose]();
    }
  }
}
