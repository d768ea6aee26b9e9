/** Starts and stops the workers, and passes their news on. */
import type { PointResult } from "unitensor/study";
import { byId, say, sayOfText } from "./dom.js";
import { editor, showMistakes } from "./editor.js";
import { clearLive, showLive } from "./live.js";
import type { Job, News } from "./messages.js";
import { hideResults, showOutcome, showResults } from "./results.js";

interface Run {
  readonly job: Job;
  /** Ending it stops the run at once, and frees all its memory, also on the GPU. */
  worker: Worker;
  /** The names of all that the model has, once it has been checked. */
  points: readonly string[];
  readonly finished: PointResult[];
}

/** The run whose model is being checked. The one before goes on meanwhile, so that a typo does not cost it. */
let starting: Run | undefined;
/** The run that the figures on the page belong to. */
let shown: Run | undefined;
let isRunning = false;

function workerFor(job: Job, onNews: (news: News) => void): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }: MessageEvent<News>) => onNews(data));
  worker.addEventListener("error", ({ message }) =>
    onNews({ kind: "failure", message: message ?? "The worker could not be loaded." }),
  );
  worker.postMessage(job);
  return worker;
}

function enableStop(): void {
  byId("stop").ariaDisabled = String(!isRunning && !starting);
}

function endStarting(): void {
  starting?.worker.terminate();
  starting = undefined;
  sayOfText("");
  enableStop();
}

function endShown(): void {
  shown?.worker.terminate();
  isRunning = false;
  enableStop();
}

/** Marks the figures while the editor has another text than that of their model. */
export function markIfOutdated(): void {
  const isOutdated = shown !== undefined && shown.job.text !== editor.value;
  byId("outdated").hidden = !isOutdated;
  document.body.classList.toggle("outdated", isOutdated);
}

/** Says why a run has ended early, and shows the points that it has finished. */
function endEarly(run: Run, why: string): void {
  const { job, points, finished } = run;
  endShown();
  if (finished.length === 0) {
    say(why, true);
    return;
  }
  const done = `${finished.length} of ${points.length} points ${finished.length === 1 ? "has" : "have"} finished`;
  showOutcome(finished, points, `${why} ${done}, as the report shows.`);
  run.worker = workerFor({ ...job, finished }, (news) => {
    if (run === shown && news.kind === "report") showResults(finished, news.report);
    run.worker.terminate();
  });
}

function hearStarting(run: Run, news: News): void {
  if (news.kind === "checked") {
    endShown();
    [starting, shown, isRunning, run.points] = [undefined, run, true, news.points];
    markIfOutdated();
    clearLive();
    hideResults();
  }
  endStarting();
  if (news.kind === "failure") sayOfText(`The run failed. ${news.message}`, true);
  if (news.kind === "mistakes" && editor.value === run.job.text) {
    const { length } = news.mistakes;
    sayOfText(`The model has ${length === 1 ? "a mistake" : `${length} mistakes`}.`, true);
    showMistakes(news.mistakes);
  }
}

function hearRunning(run: Run, news: News): void {
  if (news.kind === "result") run.finished.push(news.point);
  else if (news.kind === "failure") endEarly(run, `The run failed. ${news.message}`);
  else if (news.kind === "report") {
    endShown();
    showOutcome(run.finished, run.points);
    showResults(run.finished, news.report);
  } else if (news.kind !== "checked" && news.kind !== "mistakes") showLive(news);
}

export function run(job: Job): void {
  endStarting();
  const worker = workerFor(job, (news) => {
    if (own === starting) hearStarting(own, news);
    else if (own === shown && isRunning) hearRunning(own, news);
  });
  const own: Run = { job, worker, points: [], finished: [] };
  starting = own;
  enableStop();
  showMistakes([]);
  sayOfText("Reading the model…");
}

export function stop(): void {
  endStarting();
  if (shown && isRunning) endEarly(shown, "Stopped. The figures here are not final.");
}

addEventListener("beforeunload", (event) => {
  if (isRunning) event.preventDefault();
});
