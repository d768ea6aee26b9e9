/** Turns a model file into the arguments of `dmrg`. Every mistake is found here, before the run. */

import { sizeOf } from "@unitensor/core-storage/backend";
import { describe, isRecord } from "@unitensor/core-storage/validation";
import { checkTermsHermitian } from "../mps/dmrg/check-hermitian.js";
import { type DmrgOptions, planSweeps } from "../mps/dmrg/options.js";
import { type Chain, sites } from "../mps/model/chain.js";
import type { SiteKind } from "../mps/model/site-types.js";
import type { Term } from "../mps/model/terms.js";
import { Mpo } from "../mps/mpo.js";
import { Mps } from "../mps/mps.js";
import { neighbours } from "./lattice.js";
import {
  coefficient,
  type Lattice,
  type ModelFile,
  modelFile,
  parse,
  repeatedTerm,
} from "./schema.js";
import { type Path, Source } from "./source.js";

export interface Model {
  readonly hamiltonian: Mpo;
  readonly start: Mps;
  readonly options: DmrgOptions;
  readonly measure: ModelFile["measure"];
}

const OP = "model";
const DIRECTIONS = { chain: 1, square: 2 } as const;

function latticeOf(source: Source, { length, lattice }: ModelFile): Lattice {
  if (lattice === undefined) {
    if (length !== undefined) return { kind: "chain", size: [length] };
    throw source.error([], "the number of sites is missing. Give length, or lattice.");
  }
  if (length !== undefined)
    throw source.error(["lattice"], "both length and lattice are given. Keep one.");
  const directions = DIRECTIONS[lattice.kind];
  for (const key of ["size", "periodic"] as const) {
    const found = lattice[key]?.length ?? directions;
    if (found !== directions) {
      throw source.error(
        ["lattice", key],
        `lattice.${key} has ${found} entries. Give one for each direction: ${directions} for a ${lattice.kind} lattice.`,
      );
    }
  }
  if (sizeOf(lattice.size) < 2)
    throw source.error(["lattice", "size"], "the lattice has one site. Give it at least 2.");
  return lattice;
}

function chainOf(source: Source, file: ModelFile, lattice: Lattice): Chain {
  const kind = file.site as SiteKind;
  source.blame(
    () => ["site"],
    () => sites(kind, 1),
  );
  return source.blame(
    (index) => (index === undefined ? [file.lattice ? "lattice" : "length"] : ["conserve", index]),
    () => sites(kind, sizeOf(lattice.size), { conserve: file.conserve }),
  );
}

function startOf(source: Source, { state }: ModelFile, chain: Chain): Mps {
  if (state.length > chain.length) {
    throw source.error(
      ["state"],
      `state has ${state.length} entries for ${chain.length} sites. Give at most one for each site.`,
    );
  }
  const repeated = Array.from({ length: chain.length }, (_, site) => state[site % state.length]);
  return source.blame(
    (index = 0) => ["state", index],
    () => Mps.product(chain, repeated),
  );
}

function checkOperators(source: Source, chain: Chain, path: Path, names: readonly string[]): void {
  for (const [i, name] of names.entries())
    source.blame(
      () => [...path, i],
      () => chain.matrix(OP, name),
    );
}

/** The terms for which entry `index` of the file's list stands. */
function expandTerm(
  source: Source,
  chain: Chain,
  lattice: Lattice,
  entry: unknown,
  index: number,
): Term[] {
  const path = ["terms", index];
  if (Array.isArray(entry))
    return [[parse(source, [...path, 0], coefficient, entry[0]), ...entry.slice(1)]];
  if (!isRecord(entry)) {
    throw source.error(
      path,
      `the term ${describe(entry)} must be a list, such as [0.1, Sz, 0], or a mapping with on, coefficient and ops.`,
    );
  }
  const { on, coefficient: weight, ops, plusConjugate } = parse(source, path, repeatedTerm, entry);
  checkOperators(source, chain, [...path, "ops"], ops);
  if (on === "bonds" && ops.length !== 2) {
    throw source.error(
      [...path, "ops"],
      `a term on bonds has ${ops.length} operators. Give two, one for each end.`,
    );
  }
  const places =
    on === "bonds"
      ? neighbours(lattice.size, lattice.periodic ?? [])
      : Array.from({ length: chain.length }, (_, site) => ops.map(() => site));
  const conjugate = typeof weight === "number" ? weight : { re: weight.re, im: -weight.im };
  return places.flatMap((place) => {
    const term = [weight, ...ops.flatMap((name, i) => [name, place[i]])];
    const adjoints = ops.map((name, i) => [chain.type.adjoints.get(name) ?? name, place[i]]);
    return plusConjugate ? [term, [conjugate, ...adjoints.reverse().flat()]] : [term];
  });
}

function hamiltonianOf(source: Source, file: ModelFile, chain: Chain, lattice: Lattice): Mpo {
  const expanded = file.terms.map((entry, index) =>
    expandTerm(source, chain, lattice, entry, index),
  );
  const origins = expanded.flatMap((terms, index) => terms.map(() => index));
  return source.blame(
    (index) => (index === undefined ? ["terms"] : ["terms", origins[index]]),
    () => {
      const hamiltonian = Mpo.fromTerms(chain, expanded.flat());
      checkTermsHermitian(
        OP,
        hamiltonian,
        "Add the conjugate term, by hand or with plusConjugate: true",
      );
      return hamiltonian;
    },
  );
}

/** Each option is checked alone, so that an error has a line. */
function optionsOf(source: Source, { dmrg }: ModelFile): DmrgOptions {
  for (const [key, value] of Object.entries(dmrg)) {
    for (const [inner, setting] of isRecord(value) ? Object.entries(value) : []) {
      source.blame(
        () => ["dmrg", key, inner],
        () => planSweeps(OP, { [key]: { [inner]: setting } }),
      );
    }
    source.blame(
      () => ["dmrg", key],
      () => planSweeps(OP, { [key]: value }),
    );
  }
  return dmrg as DmrgOptions;
}

/** @throws {InputError} For any mistake in the file. */
export function loadModel(path: string): Model {
  const source = new Source(path);
  const file = parse(source, [], modelFile, source.value);
  const lattice = latticeOf(source, file);
  const chain = chainOf(source, file, lattice);
  const { measure } = file;
  checkOperators(source, chain, ["measure", "local"], measure.local);
  for (const [i, pair] of measure.correlations.entries())
    checkOperators(source, chain, ["measure", "correlations", i], pair);
  const options = optionsOf(source, file);
  return {
    start: startOf(source, file, chain),
    hamiltonian: hamiltonianOf(source, file, chain, lattice),
    options,
    measure,
  };
}
