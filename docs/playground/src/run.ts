/** Starts and stops the worker, and passes its news on. */
import { byId, say } from "./dom.js";
import { showMistakes } from "./editor.js";
import { clearLive, showLive } from "./live.js";
import type { Ending, Job, News } from "./messages.js";
import { hideResults, showResults } from "./results.js";

let worker: Worker | undefined;

/** Ending the worker stops it at once, and frees all its memory, also on the GPU. */
function replaceWorker(next?: Worker): void {
  worker?.terminate();
  worker = next;
  byId("stop").ariaDisabled = String(!next);
}

function end(ending: Ending): void {
  replaceWorker();
  if (ending.kind === "done") showResults(ending.points, ending.report);
  else if (ending.kind === "failure") say(`The run failed. ${ending.message}`, true);
  else {
    const { length } = ending.mistakes;
    say(`The model has ${length === 1 ? "a mistake" : `${length} mistakes`}.`, true);
    showMistakes(ending.mistakes);
  }
}

export function run(job: Job): void {
  const own = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  replaceWorker(own);
  own.addEventListener("message", ({ data: news }: MessageEvent<News>) => {
    if (own !== worker) return;
    if (news.kind === "done" || news.kind === "mistakes" || news.kind === "failure") end(news);
    else showLive(news);
  });
  own.addEventListener("error", ({ message }) =>
    end({ kind: "failure", message: message ?? "The worker could not be loaded." }),
  );
  own.postMessage(job);
  clear("Reading the model…");
}

function clear(status: string): void {
  showMistakes([]);
  clearLive();
  hideResults();
  say(status);
}

/** Leaves nothing of a run that could pass for that of another model. */
export function reset(): void {
  replaceWorker();
  clear("Press Run. Everything is computed in this browser.");
}

export function stop(): void {
  if (worker) say("Stopped. These figures are not final.", true);
  replaceWorker();
}
