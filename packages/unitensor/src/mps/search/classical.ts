/** The product of the sites' basis vectors with the least energy, by dynamic programming along the chain. */
import type { Complex } from "@unitensor/core-tensor";
import { basisVector, type SiteVector } from "../../models/site-state.js";
import { conjugate, times } from "../../runtime/complex.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { JordanTensor } from "../mpo/jordan.js";
import type { Entry } from "../mpo/sparse-tensor.js";
import type { Filling, Fillings } from "../states/fillings.js";
import type { SiteBasis } from "./mean-field.js";

/** The most paths that go on from a bond. A classical chain of short range has fewer. */
const MAX_PATHS = 512;

/** A product state on the left of a bond. */
interface Path {
  readonly filling: Filling;
  /** Its value in each channel of the MPO, as real and imaginary parts. The last is the energy so far. */
  readonly values: number[];
  readonly state: number;
  readonly before: Path | undefined;
}

const energyOf = ({ values }: Pick<Path, "values">): number => values[values.length - 2];
const byEnergy = (a: Path, b: Path): number => energyOf(a) - energyOf(b);

/** Paths with the same open terms have the same future, and so the same key. */
function keyOf(values: readonly number[]): number {
  let key = 0;
  for (let i = 2; i < values.length - 2; i++) key += values[i] * Math.sqrt(i + Math.PI);
  // Rounding errors must not keep two paths apart.
  return Math.fround(key);
}

/** Energies of different charges cannot be compared, so each filling keeps as many of its lowest paths. */
function pruned(groups: Iterable<Map<number, Path>>, share: number): Path[] {
  const kept: Path[] = [];
  for (const group of groups) {
    const paths = [...group.values()];
    if (paths.length > share) paths.sort(byEnergy).length = share;
    kept.push(...paths);
  }
  return kept;
}

/** The entries of a tensor of the MPO between a vector and itself. */
function diagonalOf({ entries, dims }: JordanTensor, vector: SiteVector): Entry[] {
  const amplitudes: (Complex | undefined)[] = Array(dims.site);
  for (const { state, amplitude } of vector) amplitudes[state] = amplitude;
  return entries.flatMap((entry) => {
    const [bra, ket] = [amplitudes[entry.bra], amplitudes[entry.ket]];
    return bra && ket ? { ...entry, value: times(times(conjugate(bra), entry.value), ket) } : [];
  });
}

function valuesAfter(
  before: readonly number[],
  diagonal: readonly Entry[],
  channels: number,
): number[] {
  const values: number[] = Array(2 * channels).fill(0);
  for (const { left, right, value } of diagonal) {
    const [re, im] = [before[2 * left], before[2 * left + 1]];
    values[2 * right] += re * value.re - im * value.im;
    values[2 * right + 1] += re * value.im + im * value.re;
  }
  return values;
}

/** No term has begun. */
const firstValues = ([{ dims }]: readonly JordanTensor[]): number[] =>
  Array(2 * dims.left)
    .fill(0)
    .with(0, 1);

/** The energy per site of an infinite chain that repeats these states and operators. No term spans more than `span` sites. */
export function periodicEnergy(
  operators: readonly JordanTensor[],
  states: readonly number[],
  span: number,
): number {
  const diagonals = states.map((state, i) =>
    diagonalOf(operators[i % operators.length], basisVector(state)),
  );
  const throughCell = (start: number[]): number[] =>
    diagonals.reduce(
      (values, own, i) => valuesAfter(values, own, operators[i % operators.length].dims.right),
      start,
    );
  let before = firstValues(operators);
  for (let sites = 0; sites < span; sites += states.length) before = throughCell(before);
  return (energyOf({ values: throughCell(before) }) - energyOf({ values: before })) / states.length;
}

/**
 * The position of a vector in the basis of each site, which `isExact` if no path had to be dropped. Terms that
 * would reach past an end are left out.
 */
export async function lowestProduct(
  operators: readonly JordanTensor[],
  bases: readonly SiteBasis[],
  fillings: Fillings,
  pacer: Pacer,
): Promise<{ states: number[]; isExact: boolean }> {
  const waiting = firstValues(operators);
  let paths: Path[] = [{ filling: fillings[0][0], values: waiting, state: -1, before: undefined }];
  let isExact = true;
  for (const [i, operator] of operators.entries()) {
    await pacer.pause();
    const { dims } = operator;
    const diagonals = bases[i].map((vector) => diagonalOf(operator, vector));
    const groups = new Map<Filling, Map<number, Path>>();
    for (const before of paths)
      for (let state = 0; state < dims.site; state++) {
        const filling = before.filling.next[state];
        if (filling === undefined) continue;
        const values = valuesAfter(before.values, diagonals[state], dims.right);
        const [path, key] = [{ filling, values, state, before }, keyOf(values)];
        const group = groups.get(filling) ?? new Map<number, Path>();
        const rival = group.get(key);
        if (rival === undefined || energyOf(path) < energyOf(rival)) group.set(key, path);
        groups.set(filling, group);
      }
    const share = Math.ceil(MAX_PATHS / groups.size);
    isExact &&= [...groups.values()].every(({ size }) => size <= share);
    paths = pruned(groups.values(), share);
  }
  const states: number[] = [];
  for (let [path] = paths.sort(byEnergy); path.before; path = path.before) states.push(path.state);
  return { states: states.reverse(), isExact };
}
