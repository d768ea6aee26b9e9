import type { Complex } from "@unitensor/core-tensor";

export type SpinComponent = "x" | "y" | "z" | "+" | "-";

/** An entry of a spin matrix with ħ = 1, between states that descend from m = `total`. */
export function spinEntry(
  total: number,
  component: SpinComponent,
  row: number,
  column: number,
): Complex {
  const raising = (to: number, from: number): number =>
    to === from - 1 ? Math.sqrt(from * (2 * total + 1 - from)) : 0;
  const [up, down] = [raising(row, column), raising(column, row)];
  if (component === "y") return { re: 0, im: (down - up) / 2 };
  const entries = { x: (up + down) / 2, z: row === column ? total - row : 0, "+": up, "-": down };
  return { re: entries[component], im: 0 };
}
