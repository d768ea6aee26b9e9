import { correlationFigures, entropyFigures, observableFigures } from "../../measure/figures.js";
import { type Figure, isNotNoise, type Sections } from "../../report/figures.js";
import {
  type Frame,
  type Mean,
  middleEntropy,
  type PointResult,
  type QuenchResult,
} from "../../results.js";

function evolution({ frames, imaginary }: QuenchResult): Figure[] {
  const time = imaginary ? "imaginary time" : "time";
  const heights = frames.map((frame) => frame.time);
  const curve = (caption: string, y: string, read: (frame: Frame) => number): Figure => {
    const data = frames.map((frame) => ({ x: frame.time, y: read(frame) }));
    return { caption, data, x: time, y };
  };
  const heatMap = (caption: string, label: string, read: (frame: Frame) => Mean[]): Figure => {
    return { caption, rows: frames.map(read), heights, x: "site", y: time, label };
  };
  const profiles = frames[0].local.flatMap(({ op, re }, k) => {
    const sites = [...re.keys()].filter((site) => re[site] !== null);
    const shown = new Set([0, 0.25, 0.5].map((share) => sites[Math.floor(share * sites.length)]));
    const data = [...shown].flatMap((site) => {
      const series = `site ${site}`;
      return frames.map(({ time: x, local }) => ({ x, y: local[k].re[site] as number, series }));
    });
    return [
      heatMap(
        `The expectation value of ${op} in space and time.`,
        `⟨${op}⟩`,
        ({ local }) => local[k].re,
      ),
      ...(frames.some(({ local }) => isNotNoise(local[k].im))
        ? [heatMap("Its imaginary part.", `⟨${op}⟩, imaginary`, ({ local }) => local[k].im)]
        : []),
      { caption: `The expectation value of ${op} on some sites.`, data, x: time, y: `⟨${op}⟩` },
    ];
  });
  const drift = curve(
    "The change in the energy. Exact evolution keeps it, unless the terms depend on the time.",
    "|change in energy|",
    ({ energy }) => Math.abs(energy - frames[0].energy),
  );
  const discarded = curve(
    "The weight discarded so far. Trust the results only while it is small.",
    "discarded weight",
    ({ discardedWeight }) => discardedWeight,
  );
  return [
    ...profiles,
    ...observableFigures(
      frames.map((frame) => [frame.time, frame]),
      time,
    ),
    curve(
      "The rate function: −ln of the Loschmidt echo, per site.",
      "rate",
      ({ rate }) => rate ?? Number.NaN,
    ),
    heatMap("The entropy of the cut after each site.", "entropy", ({ entropy }) => entropy),
    curve("The entropy of the middle cut.", "entropy", middleEntropy),
    imaginary ? curve("The energy.", "energy", ({ energy }) => energy) : { ...drift, logY: true },
    { ...discarded, logY: true },
  ];
}

export function figures(point: PointResult): Sections {
  if (!point.quench) return {};
  return {
    "Evolution in time": evolution(point.quench),
    "Correlations at the last time": correlationFigures(point, point.quench),
    "Entanglement at the last time": entropyFigures(point.quench),
  };
}
