/**
 * One rank's part of a chain in real-space parallel DMRG: Stoudenmire and White, Phys. Rev. B 87, 155137 (2013). Each segment has a
 * centre of its own, and neighbours sweep in opposite directions, so that their centres meet at each boundary once in a sweep.
 *
 *     rank 0        rank 1        rank 2
 *     ←───────  │  ───────→  │  ←───────      there
 *     ───────→  │  ←───────  │  ───────→      and back
 *
 * A sweep ends with a meeting of the first two ranks, so two ranks always hold one canonical state between sweeps.
 * The rank on the right makes the two-site step across a boundary, for which it keeps a place for its neighbour's last site.
 *
 * Until the centre is spread, the chain has only one, on its first site, and the ranks can also make an ordinary sweep in turn.
 */
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { Chain } from "../../../models/chain.js";
import { Pacer } from "../../../runtime/pacer.js";
import type { Bond } from "../../../structure/bond.js";
import { boundary } from "../../effective/environments.js";
import { JordanMpo, JordanTensor } from "../../mpo/jordan.js";
import { type End, OPPOSITE } from "../../sectors/basis.js";
import type { SectorMatrix } from "../../sectors/matrix.js";
import { ResidentState, type SiteMatrix } from "../../sectors/sites.js";
import {
  moveCentre,
  polarFactorOf,
  type Split,
  splitByQr,
  splitTruncated,
} from "../../sectors/split.js";
import { Sweeper } from "../../sweep/sweeper.js";
import { noStats, Steps, type SweepStats } from "../sweep.js";
import { bracketOf } from "../update.js";
import {
  type Assignment,
  type PlainSettings,
  type Ranks,
  type Report,
  receiveMatrices,
  type SweepKind,
  sendMatrices,
} from "./messages.js";

const LEADING_SITES = 8;
/**
 * Two neighbours both correct the same long wave, and so overshoot. The step across their boundary takes that back only in its later
 * iterations, so it goes on for gains this many times smaller than other steps do.
 */
const MEETING_TIGHTENING = 100;

type Update = (site: number) => Promise<Split>;

export class Segment {
  readonly #ranks: Ranks;
  readonly #assignment: Assignment;
  readonly #chain: Chain;
  readonly #workspace: Workspace;
  /** The places of its own first and last site. */
  readonly #first: number;
  readonly #last: number;
  /** The end at which its centre is between sweeps. */
  readonly #home: End;
  readonly #sweeper: Sweeper;
  /** The matrix on the left boundary at the last meeting there, from this segment's left basis to the neighbour's right one. */
  #bond: SectorMatrix | undefined;
  /** The energy at that meeting. */
  #sharedEnergy = 0;
  #isSpread = false;

  /** Takes over its sites of a right-canonical state. The right environments pass from the last rank to the first. */
  static async of(
    ranks: Ranks,
    assignment: Assignment,
    chain: Chain,
    sites: readonly SiteMatrix[],
  ): Promise<Segment> {
    const segment = new Segment(ranks, assignment, chain, sites);
    await segment.#link();
    return segment;
  }

  private constructor(
    ranks: Ranks,
    assignment: Assignment,
    chain: Chain,
    sites: readonly SiteMatrix[],
  ) {
    const [{ rank }, { workspace }] = [ranks, sites[0]];
    this.#ranks = ranks;
    this.#assignment = assignment;
    this.#chain = chain;
    this.#workspace = workspace;
    this.#first = Math.min(rank, 1);
    this.#last = this.#first + sites.length - 1;
    this.#home = rank % 2 === 0 ? "right" : "left";
    // Any matrix holds the neighbour's place until they first meet.
    const state = new ResidentState(rank > 0 ? [sites[0].scaled(1), ...sites] : [...sites]);
    const right = this.#has("right")
      ? receiveMatrices(ranks, rank + 1, workspace, chain.bond(0)).environment
      : boundary(state.get("right", this.#last));
    const operators = assignment.operators.map(
      ({ entries, dims, spins }) => new JordanTensor(entries, dims, spins),
    );
    const ends = { left: boundary(state.get("left", 0)), right };
    this.#sweeper = new Sweeper(JordanMpo.sharing(operators), state, [], ends);
  }

  /** Whether each segment has a centre of its own. */
  get isSpread(): boolean {
    return this.#isSpread;
  }

  async sweep(
    { order, shrinks }: SweepKind,
    plain: PlainSettings,
    onStep?: (step: number, energy: number) => void,
  ): Promise<SweepStats> {
    // One rank must not stop by itself.
    const budget = { ...plain.budget, pacer: new Pacer(plain.budget.op, undefined) };
    const { state } = this.#sweeper;
    using steps = new Steps(this.#sweeper, { ...plain, budget }, this.#assignment.fullDims, onStep);
    const updateFrom =
      (end: End, isBack: boolean): Update =>
      (site) =>
        shrinks && !isBack
          ? splitTruncated(budget.op, state.get(end, site), plain.truncate)
          : steps.make(end, site, { counts: isBack });
    if (order === "inTurn") {
      await this.#sweepInTurn(updateFrom("left", false), updateFrom("right", true));
      return steps.stats;
    }
    if (!this.#isSpread)
      await this.#spread(order === "staggered" ? updateFrom("left", false) : undefined);
    const tight = { ...budget, shareOfGain: budget.shareOfGain / MEETING_TIGHTENING };
    const across: Update = (site) =>
      steps.make("right", site, { counts: true, method: "two-site", budget: tight });
    for (const end of [this.#home, OPPOSITE[this.#home]]) {
      await this.#pass(end, updateFrom(end, end !== this.#home));
      if (!this.#has(OPPOSITE[end])) continue;
      await (end === "left" ? this.#lendCentre() : this.#meetLeft(across));
    }
    return steps.stats;
  }

  async report(stats: SweepStats = noStats()): Promise<Report> {
    const { state, environments } = this.#sweeper;
    const end = this.#isSpread ? this.#home : "left";
    // Nothing has changed here since the centre last crossed the left boundary.
    if (end === "left" && this.#has("left")) return { energy: 0, maxDim: state.maxDim, stats };
    const { re: energy } = await bracketOf(
      environments,
      end,
      end === "left" ? this.#first : this.#last,
    );
    return { energy: energy - this.#sharedEnergy, maxDim: state.maxDim, stats };
  }

  /** Copies of its sites, which together with those of the other ranks are a state with its centre on the first site. */
  async sites(): Promise<SiteMatrix[]> {
    const copy = new ResidentState(
      this.#sweeper.state.sites.slice(this.#first).map((own) => own.scaled(1)),
    );
    if (!this.#isSpread) return copy.sites;
    if (this.#home === "right") await moveCentre(copy, copy.sites.length - 1, 0);
    if (this.#has("left")) copy.set(0, await this.#continuation(copy.get("right", 0)));
    return copy.sites;
  }

  [Symbol.dispose](): void {
    this.#sweeper[Symbol.dispose]();
    this.#sweeper.state[Symbol.dispose]();
    this.#bond?.[Symbol.dispose]();
  }

  #has(neighbour: End): boolean {
    return neighbour === "left"
      ? this.#ranks.rank > 0
      : this.#ranks.rank + 1 < this.#assignment.count;
  }

  /** That of the site at a place. */
  #bondAt(place: number): Bond {
    return this.#chain.bond(this.#assignment.first + place - this.#first);
  }

  async #link(): Promise<void> {
    const { environments } = this.#sweeper;
    environments.absorb("right", 1);
    if (!this.#has("left")) return;
    const environment = environments.stores.right.get(0);
    await sendMatrices(this.#ranks, this.#ranks.rank - 1, this.#workspace, { environment });
  }

  /** The centre passes from the first rank to the last, by `there` or else unchanged, and leaves a copy with each. */
  async #spread(there?: Update): Promise<void> {
    const unchanged =
      (end: End): Update =>
      (site) =>
        splitByQr(this.#sweeper.state.get(end, site));
    this.#isSpread = true;
    if (this.#has("left")) {
      this.#takeGuest();
      await this.#passBoundary();
    }
    if (!this.#has("right") && this.#home === "left") return;
    // The first rank may choose its phase near the boundary, since its own sweep begins there.
    const from = this.#has("left") ? 0 : this.#last - LEADING_SITES;
    await this.#pass("left", (site) => (there && site >= from ? there : unchanged("left"))(site));
    if (this.#has("right")) await this.#sendCentre();
    if (this.#home === "left") await this.#pass("right", unchanged("right"));
  }

  /** The one centre passes through all ranks and back, and each waits for it. */
  async #sweepInTurn(there: Update, back: Update): Promise<void> {
    if (this.#has("left")) this.#takeGuest();
    await this.#sweeper.pass("left", this.#last, { split: there }, 0);
    if (this.#has("right")) await this.#lendCentre();
    await this.#sweeper.pass("right", this.#last, { split: back }, this.#last);
    if (this.#has("left")) await this.#returnGuest();
  }

  /** Takes the centre from one end to the other. */
  #pass(end: End, split: Update): Promise<void> {
    const from = end === "left" ? this.#first : this.#last;
    return this.#sweeper.pass(end, this.#last - this.#first, { split }, from);
  }

  /** Gives its last site, which has the centre, to the next rank, and gets it back with a new environment. */
  async #lendCentre(): Promise<void> {
    const [ranks, { state, environments }] = [this.#ranks, this.#sweeper];
    await this.#sendCentre();
    const bond = this.#bondAt(this.#last);
    const { site, environment } = receiveMatrices(ranks, ranks.rank + 1, this.#workspace, bond);
    state.set(this.#last, site);
    environments.stores.right.set(this.#last, environment);
  }

  /** Joins its centre, which is on its first site, with that of the rank before, and makes the step across their boundary. */
  async #meetLeft(split: Update): Promise<void> {
    const { state } = this.#sweeper;
    state.set(1, await this.#continuation(state.get("right", 1)));
    this.#takeGuest();
    await this.#sweeper.pass("right", 1, { split }, 1);
    await this.#returnGuest();
    await this.#passBoundary();
  }

  /** The neighbour's site has the centre. */
  #returnGuest(): Promise<void> {
    const { state, environments } = this.#sweeper;
    const reply = { site: state.sites[0], environment: environments.stores.right.get(0) };
    return sendMatrices(this.#ranks, this.#ranks.rank - 1, this.#workspace, reply);
  }

  async #sendCentre(): Promise<void> {
    const { state, environments } = this.#sweeper;
    const message = {
      site: state.sites[this.#last],
      environment: environments.stores.left.get(this.#last),
    };
    await sendMatrices(this.#ranks, this.#ranks.rank + 1, this.#workspace, message);
  }

  #takeGuest(): void {
    const { site, environment } = receiveMatrices(
      this.#ranks,
      this.#ranks.rank - 1,
      this.#workspace,
      this.#bondAt(0),
    );
    this.#sweeper.state.set(0, site);
    this.#sweeper.environments.stores.left.set(0, environment);
  }

  /** Takes the centre from the neighbour's site to this segment's first. */
  async #passBoundary(): Promise<void> {
    const split = async (): Promise<Split> => {
      const parts = await splitByQr(this.#sweeper.state.get("left", 0));
      this.#bond?.[Symbol.dispose]();
      this.#bond = parts.rest.scaled(1);
      return parts;
    };
    this.#sharedEnergy = (await bracketOf(this.#sweeper.environments, "left", 0)).re;
    await this.#sweeper.pass("left", 1, { split }, 0);
  }

  /**
   * The isometry that continues the neighbour's sites, from this segment's centre C′B on its first site. It is the one nearest to
   * C†C′B, for the matrix C of the last meeting. The paper's C⁻¹C′B would magnify every error by the inverse of a Schmidt value.
   */
  async #continuation(centre: SiteMatrix): Promise<SiteMatrix> {
    using overlaps = centre.times((this.#bond as SectorMatrix).conjugate, 1, "right");
    return await polarFactorOf(overlaps);
  }
}
