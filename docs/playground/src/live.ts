/** Shows a run while it goes on. */
import type { SweepRecord } from "unitensor/mps";
import type { Frame, PointResult } from "unitensor/study";
import { type Datum, quenchCharts, searchCharts } from "./charts.js";
import { byId, say } from "./dom.js";
import type { Progress } from "./messages.js";

const REDRAW_MILLISECONDS = 100;
/** A long chain has more steps in a sweep than a plot can show. */
const STEPS_PER_SWEEP = 50;

const progressBar = byId<HTMLProgressElement>("progress");
let where = { name: "", values: "", device: "" };
let stage = "";
let isInfinite = false;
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

/** `state` says whose figures they are. */
function showFigures(
  state: string,
  latest?: Pick<Frame, "energy" | "maxDim" | "discardedWeight">,
): void {
  byId("whose").textContent = [state, where.values].filter(Boolean).join(", at ");
  byId("energy-title").textContent = isInfinite ? "Energy per site" : "Energy";
  byId("energy").textContent = latest?.energy.toFixed(10) ?? "–";
  byId("bond").textContent = String(latest?.maxDim ?? "–");
  byId("discarded").textContent = latest?.discardedWeight.toExponential(1) ?? "–";
}

/** The stages that go in steps of time, of β or of momentum: whose figures they show, and what they do. */
const STEPPING: Readonly<Record<string, readonly [state: string, task: string]>> = {
  evolved: ["Evolved state", "Evolving in time"],
  thermal: ["Thermal state", "Cooling"],
  "dynamics-thermal": ["Thermal state", "Cooling"],
  dynamics: ["Perturbed state", "Evolving in time"],
  excitations: ["Ground state", "Finding the excitations"],
};

const stateOf = (name: string): string =>
  STEPPING[name]?.[0] ??
  (name.startsWith("excited") ? `Excited state ${name.split("-")[1]}` : "Ground state");

const showFrame = (frame: Frame): void => showFigures(`Evolved state at time ${frame.time}`, frame);

/** The last state of a quench, and otherwise the ground state or the thermal state. */
export function showFinal(point: PointResult): void {
  const frame = point.quench?.frames.at(-1);
  progressBar.value = 1;
  if (frame) showFrame(frame);
  else
    showFigures(
      point.beta === undefined ? stateOf("ground") : `Thermal state at β = ${point.beta}`,
      point,
    );
}

export function clearLive(): void {
  [steps, sweeps, frames] = [[], [], []];
  progressBar.value = 0;
  drawSoon();
}

export function showLive(news: Progress): void {
  switch (news.kind) {
    case "point":
      where = news;
      clearLive();
      showFigures("Start");
      say(`Starting on ${where.device}…`);
      break;
    case "stage": {
      // The excitations leave the ground state as it is.
      if (news.name !== "excitations") sweeps = [];
      [stage, isInfinite] = [stateOf(news.name), news.infinite];
      const stepping = STEPPING[news.name];
      const isPlane = news.name === "peps";
      // An optimisation has no known end.
      if (isPlane) progressBar.removeAttribute("value");
      else progressBar.value = 0;
      progressBar.ariaLabel = stepping || isPlane ? "This stage" : "This sweep";
      showFigures(stage, sweeps.at(-1));
      const task =
        stepping?.[1] ?? (isPlane ? "Optimising the iPEPS" : `Searching (${stage.toLowerCase()})`);
      const point = [where.name, where.values].filter(Boolean).join(": ");
      say(`${point && `${point}. `}${task} on ${where.device}…`);
      break;
    }
    case "step":
      progressBar.value = news.share;
      break;
    case "progress": {
      const { sweep, step, steps: count, energy } = news.progress;
      progressBar.value = step / count;
      if (step % Math.ceil(count / STEPS_PER_SWEEP) === 0)
        steps.push({ x: sweep - 1 + step / count, y: energy, series: stage });
      break;
    }
    case "sweep":
      sweeps.push(news.record);
      showFigures(stage, news.record);
      break;
    case "frame":
      frames.push(news.frame);
      showFrame(news.frame);
  }
  drawSoon();
}

addEventListener("resize", drawSoon);
