import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { linalg } from "unitensor/core";
import { sites } from "unitensor/mps";
import { readModel, report, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { errorOf } from "#support/errors.ts";
import { exchange, matrixOfTerms, range, withConjugate } from "../mps/models.ts";
import { FOUR_SITES, model } from "./four-sites.ts";

const solved = (text, options) => solve(readModel(text), options);
const mistakesOf = (text) => errorOf(() => readModel(text)).mistakes;
const levelsOf = (chain, terms) =>
  linalg.eigh(matrixOfTerms(chain, terms).toTensor("complex128")).values.toArray();

test.each([
  ["0.5", '"0.5"'],
  ["0.5", "1/2"],
  ["0.5", "+.5"],
  ["0.5", "5E-1"],
  ["0.5", "['0.5', 0]"],
  ["0.5", "\u22120.5"],
  ["length: 4", 'length: "4"'],
  ["length: 4", "length: 4.0"],
  ["true", "yes"],
  ["true", '"True"'],
  ["conserve: [Sz]", "conserve: Sz"],
  ["[up, down]", "[{ up: 2 }, { down: 2 }]"],
  ["[0, Sz, 0]", '["0", Sz, "0"]'],
  ["[16, 256]", '"1e2"'],
  ["dmrg:", "measure:\ndmrg:"],
])("%j may be spelled %j", async (old, spelling) => {
  expect((await solved(model.replace(old, spelling))).energy).toBeCloseTo(FOUR_SITES, 11);
});

test.each([
  ["-2^2", -4],
  ["2^3^2", 512],
  ["2**-1 * 6", 3],
  ["1 - 2 - 3 * 4 / 8", -2.5],
  ["(-1)^3 + -7 % 3", 1],
  ["(1 < 2) + (2 == 3) + abs(3 + 4i)", 6],
  ["exp(1i * pi / 2)", { re: expect.closeTo(0, 15), im: 1 }],
  ["conj((1 + 2j)^2)", { re: -3, im: -4 }],
])("the expression %s", async (text, value) => {
  expect((await solved(`${model}parameters: { Δ: "${text}" }`)).parameters).toEqual({ Δ: value });
});

test("terms on a lattice take their coefficients from parameters, places and lists", async () => {
  const { energy, excited } = await solved(`
parameters: { J: 0.5, twice: 2 * J }
site: spin-1/2
lattice: { kind: ladder, size: [3] }
state: [up]
excited: 2
terms:
  - { on: bonds, direction: 1, coefficient: twice + x, ops: [Sx, Sx] }
  - { on: bonds, neighbour: 2, coefficients: [1, -J], ops: [Sy, Sy] }
  - { on: pairs, within: 2, coefficient: 1 / r^2 + i * j / 10, ops: [Sz, Sz] }
  - { on: sites, coefficient: [J, i / 5], ops: [S+], plusConjugate: true }
  - [Sz, 2 * twice]`);
  const distance = (i, j) => Math.hypot((i >> 1) - (j >> 1), (i % 2) - (j % 2));
  const terms = [
    ...range(3).map((x) => [1 + x, "Sx", 2 * x, "Sx", 2 * x + 1]),
    ...[
      [0, 3],
      [1, 2],
      [2, 5],
      [3, 4],
    ].map(([i, j], k) => [k % 2 ? -0.5 : 1, "Sy", i, "Sy", j]),
    ...range(6).flatMap((j) =>
      range(j).flatMap((i) =>
        distance(i, j) <= 2 ? [[distance(i, j) ** -2 + (i * j) / 10, "Sz", i, "Sz", j]] : [],
      ),
    ),
    ...range(6).flatMap((i) => withConjugate([{ re: 0.5, im: i / 5 }, "S+", i])),
    [1, "Sz", 2],
  ];
  expect([energy, ...excited.map((level) => level.energy)]).toEqual(
    levelsOf(sites("spin-1/2", 6), terms)
      .slice(0, 3)
      .map((value) => expect.closeTo(value, 9)),
  );
});

test("on a mixed chain, a term acts where its operators are, and its conjugate has the fermions' sign", async () => {
  const { energy, local } = await solved(`
site: [fermion, spin-1/2]
length: 6
state: [0, up]
terms:
  - { on: bonds, neighbour: 2, coefficient: 0.3 + 0.4i, ops: [C, C], plusConjugate: true }
  - { on: bonds, neighbour: 2, coefficient: -1, ops: [Cdag, C], plusConjugate: true }
  - { on: bonds, coefficient: 0.7, ops: [N, Sx] }
  - { on: sites, coefficient: 0.2, ops: Sz }
measure: { local: N }`);
  const terms = [
    ...[0, 2].flatMap((i) =>
      [
        [{ re: 0.3, im: 0.4 }, "C", i, "C", i + 2],
        [-1, "Cdag", i, "C", i + 2],
      ].flatMap(withConjugate),
    ),
    ...[0, 2, 4].flatMap((i) => [
      [0.7, "N", i, "Sx", i + 1],
      [0.2, "Sz", i + 1],
    ]),
  ];
  expect(energy).toBeCloseTo(levelsOf(sites(["fermion", "spin-1/2"], 6), terms)[0], 9);
  expect(local[0].re.map((value) => value === null)).toEqual([
    false,
    true,
    false,
    true,
    false,
    true,
  ]);
});

test("a scan has every combination, and may set sizes and seeds", async () => {
  const scanned =
    readModel(`${model.replace("length: 4", "length: L").replace("[0, Sz, 0]", "{ on: sites, coefficient: h * random(i), ops: [Sz] }")}seed: s
scan: { L: [2, 4], s: [1, 2], h: { from: 0, to: 0.3, step: 0.1 } }`);
  expect([scanned.points.length, scanned.points[11]]).toEqual([16, { L: 4, s: 1, h: 0.3 }]);
  const energies = [];
  for (const point of [0, 8, 11, 11, 15]) energies.push((await solve(scanned, { point })).energy);
  expect(energies.slice(0, 2)).toEqual([expect.closeTo(-0.75, 12), expect.closeTo(FOUR_SITES, 12)]);
  expect([energies[2] === energies[3], energies[2] === energies[4]]).toEqual([true, false]);
});

test.each(["tdvp", "tdvp-one-site", "tdvp-two-site", "tebd", "tebd-fourth-order"])(
  "a quench by %s evolves the ground state under new parameters",
  async (method) => {
    const { quench } = await solved(`
parameters: { angle: 0, field: cos(angle) }
site: spin-1/2
length: 2
state: [up]
terms:
  - { on: sites, coefficient: -field, ops: [Sz] }
  - { on: sites, coefficient: sin(angle), ops: [Sx] }
quench: { parameters: { angle: pi / 2 }, apply: [S-, 1], time: 1, step: 0.2, every: 2, method: ${method} }
measure: { local: [Sz] }`);
    expect(quench.frames.map(({ time, local }) => [time, ...local[0].re])).toEqual(
      [0, 0.4, 0.8, 1].map((time) => [
        time,
        expect.closeTo(Math.cos(time) / 2, 8),
        expect.closeTo(-Math.cos(time) / 2, 8),
      ]),
    );
  },
);

test("an infinite ladder of strong rungs has their energy, and no correlations along it", async () => {
  const result = await solved(
    `${model.replace("length: 4", "infinite: true\nlattice: { kind: ladder, size: 1 }").replaceAll("on: bonds", "on: bonds, direction: 1")}measure: { correlations: [[Sz, Sz]], distance: 2 }`,
  );
  expect(result).toMatchObject({
    energy: expect.closeTo(levelsOf(sites("spin-1/2", 2), exchange(0, 1))[0] / 2, 12),
    converged: true,
  });
  expect(result.correlations[0].re[0]).toEqual(
    [0.25, -0.25, 0, 0].map((value) => expect.closeTo(value, 9)),
  );
});

test.each([
  ["[up, down]", "[up, down", 5, /not valid YAML.*Check/],
  ["length: 4", "length: 4\nlength: 5", 3, /unique.*once/],
  ["length: 4", "length:\u00a04", 2, /no-break space/],
  ["[0, Sz, 0]", "Sz", 8, /must be a list.*or a mapping/],
  ["conserve", "conserv", 3, /unknown key, "conserv".*nearest is "conserve"/],
  ["length: 4", "length: four", 2, /no parameter "four"/],
  ["length: 4", "length: 4.5", 2, /must be a whole number/],
  ["length: 4", "length: 1000000000", 2, /at most 100000/],
  ["length: 4", "lattice: { kind: square, size: [4] }", 2, /one for each direction/],
  ["state: [up, down]", "", 1, /state is missing. Give a list/],
  ["spin-1/2", "spin-half", 1, /"spin-half"/],
  ["spin-1/2", "boson", 1, /nMax must be/],
  ["spin-1/2", "{ name: x, states: [a], operators: { A: [[1, 2]] } }", 1, /1 rows of 1 finite/],
  ["conserve: [Sz]", "conserve: [N]", 3, /cannot conserve "N".*"Sz"/],
  ["[up, down]", "\n  - up\n  - dwn", 6, /no state "dwn".*nearest is "down"/],
  ["[up, down]", "[{ up: 1e9 }]", 4, /at most one for each site/],
  ["[Sz, Sz]", "[Sz, SZ]", 6, /no operator "SZ".*nearest is "Sz"/],
  ["[Sz, Sz]", "[Sz]", 6, /Give two/],
  ["[Sz, Sz]", "[Sz, Sz], neighbour: 5", 6, /acts nowhere/],
  ["[Sz, Sz]", "[Sz, Sz], within: 5", 6, /for terms on pairs/],
  ["coefficient: 1,", "coefficient: '0,5',", 6, /decimals with a point/],
  ["coefficient: 1,", "coefficient: 2 J,", 6, /each product with a \*/],
  ["coefficient: 1,", "coefficient: 1 / i,", 6, /no finite value/],
  ["coefficient: 1,", "coefficient: constructor(1),", 6, /no function "constructor"/],
  ["plusConjugate", "plusConj", 7, /nearest is "plusConjugate"/],
  [", plusConjugate: true", "", 7, /not Hermitian.*plusConjugate/],
  ["[0, Sz, 0]", "[[0, 1e-6], Sz, 0]", 8, /not Hermitian.*coefficient/],
  ["[0, Sz, 0]", "[0.5, S+, 1, S-, 2]", 8, /not Hermitian/],
  ["[0, Sz, 0]", "[1, Sz, 4]", 8, /no site 4.*0 to 3/],
  ["[0, Sz, 0]", "[1, Sx, 0]", 8, /changes Sz.*remove Sz from conserve/],
  ["[0, Sz, 0]", "[.nan, Sz, 0]", 8, /finite number/],
  ["[0, Sz, 0]", "[1, Sz]", 8, /a site after each operator/],
  ["[0, Sz, 0]", "*missing", 8, /alias/],
  ["[0, Sz, 0]", "[1 / h, Sz, 0]\nscan: { h: [1, 0] }", 8, /no finite value.*at h = 0/],
  ["maxDim", "cutoff", 11, /unknown key, "cutoff".*"maxDim"/],
  ["256", "0", 11, /must be a whole number of at least 1/],
  ["dmrg:", "parameters: { x: 1 }\ndmrg:", 9, /meaning of its own/],
  ["dmrg:", "scan: { h: { from: 0, to: 1, step: 1e-9 } }\ndmrg:", 9, /at most 10000 points/],
  ["dmrg:", "quench: { time: 1, step: 0.3 }\ndmrg:", 9, /no whole number of steps/],
  ["dmrg:", "quench: { time: 1, steps: 1, parameters: { h: 1 } }\ndmrg:", 9, /no parameter "h"/],
  ["dmrg:", "quench: { time: 1, steps: 1, apply: [Sx, 0] }\ndmrg:", 9, /no definite amount/],
  ["dmrg:", "excited: 1\ninfinite: true\ndmrg:", 9, /needs a finite chain/],
])("%j as %j is the only mistake, at line %i", (old, replacement, line, message) => {
  expect(mistakesOf(model.replace(old, replacement))).toEqual([
    {
      line,
      column: expect.any(Number),
      length: expect.any(Number),
      message: expect.stringMatching(message),
    },
  ]);
});

test("all mistakes are reported together, also a run that cannot fit", () => {
  const text = model
    .replace("length: 4", "length: 100")
    .replace("down", "dn")
    .replace("[Sz, Sz]", "[Sq, Sz]")
    .replace("[0, Sz, 0]", "[0, Sz, 100]")
    .replace("256", "1e7");
  const mistakes = mistakesOf(`${text}measure: { local: [N] }\nexcite: 1`);
  expect(mistakes.map(({ line }) => line)).toEqual([4, 6, 8, 11, 12, 13]);
  expect(mistakes[3].message).toMatch(/needs .*B, but this machine has/);
  expect(
    mistakesOf(
      model.replace("[0, Sz, 0]", "[1, Sx, 0]\n  - [1, Sy, 1]\n  - [1, S+, 0, S-, 2]"),
    ).map(({ line }) => line),
  ).toEqual([8, 9, 10]);
});

test("the gallery's models pass the reader and the JSON Schema, which refuses a misspelt key", () => {
  const validate = new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync(new URL("../../dist/model.schema.json", import.meta.url), "utf8")),
  );
  const gallery = new URL("../../gallery/", import.meta.url);
  for (const name of readdirSync(gallery)) {
    const text = readFileSync(new URL(name, gallery), "utf8");
    expect([readModel(text).title, validate(parse(text))], name).toEqual([parse(text).title, true]);
  }
  expect(
    [model, model.replace("plusConjugate", "plusConj")].map((text) => validate(parse(text))),
  ).toEqual([true, false]);
});

test("a report shows the results and versions, and needs results", async () => {
  const read = readModel(`title: A <b>\n${model}`);
  const page = await report(read, [await solve(read)], { versions: { mine: "1<2" } });
  for (const text of [FOUR_SITES.toFixed(10), "A &#60;b&#62;", "mine 1&#60;2", "<svg"])
    expect(page).toContain(text);
  for (const points of [[], [{}], undefined])
    await expect(report(read, points)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test.each([
  ["spin-1/2", 4, "Sz", "up, down", 6],
  ["spin-1/2", 3, "", "up", 8],
  ["spin-1/2", 2000, "Sz", "up", 1],
  ["spin-1/2", 90, "Sz", "{ up: 89 }, down", 90],
  ["spin-1", 4, "Sz", "up, down", 19],
  ["electron", 4, "N, Sz", "up, down", 36],
  ["fermion", 6, "parity", "0", 32],
])("%s, %i sites, [%s] from [%s] has room for %i levels", (site, length, conserve, state, size) => {
  const asking = (excited) => `site: ${site}
length: ${length}
conserve: [${conserve}]
state: [${state}]
terms: [[1, ${site === "fermion" ? "N" : "Sz"}, 0]]
dmrg: { truncate: { maxDim: 16 } }
excited: ${excited}`;
  expect(readModel(asking(size - 1)).points).toEqual([{}]);
  expect(mistakesOf(asking(size))).toMatchObject([
    { line: 7, message: expect.stringContaining(`at most ${size - 1},`) },
  ]);
});

test("a quench cannot change the number of sites", () => {
  const text = `${model.replace("length: 4", "length: L")}parameters: { L: 4 }
quench: { time: 1, step: 0.5, parameters: { L: 6 } }`;
  expect(JSON.stringify(mistakesOf(text))).toContain("would change length");
});

test("the report warns of a level below the ground state, but not of a degenerate one", async () => {
  const warnsAt = async (field, mixer) => {
    const magnet = readModel(`site: spin-1/2
length: 8
state: [down]
terms:
  - { on: bonds, coefficient: -1, ops: [Sz, Sz] }
  - { on: sites, coefficient: ${-field}, ops: [Sz] }
dmrg: { truncate: { maxDim: 16 }, mixer: ${mixer} }
excited: 1`);
    return (await report(magnet, [await solve(magnet)])).includes("local minimum");
  };
  // Without the mixer, the first search stays at the start, which is an eigenstate.
  expect([await warnsAt(0.3, false), await warnsAt(0, true)]).toEqual([true, false]);
});

test("dmrg.method reaches the solver, and an infinite chain refuses one site", async () => {
  const text = (method) =>
    `${model.replace("length: 4", "length: 10").replace("[16, 256]", "4")}  method: ${method}\n`;
  const [one, two] = [await solved(text("one-site")), await solved(text("two-site"))];
  expect(one.energy).toBeCloseTo(two.energy, 2);
  expect(one.discardedWeight).not.toBeCloseTo(two.discardedWeight, 8);
  expect(() => readModel(`infinite: true\n${text("one-site")}`)).toThrow(/method/);
});
