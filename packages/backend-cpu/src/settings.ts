import {
  checkInteger,
  checkNoOptions,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { libraries } from "#blas";
import { platform } from "#platform";
import { MIN_VOLUME } from "./blas/gemm.js";
import type { Blas } from "./blas/library.js";
import type { Choice } from "./blas/types.js";
import { fmaRuns, type Variant, wideGains } from "./wasm/modules.js";

/** How the CPU back end computes. Each option overrides an environment variable. */
export interface CpuOptions {
  /**
   * `"auto"` (the default) measures the BLAS libraries of Python environments and of the system against
   * the wasm kernels, and takes the fastest. `"off"` takes none, and anything else is the path of a
   * library that must load. Overrides `UNITENSOR_BLAS`.
   */
  readonly blas?: string;
  /**
   * The number of threads, also of a BLAS. The results of the wasm kernels do not depend on it.
   * Overrides `UNITENSOR_THREADS`.
   */
  readonly threads?: number;
  /**
   * False keeps the wasm kernels from fusing multiply and add, so that their results are the same
   * bits on every machine. Overrides `UNITENSOR_FMA`, which is `auto` or `off`.
   */
  readonly fma?: boolean;
  /**
   * False keeps the wasm kernels from trying 256-bit vectors, which turns on an experimental flag of
   * the engine for the whole process. Overrides `UNITENSOR_WIDE`, which is `auto` or `off`.
   */
  readonly wide?: boolean;
}

/** What the CPU back end computes with. */
export interface CpuInfo {
  readonly kernels: "wasm-simd" | "wasm-simd-fma" | "wasm-simd-fma-256";
  /** The threads that share work, each with the wasm kernels or with the BLAS on one thread. */
  readonly threads: number;
  /** The library in use, if any. Only OpenBLAS and MKL tell their `version`, and the `threads` that they run a lone large call on. */
  readonly blas: {
    readonly library: string;
    readonly version?: string;
    readonly threads?: number;
  } | null;
  /** Why no library is in use, and how to get one. */
  readonly blasNote: string | null;
  /** Why this library was chosen, or none. Each measured speed has a line of its own. */
  readonly blasReason: string;
  /** What would give a faster BLAS, in sentences. */
  readonly blasAdvice: readonly string[];
}

export interface Settings extends Choice {
  readonly fma: boolean;
  readonly wide: boolean;
  readonly threads: number;
  /** The most that the library may use for one call. */
  readonly maxBlasThreads: number;
  /** Whether more work may change the choice of a BLAS. */
  readonly isProvisional: boolean;
}

export const MAX_THREADS = 64;
/** The probes of the wide tile and of the libraries wait for this much work, so that a short program never pays for them. */
const COST_BEFORE_PROBE = 2 ** 28;

/** How much `auto` has had reason to do: to load nothing, to load the likely library, or to measure all. */
const EFFORT = { none: 0, load: 1, measure: 2 } as const;

let costSoFar = 0;
let announcedCost = 0;
let effort: number = EFFORT.none;
let chosen: CpuOptions = {};
let current: Settings | undefined;

function threadsFromEnvironment(): number | undefined {
  const text = platform.environmentVariable("UNITENSOR_THREADS");
  if (text === undefined) return undefined;
  return checkInteger(
    "environment",
    "UNITENSOR_THREADS",
    /^\d+$/.test(text) ? Number(text) : text,
    1,
  );
}

function switchFromEnvironment(name: string): boolean {
  const text = platform.environmentVariable(name) ?? "auto";
  if (text === "auto" || text === "off") return text === "auto";
  throw invalidArgument("environment", name, '"auto" or "off"', text);
}

/** The variables by which users limit the threads of a BLAS. */
function blasThreadsFromEnvironment({ version }: Blas): number | undefined {
  const own = version?.startsWith("MKL") ? ["MKL"] : ["OPENBLAS", "GOTO"];
  return [...own, "OMP"]
    .map((name) => Number.parseInt(platform.environmentVariable(`${name}_NUM_THREADS`) ?? "", 10))
    .find((count) => count > 0);
}

const variantOf = (fma: boolean, wide: boolean): Variant =>
  fma ? (wide && wideGains() ? "wide" : "fma") : "simd";

function choose(setting: string, variant: () => Variant): Choice {
  if (setting === "off") return { blas: undefined, anyBlas: undefined, reason: "turned off" };
  if (setting !== "auto") {
    const blas = libraries.requireBlas(setting);
    return {
      blas,
      anyBlas: blas,
      reason: "named by UNITENSOR_BLAS or configureCpu, and so not measured",
    };
  }
  if (effort === EFFORT.measure) return libraries.measuredChoice(variant);
  const blas = effort === EFFORT.load ? libraries.likelyBlas() : undefined;
  return { blas, anyBlas: blas, reason: "not measured yet" };
}

function resolve(options: CpuOptions): Settings {
  const asked = options.threads ?? threadsFromEnvironment();
  const fma = (options.fma ?? switchFromEnvironment("UNITENSOR_FMA")) && fmaRuns();
  const wide = (options.wide ?? switchFromEnvironment("UNITENSOR_WIDE")) && fma;
  const setting = options.blas ?? platform.environmentVariable("UNITENSOR_BLAS") ?? "auto";
  const choice = choose(setting, () => variantOf(fma, wide));
  const { blas, anyBlas } = choice;
  const cores = platform.cores();
  const allowed =
    asked ?? Math.min((anyBlas && blasThreadsFromEnvironment(anyBlas)) ?? cores, cores);
  const usual = platform.defaultThreads();
  // A library whose threads we cannot limit would compete with ours for the cores.
  const isShared = usual > 0 && blas?.threading !== "unknown";
  const hasThreads = anyBlas?.threading === "pthreads" || anyBlas?.threading === "openmp";
  return {
    ...choice,
    fma,
    wide,
    threads: isShared ? Math.min(asked ?? usual, blas ? allowed : Infinity, MAX_THREADS) : 1,
    maxBlasThreads: hasThreads ? Math.min(allowed, MAX_THREADS) : 1,
    isProvisional: setting === "auto" && effort < EFFORT.measure,
  };
}

/** The settings in force. They are worked out at the first use, so that an import loads nothing. */
export function settings(): Settings {
  current ??= resolve(chosen);
  return current;
}

/** The settings for an operation that is about to begin, in which a BLAS could take `cost` multiplications. */
export function settingsFor(cost: number): Settings {
  announcedCost += cost;
  const due =
    announcedCost >= COST_BEFORE_PROBE
      ? EFFORT.measure
      : cost >= MIN_VOLUME
        ? EFFORT.load
        : EFFORT.none;
  if (due > effort) {
    effort = due;
    if (current?.isProvisional) current = undefined;
  }
  return settings();
}

/**
 * The threads of the library for a lone large call. OpenBLAS deadlocks if one thread starts a process while
 * another is in such a call, so it has them only while no other thread can.
 */
export function blasThreads(): number {
  const { maxBlasThreads } = settings();
  return maxBlasThreads > 1 && platform.isOnlyThread() ? maxBlasThreads : 1;
}

/** The build of the kernels for work that takes `cost` multiplications. */
export function variantFor(cost: number): Variant {
  const { fma, wide } = settings();
  costSoFar += cost;
  return variantOf(fma, wide && costSoFar >= COST_BEFORE_PROBE);
}

/**
 * Changes how the CPU computes from now on. Options that are left out stay as they were.
 *
 * @throws {DeviceError} If `blas` is a path that does not load. Nothing changes then.
 */
export function configureCpu(options: CpuOptions): void {
  const op = "configureCpu";
  checkOptions(op, options, ["blas", "threads", "fma", "wide"]);
  const {
    blas = chosen.blas,
    threads = chosen.threads,
    fma = chosen.fma,
    wide = chosen.wide,
  } = options;
  if (blas !== undefined && (typeof blas !== "string" || blas === "")) {
    throw invalidArgument(op, "blas", '"auto", "off" or the path of a library', blas);
  }
  if (threads !== undefined) checkInteger(op, "threads", threads, 1);
  checkOptional(op, "fma", fma, "boolean");
  checkOptional(op, "wide", wide, "boolean");
  current = resolve({ blas, threads, fma, wide });
  chosen = { blas, threads, fma, wide };
}

/** Tells which kernels and which BLAS the CPU uses, and why. The first call makes the measurements that choose them. */
export function cpuInfo(): CpuInfo {
  checkNoOptions("cpuInfo", arguments);
  const { threads, blas, anyBlas, reason, remedy } = settingsFor(COST_BEFORE_PROBE);
  const advice = [remedy, anyBlas && libraries.adviceOn(anyBlas)].filter(
    (text) => text !== undefined,
  );
  const names = { simd: "wasm-simd", fma: "wasm-simd-fma", wide: "wasm-simd-fma-256" } as const;
  return {
    kernels: names[variantFor(COST_BEFORE_PROBE)],
    threads,
    blas: blas
      ? {
          library: blas.path,
          version: blas.version,
          threads: blas.threading === "unknown" ? undefined : blasThreads(),
        }
      : null,
    blasNote: blas ? null : [reason, ...advice].join("\n"),
    blasReason: reason,
    blasAdvice: advice,
  };
}
