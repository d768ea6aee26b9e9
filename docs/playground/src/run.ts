/** Starts and stops the worker, and passes its news on. */
import type { PointResult } from "unitensor/study";
import { byId, say } from "./dom.js";
import { editor, showMistakes } from "./editor.js";
import { clearLive, showLive } from "./live.js";
import type { Job, News } from "./messages.js";
import { hideResults, showOutcome, showResults } from "./results.js";

interface Run {
  readonly job: Job;
  /** How many the model has, once it has been checked. */
  points?: number;
  readonly finished: PointResult[];
}

let worker: Worker | undefined;
/** The run that is under way, which Stop ends. */
let active: Run | undefined;
/** The model that the figures on the page belong to. */
let shownText: string | undefined;

/** Ending the worker stops it at once, and frees all its memory, also on the GPU. */
function work(job: Job | undefined, onNews: (news: News) => void = () => {}): void {
  worker?.terminate();
  const own = job && new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker = own;
  own?.addEventListener("message", ({ data }: MessageEvent<News>) => {
    if (own === worker) onNews(data);
  });
  own?.addEventListener("error", ({ message }) => {
    if (own === worker)
      onNews({ kind: "failure", message: message ?? "The worker could not be loaded." });
  });
  own?.postMessage(job);
}

function setActive(run?: Run): void {
  active = run;
  byId("stop").ariaDisabled = String(!run);
  if (!run) work(undefined);
}

/** Marks the figures while the editor has another text than that of their model. */
export function markIfOutdated(): void {
  const isOutdated = shownText !== undefined && shownText !== editor.value;
  byId("outdated").hidden = !isOutdated;
  document.body.classList.toggle("outdated", isOutdated);
}

/** Says why a run has ended early, and shows the points that it has finished. */
function endEarly({ job, points, finished }: Run, why: string): void {
  setActive();
  const count = finished.length;
  if (count === 0) {
    say(why, true);
    return;
  }
  const verb = count === 1 ? "has" : "have";
  showOutcome(
    finished,
    `${why} ${count} of ${points} points ${verb} finished, as the report shows.`,
  );
  work({ ...job, finished }, (news) => {
    if (news.kind === "report") showResults(finished, news.report);
    work(undefined);
  });
}

function hear(run: Run, news: News): void {
  switch (news.kind) {
    case "checked":
      // Only now are the earlier results given up, so that a typo does not cost them.
      run.points = news.points;
      shownText = run.job.text;
      markIfOutdated();
      clearLive();
      hideResults();
      break;
    case "result":
      run.finished.push(news.point);
      break;
    case "report":
      setActive();
      showOutcome(run.finished);
      showResults(run.finished, news.report);
      break;
    case "failure":
      endEarly(run, `The run failed. ${news.message}`);
      break;
    case "mistakes": {
      const { length } = news.mistakes;
      setActive();
      say(`The model has ${length === 1 ? "a mistake" : `${length} mistakes`}.`, true);
      if (editor.value === run.job.text) showMistakes(news.mistakes);
      break;
    }
    default:
      showLive(news);
  }
}

export function run(job: Job): void {
  const own: Run = { job, finished: [] };
  setActive(own);
  work(job, (news) => hear(own, news));
  showMistakes([]);
  say("Reading the model…");
}

export function stop(): void {
  if (active) endEarly(active, "Stopped. The figures here are not final.");
}

addEventListener("beforeunload", (event) => {
  if (active) event.preventDefault();
});
