/** Guesses which name was meant by one that is unknown. */

/**
 * What other libraries call things, under our names for them. A name with points is nested, as in
 * `truncate.maxDim`. Theirs are parted by spaces, and their case and underscores do not count.
 */
export type Synonyms = Readonly<Record<string, string>>;

/** Those of NumPy, SciPy and PyTorch. */
const ARRAY_SYNONYMS: Synonyms = {
  axis: "dim dims axes",
  axes: "axis dim dims",
  correction: "ddof unbiased",
  keepdims: "keepdim",
  dtype: "type",
  seed: "rng random_state generator key",
  rtol: "rcond tol",
  tolerance: "tol atol rtol eps",
  descending: "reverse",
  offset: "k diagonal",
  ord: "p order",
  min: "a_min",
  max: "a_max",
  delimiter: "sep separator",
  skipRows: "skip_header header",
  krylovDim: "ncv",
  count: "k howmany nev",
};

/** Nothing longer is a slip of the hand. */
const MAX_CHARACTERS = 80;

const folded = (name: string): string =>
  name.slice(0, MAX_CHARACTERS).toLowerCase().replaceAll("\u2212", "-").replace(/[_ ]/g, "");

/** The Damerau-Levenshtein distance, in which a swap of neighbours is one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replaced = rows[i][j] + (a[i] === b[j] ? 0 : 1);
      const isSwap = i > 0 && j > 0 && a[i] === b[j - 1] && a[i - 1] === b[j];
      const swapped = isSwap ? rows[i - 1][j - 1] + 1 : Infinity;
      row.push(Math.min(row[j] + 1, rows[i][j + 1] + 1, replaced, swapped));
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

function bySynonym(
  typed: string,
  valid: readonly string[],
  synonyms: Synonyms,
): string | undefined {
  for (const [ours, theirs] of Object.entries(synonyms)) {
    const steps = ours.split(".");
    const from = steps.findLastIndex((step) => valid.includes(step));
    if (from < 0) continue;
    // One of our own names may stand too far out, as `maxDim` does beside `truncate`.
    const own = steps.findIndex((step, k) => k > from && folded(step) === typed.split(".").at(-1));
    if (own >= 0) return steps.slice(from, own + 1).join(".");
    if (theirs.split(" ").map(folded).includes(typed)) return steps.slice(from).join(".");
  }
  return undefined;
}

/** A slip changes at most a third of a name, or cuts it short. */
function bySpelling(typed: string, valid: readonly string[]): string | undefined {
  const shares = valid
    .map(folded)
    .map((name) =>
      typed.length >= 3 && name.startsWith(typed)
        ? Math.min(1 / 3, 1 - typed.length / name.length)
        : editDistance(typed, name) / Math.max(typed.length, name.length),
    );
  const least = shares.reduce((a, b) => Math.min(a, b), 1 / 3);
  return valid[shares.indexOf(least)];
}

/** The valid name that was most likely meant, or nothing if none is near. */
export function meantBy(
  name: string,
  valid: readonly string[],
  synonyms: Synonyms = {},
): string | undefined {
  const typed = folded(name);
  return (
    valid.find((own) => folded(own) === typed) ??
    bySynonym(typed, valid, synonyms) ??
    bySynonym(typed, valid, ARRAY_SYNONYMS) ??
    bySpelling(typed, valid)
  );
}
