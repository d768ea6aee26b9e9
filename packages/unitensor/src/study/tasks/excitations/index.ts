/** The dispersion of the excitations of an infinite ground state. */

import { describe } from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import { z } from "zod";
import type { Chain } from "../../../models/chain.js";
import type { Excitation } from "../../../mps/infinite/excitations.js";
import { findExcitations, MAX_BANDS } from "../../../mps/infinite/excitations.js";
import type { InfiniteMps } from "../../../mps/infinite/mps.js";
import type { QuantumNumbers } from "../../../mps/states/sector.js";
import { chargeOfSector } from "../../../mps/states/sector.js";
import { digestOf } from "../../../runtime/digest.js";
import type { Charge } from "../../../symmetry/symmetry.js";
import { checkCharge } from "../../../symmetry/symmetry.js";
import { InputError } from "../../errors.js";
import { mapOf, mustBe, oneOrMore, real, record, whole } from "../../file/fields.js";
import { valuesOf } from "../../file/parameters.js";
import { checkInfinite, range } from "../../file/schema.js";
import { progressTable } from "../../format.js";
import type { Sections } from "../../report/figures.js";
import type { PointResult } from "../../results.js";
import { lowestExcitation } from "../../results.js";
import type { Stage } from "../../stages.js";
import { announce } from "../../stages.js";
import type { Run, Task } from "../../task.js";
import { infiniteGround, infiniteSystem } from "../ground/levels.js";
import type { GroundKeys } from "../ground/schema.js";

type ExcitationsFile = NonNullable<z.output<typeof field>>;
type ExcitationKeys = GroundKeys & { readonly excitations?: ExcitationsFile };
type Plan = Parameters<typeof findExcitations>[2];

/** Files in use depend on it. */
interface ExcitationsCheckpoint {
  readonly settings: string;
  readonly levels: readonly Excitation[];
}

const OP = "model";
const MOMENTA = "a list of momenta, or { from, to, count }";
const { header, row } = progressTable<Pick<Excitation, "momentum" | "energies">>([
  ["momentum", 10, ({ momentum }) => momentum.toFixed(6)],
  ["energies", 12, ({ energies }) => energies.map((energy) => energy.toFixed(8)).join("  ")],
]);
const STAGE: Stage = { name: "excitations", title: "Excitations", unit: "momentum", header };

const field = record({
  momenta: z
    .union([oneOrMore(real(), MOMENTA), range], mustBe(MOMENTA))
    .describe("In radians per site."),
  count: whole(1, MAX_BANDS).prefault(1).describe("How many energies to find at each."),
  charge: z
    .union(
      [mapOf(real(), "a mapping"), oneOrMore(real(), "a list")],
      mustBe("a mapping from conserved quantities to what the excitation adds, such as { Sz: 1 }"),
    )
    .optional()
    .describe("What the excitation adds to the conserved quantities. Nothing if left out."),
})
  .optional()
  .describe("The lowest energies above the ground state of an infinite chain.");

/** A list has the charges as a `spectrum` shows them. */
function checkedCharge(chain: Chain, given: ExcitationsFile["charge"] = {}): Charge {
  const isNothing = Array.isArray(given) && given.every((part) => part === 0);
  const charge =
    Array.isArray(given) && !isNothing
      ? given
      : chargeOfSector(OP, chain, isNothing ? {} : (given as QuantumNumbers));
  if (charge.length === chain.conserve.length && charge.every(Number.isInteger))
    return checkCharge(OP, chain.symmetries, charge);
  const quantities =
    chain.conserve.length > 0
      ? `Give it as { ${chain.conserve[0]}: 1 }.`
      : "Conserve a quantity, or remove charge.";
  throw new InputError(`no excitation has the charge ${describe(given)}. ${quantities}`);
}

async function find(run: Run<ExcitationKeys>, plan: Plan): Promise<Partial<PointResult>> {
  const { device = cpu, store, signal } = run;
  const [{ hamiltonian }, { state, outcome }] = [
    run.once(infiniteSystem),
    await run.once(infiniteGround),
  ];
  const settings = digestOf([plan, outcome.energy]);
  const saved = await store?.load<InfiniteMps, ExcitationsCheckpoint>(STAGE.name);
  const known = saved?.progress.settings === settings ? [...saved.progress.levels] : [];
  announce(run, STAGE, hamiltonian, known.length);
  const onMomentum = async (level: Excitation): Promise<void> => {
    known.push(level);
    await store?.save(STAGE.name, state, {
      settings,
      levels: known,
    } satisfies ExcitationsCheckpoint);
    run.onStep?.({ step: known.length, steps: plan.momenta.length });
    run.print?.(row(level));
  };
  using onDevice = state.to(device);
  const { levels, ...about } = await findExcitations(
    hamiltonian,
    onDevice,
    { ...plan, onMomentum, signal },
    known,
  );
  return {
    excitations: levels.map(({ momentum, energies }) => ({ momentum, energies })),
    dispersion: {
      ...about,
      charge: plan.charge,
      sitesPerRung: run.lattice.length / run.lattice.size[0],
    },
  };
}

/** How to read the momenta. */
function notesOf({ dispersion }: PointResult): string[] {
  const { period = 1, sitesPerRung = 1 } = dispersion ?? {};
  return [
    sitesPerRung > 1 &&
      `The momenta are per site. That along the lattice is ${sitesPerRung} times as large.`,
    period > 1 &&
      `The state repeats after ${period} sites, so momenta that differ by 2π / ${period} have the same energies.`,
  ].filter((note) => note !== false);
}

function figures(point: PointResult): Sections {
  const data = (point.excitations ?? [])
    .toSorted((a, b) => a.momentum - b.momentum)
    .flatMap(({ momentum: x, energies }) =>
      energies.map((y, k) => ({ x, y, series: energies.length > 1 ? `band ${k + 1}` : undefined })),
    );
  const caption = [
    "The dispersion: the lowest energies above the ground state.",
    ...notesOf(point),
  ].join(" ");
  return { Excitations: [{ caption, data, x: "momentum", y: "energy" }] };
}

export const excitations: Task<ExcitationKeys> = {
  fields: { excitations: field },
  needsStart: (source) => (source.at("excitations") ? true : undefined),
  check: (reading) => checkInfinite(reading, ["excitations"], reading.file.excitations),
  plan({ source, file: { excitations: given, infinite }, chain }) {
    if (!given || !infinite) return { run: async () => ({}) };
    const momenta = valuesOf(source, ["excitations", "momenta"], given.momenta) ?? [0];
    if (momenta.length === 0)
      source.complain(
        ["excitations", "momenta"],
        "excitations.momenta is empty. Give at least one momentum.",
      );
    const charge =
      source.attempt(["excitations", "charge"], () => checkedCharge(chain, given.charge)) ?? [];
    const plan = { momenta, count: given.count, charge };
    return { settings: () => plan, needsGround: true, run: (run) => find(run, plan) };
  },
  stages: [STAGE.name],
  stagesOf: (point) => (point.excitations ? [STAGE.name] : []),
  tables: {
    excitations: (point) =>
      (point.excitations ?? []).flatMap(({ momentum, energies }) =>
        energies.map((energy, k) => ({ momentum, band: k + 1, energy })),
      ),
  },
  summary(point) {
    const gap = lowestExcitation(point);
    return gap
      ? [
          `Lowest excitation, at most: ${gap.energy.toFixed(8)}, at the momentum ${gap.momentum.toFixed(6)}`,
          ...notesOf(point),
        ]
      : [];
  },
  warnings: ({ dispersion }) => dispersion?.warnings ?? [],
  cards: (point) => ({ "Lowest excitation": lowestExcitation(point)?.energy.toPrecision(8) }),
  figures,
};
