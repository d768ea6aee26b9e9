/** The environments and the effective Hamiltonian of the solvers, for programs that hold their own tensors. */
import {
  checkInteger,
  checkNoOptions,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { ArgumentError, DTypeError, isdtype, scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { checkSameDevice, LegError } from "../errors.js";
import type { Chain } from "../models/chain.js";
import type { Bond } from "../structure/bond.js";
import { checkAlike, checkJoinable } from "../structure/legs.js";
import { hasSpin, isZeroCharge } from "../symmetry/symmetry.js";
import type { UniTensor } from "../tensor/unitensor.js";
import { Environments as Resident } from "./effective/environments.js";
import type { EffectiveHamiltonian as Bound } from "./effective/hamiltonian.js";
import type { JordanMpo } from "./mpo/jordan.js";
import type { Mpo } from "./mpo/mpo.js";
import type { Mps } from "./mps.js";
import { type End, OPPOSITE, STEP } from "./sectors/basis.js";
import type { SectorMatrix } from "./sectors/matrix.js";
import {
  matrixOf,
  pairMatrixOf,
  pairTensorOf,
  ResidentState,
  tensorOf,
  workspaceFor,
} from "./sectors/sites.js";
import { tensorsOf, withLegs } from "./site-tensors.js";
import { checkProblem, readHamiltonian } from "./sweep/checks.js";

/** The Hamiltonian projected on a bond, a site or two sites. It lasts until the next call on its {@link Environments}. */
export interface EffectiveHamiltonian {
  /** It can be passed as it is to `lanczos` or `expmMultiply`. The result has its legs in their usual order. */
  readonly apply: (tensor: UniTensor) => UniTensor;
}

const PHYSICAL_LEGS = ["site", "nextSite"];

/**
 * The left and right environments of ⟨ψ|H|ψ⟩ on a finite chain, for a solver of your own. You hold the tensors of ψ, and pass
 * in each one that the centre leaves behind.
 *
 *     ┌── A ── A ──       ── B ── B ──┐
 *     L ─ W ── W ──       ── W ── W ─ R
 *     └── Ā ── Ā ──       ── B̄ ── B̄ ──┘
 */
export class Environments {
  readonly #chain: Chain;
  readonly #workspace: Workspace;
  readonly #resident: Resident;
  /** The leg by which each environment joins the site beside it. Those past the centre are cut off, since they are stale. */
  readonly #legs: Record<End, Bond[]>;
  #current: { bound?: Bound } | undefined;

  private constructor(mpo: JordanMpo, state: Mps, workspace: Workspace) {
    const tensors = tensorsOf(state);
    this.#chain = state.chain;
    this.#workspace = workspace;
    const sites = tensors.map((own) => matrixOf(workspace, "right", own));
    // With a bra of its own, no tensor has to be an isometry.
    this.#resident = new Resident(new ResidentState(sites), mpo.tensors, new ResidentState(sites));
    if (sites.length > 1) this.#resident.absorb("right", 1);
    this.#legs = {
      left: [tensors[0].bond("left").flip()],
      right: tensors.map((own) => own.bond("right").flip()).reverse(),
    };
  }

  /**
   * With the centre on site 0, and so with every right environment. They have the wider dtype of the two.
   *
   * @throws {ArgumentError} If the chain conserves the total spin.
   * @example
   * using environments = await Environments.of(h, state.canonical(0));
   */
  static async of(hamiltonian: Mpo, state: Mps): Promise<Environments> {
    const op = "Environments.of";
    checkNoOptions(op, arguments, 2);
    checkProblem(op, hamiltonian, state, "the state");
    if (hasSpin(state.chain.symmetries))
      throw invalidArgument(
        op,
        "what the chain conserves",
        "abelian, such as Sz",
        state.chain.conserve,
      );
    for (const own of tensorsOf(state)) checkNeutral(op, own);
    const mpo = await readHamiltonian(op, hamiltonian, false);
    const workspace = workspaceFor(op, state.device, [hamiltonian.dtype, state.dtype]);
    return new Environments(mpo, state, workspace);
  }

  /** Takes the tensor of a site into the environment from one end. Those from the other end that had the site are dropped. */
  absorb(end: "left" | "right", site: number, tensor: UniTensor): void {
    const op = "absorb";
    checkNoOptions(op, arguments, 3);
    if (end !== "left" && end !== "right")
      throw invalidArgument(op, "the end", '"left" or "right"', end);
    this.#chain.checkSite(op, site);
    using own = this.#checked(op, tensor, site, 1, { [end]: this.#legAt(op, end, site) });
    this.#expire();
    this.#resident.ket.set(site, matrixOf(this.#workspace, end, own));
    this.#resident.absorb(end, site);
    const far = OPPOSITE[end];
    this.#legs[end].splice(this.#depth(end, site) + 1, Infinity, own.bond(far));
    this.#legs[far].splice(this.#depth(far, site) + 1);
  }

  /**
   * The effective Hamiltonian of `sites` sites from `site` on. It acts on tensors with the legs `left`, `site` and `right`. With two
   * sites they also have `nextSite`. With none they have only `left` and `right`, and stand on the bond before `site`.
   */
  effective(site: number, options: { readonly sites?: 0 | 1 | 2 } = {}): EffectiveHamiltonian {
    const op = "effective";
    checkOptions(op, options, ["sites"]);
    const { sites = 1 } = options;
    if (checkInteger(op, "sites", sites, 0) > 2)
      throw invalidArgument(op, "sites", "0, 1 or 2", sites);
    const last = site + sites - 1;
    for (const own of [site, last]) this.#chain.checkSite(op, own);
    const ends = { left: this.#legAt(op, "left", site), right: this.#legAt(op, "right", last) };
    this.#expire();
    const current: { bound?: Bound } = {};
    this.#current = current;
    const apply = (tensor: UniTensor): UniTensor => {
      if (this.#current !== current)
        throw new ArgumentError(
          "INVALID_ARGUMENT",
          "apply: the environments of this effective Hamiltonian have been used or released since. Call effective() again.",
        );
      using own = this.#checked("apply", tensor, site, sites, ends);
      using theta: SectorMatrix =
        sites === 2 ? pairMatrixOf(this.#workspace, own) : matrixOf(this.#workspace, "left", own);
      current.bound ??= this.#resident.effective(theta, Math.min(site, last));
      using image = current.bound.times(theta);
      return sites === 2 ? pairTensorOf(image, own) : tensorOf(image);
    };
    return { apply };
  }

  /** Releases its memory, which is required on the CPU too. */
  dispose(): void {
    this.#expire();
    this.#workspace.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #expire(): void {
    this.#current?.bound?.[Symbol.dispose]();
    this.#current = undefined;
  }

  /** The sites between one and an end. */
  #depth(end: End, site: number): number {
    return end === "left" ? site : this.#chain.length - 1 - site;
  }

  #legAt(op: string, end: End, site: number): Bond {
    const leg = this.#legs[end][this.#depth(end, site)];
    if (leg) return leg;
    const next = this.#depth(end, this.#legs[end].length - 1);
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      `${op}: the ${end} environment of site ${site} is missing or stale. Absorb the sites from ${next} to ${site - STEP[end]} from the ${end} first.`,
    );
  }

  /** A new handle, with the legs in their usual order. */
  #checked(
    op: string,
    tensor: UniTensor,
    site: number,
    sites: number,
    ends: Partial<Record<End, Bond>>,
  ): UniTensor {
    const physical = PHYSICAL_LEGS.slice(0, sites);
    const { device, dtype } = this.#workspace;
    return scope(() => {
      const inner = Object.fromEntries(physical.map((label) => [label, "in" as const]));
      const own = withLegs(op, tensor, { left: "in", ...inner, right: "out" }).detach();
      checkSameDevice(op, device, own.device, ["the state", "the tensor"]);
      if (isdtype(own.dtype, "complex floating") && !isdtype(dtype, "complex floating"))
        throw new DTypeError(
          "LOSSY_CAST",
          `${op}: the tensor is complex, but the environments are real. Make them from a complex state.`,
        );
      for (const [k, label] of physical.entries())
        checkAlike(op, label, own.bond(label), this.#chain.bond(site + k), [
          "the tensor",
          "the chain",
        ]);
      for (const [end, leg] of Object.entries(ends))
        checkJoinable(op, end, own.bond(end), leg, ["the tensor", `the ${end} environment`]);
      checkNeutral(op, own);
      return own;
    });
  }
}

function checkNeutral(op: string, { charge }: UniTensor): void {
  if (!isZeroCharge(charge))
    throw new LegError(
      "CHARGE_MISMATCH",
      `${op}: a tensor has the charge [${charge.join(", ")}], but each must have none. Let the bonds carry it.`,
    );
}
