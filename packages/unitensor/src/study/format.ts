/** Numbers as the terminal and the report show them. */
import type { Extrapolation } from "../mps/dmrg/extrapolation.js";

/** Ten decimals, or where those would say too little or too much, twelve digits. */
export function formatEnergy(energy: number): string {
  const size = Math.abs(energy);
  return size === 0 || (size >= 1e-2 && size < 1e6) ? energy.toFixed(10) : energy.toExponential(11);
}

export const formatSmall = (value: number): string => value.toExponential(1);

export const formatExtrapolation = ({ energy, error }: Extrapolation): string =>
  `${formatEnergy(energy)} ± ${formatSmall(error)}`;

/** Such as `J = 1, h = 0.5`. */
export const pointName = (
  values: Readonly<Record<string, unknown>>,
  names: readonly string[] = Object.keys(values),
): string => names.map((name) => `${name} = ${values[name]}`).join(", ");
