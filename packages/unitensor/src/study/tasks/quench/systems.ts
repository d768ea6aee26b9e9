/** What a quench does in its own way on a finite chain and on an infinite one. */

import { DriveStringTable } from "../../../models/strings.js";
import type { Product } from "../../../models/terms.js";
import { checkInfiniteTerms, InfiniteMpo } from "../../../mps/infinite/mpo.js";
import type { InfiniteMps } from "../../../mps/infinite/mps.js";
import type { InfiniteIntegrator } from "../../../mps/infinite/time/evolution.js";
import { InfiniteEvolution } from "../../../mps/infinite/time/evolution.js";
import { itdvpIntegrator } from "../../../mps/infinite/time/itdvp.js";
import { copiesForGates, itebdIntegrator } from "../../../mps/infinite/time/itebd.js";
import { jordanOfTerms } from "../../../mps/mpo/graph-tensors.js";
import { Mpo } from "../../../mps/mpo/mpo.js";
import type { Mps } from "../../../mps/mps.js";
import type { SiteTensors } from "../../../mps/site-tensors.js";
import type { Integrator } from "../../../mps/time/evolution.js";
import { tdvpIntegrator } from "../../../mps/time/tdvp.js";
import { tebdIntegrator } from "../../../mps/time/tebd.js";
import { modulus, scaled } from "../../../runtime/complex.js";
import { InputError } from "../../errors.js";
import type { Frame } from "../../results.js";
import type { Stepping } from "../../stepping/steps.js";
import { finiteEvolution } from "../../stepping/steps.js";
import type { Run } from "../../task.js";
import { finiteLevels, finiteSystem, infiniteGround, infiniteSystem } from "../ground/levels.js";
import type { DrivenTerms } from "./drive.js";
import { termsAt } from "./drive.js";
import type { Quench, QuenchKeys } from "./plan.js";

export interface Quenched<State> {
  /** On the CPU, and with the norm exp(`logNorm`). */
  readonly start: State;
  readonly logNorm: number;
  /** That of the state that the quench acts on, which identifies it in the checkpoint. */
  readonly originEnergy: number;
  readonly begin: Stepping<State>["begin"];
  hamiltonianAt(time: number): SiteTensors;
  energyOf(state: State, time: number): number;
  echoOf(state: State, isStart: boolean): Promise<Pick<Frame, "echo" | "rate">>;
}

const OP = "quench";
const integrators: Record<Quench["method"], { finite: Integrator; infinite: InfiniteIntegrator }> =
  {
    tdvp: { finite: tdvpIntegrator(), infinite: itdvpIntegrator },
    "tdvp-one-site": { finite: tdvpIntegrator({ sites: 1 }), infinite: itdvpIntegrator },
    "tdvp-two-site": { finite: tdvpIntegrator({ sites: 2 }), infinite: itdvpIntegrator },
    tebd: { finite: tebdIntegrator(2), infinite: itebdIntegrator(2) },
    "tebd-fourth-order": { finite: tebdIntegrator(4), infinite: itebdIntegrator(4) },
  };

/** The state on the chain of the quench, times the operators of `quench.apply`. */
function startOf(origin: Mps, { apply, conserve }: Quench): Mps {
  const state = conserve ? origin.conserving(conserve) : origin;
  const result = apply ? state.apply(apply.source) : state;
  if (result.norm() > 1e-12) return result;
  throw new InputError("quench.apply turns the state into zero. Choose other operators or sites.");
}

export async function finiteQuench(run: Run<QuenchKeys>, quench: Quench): Promise<Quenched<Mps>> {
  const { from, terms, drive, method, imaginary, truncate } = quench;
  const { hamiltonian, start: given } = run.once(finiteSystem);
  const [ground] = from === "ground" ? await run.once(finiteLevels) : [];
  const start = startOf(ground?.state ?? given, quench);
  const constant = drive ? undefined : Mpo.fromProducts(OP, start.chain, terms);
  const termsOf = (time: number): Product[] => termsAt(drive as DrivenTerms, time);
  const hamiltonianAt = (time: number): Mpo =>
    constant ?? Mpo.fromProducts(OP, start.chain, termsOf(time));
  const [table, norm] = [new DriveStringTable(start.chain), start.norm()];
  return {
    start,
    logNorm: Math.log(norm),
    originEnergy: ground?.outcome.energy ?? given.expect(hamiltonian).re,
    begin: finiteEvolution(constant ?? ((time) => jordanOfTerms(OP, table, termsOf(time))), {
      integrator: integrators[method].finite,
      isImaginary: imaginary,
      truncate,
    }),
    hamiltonianAt,
    energyOf: (state, time) => state.expect(hamiltonianAt(time)).re,
    async echoOf(state, isStart) {
      const echo = scaled(start.overlap(state), 1 / norm ** (isStart ? 2 : 1));
      return { echo, rate: Math.max(0, (-2 * Math.log(modulus(echo))) / state.length) };
    },
  };
}

export async function infiniteQuench(
  run: Run<QuenchKeys>,
  quench: Quench,
): Promise<Quenched<InfiniteMps>> {
  const { from, terms, drive, method, imaginary, truncate, conserve } = quench;
  const { hamiltonian, start: given } = run.once(infiniteSystem);
  const ground = from === "ground" ? await run.once(infiniteGround) : undefined;
  const origin = ground?.state ?? given;
  const reduced = conserve ? origin.conserving(conserve) : origin;
  const cell = reduced.chain.resized(run.chain.length);
  // All frames have the same sites, and so the start has the cell that the gates need.
  const start = method.startsWith("tebd")
    ? reduced.repeated(copiesForGates(OP, reduced.length, checkInfiniteTerms(OP, cell, terms).span))
    : reduced;
  const mpoOf = (own: readonly Product[]): InfiniteMpo =>
    InfiniteMpo.fromProducts(OP, cell, own, run.file.mpoTolerance);
  const constant = drive ? undefined : mpoOf(terms);
  const hamiltonianAt = (time: number): InfiniteMpo =>
    constant ?? mpoOf(termsAt(drive as DrivenTerms, time));
  const settings = { integrator: integrators[method].infinite, isImaginary: imaginary, truncate };
  return {
    start,
    logNorm: 0,
    originEnergy: ground?.outcome.energy ?? given.expect(hamiltonian).re,
    begin: (state, how) =>
      InfiniteEvolution.of("solve", constant ?? hamiltonianAt, state, { ...settings, ...how }),
    hamiltonianAt,
    energyOf: (state, time) => state.expect(hamiltonianAt(time)).re,
    async echoOf(state, isStart) {
      const overlap = isStart ? 1 : await start.overlapPerSite(state, { signal: run.signal });
      return { rate: Math.max(0, -2 * Math.log(overlap)) };
    },
  };
}
