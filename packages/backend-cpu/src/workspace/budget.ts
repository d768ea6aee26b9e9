import { ArgumentError, type FloatDType } from "@unitensor/core-storage";
import { isNode, platform } from "#platform";
import { limitPool } from "../buffer-pool.js";
import { MAX_BYTES } from "../wasm/scratch.js";
import { Arena, DEFAULT_LIMITS } from "./arena.js";
import { ScratchFile } from "./scratch-file.js";
import { CpuWorkspace } from "./workspace.js";

/** A tenth is for the tensors on their way in and out. The engine and its heap take about this much, or of a small budget this share. */
const [FOR_BUFFERS, ENGINE_BYTES, ENGINE_SHARE] = [0.9, 2.9e8, 0.725];

/** Node 24 lets garbage take 200 MB. A smaller budget cannot hold the engine anyway, and a larger one has room. */
const TIGHT_BYTES = { least: 2e8, most: 1e9 };
/** Of a tight budget, for the released buffers that wait to be used again. */
const POOL_SHARE = 0.04;

/** An arena of its own, with the file that takes what is past it. */
export class CpuBudget {
  readonly file: ScratchFile;
  readonly #arena: Arena;
  readonly #room: number;

  constructor(maxBytes: number, folder: string) {
    if (!isNode)
      throw new ArgumentError(
        "INVALID_ARGUMENT",
        "MemoryBudget: it needs Node, since a page has no files.",
      );
    const room = Math.floor(
      FOR_BUFFERS * maxBytes - Math.min(ENGINE_BYTES, ENGINE_SHARE * maxBytes),
    );
    // Where one memory holds all, it need never be replaced by a larger one, beside which it would stand for a while.
    const limits = room < MAX_BYTES ? { least: room, most: maxBytes, headroom: 1 } : DEFAULT_LIMITS;
    if (maxBytes >= TIGHT_BYTES.least && maxBytes <= TIGHT_BYTES.most) {
      platform.holdHeap();
      limitPool(POOL_SHARE * maxBytes);
    }
    this.file = new ScratchFile(folder);
    this.#arena = new Arena(limits, { room, maxBytes, file: this.file });
    this.#room = room;
  }

  get freeBytes(): number {
    return this.file.bytes > 0 ? 0 : Math.max(0, this.#room - this.#arena.usedBytes);
  }

  workspace(dtype: FloatDType): CpuWorkspace {
    return new CpuWorkspace(dtype, this.#arena);
  }
}
