/** Gathers commands into submissions. */
import { BATCH_BYTES, type Command, type Link } from "../link/protocol.js";

const MAX_COMMANDS = 128;
/** The coarsest alignment that a device may ask of a binding. */
const ALIGNMENT = 256;
/** A caller that can wait does so before it is this far ahead of the device, in bytes that the backlog holds. */
const MAX_BACKLOG_BYTES = 2 ** 28;

export class Batcher {
  readonly #link: Link;
  readonly #data = new Uint8Array(BATCH_BYTES);
  #used = 0;
  #commands: Command[] = [];
  #isScheduled = false;
  #backlog = 0;
  #load = 0;

  constructor(link: Link) {
    this.#link = link;
  }

  /** `heldBytes` is the memory that stays taken until the device gets to the command. */
  push(command: Command, heldBytes = 0): void {
    this.#commands.push(command);
    this.#backlog += heldBytes;
    if (this.#commands.length >= MAX_COMMANDS || this.#backlog > MAX_BACKLOG_BYTES) this.flush();
    else if (!this.#isScheduled) {
      this.#isScheduled = true;
      queueMicrotask(() => {
        this.#isScheduled = false;
        this.flush();
      });
    }
  }

  /** Puts bytes in the batch's own buffer, and pushes the command that uses them there. */
  pushWith(bytes: Uint8Array, commandFor: (offset: number) => Command): void {
    if (this.#used + bytes.length > BATCH_BYTES) this.flush();
    const offset = this.#used;
    this.#data.set(bytes, offset);
    this.#used += Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT;
    this.push(commandFor(offset));
  }

  /** Begins a new submission if this much more work, as a share of what one may have, would overfill the current one. */
  makeRoomFor(load: number): void {
    if (this.#load + load > 1) this.flush();
    this.#load += load;
  }

  flush(): void {
    if (this.#commands.length === 0) return;
    this.#link.submit({ commands: this.#commands, data: this.#data.buffer.slice(0, this.#used) });
    this.#commands = [];
    this.#used = 0;
    this.#load = 0;
    this.#backlog += BATCH_BYTES;
  }

  /** Waits for the device, if it may be far behind and this thread can wait. */
  throttle(): void {
    if (this.#backlog <= MAX_BACKLOG_BYTES) return;
    this.flush();
    this.#backlog = 0;
    this.#link.awaitIdle?.();
  }
}
