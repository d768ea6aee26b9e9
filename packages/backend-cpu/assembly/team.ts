// Threads that help with one factorisation. Its own thread, the leader, cuts each large step into parts, and takes
// whichever no helper has taken. It never waits for a helper to come, only for a part that one has begun.
// A team is an address, or 0 for a leader that is alone.

/** The steps that a team can share. Pointers to functions would need static data, so a number names each. */
export enum Job {
  reflect,
  bidiagonalize,
  tridiagonalize,
  // Those of the condensed problem.
  solveHalves,
  findRoots,
  formVectors,
}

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
 * Takes a part, or returns -1 if none is left. The leader takes the first and helpers the last, so that each
 * finds its columns in its own cache in the next step.
 */
function claim(team: usize, isLeader: bool): i32 {
  while (true) {
    const left = atomic.load<i32>(team, UNCLAIMED);
    const first = left & 255;
    const end = left >> 8;
    if (first >= end) return -1;
    if (atomic.cmpxchg<i32>(team, left, isLeader ? left + 1 : left - 256, UNCLAIMED) === left)
      return isLeader ? first : end - 1;
  }
}

/** Takes a part for a helper, or returns -1 once there will be no more. */
export function awaitPart(team: usize): i32 {
  while (true) {
    const part = claim(team, false);
    if (part >= 0) return part;
    const seen = atomic.load<i32>(team, UNCLAIMED);
    if (seen === DISBANDED) return -1;
    if ((seen & 255) >= seen >> 8 && awaitChange(team, team + UNCLAIMED, seen) < 0) return -1;
  }
}

/** These two hold until the part that was taken is finished. */
export function jobOf(team: usize): Job {
  return load<Job>(team, JOB);
}

export function argumentsOf(team: usize): usize {
  return load<usize>(team, ARGUMENTS);
}

export function finishPart(team: usize): void {
  atomic.sub<i32>(team, 1, UNFINISHED);
}

/**
 * Has `step.runPart` called for each part, of which there are at most 255. `work` is the leader's space for products.
 * Returns about how many microseconds the leader had to sleep.
 */
export function share<Step>(team: usize, job: Job, step: Step, parts: i32, work: usize): f64 {
  if (parts === 1 || isAlone(team)) {
    for (let part = 0; part < parts; part++) step.runPart(job, part, work);
    return 0;
  }
  store<Job>(team, job, JOB);
  store<usize>(team, changetype<usize>(step), ARGUMENTS);
  atomic.store<i32>(team, parts, UNFINISHED);
  atomic.store<i32>(team, parts << 8, UNCLAIMED);
  for (let part = claim(team, true); part >= 0; part = claim(team, true)) {
    step.runPart(job, part, work);
    finishPart(team);
  }
  return awaitHelpers(team);
}

function awaitHelpers(team: usize): f64 {
  let slept: f64 = 0;
  while (true) {
    const unfinished = atomic.load<i32>(team, UNFINISHED);
    if (unfinished === 0) return slept;
    const naps = awaitChange(team, team + UNFINISHED, unfinished);
    if (naps < 0) unreachable();
    slept += <f64>(naps * (NAP_NANOSECONDS / 1000));
  }
}
