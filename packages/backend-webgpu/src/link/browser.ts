/** The device of a page or a web worker, on the caller's own thread. */
import { noAdapter } from "../errors.js";
import { Executor, messageOf } from "./executor.js";
import type { Connect, Link } from "./protocol.js";

const REMEDY =
  "Use a browser with WebGPU, on a page from https or localhost. On Linux, Chromium may need the " +
  "flag --enable-unsafe-webgpu.";

export const connect: Connect = async (onLoss): Promise<Link> => {
  const gpu: GPU | undefined = globalThis.navigator?.gpu;
  if (gpu === undefined) throw noAdapter("there is no navigator.gpu", REMEDY);
  const executor = await Executor.open(gpu).catch((error) => {
    throw noAdapter(messageOf(error), REMEDY);
  });
  if (executor === undefined) throw noAdapter("the browser offers no adapter", REMEDY);
  void executor.lost.then(onLoss);
  return {
    adapter: executor.adapter,
    submit: (batch) => executor.submit(batch),
    read: (buffer, bytes, receive) => void executor.read(buffer, bytes).then(receive),
  };
};
