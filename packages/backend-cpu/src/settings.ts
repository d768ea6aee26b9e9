import {
  checkInteger,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { platform } from "#platform";
import { type Blas, findBlas } from "./blas/library.js";
import { fmaRuns, type Variant, wideGains } from "./wasm/modules.js";

/** How the CPU back end computes. Each option overrides an environment variable. */
export interface CpuOptions {
  /**
   * `"auto"` (the default) uses the system's BLAS and LAPACK if one is found, `"off"` never does,
   * and anything else is the path of a library that must load. Overrides `UNITENSOR_BLAS`.
   */
  readonly blas?: string;
  /**
   * The number of threads: of the BLAS if one is in use, and otherwise of the wasm kernels, whose
   * results do not depend on it. As many take the tasks of a `Workspace`. Overrides `UNITENSOR_THREADS`.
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
  /** The threads of the wasm kernels. */
  readonly threads: number;
  /** The library in use, if any. Only OpenBLAS tells its `version` and `threads`. */
  readonly blas: {
    readonly library: string;
    readonly version?: string;
    readonly threads?: number;
  } | null;
  /** Why no library is in use, and how to get one. */
  readonly blasNote: string | null;
}

export interface Settings {
  readonly fma: boolean;
  readonly wide: boolean;
  /** Of the wasm kernels. */
  readonly threads: number;
  /** Of a workspace's tasks, which beside a BLAS call it on one thread each. */
  readonly taskThreads: number;
  readonly blas: Blas | undefined;
  readonly blasNote: string | null;
}

export const MAX_THREADS = 64;
/** The probe of the wide tile waits for this much work, so that a short program never pays for it. */
const COST_BEFORE_PROBE = 2 ** 28;

let costSoFar = 0;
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

function resolve(options: CpuOptions): Settings {
  const threads = options.threads ?? threadsFromEnvironment();
  const fma = (options.fma ?? switchFromEnvironment("UNITENSOR_FMA")) && fmaRuns();
  const wide = (options.wide ?? switchFromEnvironment("UNITENSOR_WIDE")) && fma;
  const blas = findBlas(options.blas ?? platform.environmentVariable("UNITENSOR_BLAS") ?? "auto");
  const usual = platform.defaultThreads();
  const own = usual === 0 ? 1 : Math.min(threads ?? usual, MAX_THREADS);
  if (typeof blas === "string")
    return { fma, wide, threads: own, taskThreads: own, blas: undefined, blasNote: blas };
  if (threads !== undefined) blas.setThreads(threads);
  // A BLAS has threads of its own, beside which ours would only compete for the cores. Tasks take their place.
  const taskThreads = Math.min(own, blas.info().threads ?? 1);
  return { fma, wide, threads: 1, taskThreads, blas, blasNote: null };
}

/** The settings in force. They are worked out at the first use, so that an import loads nothing. */
export function settings(): Settings {
  current ??= resolve(chosen);
  return current;
}

/** The build of the kernels for work that takes `cost` multiplications. */
export function variantFor(cost: number): Variant {
  const { fma, wide } = settings();
  costSoFar += cost;
  if (!fma) return "simd";
  return wide && costSoFar >= COST_BEFORE_PROBE && wideGains() ? "wide" : "fma";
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

/** Tells which kernels and which BLAS the CPU uses. */
export function cpuInfo(): CpuInfo {
  const { threads, blas, blasNote } = settings();
  const names = { simd: "wasm-simd", fma: "wasm-simd-fma", wide: "wasm-simd-fma-256" } as const;
  return {
    kernels: names[variantFor(COST_BEFORE_PROBE)],
    threads,
    blas: blas?.info() ?? null,
    blasNote,
  };
}
