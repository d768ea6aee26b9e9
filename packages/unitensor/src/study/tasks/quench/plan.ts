/** The key `quench` of a model file: its schema and its checks. */

import { describe, isRecord, suggest } from "@unitensor/core-storage/validation";
import { z } from "zod";
import { defaultTarget } from "../../../models/site.js";
import { StringTable } from "../../../models/strings.js";
import { type Product, withStrings } from "../../../models/terms.js";
import { checkInfiniteTerms, InfiniteMpo } from "../../../mps/infinite/mpo.js";
import { copiesForGates, infiniteSequence } from "../../../mps/infinite/time/itebd.js";
import { JordanMpo } from "../../../mps/mpo/jordan.js";
import { Mpo } from "../../../mps/mpo/mpo.js";
import { tensorsOf } from "../../../mps/site-tensors.js";
import { chargeOfProducts } from "../../../mps/states/arithmetic.js";
import { Reduction } from "../../../mps/states/conserving.js";
import { midpointsOf } from "../../../mps/time/circuits.js";
import { trotterSequence } from "../../../mps/time/trotter.js";
import { ONE } from "../../../runtime/complex.js";
import { hasSpin } from "../../../symmetry/symmetry.js";
import type { Parameter, Parameters } from "../../file/expression.js";
import { dependsOn, parameterOf } from "../../file/expression.js";
import { choice, flag, list, parseKeys, record } from "../../file/fields.js";
import { inputsOf, parametersOf, withParameters } from "../../file/parameters.js";
import type { Setting } from "../../file/schema.js";
import {
  checkFinite,
  commonFields,
  parameterMap,
  quantityList,
  type Reading,
} from "../../file/schema.js";
import type { Source } from "../../file/source.js";
import { warn } from "../../file/suspects.js";
import type { Coefficient } from "../../file/term-schema.js";
import { termList } from "../../file/term-schema.js";
import { explicitTerm, hamiltonianTerms } from "../../file/terms.js";
import { checkMemory, lastRulesOf, truncationField } from "../../file/truncation.js";
import { stepsOf, timeFields } from "../../stepping/schema.js";
import type { TermSize } from "../../stepping/step-error.js";
import { localSize } from "../../stepping/step-error.js";
import type { GroundKeys } from "../ground/schema.js";
import type { DrivenTerms } from "./drive.js";
import { checkDrive, drivenTerms, TIME } from "./drive.js";

const OP = "model";
const PARAMETERS = ["quench", "parameters"];

type QuenchFile = NonNullable<z.output<typeof field>>;
export type QuenchKeys = GroundKeys & { readonly quench?: QuenchFile };

/** A quench that has been checked, with its defaults filled in. */
export interface Quench
  extends Required<Omit<QuenchFile, "parameters" | "terms" | "apply" | "step" | "conserve">> {
  /** At the time 0. */
  readonly terms: readonly Product[];
  readonly apply: Product | undefined;
  /** Given where the state gives up a conserved quantity. */
  readonly conserve: readonly string[] | undefined;
  /** Given where the terms depend on the time. `identity` is plain data that fixes them. */
  readonly drive: (DrivenTerms & { readonly identity: unknown }) | undefined;
  readonly strength: TermSize;
}

export const field = record({
  from: choice(["ground", "state"])
    .optional()
    .describe("The ground state if the quench changes anything, and otherwise the start."),
  parameters: parameterMap.optional().describe("Their values during the evolution."),
  terms: termList.optional().describe("The Hamiltonian during the evolution."),
  apply: list(z.unknown(), "operators with their sites, such as [S+, 5]")
    .min(1)
    .optional()
    .describe("Acts on the state first."),
  conserve: quantityList.optional().describe("What is still conserved during the evolution."),
  ...timeFields,
  imaginary: flag.default(false).describe("Applies exp(-time H)."),
  method: choice(["tdvp", "tdvp-one-site", "tdvp-two-site", "tebd", "tebd-fourth-order"]).default(
    "tdvp",
  ),
  truncate: truncationField((rule) => rule).optional(),
})
  .optional()
  .describe("Evolution in time.");

/** The parameters at some time of the evolution. Those that follow from the changed ones change with them. */
function quenchedParameters(
  { source, file, parameters, fixed }: Reading<QuenchKeys>,
  time: Parameter = parameterOf(0),
): Parameters {
  const changes = file.quench?.parameters ?? {};
  const clock = parameters.has(TIME) ? [] : [[TIME, time] as const];
  const values = withParameters(
    source,
    PARAMETERS,
    Object.entries(changes),
    new Map([...parameters, ...clock]),
  );
  const changed = [...values].filter(([name]) => Object.hasOwn(changes, name));
  return parametersOf(source, file.parameters ?? {}, new Map([...fixed, ...clock, ...changed]));
}

/** Call it where all that has been evaluated so far must not depend on the time. */
function checkIsTimeless(source: Source, time: Parameter): void {
  if (time.isUsed)
    source.complain(
      ["quench"],
      "the time may change only coefficients and the flux, and here it changes a site, a size or a matrix.",
    );
}

export function check(reading: Reading<QuenchKeys>): void {
  const { source, file, parameters } = reading;
  const changes = file.quench?.parameters;
  for (const name of Object.keys(changes ?? {}).filter((key) => !parameters.has(key)))
    source.complain(
      [...PARAMETERS, name],
      `there is no parameter ${describe(name)}. ${suggest(name, Object.keys({ ...file.parameters, ...file.scan }))}`,
      "key",
    );
  const { length, lattice, nMax } = commonFields;
  const time = parameterOf(0);
  const after =
    changes && parseKeys(source, { length, lattice, nMax }, quenchedParameters(reading, time));
  checkIsTimeless(source, time);
  for (const key of ["length", "lattice", "nMax"] as const)
    if (after && JSON.stringify(file[key]) !== JSON.stringify(after[key]))
      source.complain(
        PARAMETERS,
        `these would change ${key}, but a quench keeps its sites. Give the terms parameters of their own.`,
      );
  checkFinite(reading, ["quench", "apply"], file.quench?.apply);
  if (file.infinite && file.quench?.method === "tdvp-two-site")
    source.complain(
      ["quench", "method"],
      "on an infinite chain, TDVP evolves single sites and expands the bonds. Choose tdvp or tebd.",
    );
}

/** Warns of changes that may not do what they seem to, once the terms have been read with these `parameters`. */
function checkChanges(reading: Reading<QuenchKeys>, parameters: Parameters): void {
  const changes = reading.file.quench?.parameters ?? {};
  const names = Object.keys(changes);
  for (const [k, name] of names.entries()) {
    const say = (message: string): void => warn(reading, [...PARAMETERS, name], message);
    if (!parameters.get(name)?.isUsed)
      say(`the quench changes ${describe(name)}, which none of its terms uses.`);
    const later = inputsOf(changes[name]).find((input) => names.indexOf(input) > k);
    if (later !== undefined)
      say(
        `${describe(name)} takes the value that ${describe(later)} has before the quench. For its new value, write ${describe(later)} first.`,
      );
  }
}

/** Observables are read once, and so keep the values from before the quench. */
function checkObservables(reading: Reading<QuenchKeys>, parameters: Parameters): void {
  const { measure, lattice, quench } = reading.file;
  const changed = Object.keys(quench?.parameters ?? {}).map(
    (name) => parameters.get(name) as Parameter,
  );
  for (const [name, entries] of Object.entries(measure?.observables ?? {})) {
    const values = entries.flatMap((entry) =>
      isRecord(entry)
        ? [entry.coefficient, entry.coefficients, entry.on === "sites" ? [] : lattice?.flux]
        : [entry].flat()[0],
    );
    const stale = inputsOf(values.flat(2) as Coefficient).find((input) =>
      changed.some((own) => dependsOn(parameters.get(input), own)),
    );
    if (stale !== undefined)
      warn(
        reading,
        ["measure", "observables", name],
        `the observable ${describe(name)} keeps the value that ${describe(stale)} has before the quench. Measure its parts with fixed coefficients, and combine those.`,
      );
  }
}

/** The terms of the evolution, which are on the chain of the `setting`. */
function hamiltonianOf(
  setting: Setting<QuenchKeys>,
  given: QuenchFile,
  steps: number,
): Pick<Quench, "drive" | "strength"> & { terms: Product[] | undefined } {
  const { source, file } = setting;
  const [path, entries] = given.terms
    ? [["quench", "terms"], given.terms]
    : [["terms"], file.terms ?? []];
  const [time, before] = [parameterOf(0), source.complaints];
  const parameters = quenchedParameters(setting, time);
  const own = { ...setting, parameters };
  checkObservables(setting, parameters);
  const driven = drivenTerms(own, path, entries, time, (now) =>
    quenchedParameters(setting, parameterOf(now)),
  );
  if (driven === undefined) {
    const terms = hamiltonianTerms(own, path, entries);
    checkIsTimeless(source, time);
    checkChanges(setting, parameters);
    return { terms, drive: undefined, strength: { size: localSize(terms ?? []) } };
  }
  checkIsTimeless(source, time);
  if (source.complaints > before)
    return { terms: undefined, drive: undefined, strength: { size: 0 } };
  const shares = midpointsOf(given.method === "tebd-fourth-order" ? 4 : 2);
  const strength = checkDrive(own, path, driven, { ...given, steps, shares });
  const terms = [...driven.constant, ...driven.drivenWith(parameters)].flat();
  checkChanges(setting, parameters);
  const values = Array.from(setting.parameters, ([name, { value }]) => [name, value]);
  const identity = [entries, given.parameters, file.parameters, file.lattice, values];
  return {
    terms: source.complaints > before ? undefined : terms,
    drive: { ...driven, identity },
    strength,
  };
}

export function quenchOf(whole: Setting<QuenchKeys>, given: QuenchFile): Quench {
  const { source, file } = whole;
  const { time, every, imaginary, method, conserve } = given;
  const reduced =
    conserve &&
    source.attempt(["quench", "conserve"], () => new Reduction(whole.chain, conserve).chain);
  const chain = reduced ?? whole.chain;
  const setting = { ...whole, chain };
  const steps = stepsOf(source, "quench", given) ?? 0;
  const { terms, drive, strength } = hamiltonianOf(setting, given, steps);
  const hasGates = method.startsWith("tebd");
  const before = source.complaints;
  // An infinite evolution has a default of its own.
  const unset = file.infinite &&
    file.dmrg?.truncate?.minSingularValue === undefined && { minSingularValue: undefined };
  const truncate = given.truncate ?? { ...lastRulesOf(file.dmrg?.truncate), ...unset };
  if (file.infinite && terms)
    source.attempt(["quench"], () => checkInfiniteTerms(OP, chain, terms));
  setting.laterLoads.push(
    checkMemory(
      setting,
      given.truncate ? "quench" : "dmrg",
      truncate,
      imaginary ? 8 : 16,
      hasGates,
    ),
  );
  // Planning the gates takes their memory, and on a finite chain only a lone site or a term on more than two can be refused.
  const mayLackGates =
    chain.length < 2 || file.infinite || terms?.some(({ factors }) => factors.length > 2);
  if (terms && hasGates && mayLackGates && source.complaints === before) {
    // Terms that are zero at first may need gates later.
    const all = drive ? terms.map((term) => ({ ...term, coefficient: ONE })) : terms;
    source.attempt(["quench", "method"], () => {
      if (!file.infinite)
        return trotterSequence(
          OP,
          chain,
          JordanMpo.of(
            tensorsOf(Mpo.fromProducts(OP, chain, all, {}, drive ? "average" : "operator")),
          ),
        );
      const mpo = InfiniteMpo.fromProducts(OP, chain, drive ? terms : all, "none");
      return infiniteSequence(
        OP,
        chain.repeated(copiesForGates(OP, chain.length, mpo.terms.span)),
        mpo,
      );
    });
  }
  const products = given.apply && explicitTerm(setting, ["quench", "apply"], given.apply);
  const apply = products?.[0];
  const isSum = products && (products.length > 1 || hasSpin(chain.symmetries));
  if (isSum)
    source.attempt(["quench", "apply"], () =>
      new StringTable(chain).sum(OP, products, chargeOfProducts(chain, products), "expectation"),
    );
  for (const { site, matrix } of apply && !isSum ? withStrings(chain, apply) : [])
    source.attempt(["quench", "apply"], () =>
      chain.site(site).definiteTensor(OP, describe(given.apply), matrix, defaultTarget()),
    );
  const { from = given.parameters || given.terms || given.apply ? "ground" : "state" } = given;
  if (from === "state" && source.at("state") === undefined && source.at("sector") !== undefined)
    source.complain(
      ["quench", "from"],
      `this quench begins from state, and there is only a sector. Give state${hasSpin(chain.symmetries) ? " and conserve Sz" : ""}, or set quench.from to ground.`,
    );
  // The digests in checkpoints depend on the order of these keys.
  return {
    from,
    terms: terms ?? [],
    apply,
    time,
    steps,
    every,
    imaginary,
    method,
    truncate,
    conserve,
    drive,
    strength,
  };
}
