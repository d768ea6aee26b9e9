/**
 * Python in the same process, sharing memory with NumPy, PyTorch and JAX. Node only, with the package `koffi`.
 *
 * @module
 */
import { ArgumentError, DTypeError } from "@unitensor/core-storage";
import {
  checkArray,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { BridgeError, concerning } from "../../errors.js";
import { borrow, type Lent, lend } from "../memory.js";
import { embed, findInstallation, type Installation, unavailable } from "./embedded.js";
import { script } from "./script.js";
import { fromWire, type PythonValue, toWire, type Wire, type WireArray } from "./values.js";

export type { PythonValue } from "./values.js";

export interface PythonOptions {
  /** `PYTHON` from the environment if left out, or else `python3`. */
  readonly executable?: string;
}

export interface CallOptions {
  /** The kind of array as which tensors arrive. `"numpy"` if left out. */
  readonly as?: "numpy" | "torch" | "jax";
  readonly keywords?: Readonly<Record<string, PythonValue>>;
}

interface Reply {
  readonly value?: Wire;
  /** Why arguments were copied. */
  readonly copies?: readonly string[];
  readonly refusal?: readonly ["INVALID_ARGUMENT" | "DTYPE_MISMATCH" | "LOSSY_CAST", string];
  readonly traceback?: string;
  readonly returned: readonly number[];
}

/** How a library fails when Node has loaded the system's C++ runtime in place of the one beside it. */
const WRONG_LIBRARIES = /GLIBCXX_|CXXABI_|cannot open shared object/;

/** The interpreter of this process. Made by {@link startPython}. */
export class Python {
  readonly executable: string;
  readonly version: string;
  readonly #prefix: string;
  readonly #send: (request: string) => string;
  readonly #loans = new Map<number, Lent>();
  #lastLoan = 0;

  /** @internal */
  constructor(installation: Installation) {
    this.executable = installation.executable;
    this.version = installation.version;
    this.#prefix = installation.prefix;
    this.#send = embed(installation, script);
    process.on("exit", () => this.#request("exit", { exit: true }));
  }

  /** Runs statements in `__main__`, where their names stay for later calls. */
  exec(code: string): void {
    checkNoOptions("exec", arguments, 1);
    if (typeof code !== "string") throw invalidArgument("exec", "the code", "a string", code);
    this.#request("exec", { code });
  }

  /**
   * Calls the function that the expression `callee` gives. Tensors cross both ways without a copy,
   * and their memory lives as long as either side uses it.
   *
   * @throws {BridgeError} With the traceback, if Python raises an exception.
   * @example
   * python.exec("import torch");
   * const [values, vectors] = python.call<Tensor[]>("torch.linalg.eigh", [h], { as: "torch" });
   */
  call<Result extends PythonValue = PythonValue>(
    callee: string,
    args: readonly PythonValue[] = [],
    options: CallOptions = {},
  ): Result {
    const op = "call";
    checkOptions(op, options, ["as", "keywords"]);
    const { as = "numpy", keywords = {} } = options;
    if (typeof callee !== "string")
      throw invalidArgument(op, "the function", "a Python expression, as a string", callee);
    if (!["numpy", "torch", "jax"].includes(as))
      throw invalidArgument(op, "as", '"numpy", "torch" or "jax"', as);
    if (!isRecord(keywords)) throw invalidArgument(op, "keywords", "an object", keywords);
    checkArray(op, "the arguments", args);
    const { value = null, copies = [] } = this.#request(op, {
      callee,
      as,
      ...concerning(op, () => this.#lendAll(args, keywords)),
    });
    for (const why of new Set(copies))
      process.emitWarning(`A tensor was copied for Python, and writes will not be shared. ${why}`, {
        code: "UNITENSOR_COPY",
      });
    return concerning(op, () => fromWire(value, (array) => this.#borrow(array))) as Result;
  }

  #lendAll(
    args: readonly PythonValue[],
    keywords: Readonly<Record<string, PythonValue>>,
  ): { args: Wire; keywords: Wire; loans: number[] } {
    const loans: number[] = [];
    const lendOne = (tensor: Tensor): WireArray => {
      const lent = lend(tensor);
      const { dtype, shape, strides, readOnly } = lent;
      const loan = ++this.#lastLoan;
      this.#loans.set(loan, lent);
      loans.push(loan);
      return { loan, address: String(lent.address), dtype, shape, strides, readOnly };
    };
    try {
      const named = Object.entries(keywords).map(
        ([key, value]) => [key, toWire(value, lendOne)] as const,
      );
      return { args: toWire(args, lendOne), keywords: ["dict", named], loans };
    } catch (error) {
      this.#end(loans);
      throw error;
    }
  }

  #borrow({ loan, address, ...layout }: WireArray): Tensor {
    return borrow({ ...layout, address: BigInt(address) }, () =>
      this.#request("release", { release: loan }),
    );
  }

  #end(loans: readonly number[]): void {
    for (const loan of loans) {
      const lent = this.#loans.get(loan);
      this.#loans.delete(loan);
      lent?.dispose();
    }
  }

  #request(op: string, request: object): Reply {
    const reply: Reply = JSON.parse(this.#send(JSON.stringify(request)));
    this.#end(reply.returned);
    if (reply.refusal) {
      const [code, message] = reply.refusal;
      throw code === "INVALID_ARGUMENT"
        ? new ArgumentError(code, `${op}: ${message}`)
        : new DTypeError(code, `${op}: ${message}`);
    }
    if (reply.traceback === undefined) return reply;
    const hint = WRONG_LIBRARIES.test(reply.traceback)
      ? `Start Node with LD_LIBRARY_PATH=${this.#prefix}/lib.`
      : "";
    throw new BridgeError(
      "PYTHON_EXCEPTION",
      `${op}: Python raised an exception.\n${reply.traceback}${hint}`.trimEnd(),
    );
  }
}

let running: Python | undefined;

/**
 * Starts Python, which needs NumPy, or gives the interpreter that is running already.
 *
 * @throws {BridgeError} If it cannot be started, or another one is running.
 */
export function startPython(options: PythonOptions = {}): Python {
  checkOptions("startPython", options, ["executable"]);
  if (running && options.executable === undefined) return running;
  const { executable = process.env.PYTHON || "python3" } = options;
  if (typeof executable !== "string" || !/^[^\0]+$/.test(executable))
    throw invalidArgument("startPython", "executable", "a path or a command", executable);
  const installation = findInstallation(executable);
  running ??= new Python(installation);
  if (running.executable === installation.executable) return running;
  throw unavailable(
    `${describe(running.executable)} is running, and a process has only one interpreter.`,
  );
}
