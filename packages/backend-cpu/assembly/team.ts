// Threads that help with one factorisation. Its own thread, the leader, cuts each large step into parts, and takes
// whichever no helper has taken. It never waits for a helper to come, only for a part that one has begun.
// A team is an address, or 0 for a leader that is alone.
import { runPart } from "./jobs";

/** The parts that are left, from the low byte up to the next, or DISBANDED. */
const UNCLAIMED = 0;
const JOB = 4;
const ARGUMENTS = 8;
/** These are on a cache line that waiting helpers do not watch. */
const UNFINISHED = 128;
const SIZE = 132;
const MAX_NAPS = 136;
const DISBANDED = -1;

/** Waking a thread takes longer than most steps, so it looks this many times before it naps. */
const LOOKS = 1 << 19;
const NAP_NANOSECONDS: i64 = 100_000;

/** A thread gives up on the others once it has waited for about `milliseconds`. */
export function formTeam(team: usize, size: i32, milliseconds: f64): void {
  store<i32>(team, 0, UNCLAIMED);
  store<i32>(team, size, SIZE);
  store<i32>(team, <i32>min((milliseconds * 1e6) / <f64>NAP_NANOSECONDS, 2e9), MAX_NAPS);
}

export function disband(team: usize): void {
  atomic.store<i32>(team, DISBANDED, UNCLAIMED);
}

function isAlone(team: usize): bool {
  return team === 0 || atomic.load<i32>(team, UNCLAIMED) === DISBANDED;
}

/** Into how many parts of at least `least` lines a step should be cut, if its result does not depend on that. */
export function partsFor(team: usize, lines: i32, least: i32): i32 {
  return isAlone(team) ? 1 : max(1, min(load<i32>(team, SIZE), lines / least));
}

/** The even line at which a part begins. */
export function startOfPart(lines: i32, part: i32, parts: i32): i32 {
  return part === parts ? lines : ((lines * part) / parts) & ~1;
}

/** Waits until the number at an address is no longer `seen`. Returns the naps that it took, or -1 if it gave up. */
function awaitChange(team: usize, address: usize, seen: i32): i32 {
  for (let look = 0; look < LOOKS; look++) if (atomic.load<i32>(address) !== seen) return 0;
  for (let naps = 1; naps <= load<i32>(team, MAX_NAPS); naps++) {
    atomic.wait<i32>(address, seen, NAP_NANOSECONDS);
    if (atomic.load<i32>(address) !== seen) return naps;
  }
  return -1;
}

/**
 * Runs parts until none is left, and returns what it last saw of them. The leader takes the first and helpers
 * the last, so that each finds its columns in its own cache in the next step.
 */
function takeParts(team: usize, isLeader: bool, work: usize): i32 {
  while (true) {
    const left = atomic.load<i32>(team, UNCLAIMED);
    const first = left & 255;
    const end = left >> 8;
    if (first >= end) return left;
    if (atomic.cmpxchg<i32>(team, left, isLeader ? left + 1 : left - 256, UNCLAIMED) !== left)
      continue;
    runPart(load<i32>(team, JOB), load<usize>(team, ARGUMENTS), isLeader ? first : end - 1, work);
    atomic.sub<i32>(team, 1, UNFINISHED);
  }
}

/**
 * Runs the parts of a job, of which there are at most 255. `work` is the leader's space for products. Returns about
 * how many microseconds the leader had to sleep.
 */
export function share(team: usize, job: i32, args: usize, parts: i32, work: usize): f64 {
  if (parts === 1 || isAlone(team)) {
    for (let part = 0; part < parts; part++) runPart(job, args, part, work);
    return 0;
  }
  store<i32>(team, job, JOB);
  store<usize>(team, args, ARGUMENTS);
  atomic.store<i32>(team, parts, UNFINISHED);
  atomic.store<i32>(team, parts << 8, UNCLAIMED);
  takeParts(team, true, work);
  let slept: f64 = 0;
  while (true) {
    const unfinished = atomic.load<i32>(team, UNFINISHED);
    if (unfinished === 0) return slept;
    const naps = awaitChange(team, team + UNFINISHED, unfinished);
    if (naps < 0) unreachable();
    slept += <f64>(naps * (NAP_NANOSECONDS / 1000));
  }
}

/** Helps a team until it is disbanded. */
export function help(team: usize, work: usize): void {
  while (true) {
    const seen = takeParts(team, false, work);
    if (seen === DISBANDED || awaitChange(team, team + UNCLAIMED, seen) < 0) return;
  }
}
