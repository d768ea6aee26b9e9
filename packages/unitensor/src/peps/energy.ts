/** The energy per site of a state, with its gradient. */
import { real } from "@unitensor/core-tensor";
import type { UniTensor } from "../index.js";
import { type Boundary, heldBy } from "./boundary.js";
import { rowsOf } from "./cell.js";
import { checkOptions } from "./checks.js";
import { CTMRG_RULES, type CtmrgOptions, settingsOf } from "./ctmrg.js";
import { DoubleLayer, expectationOf, tracingBoundary } from "./double-layer.js";
import { converge, type FixedPoint, type Settings, warningsOf } from "./fixed-point.js";
import {
  fixedPointGradient,
  type Gradient,
  type GradientSettings,
} from "./fixed-point-gradient.js";
import { type Hamiltonian, hamiltonianOf } from "./hamiltonian.js";
import { checkExtent, extentOf } from "./limits.js";
import { checkPeps, type Peps } from "./peps.js";
import { release } from "./tensors.js";
import type { PlaneTerm } from "./terms.js";

export interface EnergyGradientResult {
  /** Per site. */
  readonly energy: number;
  /** By each tensor, in the rows of the cell, and as `grad` defines it. With C4v there is one, which has that symmetry. */
  readonly gradients: UniTensor[][];
  /** Whether the environment and the gradient both have. */
  readonly converged: boolean;
  readonly warnings: readonly string[];
}

/** In tolerances of CTMRG: the error to which a gradient is solved for. */
const GRADIENT_ERROR = 10;

/** The boundary of a state, from that of one with the same legs if there is one. */
export async function fixedPointOf(
  op: string,
  state: Peps,
  settings: Settings,
  near?: Boundary,
): Promise<FixedPoint> {
  using layer = new DoubleLayer(state);
  const start = near ?? tracingBoundary(layer, state.tensors);
  try {
    return await converge(op, layer, start, settings);
  } finally {
    if (start !== near) release(heldBy(start));
  }
}

export function gradientOf(
  { operators }: Hamiltonian,
  state: Peps,
  boundary: Boundary,
  settings: GradientSettings,
): Promise<Gradient> {
  return fixedPointGradient(
    state.tensors,
    (tensors) => new DoubleLayer(state, tensors),
    boundary,
    (layer, own) => real(expectationOf(layer, own, operators)),
    settings,
  );
}

/**
 * The energy per site under the terms of one cell, and its gradient through the fixed point of CTMRG. It is what {@link ipeps}
 * minimises, and serves for an optimiser or an ansatz of your own.
 */
export async function energyGradient(
  terms: readonly PlaneTerm[],
  state: Peps,
  options: CtmrgOptions,
): Promise<EnergyGradientResult> {
  const op = "energyGradient";
  checkPeps(op, state);
  checkOptions(op, options, CTMRG_RULES, ["truncate"]);
  checkExtent(op, extentOf(state, state.bondDim), options.truncate.maxDim as number);
  const [hamiltonian, settings] = [hamiltonianOf(op, state, terms), settingsOf(options)];
  const fixedPoint = await fixedPointOf(op, state, settings);
  const accuracy = GRADIENT_ERROR * Math.max(settings.tolerance, 1e-10) * hamiltonian.scale;
  const { value, gradients, converged } = await gradientOf(
    hamiltonian,
    state,
    fixedPoint.boundary,
    {
      ...settings,
      accuracy,
    },
  ).finally(() => release(heldBy(fixedPoint.boundary)));
  const warnings = [
    ...warningsOf(fixedPoint),
    ...(converged
      ? []
      : ["The gradient has not converged. Try another dimension of the environment."]),
  ];
  return {
    energy: value,
    gradients: rowsOf(state.period, gradients),
    converged: warnings.length === 0,
    warnings,
  };
}
