/**
 * The quasiparticle ansatz of Haegeman et al., Phys. Rev. B 85, 100408 (2012): a tensor B in place of one site, summed over all
 * cells with the phases of a momentum.
 *
 *     Σ exp(ikn)  ── AL ── AL ── B ── AR ── AR ──        B = V X
 *                     │     │    │n    │     │
 *
 * V spans what AL does not, so the terms of the sum are orthogonal to one another and to the ground state, and the X are orthonormal.
 */

import { ruleOf } from "@unitensor/core-storage";
import { type Complex, NumericalError } from "@unitensor/core-tensor";
import type { MatrixView, WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { KrylovBasis } from "@unitensor/core-tensor/blocks";
import { beginAtRandom, Eigensearch, randomBuffer } from "../../krylov/eigensearch.js";
import { conjugate, ONE, phase } from "../../runtime/complex.js";
import { disposeAll } from "../../runtime/dispose.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { isZeroCharge, negatedCharge } from "../../symmetry/symmetry.js";
import type { BlockOperator } from "../effective/block-operator.js";
import { matrixOperator } from "../effective/block-operator.js";
import { complementOf, projectOutOf } from "../effective/bond-expansion.js";
import { enlarge } from "../effective/enlarge.js";
import type { Environment } from "../effective/environments.js";
import { project } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import type { End } from "../sectors/basis.js";
import { Basis, OPPOSITE } from "../sectors/basis.js";
import { resized, SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { ResidentState, turned } from "../sectors/sites.js";
import { InfiniteEnvironments, UniformEnvironments } from "./environments.js";
import type { CellOperator } from "./mpo.js";
import { strengthOf } from "./mpo.js";
import { withSpectator } from "./spectator.js";
import type { TransferMatrix } from "./transfer.js";
import { inOrderFrom, transferMatrix, without } from "./transfer.js";
import { geometricSum } from "./transfer-solvers.js";
import type { UniformState } from "./uniform.js";
import { distanceOf } from "./uniform.js";

/** In powers of epsilon: the error of the environments, and the residual of an eigenvector, whose square is about that of its energy. */
const [ENVIRONMENT_POWER, RESIDUAL_POWER] = [0.68, 0.37];
const [KRYLOV_DIM, RESTARTS] = [48, 50];

/** The half of the state on one side of B. */
interface Half {
  readonly isometries: readonly SiteMatrix[];
  /** The same tensors as they face the other end, from which they are the ket beyond a B. */
  readonly mirrored: readonly SiteMatrix[];
  readonly environments: InfiniteEnvironments;
}

/** An isometry that spans all that another one does not. */
async function nullSpaceOf(isometry: SiteMatrix): Promise<SiteMatrix> {
  const { workspace, end, rows, blocks } = isometry;
  const sectors = rows.sectors.map(({ charge, dim }, row) => ({
    charge,
    dim: dim - (blocks[row]?.columns ?? 0),
  }));
  using form = new SectorMatrix({
    workspace,
    end,
    rows,
    columns: new Basis(
      rows.symmetries,
      sectors.filter(({ dim }) => dim > 0),
    ),
  });
  using noise = new SectorMatrix(form, randomBuffer(workspace, form.flat.columns), 0);
  // QR magnifies what rounding has left along the isometry, so it is done twice.
  using rough = await complementOf(noise, isometry);
  return await complementOf(rough, isometry);
}

/** `factor` times the sum of environments with the same bases. */
function sumOf(parts: readonly Environment[], factor: Complex): Environment {
  const [{ workspace, channels: all }] = parts;
  const buffer = workspace.allocate();
  const channels = workspace.run((tasks) =>
    all.map((_, v) => {
      const matrices = parts.flatMap((part) => part.channels[v]?.matrix ?? []);
      if (matrices.length === 0) return undefined;
      const total = new SectorMatrix(matrices[0], buffer);
      tasks.next(total.flat);
      for (const { flat } of matrices) tasks.add(total.flat, flat, factor);
      return matrixOperator(total);
    }),
  );
  return { ...parts[0], channels, buffer };
}

/** The first channel of an environment with a B meets only V† AL, which is zero. */
const withoutFirst = (block: BlockOperator): BlockOperator => ({
  ...block,
  channels: block.channels.with(0, undefined),
});

/** The Hamiltonian less the ground state's energy, on the X of one charge. All that it makes stays in the state's workspace. */
export class Quasiparticles {
  /** The norm of the ground state's gradient, over the strength of the terms. The ansatz takes it for zero. */
  gradientNorm = 0;
  readonly #op: string;
  readonly #operator: CellOperator;
  readonly #pacer: Pacer;
  readonly #workspace: Workspace;
  readonly #epsilon: number;
  readonly #strength: number;
  #halves!: Record<End, Half>;
  /** Between the bra of each half and the ket of the other. */
  #transfers!: Record<End, TransferMatrix>;
  /** By site: V, where X lies in a vector, and the Hamiltonian on B with its value in the ground state. */
  readonly #sites: {
    nullSpace: SiteMatrix;
    x: SectorMatrix;
    hamiltonian: EffectiveHamiltonian;
    energy: number;
  }[] = [];

  private constructor(op: string, operator: CellOperator, workspace: Workspace, pacer: Pacer) {
    [this.#op, this.#operator, this.#workspace, this.#pacer] = [op, operator, workspace, pacer];
    [this.#epsilon, this.#strength] = [ruleOf(workspace.dtype).epsilon, strengthOf(operator)];
  }

  static async of(
    op: string,
    operator: CellOperator,
    state: UniformState,
    charge: Charge,
    pacer: Pacer,
  ): Promise<Quasiparticles> {
    const quasiparticles = new Quasiparticles(op, operator, state.bonds[0].workspace, pacer);
    await quasiparticles.#prepare(state, charge);
    return quasiparticles;
  }

  /** The number of independent excitations at each momentum. */
  get dimension(): number {
    return this.#sites[0].x.buffer.length;
  }

  /** The lowest energies where B gains this `angle` from one cell to the next. */
  async lowest(angle: number, wanted: number): Promise<{ energies: number[]; converged: boolean }> {
    const count = Math.min(wanted, this.dimension);
    if (count === 0) return { energies: [], converged: true };
    using basis = new KrylovBasis(this.#workspace, {
      length: this.dimension,
      apply: (vector, image) => this.#apply(phase(angle), vector, image),
      method: "arnoldi",
      name: this.#op,
    });
    // The products are only as exact as the environments.
    basis.epsilon = this.#epsilon ** ENVIRONMENT_POWER;
    basis.scale = this.#strength;
    await beginAtRandom(basis);
    const search = new Eigensearch(basis, {
      ...{
        op: this.#op,
        hermitian: true,
        score: ({ re }) => -re,
        count,
        restarts: RESTARTS,
        explore: count > 1,
      },
      krylovDim: Math.max(KRYLOV_DIM, 2 * count + 16),
      tolerance: this.#epsilon ** RESIDUAL_POWER,
    });
    const stop = await search.run().catch((error) => {
      // On a state that is hardly injective, the geometric series fail.
      if (!(error instanceof NumericalError && error.code === "NOT_HERMITIAN")) throw error;
    });
    return {
      energies: search.values.slice(0, count).map(({ re }) => re),
      converged: stop === "converged",
    };
  }

  async #prepare(state: UniformState, charge: Charge): Promise<void> {
    const [workspace, [bond], pacer] = [this.#workspace, state.bonds, this.#pacer];
    const tolerance = this.#strength * this.#epsilon ** ENVIRONMENT_POWER;
    const plain = new UniformEnvironments(this.#operator);
    await plain.update(state, tolerance, pacer);
    let left = { isometries: state.isometries.left, environments: plain.left };
    if (!isZeroCharge(charge)) {
      const wider = withSpectator(state, negatedCharge(bond.rows.symmetries, charge));
      left = {
        isometries: wider.isometries,
        environments: new InfiniteEnvironments("left", this.#operator),
      };
      await left.environments.update(wider.isometries, wider.bond, tolerance, pacer);
    }
    const right = { isometries: state.isometries.right, environments: plain.right };
    const halves = {
      left: { ...left, mirrored: left.isometries.map(turned) },
      right: { ...right, mirrored: right.isometries.map(turned) },
    };
    const transferFrom = (end: End): TransferMatrix => {
      const [ket, bra] = [halves[OPPOSITE[end]].mirrored, halves[end].isometries].map(
        (sites) => new ResidentState([...sites]),
      );
      const transfer = transferMatrix(end, ket, undefined, bra);
      if (!isZeroCharge(charge)) return transfer;
      // C is a fixed point, in which no B has a part. It is real, as it holds the Schmidt values.
      const fixed = end === "left" ? bond : bond.transposed;
      return without(transfer, fixed, fixed);
    };
    [this.#halves, this.#transfers] = [
      halves,
      { left: transferFrom("left"), right: transferFrom("right") },
    ];

    const layout = workspace.allocate();
    for (const [i, isometry] of left.isometries.entries()) {
      using centre = state.centre(i);
      using onCentre = plain.onSite(i);
      using image = onCentre.times(centre) as SiteMatrix;
      const { re: energy } = await workspace.inner(centre.buffer, image.buffer);
      projectOutOf(image, state.isometries.left[i]);
      this.gradientNorm = Math.max(
        this.gradientNorm,
        Math.sqrt((await workspace.inner(image.buffer)).re) / this.#strength,
      );
      const nullSpace = await nullSpaceOf(isometry);
      const x = new SectorMatrix(
        { workspace, end: "left", rows: nullSpace.columns, columns: centre.columns },
        layout,
      );
      const hamiltonian = new EffectiveHamiltonian(
        left.environments.sites[i].block,
        right.environments.sites[i].environment,
      );
      this.#sites.push({ nullSpace, x, hamiltonian, energy });
    }
  }

  /** The B of the ket lies on the site of the bra's, on its left, or on its right. */
  async #apply(step: Complex, vector: WorkBuffer, image: WorkBuffer): Promise<void> {
    const { left, right } = this.#halves;
    const tensors = this.#sites.map(({ nullSpace, x }) =>
      nullSpace.times(new SectorMatrix(x, vector, x.flat.offset)),
    );
    const mirrored = tensors.map(turned);
    const before = await this.#environmentsWith("left", tensors, conjugate(step));
    const after = await this.#environmentsWith("right", mirrored, step);
    for (const [i, { nullSpace, x, hamiltonian, energy }] of this.#sites.entries()) {
      const block = enlarge(before[i], this.#operator.tensors[i], tensors[i].rows.leg);
      using fromLeft = new EffectiveHamiltonian(block, right.environments.sites[i].environment);
      using fromRight = new EffectiveHamiltonian(left.environments.sites[i].block, after[i]);
      const parts = [
        hamiltonian.times(tensors[i]),
        fromLeft.times(right.mirrored[i]),
        fromRight.times(left.isometries[i]),
      ];
      using total = new SectorMatrix(
        tensors[i],
        this.#workspace.combine([
          ...parts.map(({ buffer }) => [buffer, 1] as const),
          [tensors[i].buffer, -energy],
        ]),
        0,
      );
      const { adjoint } = nullSpace;
      new SectorMatrix(x, image, x.flat.offset).write((tasks, target, row) =>
        tasks.multiply(
          target,
          adjoint.blocks[row] as MatrixView,
          total.blocks[adjoint.partners[row]] as MatrixView,
        ),
      );
      disposeAll([...parts, block.buffer]);
    }
    disposeAll([...tensors, ...mirrored, ...[...before, ...after].map(({ buffer }) => buffer)]);
  }

  /**
   * For each site, the environment from `end` whose ket has a B on any one of its sites. Each cell that lies between gives a
   * `factor`. Only the last channel goes on without end, as a geometric series. On the left it follows from the other channels,
   * and on the right they follow from it.
   */
  async #environmentsWith(
    end: End,
    tensors: readonly SiteMatrix[],
    factor: Complex,
  ): Promise<Environment[]> {
    const [workspace, { tensors: operators, reach }] = [this.#workspace, this.#operator];
    const [{ isometries: bras, environments }, kets] = [
      this.#halves[end],
      this.#halves[OPPOSITE[end]].mirrored,
    ];
    const [order, last] = [inOrderFrom(end, [...tensors.keys()]), operators[0].dims.left - 1];
    const sources = tensors.map((tensor, i) =>
      project(withoutFirst(environments.sites[i].block), tensor, bras[i]),
    );
    const past = (environment: Environment, i: number, scale: Complex): Environment => {
      const block = enlarge(environment, operators[i], bras[i].rows.leg);
      const passed = project(withoutFirst(block), kets[i], bras[i]);
      const total = sumOf([passed, sources[i]], scale);
      disposeAll([block.buffer, passed.buffer]);
      return total;
    };
    const precision = this.#epsilon ** ENVIRONMENT_POWER;
    const none: Environment["channels"] = Array(last + 1).fill(undefined);
    let open: Environment = {
      workspace,
      end,
      bra: bras[order[0]].rows.base,
      ket: kets[order[0]].rows.base,
      channels: none,
      buffer: workspace.allocate(),
    };
    let series: SectorMatrix | undefined;
    const withSeries = (): Environment => ({
      ...open,
      channels: open.channels.with(last, series && matrixOperator(series)),
    });
    for (let sites = 1, hasSettled = false; !hasSettled; sites += order.length) {
      await this.#pacer.pause();
      const next = order.reduce((old, i, k) => {
        using _passed = k > 0 ? old.buffer : undefined;
        return past(old, i, k + 1 === order.length ? factor : ONE);
      }, withSeries());
      hasSettled =
        sites >= reach ||
        (sites > 1 && (await distanceOf(next, open)) <= precision * Math.min(1, this.#strength));
      open.buffer.dispose();
      open = next;
      if (end === "left" ? hasSettled : sites === 1)
        series = await this.#series(
          end,
          open.channels[last]?.matrix,
          factor,
          end === "left" ? precision * this.#strength : precision,
        );
    }
    const found: Environment[] = [];
    for (const [k, i] of order.entries())
      found[i] =
        k === 0 ? sumOf([withSeries()], ONE) : past(found[order[k - 1]], order[k - 1], ONE);
    disposeAll([series, ...[open, ...sources].map(({ buffer }) => buffer)]);
    return found;
  }

  async #series(
    end: End,
    first: SectorMatrix | undefined,
    factor: Complex,
    tolerance: number,
  ): Promise<SectorMatrix | undefined> {
    if (!first?.flat.columns) return undefined;
    using y = resized(first, first.columns);
    return new SectorMatrix(
      y,
      await geometricSum(this.#transfers[end], y.buffer, y.scaled(1).buffer, {
        tolerance,
        pacer: this.#pacer,
        factor,
      }),
      0,
    );
  }
}
