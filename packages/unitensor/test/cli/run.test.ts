import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { cases } from "../mps/reference-cases.ts";
import { unitensor } from "./command.ts";
import { FOUR_SITES, model } from "./four-sites.ts";

const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
const file = join(folder, "model.yaml");
afterAll(() => rmSync(folder, { recursive: true }));

function run(text, ...flags) {
  writeFileSync(file, text);
  return unitensor(["run", file, ...flags]);
}

test("prints a table of sweeps, the energy and the measurements", () => {
  const { status, stdout, stderr } = run(`${model}measure: { local: [Sz], entropy: true }`);
  expect(status).toBe(0);
  expect(stderr).toMatch(/sweep +energy.*\n +1 +-1\.6/);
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
  const known = cases.find(({ id }) => id === "cylinder-4x4").expect;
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
  test("for all mistakes at once, with no stack and no control character", () => {
    const { status, stdout, stderr } = run(
      `${model.replace("[Sz, Sz]", "[Sz, SZ]")}measure: { local: [\u001bQ] }`,
    );
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr.startsWith(`${file}:6:`), stderr).toBe(true);
    expect(stderr).toContain(`\n${file}:12:`);
    expect(stderr).not.toMatch(/\n +at /);
    expect(stderr).not.toContain("\u001b");
  });

  test("so do an empty or missing file, a wrong flag and a wrong environment", () => {
    const results = [
      run(""),
      unitensor(["run", join(folder, "none")]),
      unitensor(["run", folder]),
      run(model, "--jsno"),
      run(model, "--resume"),
      run(model, "--out", file),
      unitensor(["init", "heisenburg"]),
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

test("info says why it chose a BLAS or none, and what would be faster", () => {
  const { stdout } = unitensor(["info"], { UNITENSOR_BLAS: "auto", OPENBLAS_CORETYPE: "Prescott" });
  const measured = /^(BLAS|why) .*fast.*\n( +\d+ GFLOP\/s with .+\n){2,}/m;
  expect(stdout).toMatch(stdout.includes("none found") ? /^faster +Install a BLAS/m : measured);
  if (/^BLAS +wasm/m.test(stdout) && process.arch === "x64")
    expect(stdout).toMatch(/^faster +\S+ runs its Prescott kernels/m);
});

test("init lists the gallery, and writes a model without replacing one", () => {
  const target = join(folder, "new.yaml");
  expect(unitensor(["init"]).stdout).toMatch(/hubbard +A doped Hubbard chain/);
  expect(
    [[], [], ["--force"]].map((flags) => unitensor(["init", "hubbard", target, ...flags]).status),
  ).toEqual([0, 2, 0]);
  const [, schema] = /\$schema=(.*)/.exec(readFileSync(target, "utf8"));
  expect(JSON.parse(readFileSync(new URL(schema), "utf8")).required).toEqual(["site", "terms"]);
});
