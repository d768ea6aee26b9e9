/** The key `quench` of a model file: its schema and its checks. */

import { describe, suggest } from "@unitensor/core-storage/validation";
import { z } from "zod";
import { defaultTarget } from "../../../models/site.js";
import { StringTable } from "../../../models/strings.js";
import { type Product, withStrings } from "../../../models/terms.js";
import { truncationsOf } from "../../../mps/dmrg/schedule.js";
import { JordanMpo } from "../../../mps/mpo/jordan.js";
import { Mpo } from "../../../mps/mpo/mpo.js";
import { tensorsOf } from "../../../mps/site-tensors.js";
import { chargeOfProducts } from "../../../mps/states/arithmetic.js";
import { checkNeighbours } from "../../../mps/time/tebd.js";
import { hasSpin } from "../../../symmetry/symmetry.js";
import type { Parameters } from "../../file/expression.js";
import { choice, flag, list, parseKeys, positive, record, whole } from "../../file/fields.js";
import { inputsOf, parametersOf, withParameters } from "../../file/parameters.js";
import {
  checkFinite,
  commonFields,
  parameterMap,
  type Reading,
  termList,
} from "../../file/schema.js";
import type { Source } from "../../file/source.js";
import { warn } from "../../file/suspects.js";
import { explicitTerm, hamiltonianTerms, type Setting } from "../../file/terms.js";
import { checkMemory, truncationField } from "../../file/truncation.js";
import type { GroundKeys } from "../ground/schema.js";

const OP = "model";
const MAX_STEPS = 1_000_000;
const PARAMETERS = ["quench", "parameters"];

type QuenchFile = NonNullable<z.output<typeof field>>;
export type QuenchKeys = GroundKeys & { readonly quench?: QuenchFile };

/** A quench that has been checked, with its defaults filled in. */
export interface Quench
  extends Required<Omit<QuenchFile, "parameters" | "terms" | "apply" | "step">> {
  readonly terms: readonly Product[];
  readonly apply: Product | undefined;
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
  time: positive,
  step: positive.optional(),
  steps: whole(1).optional(),
  every: whole(1).prefault(1).describe("The steps between measurements."),
  imaginary: flag.default(false).describe("Applies exp(-time H)."),
  method: choice(["tdvp", "tdvp-one-site", "tdvp-two-site", "tebd", "tebd-fourth-order"]).default(
    "tdvp",
  ),
  truncate: truncationField((rule) => rule).optional(),
})
  .optional()
  .describe("Evolution in time.");

/** The parameters during the evolution. Those that follow from the changed ones change with them. */
function quenchedParameters({ source, file, parameters, fixed }: Reading<QuenchKeys>): Parameters {
  const changes = file.quench?.parameters ?? {};
  const values = withParameters(source, PARAMETERS, Object.entries(changes), parameters);
  const changed = [...values].filter(([name]) => Object.hasOwn(changes, name));
  const overrides = new Map([...fixed, ...changed]);
  return parametersOf(source, file.parameters ?? {}, overrides);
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
  const after =
    changes && parseKeys(source, { length, lattice, nMax }, quenchedParameters(reading));
  for (const key of ["length", "lattice", "nMax"] as const)
    if (after && JSON.stringify(file[key]) !== JSON.stringify(after[key]))
      source.complain(
        PARAMETERS,
        `these would change ${key}, but a quench keeps its sites. Give the terms parameters of their own.`,
      );
  checkFinite(reading, ["quench"], file.quench);
}

function stepsOf(source: Source, { time, step, steps }: QuenchFile): number | undefined {
  const refuse = (key: string, why: string): undefined => source.complain(["quench", key], why);
  if ((step === undefined) === (steps === undefined))
    return refuse("step", "a quench has either a step, or a number of steps. Give one of them.");
  const count = steps ?? Math.round(time / (step as number));
  if (step !== undefined && Math.abs(count * step - time) > 1e-9 * time)
    return refuse(
      "step",
      `the time ${time} is no whole number of steps of ${step}. Change one of them, or give steps.`,
    );
  if (count <= MAX_STEPS) return count;
  return refuse("time", `these are ${count} steps, but a quench has at most ${MAX_STEPS}.`);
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

export function quenchOf(setting: Setting<QuenchKeys>, given: QuenchFile): Quench {
  const { source, chain, file } = setting;
  const { time, every, imaginary, method } = given;
  const parameters = quenchedParameters(setting);
  const terms = hamiltonianTerms(
    { ...setting, parameters },
    given.terms ? ["quench", "terms"] : ["terms"],
    given.terms ?? file.terms ?? [],
  );
  checkChanges(setting, parameters);
  const hasGates = method.startsWith("tebd");
  if (terms && hasGates)
    source.attempt(["quench", "method"], () =>
      checkNeighbours(OP, JordanMpo.of(tensorsOf(Mpo.fromProducts(OP, chain, terms)))),
    );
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
  const schedule = file.dmrg?.truncate ?? {};
  const truncate = given.truncate ?? {
    // A file gives only numbers, where the library also takes a function.
    ...(truncationsOf(OP, schedule).at(-1) as QuenchFile["truncate"]),
    maxDim: [schedule.maxDim].flat().at(-1),
  };
  checkMemory(setting, given.truncate ? "quench" : "dmrg", truncate, imaginary ? 8 : 16, hasGates);
  const steps = stepsOf(source, given) ?? 0;
  // The digests in checkpoints depend on the order of these keys.
  return { from, terms: terms ?? [], apply, time, steps, every, imaginary, method, truncate };
}
