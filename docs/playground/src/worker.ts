/** Solves one model. The page stops it by ending the worker. */
import "./no-eval.js";
import { cpu, cpuInfo } from "unitensor/core";
import { InputError, readModel, report, solve } from "unitensor/study";
import { gpuInfo, webgpu } from "unitensor/webgpu";
import type { Ending, Job, News } from "./messages.js";

const tell = (news: News): void => postMessage(news);

function cpuName(): string {
  const { threads } = cpuInfo();
  return threads > 1 ? `${threads} threads of the CPU` : "the CPU";
}

async function work(job: Job): Promise<Ending> {
  const model = readModel(job.text);
  if (job.finished) return { kind: "report", report: await report(model, job.finished) };
  const device = job.device === "webgpu" ? await webgpu() : cpu;
  const deviceName =
    device === cpu ? cpuName() : gpuInfo(device).software ? "a software GPU" : "the GPU";
  const names = model.points.map((point) =>
    Object.entries(point)
      .map((pair) => pair.join(" = "))
      .join(", "),
  );
  tell({ kind: "checked", points: names });
  const points = [];
  for (const [point, values] of names.entries()) {
    const name = model.points.length > 1 ? `Point ${point + 1} of ${model.points.length}` : "";
    tell({ kind: "point", name, values, device: deviceName });
    const result = await solve(model, {
      point,
      device,
      onStage: ({ name: stage, infinite = false }) =>
        tell({ kind: "stage", name: stage, infinite }),
      onProgress: (progress) => tell({ kind: "progress", progress }),
      onSweep: (record) => tell({ kind: "sweep", record }),
      onStep: ({ step, steps }) => tell({ kind: "step", share: step / steps }),
      onFrame: (frame) => tell({ kind: "frame", frame }),
    });
    points.push(result);
    tell({ kind: "result", point: result });
  }
  return { kind: "report", report: await report(model, points) };
}

function endingOf(error: unknown): Ending {
  return error instanceof InputError && error.mistakes.length > 0
    ? { kind: "mistakes", mistakes: error.mistakes }
    : { kind: "failure", message: error instanceof Error ? error.message : String(error) };
}

addEventListener("message", ({ data }: MessageEvent<Job>) => work(data).catch(endingOf).then(tell));
