import {
  type Complex,
  dtypes,
  type FloatArray,
  type FloatDType,
  type Storage,
} from "@unitensor/core-storage";
import type {
  PlacedMatrix,
  TaskTable,
  VectorUpdate,
  WorkspaceImpl,
} from "@unitensor/core-storage/internal";
import type { CpuStorage } from "../storage.js";
import { Arena, Residence, transfer } from "./arena.js";
import { orthonormalize } from "./bases.js";
import { CpuTasks } from "./tasks.js";
import { updateVector } from "./vectors.js";

/** All workspaces share it. It takes no memory until one is used. */
const common = new Arena();

const dataOf = ({ impl }: Storage): FloatArray => (impl as CpuStorage).data as FloatArray;

/** Buffers that stay in wasm memory, so that tasks on them need no copies. */
export class CpuWorkspace implements WorkspaceImpl<Residence> {
  readonly #dtype: FloatDType;
  readonly #arena: Arena;

  constructor(dtype: FloatDType, arena: Arena = common) {
    this.#dtype = dtype;
    this.#arena = arena;
  }

  allocate(length: number): Residence {
    return new Residence(this.#dtype, length);
  }

  free(memory: Residence): void {
    this.#arena.free(memory);
  }

  upload(storage: Storage, offset: number, target: Residence): void {
    const { parts } = dtypes[this.#dtype];
    const source = dataOf(storage).subarray(offset * parts, (offset + target.length) * parts);
    this.#arena.admit([target]);
    transfer(source, this.#arena.arrayOf(target));
  }

  download(source: Residence, target: Storage): void {
    this.#arena.copyOut(source, dataOf(target));
  }

  read(source: Residence): FloatArray {
    return this.#arena.arrayOf(source).slice();
  }

  prefetch(memory: Residence): void {
    this.#arena.prefetch(memory);
  }

  prepare(table: TaskTable): CpuTasks {
    return new CpuTasks(this.#arena, this.#dtype, table);
  }

  updateVector(update: VectorUpdate<Residence>): Complex[] | undefined {
    return updateVector(this.#arena, update);
  }

  orthonormalize(
    kind: "svd" | "qr",
    matrices: readonly PlacedMatrix<Residence>[],
    targetsFor: (singularValues: Float64Array[]) => readonly PlacedMatrix<Residence>[],
  ): void {
    orthonormalize(this.#arena, kind, matrices, targetsFor);
  }
}
