/** Threads that a batch would leave idle help with its large factorisations. `assembly/team.ts` says how. */
import { type Call, taskKernels, teamKernels } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";
import { patienceFor } from "./pool.js";

/** That of the SVD of a real matrix with 100 rows. The steps of a smaller one are too short to hand over. */
const MIN_TEAM_COST = 4e6;
/** Each helper gets at least this much. */
const COST_PER_HELPER = 2 ** 24;

function leads({ kernel, cost, isLone }: Call, share: number): boolean {
  return cost > share && cost >= MIN_TEAM_COST && !isLone && teamKernels.has(kernel);
}

/** `total` is the cost of all calls. */
export function needsTeams(calls: readonly Call[], total: number, threads: number): boolean {
  return total >= MIN_TEAM_COST && calls.some((call) => leads(call, total / threads));
}

/** The same calls, of which each that is more than a thread's share leads a team, and then those of the helpers. */
export function withTeams(
  kernels: Kernels,
  calls: readonly Call[],
  total: number,
  threads: number,
): readonly Call[] {
  if (!needsTeams(calls, total, threads)) return calls;
  const helpers: Call[] = [];
  let teams = 0;
  const leaders = calls.map((call): Call => {
    if (!leads(call, total / threads)) return call;
    const { kernel, args, cost } = call;
    const size = Math.min(
      Math.ceil((threads * cost) / total),
      threads,
      2 + Math.floor(cost / COST_PER_HELPER),
    );
    // There are fewer teams than threads, and the work space of each thread ends with room for one.
    const team = ++teams * kernels.GEMM_WORK_BYTES.value - kernels.TEAM_BYTES.value;
    kernels.formTeam(team, size, patienceFor(cost));
    // At no cost, they begin after all other calls.
    for (let i = 1; i < size; i++) helpers.push({ kernel: "help", args: [team], cost: 0 });
    return { kernel: "lead", args: [team, taskKernels.indexOf(kernel), ...args], cost };
  });
  return leaders.concat(helpers);
}
