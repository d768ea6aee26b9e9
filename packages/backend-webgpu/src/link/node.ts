/** The caller's side of the Dawn worker. */
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from "node:worker_threads";
import { ownWorkers } from "@unitensor/core-storage/internal";
import { noAdapter } from "../errors.js";
import {
  CLOSING,
  type Message,
  type Opening,
  PULSE,
  type Request,
  type WorkerData,
} from "./messages.js";
import type { Connect, Fault, Link, Outcome } from "./protocol.js";

/** The worker is silent while a driver compiles a kernel, but never for this long. */
const MAX_SILENT_SECONDS = 120;

const REMEDIES = {
  package: 'In Node, WebGPU needs the package webgpu: run "npm install webgpu".',
  runtime:
    "The package webgpu is installed, but needs newer system libraries: glibc 2.34, and a libstdc++ with GLIBCXX_3.4.30, " +
    "as of GCC 12. conda-forge's Node brings such a libstdc++, or put the folder of one in LD_LIBRARY_PATH.",
  adapter:
    "Install the GPU's driver, and on Linux the Vulkan loader (apt install libvulkan1). For a software " +
    "adapter, install chromium-common and set VK_DRIVER_FILES=/usr/lib/chromium/vk_swiftshader_icd.json.",
};

type Receiver = (answer: Opening | Outcome | undefined) => void;

class Channel {
  readonly #port: MessagePort;
  readonly #signals = new Int32Array(new SharedArrayBuffer(8));
  readonly #onLoss: (fault: Fault) => void;
  readonly #waiting: Receiver[] = [];
  #loss: Fault | undefined;

  constructor(onOpening: Receiver, onLoss: (fault: Fault) => void) {
    const { port1, port2 } = new MessageChannel();
    const wanted = process.env.UNITENSOR_ADAPTER;
    const workerData: WorkerData = {
      port: port2,
      signals: this.#signals,
      flags: wanted ? [`adapter=${wanted}`] : [],
    };
    this.#port = port1.on("message", (message: Message) => this.#receive(message));
    this.#onLoss = onLoss;
    this.#waiting.push(onOpening);
    // Options such as --input-type are the application's, and would not suit this file.
    new Worker(new URL("./worker.js", import.meta.url), {
      workerData,
      transferList: [port2],
      execArgv: [],
    })
      .on("error", ({ message }) => this.#lose({ kind: "lost", message }))
      .unref();
    ownWorkers.started++;
  }

  post(request: Request, transferred: ArrayBuffer[] = []): void {
    if (this.#loss === undefined) this.#port.postMessage(request, transferred);
  }

  /** Only an unanswered request keeps the process alive. */
  ask(request: Request, receive: Receiver = (): void => {}): void {
    if (this.#loss) {
      receive(this.#loss);
      return;
    }
    this.#waiting.push(receive);
    this.#port.ref();
    this.post(request);
  }

  awaitAnswers(): void {
    for (let silent = 0; this.#waiting.length > 0; ) {
      const seen = Atomics.load(this.#signals, PULSE);
      const received = receiveMessageOnPort(this.#port);
      if (received) this.#receive(received.message);
      else Atomics.wait(this.#signals, PULSE, seen, 1000);
      silent = received || Atomics.load(this.#signals, PULSE) !== seen ? 0 : silent + 1;
      if (silent > MAX_SILENT_SECONDS)
        this.#lose({ kind: "lost", message: "its thread does not answer" });
    }
  }

  /** Dawn aborts the process if its thread is torn down while it is busy. */
  readonly close = (): void => {
    Atomics.store(this.#signals, CLOSING, 1);
    this.ask({ kind: "close" });
    this.awaitAnswers();
  };

  #receive(message: Message): void {
    if ("loss" in message) this.#lose(message.loss);
    else this.#waiting.shift()?.(message.answer);
    if (this.#waiting.length === 0) this.#port.unref();
  }

  #lose(fault: Fault): void {
    if (this.#loss) return;
    this.post({ kind: "close" });
    this.#loss = fault;
    process.off("exit", this.close);
    this.#onLoss(fault);
    for (const receive of this.#waiting.splice(0)) receive(fault);
    this.#port.unref();
  }
}

export const connect: Connect = async (onLoss): Promise<Link> => {
  let channel!: Channel;
  const opening = (await new Promise((resolve: Receiver) => {
    channel = new Channel(resolve, onLoss);
    process.on("exit", channel.close);
  })) as Opening | Fault;
  if ("missing" in opening) throw noAdapter(opening.why, REMEDIES[opening.missing]);
  if ("message" in opening)
    throw noAdapter(
      opening.message,
      "Keep this package out of a bundle for Node, as it starts a worker from a file of its own.",
    );
  return {
    adapter: opening.adapter,
    submit(batch): void {
      const uploads = batch.commands.flatMap((command) =>
        command[0] === "write" ? [command[2]] : [],
      );
      channel.post({ kind: "submit", batch }, [batch.data, ...uploads]);
    },
    read: (buffer, bytes, receive) =>
      channel.ask({ kind: "read", buffer, bytes }, receive as Receiver),
    awaitReads: () => channel.awaitAnswers(),
    awaitIdle(): void {
      channel.ask({ kind: "idle" });
      channel.awaitAnswers();
    },
  };
};
