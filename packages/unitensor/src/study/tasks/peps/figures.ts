import { latticeFigures } from "../../measure/figures.js";
import { along, type Figure, NOISE, type Sections } from "../../report/figures.js";
import type { PepsResult, PointResult } from "../../results.js";

/** One for each pair of operators, whose entry for y follows that for x. */
function correlationFigures({ correlations }: PepsResult): Figure[] {
  return correlations.flatMap(({ ops: [a, b], axis }, k) => {
    if (axis === "y") return [];
    const data = correlations
      .slice(k, k + 2)
      .flatMap((own) => along(own.re, 1, `along ${own.axis}`));
    const caption =
      "The real part of the correlation of site 0 with the sites of its row and its column.";
    return { caption, data, x: "distance r", y: `⟨${a}(0) ${b}(r)⟩` };
  });
}

function convergence({ sweeps }: PointResult): Figure[] {
  const lowest = Math.min(...sweeps.map(({ energy }) => energy));
  return [
    {
      caption:
        "The energy per site above its lowest value, in the environment of the optimisation.",
      data: sweeps.flatMap(({ sweep, energy }) =>
        energy - lowest > NOISE ? { x: sweep, y: energy - lowest } : [],
      ),
      ...{ x: "iteration", y: "energy above the lowest", logY: true },
    },
    {
      caption: "The norm of the energy's gradient, which vanishes at a minimum.",
      data: sweeps.flatMap(({ sweep, gradientNorm }) =>
        gradientNorm ? { x: sweep, y: gradientNorm } : [],
      ),
      ...{ x: "iteration", y: "gradient", logY: true },
    },
  ];
}

export function figures(point: PointResult): Sections {
  if (!point.peps) return {};
  return {
    Profiles: latticeFigures(point, point),
    Correlations: correlationFigures(point.peps),
    Convergence: convergence(point),
  };
}
