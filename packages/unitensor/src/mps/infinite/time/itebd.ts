/** TEBD on an infinite chain, with the update of Hastings, J. Math. Phys. 50, 095207 (2009), which inverts no Schmidt value. */

import { checkOptions } from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import type { MatrixView } from "@unitensor/core-tensor/blocks";
import type { Chain } from "../../../models/chain.js";
import { scaled } from "../../../runtime/complex.js";
import { disposeAll } from "../../../runtime/dispose.js";
import { integersFrom } from "../../../runtime/lists.js";
import { cached, memoized } from "../../../runtime/memo.js";
import { KEY_SYNONYMS } from "../../../runtime/synonyms.js";
import { JordanMpo } from "../../mpo/jordan.js";
import { SectorMatrix } from "../../sectors/matrix.js";
import type { SiteMatrix } from "../../sectors/sites.js";
import { ResidentState, turned } from "../../sectors/sites.js";
import { splitByQr, splitTruncated } from "../../sectors/split.js";
import type { Circuit } from "../../time/circuits.js";
import { checkOrder, circuitsOf, midpointsOf, SHARES } from "../../time/circuits.js";
import type { Gate, Row } from "../../time/gates.js";
import { imageOf, rowOf } from "../../time/gates.js";
import { EVOLUTION_KEYS } from "../../time/options.js";
import type { TebdOptions } from "../../time/tebd.js";
import type { PlannedGate } from "../../time/trotter.js";
import { noGates, trotterSequence } from "../../time/trotter.js";
import { canonicalCell } from "../canonical.js";
import type { UnitCell } from "../cell.js";
import { InfiniteMpo, operatorOn } from "../mpo.js";
import type { InfiniteMps } from "../mps.js";
import { throughCell } from "../uniform.js";
import type {
  InfiniteEvolutionOptions,
  InfiniteEvolutionResult,
  InfiniteIntegrator,
  InfiniteStep,
} from "./evolution.js";
import { evolveInfinite } from "./evolution.js";

export interface ItebdOptions extends InfiniteEvolutionOptions, Pick<TebdOptions, "order"> {}

const OP = "itebd";
/** The gates of a step grow as the cube of this. */
const MAX_SPAN = 64;

/** The fewest copies of a cell that hold a pair of sites, and a term of some `span`. */
export function copiesForGates(op: string, length: number, span: number): number {
  if (span > MAX_SPAN)
    throw noGates(op, `the terms span more than ${MAX_SPAN} sites, which is too far for gates.`);
  return Math.ceil(Math.max(2, span) / length);
}

/** The gates of half a step on a `chain`, which is some copies of the Hamiltonian's cell. */
export function infiniteSequence(
  op: string,
  chain: Chain,
  hamiltonian: InfiniteMpo,
): PlannedGate[] {
  const { products, tolerance } = hamiltonian.terms;
  const exact =
    products && tolerance !== undefined
      ? InfiniteMpo.fromProducts(op, hamiltonian.chain, products, "none")
      : hamiltonian;
  const { tensors } = operatorOn(exact.to(cpu), chain.length);
  return trotterSequence(op, chain, new JordanMpo(tensors, "infinite"), "infinite");
}

/** C · θ, for the C on the left bond of a row. */
function weightedBy(bond: SectorMatrix, theta: Row): Row {
  const { workspace, end, columns } = theta;
  const rows = bond.rows.enlarged("left", theta.rows.leg);
  return new SectorMatrix({ workspace, end, rows, columns }).write((tasks, target, row) => {
    for (const { base, state, start, dim } of rows.parts[row].filter(Boolean)) {
      const part = theta.rows.partsOfBase[bond.partners[base]]?.[state];
      const source = part && theta.blocks[part.sector]?.block(part.start, part.dim);
      if (source) tasks.multiply(target.block(start, dim), bond.blocks[base] as MatrixView, source);
    }
  });
}

/** A cell of isometries from the right under some gates, which each act in every copy of it. */
class GatedCell {
  logNorm = 0;
  discardedWeight = 0;
  readonly #step: InfiniteStep;
  readonly #state: ResidentState;
  /** The C before each site. */
  readonly #bonds: SectorMatrix[];
  #lastWeight = 0;

  private constructor(step: InfiniteStep, state: ResidentState, bonds: SectorMatrix[]) {
    [this.#step, this.#state, this.#bonds] = [step, state, bonds];
  }

  static async of(step: InfiniteStep, { state, schmidt }: UnitCell): Promise<GatedCell> {
    const { left, bonds } = await throughCell(schmidt, state.sites.slice(0, -1));
    disposeAll(left);
    return new GatedCell(step, state, bonds);
  }

  /** Gates that follow one another on the same sites share their truncation. */
  async run(circuit: Circuit): Promise<void> {
    let gates: Gate[] = [];
    for (const [k, [gate, position]] of circuit.entries()) {
      gates.push(gate);
      if (circuit[k + 1]?.[1] === position && circuit[k + 1][0].size === gate.size) continue;
      await this.#apply(gates, position);
      gates = [];
    }
  }

  /** Truncation, and any gate that is not unitary, have spoiled the Schmidt form. */
  async finish(): Promise<UnitCell> {
    const { norm, ...cell } = await canonicalCell(this.#state, this.#bonds[0]);
    this.logNorm += Math.log(norm);
    return cell;
  }

  async #apply(gates: readonly Gate[], first: number): Promise<void> {
    const [{ op, truncate, pacer }, state, bonds, [{ size }]] = [
      this.#step,
      this.#state,
      this.#bonds,
      gates,
    ];
    await pacer.pause();
    const sites = integersFrom(first, first + size - 1).map((i) => i % bonds.length);
    using window = new ResidentState(sites.map((i) => turned(state.sites[i])));
    let theta = gates.reduce(
      (given, gate) => {
        using before = given;
        return imageOf(gate, before);
      },
      rowOf(window, 0, size),
    );
    for (let k = 0; k + 1 < size; k++) {
      using whole = theta;
      using centre = weightedBy(bonds[sites[k]], whole);
      const { isometry, rest, norm, discardedWeight } = await splitTruncated(
        op,
        centre.transposed,
        truncate,
        this.#lastWeight,
      );
      state.set(
        sites[k],
        whole.times(isometry.conjugate, 1 / (norm * Math.sqrt(1 - discardedWeight)), "left"),
      );
      const split = await splitByQr(rest.transposed as SiteMatrix);
      disposeAll([rest, split.isometry, bonds[sites[k + 1]]]);
      bonds[sites[k + 1]] = split.rest;
      this.logNorm += Math.log(norm);
      this.discardedWeight += discardedWeight;
      this.#lastWeight = discardedWeight;
      if (k + 2 === size) state.set(sites[k + 1], isometry);
      else {
        using others = isometry;
        theta = turned(others) as Row;
      }
    }
  }
}

/** All its steps must have the same length. */
export const itebdIntegrator =
  (order: 2 | 4): InfiniteIntegrator =>
  () => {
    const known = memoized((_: InfiniteMpo) => new Map<string, Circuit>());
    return async (step) => {
      const { op, exponent, chain, period } = step;
      const mpos = await Promise.all(midpointsOf(order).map(step.hamiltonianAt));
      const span = Math.max(2, ...mpos.map(({ terms }) => terms.span));
      const copies = copiesForGates(op, chain.length, span);
      const length =
        chain.periods.find((own) => own % period === 0 && own >= span) ?? chain.length * copies;
      const circuitOf = (mpo: InfiniteMpo, share: number): Circuit =>
        cached(known(mpo), `${length} ${share}`, () => {
          const row = chain.resized(length);
          return circuitsOf(row, infiniteSequence(op, row, mpo), scaled(exponent, share)).flat();
        });
      const gated = await GatedCell.of(step, await step.cellOf(length));
      await gated.run(mpos.flatMap((mpo, k) => circuitOf(mpo, SHARES[order][k])));
      return {
        cell: await gated.finish(),
        logNorm: gated.logNorm,
        discardedWeight: gated.discardedWeight,
      };
    };
  };

/**
 * Applies exp(−iHt) to an infinite state by TEBD. The result's cell is the fewest copies of the start's that hold two sites, and every term.
 *
 * @throws {ModelError} As `tebd` does.
 * @example
 * const { state } = await itebd(h, start, { time: 1.5, steps: 15, order: 4, truncate: { maxDim: 64 } });
 */
export async function itebd(
  hamiltonian: InfiniteMpo | ((time: number) => InfiniteMpo),
  start: InfiniteMps,
  options: ItebdOptions,
): Promise<InfiniteEvolutionResult> {
  checkOptions(OP, options, [...EVOLUTION_KEYS, "order"], KEY_SYNONYMS);
  return await evolveInfinite(
    OP,
    hamiltonian,
    start,
    options,
    itebdIntegrator(checkOrder(OP, options.order)),
  );
}
