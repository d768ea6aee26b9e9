import {
  checkInteger,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { platform } from "#platform";
import { type Blas, findBlas } from "./blas/library.js";
import { fmaRuns } from "./wasm/modules.js";

/** How the CPU back end computes. Each option overrides an environment variable. */
export interface CpuOptions {
  /**
   * `"auto"` (the default) uses the system's BLAS and LAPACK if one is found, `"off"` never does,
   * and anything else is the path of a library that must load. Overrides `UNITENSOR_BLAS`.
   */
  readonly blas?: string;
  /** The number of threads for OpenBLAS. The wasm kernels use one. Overrides `UNITENSOR_THREADS`. */
  readonly threads?: number;
  /**
   * False keeps the wasm kernels from fusing multiply and add, so that their results are the same
   * bits on every machine. Overrides `UNITENSOR_FMA`, which is `auto` or `off`.
   */
  readonly fma?: boolean;
}

/** What the CPU back end computes with. */
export interface CpuInfo {
  readonly kernels: "wasm-simd" | "wasm-simd-fma";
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
  readonly blas: Blas | undefined;
  readonly blasNote: string | null;
}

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

function fmaFromEnvironment(): boolean {
  const text = platform.environmentVariable("UNITENSOR_FMA") ?? "auto";
  if (text === "auto" || text === "off") return text === "auto";
  throw invalidArgument("environment", "UNITENSOR_FMA", '"auto" or "off"', text);
}

function resolve(options: CpuOptions): Settings {
  const threads = options.threads ?? threadsFromEnvironment();
  const fma = (options.fma ?? fmaFromEnvironment()) && fmaRuns();
  const blas = findBlas(options.blas ?? platform.environmentVariable("UNITENSOR_BLAS") ?? "auto");
  if (typeof blas === "string") return { fma, blas: undefined, blasNote: blas };
  if (threads !== undefined) blas.setThreads(threads);
  return { fma, blas, blasNote: null };
}

/** The settings in force. They are worked out at the first use, so that an import loads nothing. */
export function settings(): Settings {
  current ??= resolve(chosen);
  return current;
}

/**
 * Changes how the CPU computes from now on. Options that are left out stay as they were.
 *
 * @throws {DeviceError} If `blas` is a path that does not load. Nothing changes then.
 */
export function configureCpu(options: CpuOptions): void {
  const op = "configureCpu";
  checkOptions(op, options, ["blas", "threads", "fma"]);
  const { blas = chosen.blas, threads = chosen.threads, fma = chosen.fma } = options;
  if (blas !== undefined && (typeof blas !== "string" || blas === "")) {
    throw invalidArgument(op, "blas", '"auto", "off" or the path of a library', blas);
  }
  if (threads !== undefined) checkInteger(op, "threads", threads, 1);
  checkOptional(op, "fma", fma, "boolean");
  current = resolve({ blas, threads, fma });
  chosen = { blas, threads, fma };
}

/** Tells which kernels and which BLAS the CPU uses. */
export function cpuInfo(): CpuInfo {
  const { fma, blas, blasNote } = settings();
  return {
    kernels: fma ? "wasm-simd-fma" : "wasm-simd",
    threads: 1,
    blas: blas?.info() ?? null,
    blasNote,
  };
}
