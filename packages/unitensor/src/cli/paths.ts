import { sep } from "node:path";

/** As `join`, which would fold a `..` in the folder's path as text, and so leave a link by the wrong way. */
export function within(folder: string, ...names: readonly string[]): string {
  const steps = names.flatMap((name) => name.split("/")).filter((step) => step !== ".");
  const hasEnd = folder.endsWith("/") || folder.endsWith(sep) || steps.length === 0;
  return folder + (hasEnd ? "" : sep) + steps.join(sep);
}
