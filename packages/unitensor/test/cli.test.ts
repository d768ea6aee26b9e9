import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { unitensor } from "./command.ts";
import { spinCases } from "./reference-cases.ts";

const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
const file = join(folder, "model.yaml");
afterAll(() => rmSync(folder, { recursive: true }));

function run(text, ...flags) {
  writeFileSync(file, text);
  return unitensor(["run", file, ...flags]);
}

const model = `site: spin-1/2
length: 4
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: 1, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
  - [0, Sz, 0]
dmrg:
  truncate:
    maxDim: [16, 256]
`;
const FOUR_SITES = -(3 + 2 * Math.sqrt(3)) / 4;

test("prints a table of sweeps, the energy and the measurements", () => {
  const { status, stdout } = run(`${model}measure: { local: [Sz], entropy: true }`);
  expect(status).toBe(0);
  expect(stdout).toMatch(/sweep +energy.*\n +1 +-1\.6/);
  expect(stdout).toContain(`Energy: ${FOUR_SITES.toFixed(10)} (converged)`);
  expect(stdout).toMatch(/\n +0 +0\.00000000 +0\.69314718\n/);
});

test("--profile adds a table of the work, and puts it in the JSON", () => {
  const { stdout, stderr } = run(model, "--profile", "--json");
  expect(stderr).toMatch(/work +seconds +share +calls +Gflop +GB\n/);
  expect(JSON.parse(stdout).profile.work.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["gemm", "svd"]),
  );
});

test("says when a run has not converged", () => {
  expect(run(`${model}  maxSweeps: 1`).stdout).toContain("NOT CONVERGED");
});

test("with --json, a cylinder gives one object with the exact numbers", () => {
  const known = spinCases.find(({ id }) => id === "cylinder-4x4").expect;
  const lattice = "lattice: { kind: square, size: [4, 4], periodic: [false, true] }";
  const { stdout, stderr } = run(
    `${model.replace("length: 4", lattice)}measure: { correlations: [[Sz, Sz], [S+, S-]], entropy: true }`,
    "--json",
  );
  const result = JSON.parse(stdout);
  expect(stderr).toContain("sweep");
  expect(result).toMatchObject({
    energy: expect.closeTo(known.energy, 9),
    converged: true,
    maxDim: 256,
    seconds: expect.any(Number),
  });
  expect(result.entropy[7]).toBeCloseTo(known.entropy, 6);
  const [
    {
      sites: [i, j],
      value,
    },
  ] = known.correlations;
  const [zz, flips] = result.correlations.map(({ re }) => re);
  // The ground state is a singlet, in which S+ S- is twice Sz Sz.
  expect([zz[i][j], zz[j][i], flips[i][j] / 2, flips[j][i] / 2, zz[i][i]]).toEqual(
    [value, value, value, value, 0.25].map((x) => expect.closeTo(x, 6)),
  );
});

test("reads JSON, complex coefficients, terms on sites, and a state named by a number", () => {
  const terms = [
    { on: "sites", coefficient: [0, 1], ops: ["S+"], plusConjugate: true },
    [[1, 0], "Id", 1],
  ];
  const { stdout } = run(
    JSON.stringify(
      { site: "spin-1", length: 3, state: [0], terms, measure: { local: ["Sy"] } },
      null,
      "\t",
    ),
    "--json",
  );
  expect(JSON.parse(stdout)).toMatchObject({
    energy: expect.closeTo(-5, 10),
    local: [{ op: "Sy", re: Array(3).fill(expect.closeTo(1, 6)) }],
  });
});

test.each([
  ["a byte-order mark and CRLF", `\ufeff${model.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${model}`, "utf16le")],
  [
    "exponents and comments",
    model.replace("0.5", "5e-1").replace("length: 4", "length: 4 # sites"),
  ],
])("%s make no difference", (_, text) => {
  expect(JSON.parse(run(text, "--json").stdout).energy).toBeCloseTo(FOUR_SITES, 12);
});

describe("bad input exits with 2, and gives the file, the line, the cause and the remedy", () => {
  test.each([
    ["[up, down]", "[up, down", 5, /not valid YAML.*Check/],
    ["length: 4", "length: 4\nlength: 5", 3, /unique.*once/],
    ["length: 4", "length:\u00a04", 2, /no-break space/],
    ["[0, Sz, 0]", "Sz", 8, /must be a list.*or a mapping/],
    ["length", "lenght", 2, /unknown key, "lenght".*nearest is "length"/],
    ["length: 4", "length: four", 2, /"four", but must be a whole number/],
    ["length: 4", "length: 1000000000", 2, /at most 100000/],
    ["length: 4", "lattice: { kind: square, size: [4] }", 2, /one for each direction/],
    ["state: [up, down]", "", 1, /state is missing. Give a list/],
    ["spin-1/2", "spin-half", 1, /"spin-half".*choices/],
    ["conserve: [Sz]", "conserve: [N]", 3, /cannot conserve "N".*"Sz"/],
    ["[up, down]", "\n  - up\n  - dwn", 6, /no state "dwn".*nearest is "down"/],
    ["[Sz, Sz]", "[Sz, SZ]", 6, /no operator "SZ".*nearest is "Sz"/],
    ["[Sz, Sz]", "[Sz]", 6, /Give two/],
    ["plusConjugate", "plusConj", 7, /nearest is "plusConjugate"/],
    [", plusConjugate: true", "", 7, /not Hermitian.*plusConjugate/],
    ["[0, Sz, 0]", "[[0, 1e-6], Sz, 0]", 8, /not Hermitian.*coefficient/],
    ["[0, Sz, 0]", "[0.5, S+, 1, S-, 2]", 8, /not Hermitian/],
    ["[0, Sz, 0]", "[1, Sz, 4]", 8, /no site 4.*0 to 3/],
    ["[0, Sz, 0]", "[1, Sx, 0]", 8, /changes Sz.*remove Sz from conserve/],
    ["[0, Sz, 0]", "[.nan, Sz, 0]", 8, /finite number/],
    ["[0, Sz, 0]", "[1, Sz]", 8, /a site after each operator/],
    ["[0, Sz, 0]", "*missing", 8, /alias/],
    ["maxDim", "cutoff", 11, /no option "cutoff".*"maxDim"/],
    ["256", "0", 11, /maxDim must be an integer of at least 1/],
    ["dmrg:", "measure: { local: [\u001bQ] }\ndmrg:", 9, /no operator/],
  ])("%j as %j", (old, replacement, line, message) => {
    const { status, stdout, stderr } = run(model.replace(old, replacement));
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr.startsWith(`${file}:${line}:`), stderr).toBe(true);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n +at /);
    expect(stderr).not.toContain("\u001b");
  });

  test("so do an empty or missing file, a wrong flag and a wrong environment", () => {
    const results = [
      run(""),
      unitensor(["run", join(folder, "none")]),
      unitensor(["run", folder]),
      run(model, "--jsno"),
      unitensor([]),
      unitensor(["info"], { UNITENSOR_BLAS: "none.so" }),
    ];
    expect(results.map(({ status, stderr }) => [status, /\n +at /.test(stderr)])).toEqual(
      results.map(() => [2, false]),
    );
  });
});

test("info names the versions, kernels, threads and BLAS", () => {
  const blas = process.env.UNITENSOR_BLAS === "off" ? "turned off" : String.raw`\S+\.\w+`;
  expect(unitensor(["info"]).stdout).toMatch(
    new RegExp(
      String.raw`^unitensor +\d.*\ncore +\d.*\nnode .*\nkernels +wasm-simd.*\nthreads +wasm ${process.env.UNITENSOR_THREADS}.*\nBLAS +${blas}`,
    ),
  );
});
