import { cpSync, writeFileSync } from "node:fs";
import { UniTensor } from "unitensor";
import { decode, encode, load, saveCytnx } from "unitensor/io";
import { Mps, sites } from "unitensor/mps";
import { readModel } from "unitensor/study";
import { expect, test } from "vitest";
import { errorOf, rejectionOf } from "#support/errors.ts";
import { scratchFolder } from "#support/files.ts";
import { unitensor } from "../cli/command.ts";
import { range } from "../mps/models.ts";
import { expectSame, forAllSpinDraws } from "./reference.ts";
import { samples } from "./samples.ts";

const stored = (name) => new URL(`../data/version-2/${name}`, import.meta.url);
const tensorsOf = (value) =>
  value instanceof UniTensor ? [value] : range(value.length).map((i) => value.tensor(i));
const versionOf = (value) =>
  /"version":"(\d)"/.exec(Buffer.from(encode(value)).toString("latin1"))[1];

test.each(Object.entries(samples()))(
  "the %s file of version 2 opens whole",
  async (name, expected) => {
    const found = await load(stored(`${name}.safetensors`));
    for (const [i, own] of tensorsOf(found).entries()) {
      expect(own.norm().item()).toBeGreaterThan(0.1);
      expectSame(own, tensorsOf(expected)[i]);
    }
    if (name === "fused") expectSame(found.split("cab"), expected.split("cab"));
    if (name === "infinite-mps") expect(found.expect(["S", 0, "S", 1]).re).toBeCloseTo(-4 / 3, 12);
  },
);

test("only SU(2) takes version 2, and comes back as it was", async () => {
  forAllSpinDraws(40, (draw) => {
    const t = draw.tensor(draw.legs("a", 1, 6));
    expect(versionOf(t)).toBe("2");
    expectSame(decode(encode(t)), t, 1e-300);
  });
  expect(
    versionOf(Mps.inSector(sites("t-J", 2, { conserve: ["N", "Sz"] }), { N: 1, Sz: 0.5 })),
  ).toBe("1");
  expect(await rejectionOf(saveCytnx(scratchFolder()("t"), samples().trees))).toBe("NOT_ABELIAN");
});

test("a run folder of version 2 goes on from its checkpoint", () => {
  const at = scratchFolder();
  cpSync(stored("run"), at("run"), { recursive: true });
  const { stdout, stderr } = unitensor([
    "run",
    at("run/model.yaml"),
    "--out",
    at("run/out"),
    "--resume",
    "--json",
  ]);
  expect(stderr).toContain("resumed after sweep");
  // The exact energy of seven electrons with U = 6 and a second-neighbour hop.
  expect(JSON.parse(stdout).energy).toBeCloseTo(-4.076776372901, 8);
});

const model = ({
  start = "sector: { S: 0 }",
  term = "[0, Sz, 0]",
  rest = "",
  conserve = "S",
} = {}) => `site: spin-1/2
length: 4
conserve: [${conserve}]
${start}
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
  - ${term}
${rest}`;

test.each([
  [{ term: "[0.1, Sz, 2]" }, 8, /not invariant.*conserve Sz/],
  [{ term: "{ on: bonds, coefficient: 0.1, ops: [Sz, Sz] }" }, 8, /not invariant.*conserve Sz/],
  [{ term: "[1, S, 0, Sz, 1]" }, 8, /must pair "S"/],
  [{ start: "sector: { S: 0.5 }" }, 4, /from 0 to 2, in whole steps/],
  [{ start: "sector: { S: 1 }", rest: "infinite: true" }, 4, /must be 0.*S: 0/],
  [{ start: "state: [up, down]" }, 4, /all its spins are up.*give a sector/],
  [{ conserve: "S, Sz" }, 3, /Keep one/],
  [{ rest: "measure: { local: [Sz] }" }, 9, /"Sz" is not invariant.*conserve Sz/],
  [{ rest: "measure: { correlations: [[S+, S-]] }" }, 9, /not invariant.*\[S, S\]/],
  [{ rest: "quench: { apply: [S+, 1], time: 1, steps: 1 }" }, 9, /not invariant/],
  [{ rest: "excited: 2" }, 9, /only 2 states/],
])("the mistake %j has its line, its cause and a remedy", (change, line, message) => {
  const { code, mistakes } = errorOf(() => readModel(model(change)));
  expect([code, mistakes]).toEqual([
    "BAD_INPUT",
    [expect.objectContaining({ line, message: expect.stringMatching(message) })],
  ]);
});

test("the command says what S would gain, where only Sz is conserved and the terms are invariant", () => {
  const at = scratchFolder();
  const hintsFor = (change) => {
    writeFileSync(
      at("model.yaml"),
      model({ conserve: "Sz", start: "state: [up, down]", ...change }),
    );
    const { status, stderr } = unitensor(["run", at("model.yaml")]);
    expect(status).toBe(0);
    return stderr.split("\n").filter((line) => line.includes("conserve: [S]")).length;
  };
  const changes = [{}, { term: "[0.1, Sz, 2]" }, { rest: "quench: { time: 1, steps: 1 }" }];
  expect(changes.map(hintsFor)).toEqual([1, 0, 0]);
});
