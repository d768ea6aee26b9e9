/** Shows a run while it goes on. */
import type { SweepRecord } from "unitensor/mps";
import type { Frame } from "unitensor/study";
import { type Datum, quenchCharts, searchCharts } from "./charts.js";
import { byId, say } from "./dom.js";
import type { Ending, News } from "./messages.js";

const REDRAW_MILLISECONDS = 100;
/** A long chain has more steps in a sweep than a plot can show. */
const STEPS_PER_SWEEP = 50;

const progressBar = byId<HTMLProgressElement>("progress");
let where = { name: "", device: "" };
let stage = "";
let steps: Datum[] = [];
let sweeps: SweepRecord[] = [];
let frames: Frame[] = [];
let isDue = false;

function draw(): void {
  isDue = false;
  const charts = byId("charts");
  charts.replaceChildren(
    ...(frames.length > 0
      ? quenchCharts(charts.clientWidth, frames)
      : searchCharts(charts.clientWidth, steps, sweeps)),
  );
}

function drawSoon(): void {
  if (!isDue) setTimeout(draw, REDRAW_MILLISECONDS);
  isDue = true;
}

export function showFigures(latest?: Pick<Frame, "energy" | "maxDim" | "discardedWeight">): void {
  byId("energy").textContent = latest?.energy.toFixed(10) ?? "–";
  byId("bond").textContent = String(latest?.maxDim ?? "–");
  byId("discarded").textContent = latest?.discardedWeight.toExponential(1) ?? "–";
}

export function clearLive(): void {
  [steps, sweeps, frames] = [[], [], []];
  progressBar.value = 0;
  showFigures();
  drawSoon();
}

export function showLive(news: Exclude<News, Ending>): void {
  switch (news.kind) {
    case "point":
      where = news;
      [steps, frames] = [[], []];
      break;
    case "stage": {
      stage = news.name.replace("-", " ");
      sweeps = [];
      const task = stage === "evolved" ? "Evolving in time" : `Searching (${stage})`;
      say(`${where.name && `${where.name}. `}${task} on ${where.device}…`);
      break;
    }
    case "progress": {
      const { sweep, step, steps: count, energy } = news.progress;
      progressBar.value = step / count;
      if (step % Math.ceil(count / STEPS_PER_SWEEP) === 0)
        steps.push({ x: sweep - 1 + step / count, y: energy, series: stage });
      break;
    }
    case "sweep":
      sweeps.push(news.record);
      showFigures(news.record);
      break;
    case "frame":
      frames.push(news.frame);
      showFigures(news.frame);
  }
  drawSoon();
}

addEventListener("resize", drawSoon);
