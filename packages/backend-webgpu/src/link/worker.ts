/** The one thread on which Dawn lives in Node, so that the caller's thread can block for a read. */
import { workerData } from "node:worker_threads";
import { Executor, messageOf } from "./executor.js";
import {
  CLOSING,
  type Message,
  type Opening,
  PULSE,
  type Request,
  type WorkerData,
} from "./messages.js";
import type { Outcome } from "./protocol.js";

const { port, signals, flags }: WorkerData = workerData;

function pulse(): void {
  Atomics.add(signals, PULSE, 1);
  Atomics.notify(signals, PULSE);
}

function send(message: Message): void {
  const answer = "answer" in message && message.answer;
  port.postMessage(message, answer instanceof ArrayBuffer ? [answer] : []);
  pulse();
}

let lastAnswer = Promise.resolve();

function answerInTurn(work: Promise<unknown>): void {
  const beating = setInterval(pulse, 1000);
  lastAnswer = Promise.all([work, lastAnswer]).then(([answer]) => {
    clearInterval(beating);
    send({ answer: answer as Outcome | undefined });
  });
}

function serve(executor: Executor): void {
  void executor.lost.then((loss) => send({ loss }));
  let isClosed = false;
  port.on("message", (request: Request) => {
    // An answer during the close can prompt another read, which Dawn must not be left holding.
    if (isClosed) return;
    isClosed = request.kind === "close";
    Atomics.add(signals, PULSE, 1);
    if (request.kind === "read") answerInTurn(executor.read(request.buffer, request.bytes));
    else if (request.kind !== "submit") answerInTurn(executor[request.kind]());
    else if (Atomics.load(signals, CLOSING) === 0) executor.submit(request.batch);
    if (isClosed) void lastAnswer.then(() => port.close());
  });
}

async function open(): Promise<Opening> {
  // The name is no literal, so that the package's global types stay out and bundlers leave it alone.
  const name: string = "webgpu";
  let missing: "package" | "adapter" = "package";
  try {
    const { create }: { create(flags: string[]): GPU } = await import(name);
    missing = "adapter";
    const gpu = create(flags);
    // Dawn crashes if this object is collected while its device lives.
    Object.assign(globalThis, { gpu });
    const executor = await Executor.open(gpu);
    if (executor === undefined) return { missing, why: "no driver offers an adapter" };
    serve(executor);
    return { adapter: executor.adapter };
  } catch (error) {
    const why = messageOf(error);
    return { missing: /\b(?:GLIBC|GLIBCXX|CXXABI)_\d/.test(why) ? "runtime" : missing, why };
  }
}

process.on("exit", () => send({ loss: { kind: "lost", message: "its thread has ended" } }));
send({ answer: await open() });
