import type { Charge } from "../../symmetry/symmetry.js";
import type { Mean, Measurements } from "../results.js";
import type { Row } from "../task.js";

/** A row for each entry of a matrix, after the columns that `lead` gives. */
const entryRows = (
  { re, im }: Record<"re" | "im", Mean[][]>,
  lead: (i: number, j: number) => Row,
): Row[] =>
  re.flatMap((row, i) => row.map((value, j) => ({ ...lead(i, j), re: value, im: im[i][j] })));

export const chargeColumns = (charge: Charge): Row =>
  Object.fromEntries(charge.map((part, k) => [`charge${k + 1}`, part]));

/** The rows that one state gives to each table of measurements, by the name of that. */
export const rowsOfMeasurements: Record<string, (state: Partial<Measurements>) => Row[]> = {
  local: ({ local = [] }) =>
    local.flatMap(({ op, re, im }) =>
      re.map((value, site) => ({ op, site, re: value, im: im[site] })),
    ),
  correlations: ({ correlations = [] }) =>
    correlations.flatMap(({ ops: [first, second], string = null, ...values }) => {
      const column = correlations.some((own) => own.string) && { string };
      return entryRows(values, (i, j) => ({ first, second, ...column, i, j }));
    }),
  entropy: ({ entropy = [] }) =>
    entropy.map((value, site) => ({ afterSite: site, entropy: value })),
  spectrum: ({ spectrum = [] }) =>
    spectrum.flatMap(({ charge, values }) =>
      values.map((value) => ({
        ...chargeColumns(charge),
        value,
      })),
    ),
  observables: ({ observables = {} }) =>
    Object.entries(observables).map(([name, { re, im }]) => ({ name, re, im })),
  "pair-correlations": ({ pairCorrelations = {} }) =>
    Object.entries(pairCorrelations).flatMap(([name, { pairs, ...values }]) =>
      entryRows(values, (p, q) => ({
        name,
        i: pairs[p][0],
        j: pairs[p][1],
        k: pairs[q][0],
        l: pairs[q][1],
      })),
    ),
  "structure-factors": ({ structureFactors = [] }) =>
    structureFactors.flatMap(({ ops: [first, second], momenta, re, im }) =>
      momenta.map(([qx, qy], k) => ({ first, second, qx, qy, re: re[k], im: im[k] })),
    ),
  renyi: ({ renyi = [] }) =>
    renyi.flatMap(({ index, entropy }) =>
      entropy.map((value, site) => ({ index, afterSite: site, entropy: value })),
    ),
  intervals: ({ intervals = [] }) =>
    intervals.flatMap(({ first, last, entropy, renyi }) =>
      [{ index: 1, entropy }, ...renyi].map((own) => ({ first, last, ...own })),
    ),
  "density-matrices": ({ densityMatrices = [] }) =>
    densityMatrices.flatMap(({ sites, ...values }) =>
      entryRows(values, (row, column) => ({ sites: sites.join(" "), row, column })),
    ),
  "mutual-information": ({ mutualInformation = [] }) =>
    mutualInformation.flatMap((row, i) =>
      row.flatMap((value, j) => (i < j ? { i, j, value } : [])),
    ),
  "bond-energies": ({ bondEnergies = [] }) =>
    bondEnergies.map(({ sites: [i, j], energy }) => ({ i, j, energy })),
};
