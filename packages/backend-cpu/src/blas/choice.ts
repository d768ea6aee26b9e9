/** Chooses between the libraries of this machine and the wasm kernels. */
import { type Variant, wasmTimers } from "../wasm/modules.js";
import { isOutdated } from "./kernel-age.js";
import type { Blas } from "./library.js";
import { loadBlas } from "./load.js";
import { findLibraries } from "./search.js";
import { blasTimer } from "./trial.js";
import type { Choice } from "./types.js";

/** Each takes tens of milliseconds to load. */
const MAX_LIBRARIES = 3;

const isMkl = (path: string): boolean => /mkl_rt[^/\\]*$/.test(path);

const usable: Blas[] = [];
const failures = new Map<string, string>();
/** In the order of preference. */
let paths: string[] | undefined;
let untried: string[] | undefined;

/** Loads libraries until there are enough, and keeps them in the order of preference. */
function loadUntil(isEnough: () => boolean): void {
  paths ??= findLibraries();
  const order = paths;
  // MKL makes its symbols global, and a library that was loaded after it would bind to them.
  untried ??= order.toSorted((a, b) => Number(isMkl(a)) - Number(isMkl(b)));
  while (untried.length > 0 && usable.length < MAX_LIBRARIES && !isEnough()) {
    const path = untried.shift() as string;
    // MKL's OpenMP runtime ends the process if it meets a second copy of itself.
    if (isMkl(path) && usable.some(({ threading }) => threading === "openmp")) continue;
    try {
      usable.push(loadBlas(path));
    } catch (error) {
      failures.set(path, (error as Error).message);
    }
  }
  usable.sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path));
}

/** The library that will most likely win the measurement, for a program that may end before it would pay. */
export function likelyBlas(): Blas | undefined {
  const first = (): Blas | undefined => usable.find((blas) => !isOutdated(blas));
  loadUntil(() => first() !== undefined);
  return first();
}

const SIZE = 128;
/** Noise only ever adds time, so the best time counts, once none has improved for this many rounds. */
const SETTLED_ROUNDS = 30;
const MAX_MILLISECONDS = 250;
/** The order of preference stands unless another is this many times as fast, so that noise seldom decides. */
const CLEARLY_FASTER = 1.25;

/** The position of the first time that no other clearly beats. */
function winnerOf(times: readonly number[]): number {
  return times.findIndex((time) => time <= CLEARLY_FASTER * Math.min(...times));
}

/** The best time of each, where `undefined` stands for wasm. They take turns, so that a busy moment slows all alike. */
function measure(contenders: readonly (Blas | undefined)[], variant: Variant): number[] {
  const timeBlas = blasTimer(SIZE);
  const [timeWasm] = wasmTimers([variant], SIZE) ?? [(): number => Infinity];
  const best = contenders.map(() => Infinity);
  const end = performance.now() + MAX_MILLISECONDS;
  for (let settled = 0; settled < SETTLED_ROUNDS && performance.now() < end; settled++) {
    for (const [i, blas] of contenders.entries()) {
      const time = blas ? timeBlas(blas) : timeWasm();
      if (time < 0.9 * best[i]) settled = 0;
      best[i] = Math.min(best[i], time);
    }
    // Old kernels beat wasm only until the engine has optimised it, which it does in the background.
    if (winnerOf(best) > contenders.indexOf(undefined)) settled = 0;
  }
  return best;
}

function withoutLibrary(): Choice {
  const none = { blas: undefined, anyBlas: undefined };
  const [[path, failure] = ["", "no library is installed"]] = failures;
  return {
    ...none,
    reason: `none found: ${failure.includes(path) ? failure : `${path}: ${failure}`}`,
    remedy: failure.includes("koffi")
      ? 'Run "npm install koffi", through which a BLAS is called.'
      : 'Install a BLAS: "pip install numpy", "conda install openblas", or on Debian "apt install libopenblas0".',
  };
}

function compare(variant: () => Variant): Choice {
  loadUntil(() => false);
  if (usable.length === 0) return withoutLibrary();
  const outdated = usable.filter(isOutdated);
  const contenders = [...usable.filter((blas) => !isOutdated(blas)), undefined, ...outdated];
  const libraries = contenders.filter((blas) => blas !== undefined);
  const times = measure(contenders, variant());
  const winner = winnerOf(times);
  const blas = contenders[winner];
  const verdict =
    times[winner] === Math.min(...times)
      ? "is the fastest"
      : "is preferred, and no other is clearly faster";
  const lines = [
    `${blas ? "this library" : "wasm"} ${verdict} at a product of ${SIZE} rows on one thread:`,
    ...contenders.map(
      (one, i) =>
        `${((2e-6 * SIZE ** 3) / times[i]).toFixed(0)} GFLOP/s with ${one?.path ?? "wasm"}`,
    ),
    ...[...failures].map(([path, failure]) => `passed over ${path}: ${failure}`),
  ];
  return {
    blas,
    anyBlas: blas ?? libraries[0],
    reason: lines.join("\n"),
  };
}

let measured: Choice | undefined;

/** Measures once in a process. `variant` gives the wasm kernels to compare with. */
export function measuredChoice(variant: () => Variant): Choice {
  measured ??= compare(variant);
  return measured;
}
