import { mkdirSync, writeFileSync } from "node:fs";
import { load, save } from "unitensor/io";
import { Mpo, Mps, sites } from "unitensor/mps";
import { readModel, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { unitensor } from "./command.ts";

const chain = (more) => `site: spin-1/2
length: 10
terms: [{ on: bonds, coefficient: 1, ops: [S, S] }]
${more}`;
/** By exact diagonalisation: the two lowest levels with Sz = 0, of which the second is the lowest triplet. */
const [GROUND, TRIPLET] = [-4.258035207283, -3.930673589502];

function setUp() {
  const at = scratchFolder();
  mkdirSync(at("models"));
  const run = (text, ...flags) => {
    writeFileSync(at("models/model.yaml"), text);
    const { status, stdout, stderr } = unitensor([
      "run",
      at("models/model.yaml"),
      "--json",
      ...flags,
    ]);
    return { status, stderr, result: status === 0 && JSON.parse(stdout) };
  };
  return { at, run };
}
const saved = "state: { file: ../first/ground.safetensors }";

test("a saved state fixes the sector, also where the model conserves less, and its path counts from the model", () => {
  const { at, run } = setUp();
  run(chain("conserve: [S]\nsector: { S: 1 }"), "--out", at("first"));
  for (const conserve of ["S", "Sz"]) {
    const { sweeps, energy } = run(chain(`conserve: [${conserve}]\n${saved}`)).result;
    expect(energy).toBeCloseTo(TRIPLET, 9);
    expect(Math.abs(sweeps[0].energyChange)).toBeLessThan(1e-4);
  }
});

test("excited states, and a quench from the start, follow a saved ground state", () => {
  const { at, run } = setUp();
  run(chain("conserve: [Sz]\nstate: [up, down]"), "--out", at("first"));
  const { energy, excited } = run(chain(`conserve: [Sz]\n${saved}\nexcited: 1`)).result;
  expect([energy, excited[0].energy]).toEqual(
    [GROUND, TRIPLET].map((own) => expect.closeTo(own, 9)),
  );
  const quench = "quench: { time: 1, steps: 4 }\nmeasure: { echo: true }";
  const { result } = run(chain(`conserve: [Sz]\n${saved}\n${quench}`));
  expect([result.sweeps, result.energy]).toEqual([[], expect.closeTo(GROUND, 9)]);
  const { re, im } = result.quench.frames.at(-1).echo;
  expect([re, im]).toEqual(
    [Math.cos(GROUND), -Math.sin(GROUND)].map((own) => expect.closeTo(own, 7)),
  );
});

test("each point of a scan starts from the saved state, unless it has other sites", () => {
  const { at, run } = setUp();
  run(chain("conserve: [Sz]\nstate: [up, down]"), "--out", at("first"));
  const scaled = chain(`conserve: [Sz]\n${saved}\nscan: { J: [1, 2, 3] }`);
  const { points } = run(scaled.replace("coefficient: 1", "coefficient: J")).result;
  expect(points.map(({ energy, sweeps }) => [energy, sweeps[0].energyChange])).toEqual(
    [1, 2, 3].map((J) => [expect.closeTo(J * GROUND, 9), expect.closeTo(0, 4)]),
  );
  const longer = chain(`conserve: [Sz]\n${saved}\nscan: { L: [10, 12] }`);
  expect(run(longer.replace("length: 10", "length: L")).stderr).toMatch(/saved state.*10.*12/s);
});

test("an infinite state goes on with larger bonds, and evolves, though its cell is longer than the model's", () => {
  const { at, run } = setUp();
  const ising = (more) => `site: spin-1/2
infinite: true
length: 1
terms: [[-4, Sx, 0, Sx, 1], [-4, Sz, 0]]
measure: { local: [Sz] }
${more}`;
  const first = run(
    ising("state: up\ndmrg: { truncate: { maxDim: 4 } }"),
    "--out",
    at("first"),
  ).result;
  // The integral over the free fermions' band, at twice the critical field.
  expect(run(ising(saved)).result.energy).toBeCloseTo(-2.12708882, 7);
  const longer = ising(saved)
    .replace("length: 1", "length: 3")
    .replace(
      /terms: .*/,
      "terms: [{ on: bonds, coefficient: -4, ops: [Sx, Sx] }, { on: sites, coefficient: -4, ops: [Sz] }]",
    );
  expect(run(longer).result.energy).toBeCloseTo(-2.12708882, 7);
  const { result } = run(ising(`${saved}\nquench: { time: 0.2, steps: 2 }`));
  expect(result.quench.frames.at(-1).energy).toBeCloseTo(first.energy, 6);
  expect(result.positions).toHaveLength(result.local[0].re.length);
});

test("a folder refuses to go on from another start, and a state need not be normalised", async () => {
  const { at, run } = setUp();
  const sites10 = sites("spin-1/2", 10);
  const model = chain("state: { file: start.safetensors }\nquench: { time: 0.1, steps: 1 }");
  const flags = ["--out", at("out"), "--resume"];
  await save(at("models/start.safetensors"), Mps.product(sites10, Array(10).fill("up")).scale(3));
  expect(run(model, ...flags).result.quench.frames[0].logNorm).toBeCloseTo(0, 12);
  expect(run(model, ...flags).stderr).toContain("finished already");
  await save(at("models/start.safetensors"), Mps.product(sites10, Array(10).fill("down")));
  expect(run(model, ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another model"),
  });
});

test.each([
  ["conserve: [Sz]\nstate: { file: none }", /model\.yaml:5.*none/],
  ["conserve: [Sz]\nstate: { file: model.yaml }", /was not written by save/],
  ["conserve: [Sz]\nstate: { file: operator }", /holds the kind "mpo"/],
  ["conserve: [Sz]\nstate: { file: short }", /the saved state .* 4 .* the model .* 10/],
  ["conserve: [S]\nstate: { file: state }", /conserve some of \["Sz"\], but not "S"/],
  [
    "conserve: [Sz]\nstate: { file: state }\nsector: { Sz: 1 }",
    /sector has Sz = 1, but state has 0/,
  ],
  ["conserve: [Sz]\nstate: [up, { file: state }]", /a file stands for all sites/],
  ["conserve: [Sz]\nstate: { file: state }\ninfinite: true", /the saved state is finite/],
])("%j is refused", async (keys, message) => {
  const { at, run } = setUp();
  const [short, own] = [4, 10].map((length) => sites("spin-1/2", length, { conserve: ["Sz"] }));
  await save(at("models/short"), Mps.inSector(short, { Sz: 0 }));
  await save(at("models/state"), Mps.inSector(own, { Sz: 0 }));
  await save(at("models/operator"), Mpo.fromTerms(own, [[1, "Sz", 0]]));
  expect(run(chain(keys))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("a program gives readModel the state, since that reads no files", async () => {
  const text = chain("conserve: [Sz]\nstate: { file: any }");
  const start = Mps.inSector(sites("spin-1/2", 10, { conserve: ["Sz"] }), { Sz: 1 });
  expect((await solve(readModel(text, { start }))).energy).toBeCloseTo(TRIPLET, 9);
  expect(() => readModel(text)).toThrow(/give readModel that state/);
  expect(() => readModel(chain("state: up"), { start })).toThrow(/start/);
});

test("convert gives up the total spin, and --json-errors gives the code of a refusal", async () => {
  const { at, run } = setUp();
  run(chain("conserve: [S]\nsector: { S: 1 }"), "--out", at("first"));
  const args = ["convert", at("first/ground.safetensors"), at("member.safetensors"), "--conserve"];
  const { status, stderr } = unitensor([...args, "N", "--json-errors"]);
  expect([status, JSON.parse(stderr).error.code]).toEqual([2, "BAD_INPUT"]);
  expect(unitensor([...args, "Sz"]).status).toBe(0);
  const member = await load(at("member.safetensors"));
  expect(member.local("Sz").reduce((sum, { re }) => sum + re, 0)).toBeCloseTo(1, 12);
});
