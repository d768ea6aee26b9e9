/** The few MPI calls that a cluster needs, for the binary interfaces of Open MPI and of MPICH. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { LimitError } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { loadLibrary, type NativeLibrary } from "@unitensor/interop/native";
import { ClusterError } from "./errors.js";
import { type Family, findLauncher, type Launch } from "./launcher.js";

const OP = "joinCluster";
const LIBRARIES: Record<Family, readonly string[]> = {
  "Open MPI": ["libmpi.so.40", "libmpi.so.80", "libmpi.40.dylib", "libmpi.80.dylib"],
  MPICH: ["libmpich.so.12", "libmpi.so.12", "libmpi_cray.so.12", "libmpi.12.dylib"],
};
const MAX_VERSION_BYTES = 8192;
/** Only the main thread calls MPI. */
const THREAD_FUNNELED = 1;
/** Counts are 32-bit, and libraries buffer a whole message. */
const MAX_SUMMED = 2 ** 22;

const MAX_SENT_BYTES = 2 ** 30;
/** More than that of any library. */
const STATUS_BYTES = 64;

const partsOf = (message: Uint8Array): Uint8Array[] =>
  Array.from({ length: Math.ceil(message.length / MAX_SENT_BYTES) }, (_, i) =>
    message.subarray(i * MAX_SENT_BYTES, (i + 1) * MAX_SENT_BYTES),
  );

const ABORT_DELAY_MILLISECONDS = 1000;

type Call = (...args: unknown[]) => void;

interface Handles extends Record<"world" | "byte" | "float" | "double" | "sum", unknown> {
  readonly type: string;
  readonly inPlace: bigint;
}

/** Handles are constants in MPICH, and the addresses of exported objects in Open MPI. */
function handlesOf(family: Family, library: NativeLibrary): Handles {
  if (family === "MPICH")
    return {
      type: "int",
      inPlace: -1n,
      world: 0x44000000,
      byte: 0x4c00010d,
      float: 0x4c00040a,
      double: 0x4c00080b,
      sum: 0x58000003,
    };
  const at = (name: string): unknown => library.symbol(`ompi_mpi_${name}`, "void *");
  return {
    type: "void *",
    inPlace: 1n,
    world: at("comm_world"),
    byte: at("byte"),
    float: at("float"),
    double: at("double"),
    sum: at("op_sum"),
  };
}

function bind(library: NativeLibrary, name: string, parameters: string): Call {
  const call = library.func(`int MPI_${name}(${parameters})`);
  return (...args: unknown[]): void => {
    const code = call(...args);
    if (code !== 0)
      throw new ClusterError("RANK_FAILED", `MPI_${name} failed with the code ${code}.`);
  };
}

/** The launcher's own library comes first, since the system may have another release of the same name. */
function candidatesFor({ likelyFamily, isCertain }: Launch): string[] {
  if (process.env.MPI_LIBRARY) return [process.env.MPI_LIBRARY];
  const [names, prefix] = [LIBRARIES[likelyFamily], findLauncher()?.prefix];
  const own = (prefix ? ["lib", "lib64", "lib/release"] : [])
    .flatMap((folder) => names.map((name) => join(prefix as string, folder, name)))
    .filter((path) => existsSync(path));
  return [...new Set([...own, ...names, ...(isCertain ? [] : Object.values(LIBRARIES).flat())])];
}

/** A shell that `srun --pty` has opened, for one, passes a launcher's variables on to every program. */
const toRunAlone = ({ variables }: Launch): string =>
  `If no launcher started this process, run it alone with: unset ${variables.join(" ")}`;

function open(launch: Launch): { library: NativeLibrary; version: string } {
  const paths = candidatesFor(launch);
  // UCX tries its memory hooks by moving the end of the heap, which is fatal while Node's other threads allocate.
  process.env.UCX_MEM_EVENTS ??= "no";
  const causes: Error[] = [];
  for (const path of paths) {
    try {
      const library = loadLibrary(path, { global: true });
      const text = Buffer.alloc(MAX_VERSION_BYTES);
      bind(library, "Get_library_version", "void *, void *")(text, new Int32Array(1));
      return {
        library,
        version: text
          .toString()
          .split(/[\n,\0]/)[0]
          .replace(/\s+/g, " "),
      };
    } catch (cause) {
      causes.push(cause as Error);
    }
  }
  throw new ClusterError(
    "MPI_UNAVAILABLE",
    `${OP}: none of ${describe(paths)} loads as an MPI library. Set MPI_LIBRARY to the path of your launcher's. The first cause: ${causes[0].message}\n${toRunAlone(launch)}`,
    { cause: causes[0] },
  );
}

function mismatch(launch: Launch, fact: string): ClusterError {
  return new ClusterError(
    "MPI_MISMATCH",
    `${OP}: ${fact}. Set MPI_LIBRARY to the library that belongs to the launcher, or give srun its --mpi option.\n${toRunAlone(launch)}`,
  );
}

/** All ranks of a job. `sum` and `gather` wait for all of them to make the same call. */
export class Mpi {
  readonly version: string;
  readonly rank: number;
  readonly size: number;
  readonly #handles: Handles;
  #inbox = new ArrayBuffer(0);
  readonly #calls: Record<
    "allreduce" | "allgatherv" | "send" | "receive" | "abort" | "finalize",
    Call
  >;

  constructor(launch: Launch) {
    const { library, version } = open(launch);
    const family = version.startsWith("Open MPI") ? "Open MPI" : "MPICH";
    if (!/Open MPI|MPICH|MVAPICH|Intel/.test(version))
      throw mismatch(launch, `${describe(version)} is related to neither Open MPI nor MPICH`);
    if (launch.isCertain && family !== launch.likelyFamily)
      throw mismatch(
        launch,
        `the launcher is that of ${launch.likelyFamily}, but the library is ${describe(version)}`,
      );
    const handles = handlesOf(family, library);
    const { type, world } = handles;
    bind(library, "Init_thread", "void *, void *, int, void *")(
      null,
      null,
      THREAD_FUNNELED,
      new Int32Array(1),
    );
    [this.rank, this.size] = ["Comm_rank", "Comm_size"].map((name) => {
      const value = new Int32Array(1);
      bind(library, name, `${type}, void *`)(world, value);
      return value[0];
    });
    // The wrong library reports no error. It makes each process a job of its own.
    if (this.size !== (launch.ranks ?? this.size) || this.size <= (launch.rank ?? 0))
      throw mismatch(
        launch,
        `${launch.ranks ?? "several"} ranks were launched, but ${describe(version)} sees ${this.size}`,
      );
    this.version = version;
    this.#handles = handles;
    this.#calls = {
      allreduce: bind(library, "Allreduce", `intptr_t, void *, int, ${type}, ${type}, ${type}`),
      allgatherv: bind(
        library,
        "Allgatherv",
        `void *, int, ${type}, void *, void *, void *, ${type}, ${type}`,
      ),
      send: bind(library, "Send", `void *, int, ${type}, int, int, ${type}`),
      receive: bind(library, "Recv", `void *, int, ${type}, int, int, ${type}, void *`),
      abort: bind(library, "Abort", `${type}, int`),
      finalize: bind(library, "Finalize", ""),
    };
  }

  /** Replaces the values with their sums over all ranks. */
  sum(values: Float32Array | Float64Array): void {
    const { inPlace, float, double, sum, world } = this.#handles;
    for (let start = 0; start < values.length; start += MAX_SUMMED) {
      const part = values.subarray(start, start + MAX_SUMMED);
      this.#calls.allreduce(
        inPlace,
        part,
        part.length,
        values instanceof Float32Array ? float : double,
        sum,
        world,
      );
    }
  }

  /** The message of each rank. */
  gather(message: Uint8Array): Uint8Array[] {
    const lengths = new Float64Array(this.size);
    lengths[this.rank] = message.length;
    this.sum(lengths);
    const starts = [0];
    for (const length of lengths) starts.push(starts[starts.length - 1] + length);
    if (starts[this.size] >= 2 ** 31)
      throw new LimitError(
        "LIMIT_EXCEEDED",
        `The ranks' results take ${starts[this.size]} bytes, but the most is 2 GiB. Write large ones to files.`,
      );
    const all = new Uint8Array(starts[this.size]);
    const { byte, world } = this.#handles;
    this.#calls.allgatherv(
      message,
      message.length,
      byte,
      all,
      Int32Array.from(lengths),
      Int32Array.from(starts),
      byte,
      world,
    );
    return Array.from(lengths, (_, rank) => all.subarray(starts[rank], starts[rank + 1]));
  }

  /** It may wait until that rank receives. */
  send(to: number, message: Uint8Array): void {
    const { byte, world } = this.#handles;
    const length = new Uint8Array(Float64Array.of(message.length).buffer);
    for (const part of [length, ...partsOf(message)])
      this.#calls.send(part, part.length, byte, to, 0, world);
  }

  /** The next call overwrites the message, since fresh memory costs more than the transfer. */
  receive(from: number): Uint8Array<ArrayBuffer> {
    const { byte, world } = this.#handles;
    const fill = (part: Uint8Array): void =>
      this.#calls.receive(part, part.length, byte, from, 0, world, new Uint8Array(STATUS_BYTES));
    const length = new Float64Array(1);
    fill(new Uint8Array(length.buffer));
    if (this.#inbox.byteLength < length[0]) this.#inbox = new ArrayBuffer(length[0]);
    const message = new Uint8Array(this.#inbox, 0, length[0]);
    for (const part of partsOf(message)) fill(part);
    return message;
  }

  /** Ends every rank, without waiting for any. */
  abort(): never {
    // MPICH's launcher drops the output that it has not yet passed on.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ABORT_DELAY_MILLISECONDS);
    this.#calls.abort(this.#handles.world, 1);
    process.exit(1);
  }

  finalize(): void {
    this.#calls.finalize();
  }
}
