import { realOf } from "@unitensor/core-storage";
import { cpu, linalg, scope, tensor } from "@unitensor/core-tensor";
import { zeroNorm } from "../../errors.js";
import { repeated } from "../../linalg/truncation.js";
import { isZeroCharge } from "../../symmetry/symmetry.js";
import { budgetOf, bytesOf, inScratch } from "../../tensor/scratch.js";
import { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../sectors/basis.js";
import { ResidentState, tensorOf } from "../sectors/sites.js";
import { isometryOnCpu, type Keep, ofStates } from "../sectors/split.js";
import { MixedCanonical } from "../states/canonical.js";
import { measuringWorkspace } from "./expectation.js";

/** A normalised state, as tensors that are isometries from their `left` legs. */
export interface SchmidtForm {
  readonly tensors: readonly UniTensor[];
  /** The diagonal tensor of Schmidt values on the left of each site, but for the first of a finite chain. */
  readonly diagonals: readonly UniTensor[];
}

/** The share of a memory budget for the environments of a measurement. */
const SHARE_OF_BUDGET = 1 / 16;

/** How many products of operators to follow at once. Each takes as much memory as a site's tensor. */
export function productsAtOnce({ tensors }: SchmidtForm, most: number): number {
  const budget = budgetOf(tensors);
  if (budget === undefined) return most;
  const each = tensors.reduce((bytes, tensor) => Math.max(bytes, bytesOf(tensor)), 1);
  return Math.max(1, Math.min(most, Math.floor((SHARE_OF_BUDGET * budget.maxBytes) / each)));
}

/** Takes over the tensors of a finite state, which are on the CPU. Each bond gets the charge of the sites on its left. */
export function schmidtForm(op: string, given: readonly UniTensor[]): SchmidtForm {
  const budget = budgetOf(given);
  const scaled = scope(() => {
    const form = new MixedCanonical(op, given);
    const charges = [given[0].bonds[0].sectors[0].charge, ...given.map(({ charge }) => charge)];
    return (charges.every(isZeroCharge) ? form : form.standardise()).tensors;
  });
  using workspace = measuringWorkspace(
    scaled.map(({ dtype }) => dtype),
    budget,
  );
  const state = ResidentState.of(workspace, scaled);
  const normalise = (site: number): void => {
    const centre = state.sites[site];
    const norm = scope(() => linalg.norm(workspace.download(centre.buffer)).item());
    if (norm === 0) throw zeroNorm(op, "the state");
    state.set(site, centre.scaled(1 / norm));
  };
  const moveOn = (end: End, site: number, keep?: Keep): void => {
    const centre = state.get(end, site);
    const isometry = isometryOnCpu(centre, keep);
    state.carry(site, isometry.adjoint.times(centre));
    state.set(site, isometry);
  };
  const last = state.sites.length - 1;
  for (let site = 0; site < last; site++) {
    moveOn("left", site);
    normalise(site + 1);
  }
  const spectra: number[][] = [];
  for (let site = last; site > 0; site--)
    moveOn("right", site, ({ charges, values }) => {
      const { values: own, sizes = [] } = ofStates(given[0].symmetries, charges, values);
      spectra[site] = own.flatMap((list, i) => [...repeated(list, sizes[i] ?? 1)]);
      return values.map(({ length }) => length);
    });
  normalise(0);
  const tensors = state.sites.map((site) => {
    using _copied = site;
    return inScratch(budget, tensorOf(site));
  });
  const diagonals = spectra.map((values, site) =>
    UniTensor.diagonal(tensor(values, { dtype: realOf(workspace.dtype), device: cpu }), {
      labels: ["l", "r"],
      bond: tensors[site].bond("left"),
    }),
  );
  return { tensors, diagonals };
}
