/** What the caller's thread and the Dawn worker tell each other. */
import type { MessagePort } from "node:worker_threads";
import type { Adapter, Batch, Fault, Outcome } from "./protocol.js";

export type Request =
  | { readonly kind: "submit"; readonly batch: Batch }
  | { readonly kind: "read"; readonly buffer: number; readonly bytes: number }
  | { readonly kind: "idle" | "close" };

export type Opening =
  | { readonly adapter: Adapter }
  | { readonly missing: "package" | "runtime" | "adapter"; readonly why: string };

/** The start and each request but `submit` get one answer, in order. A loss comes unasked. */
export type Message = { readonly answer: Opening | Outcome | undefined } | { readonly loss: Fault };

/** Counts the worker's messages and other signs of life, which a blocked thread gets no event for. */
export const PULSE = 0;
/** Set when the process exits, so that the worker skips the batches that it has not begun. */
export const CLOSING = 1;

export interface WorkerData {
  readonly port: MessagePort;
  readonly signals: Int32Array;
  readonly flags: string[];
}
