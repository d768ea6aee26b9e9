/** The figures of measurements, which all tasks share. */
import type { Point } from "../../models/unit-cell.js";
import { along, type Figure, isNotNoise, isPlanar, NOISE, withParts } from "../report/figures.js";
import type { Measurements, PointResult, Profiles } from "../results.js";

function siteCorrelations(point: PointResult, { correlations }: Measurements): Figure[] {
  const { infinite, positions } = point;
  const planar = isPlanar(point);
  return correlations.flatMap(({ ops: [a, b], string, re, im }): Figure[] => {
    const rows = [...re.keys()].filter((i) => re[i].some((value) => value !== null));
    const i = rows[infinite ? 0 : Math.floor(rows.length / (planar ? 2 : 4))];
    if (i === undefined) return [];
    const gap = string ? " … " : " ";
    const label = `⟨${a}(${i})${gap}${b}(j)⟩`;
    const sizes = re[i].map((value, j) =>
      value === null ? null : Math.hypot(value, im[i][j] ?? 0),
    );
    const [offDiagonal, imaginary] = [re, im].map((part) =>
      part.map((row, own) => row.map((value, j) => (j === own ? null : value))),
    );
    const onLattice = {
      caption: `The correlation of site ${i}, which is left out, with the others.`,
      positions,
      values: offDiagonal[i],
      label,
    };
    const onChain = {
      caption: `The correlation of site ${i} with the others${string ? `, with the string ${string} between them` : ""}.`,
      data: withParts(offDiagonal[i], imaginary[i]),
      x: "site j",
      y: label,
    };
    const decay = {
      caption: "Its decay. A power law is a straight line here.",
      data: along(sizes.slice(i + 1), 1).map(({ x, y }) => ({ x, y: y > NOISE ? y : 0 })),
      x: `j − ${i}`,
      y: `|${label}|`,
      logX: true,
      logY: true,
    };
    const matrix = {
      caption: "The real part for every two different sites.",
      rows: offDiagonal,
      heights: [...re.keys()],
      x: "site j",
      y: "site i",
      label: `⟨${a}(i)${gap}${b}(j)⟩`,
    };
    const caption = "The imaginary part for every two different sites.";
    const matrices = imaginary.some(isNotNoise)
      ? [matrix, { ...matrix, caption, rows: imaginary }]
      : [matrix];
    if (planar) return [onLattice, ...(infinite ? [decay] : matrices)];
    return [onChain, decay, ...(infinite ? [] : matrices)];
  });
}

function pairFigures({ pairCorrelations = {} }: Measurements): Figure[] {
  return Object.entries(pairCorrelations).flatMap(([name, { pairs, re, im }]): Figure[] => {
    const p = re.length < pairs.length ? 0 : Math.floor(pairs.length / 4);
    const sizes = re[p].map((value, q) => Math.hypot(value ?? 0, im[p][q] ?? 0));
    return [
      {
        caption: `The decay of the pair correlation ${name}, from the bond ${p}, which joins the sites ${pairs[p].join(" and ")}.`,
        data: along(sizes.slice(p + 1), 1).map(({ x, y }) => ({ x, y: y > NOISE ? y : 0 })),
        ...{ x: `q − ${p}`, y: `|⟨${name}†(${p}) ${name}(q)⟩|`, logX: true, logY: true },
      },
      {
        caption: "Its real part for every two different bonds.",
        rows: re.map((row, own) => row.map((value, q) => (q === own ? null : value))),
        ...{ heights: [...re.keys()], x: "bond q", y: "bond p", label: `⟨${name}†(p) ${name}(q)⟩` },
      },
    ];
  });
}

/** Evenly spaced momenta along x are drawn by their values, and any others by their numbers. */
export function momentumAxis(momenta: readonly Point[]): {
  x: string;
  first: number;
  pitch: number;
} {
  const [[first], [second] = [first + 1]] = momenta;
  const pitch = second - first;
  const isEven =
    pitch > 0 &&
    momenta.every(([x, y], k) => y === momenta[0][1] && Math.abs(x - first - k * pitch) < 1e-6);
  return isEven ? { x: "q", first, pitch } : { x: "number of the momentum", first: 0, pitch: 1 };
}

function structureFigures({ structureFactors = [] }: Measurements): Figure[] {
  return structureFactors.map(({ ops: [a, b], momenta, re }) => {
    const [caption, label] = [
      `The real part of the Fourier transform of ⟨${a}(i) ${b}(j)⟩`,
      "S(q)",
    ];
    const across = new Set(momenta.map(([, y]) => y));
    if (across.size > 2)
      return {
        caption: `${caption}, in the plane of momenta.`,
        positions: momenta,
        values: re,
        label,
      };
    const seriesOf = (y: number): string | undefined =>
      across.size > 1 ? `qy = ${Number(y.toPrecision(4))}` : undefined;
    const data = momenta.map(([x, y], k) => ({ x, y: re[k] ?? Number.NaN, series: seriesOf(y) }));
    return { caption: `${caption}.`, data: data.sort((p, q) => p.x - q.x), x: "q", y: label };
  });
}

export function correlationFigures(point: PointResult, state: Measurements): Figure[] {
  return [...siteCorrelations(point, state), ...pairFigures(state), ...structureFigures(state)];
}

/** Those beyond the von Neumann entropy of each cut. */
export function entropyFigures({
  renyi = [],
  intervals = [],
  mutualInformation,
}: Measurements): Figure[] {
  const cuts = {
    caption: "The Rényi entropies of each cut.",
    data: renyi.flatMap(({ index, entropy }) => along(entropy, 1, `index ${index}`)),
    ...{ x: "sites on the left", y: "entropy" },
  };
  const lengths = {
    caption: "The von Neumann entropy of the intervals.",
    data: intervals.map(({ first, last, entropy }) => ({ x: last - first + 1, y: entropy })),
    ...{ x: "sites in the interval", y: "entropy", joined: [] },
  };
  if (!mutualInformation) return [cuts, lengths];
  const [rows, heights] = [mutualInformation, [...mutualInformation.keys()]];
  const caption = "The mutual information of every two sites.";
  return [cuts, lengths, { caption, rows, heights, x: "site j", y: "site i", label: "I(i, j)" }];
}

/** The lattice with each local value on its sites, and the energies on its bonds. */
export function latticeFigures(
  point: PointResult,
  { local, bondEnergies: bonds }: Measurements,
): Figure[] {
  const { positions } = point;
  const onBonds = bonds?.length ? ", and the energy of each bond" : "";
  const maps = local.map(({ op, re: values }) => ({
    caption: `The expectation value of ${op} on the lattice${onBonds}.`,
    ...{ positions, values, bonds, label: `⟨${op}⟩` },
  }));
  if (maps.length > 0 && (isPlanar(point) || onBonds)) return maps;
  const values = positions.map(() => null);
  return [
    { caption: "The energy of each bond of the lattice.", positions, values, bonds, label: "" },
  ];
}

/** Each observable against `x`, which comes before each state. */
export function observableFigures(
  states: readonly (readonly [number, Profiles])[],
  x: string,
): Figure[] {
  return Object.keys(states[0][1].observables ?? {}).map((name) => {
    const values = states.map(([, { observables }]) => observables?.[name] ?? { re: 0, im: 0 });
    const hasImaginary = isNotNoise(values.map(({ im }) => im));
    const data = states.flatMap(([at], k) => [
      { x: at, y: values[k].re, series: hasImaginary ? "real" : undefined },
      ...(hasImaginary ? [{ x: at, y: values[k].im, series: "imaginary" }] : []),
    ]);
    return { caption: `The expectation value of ${name}.`, data, x, y: `⟨${name}⟩` };
  });
}
