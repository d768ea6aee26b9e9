import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { load } from "unitensor/io";
import { expect, test } from "vitest";
import { openSite } from "#support/browser.ts";
import { testsWebgpu } from "#support/chromium.ts";
import { scratchFolder } from "#support/files.ts";
import { launch, launchers } from "#support/mpi.ts";
import { runPython } from "#support/python.ts";
import { bin, interrupted, sweepsIn, unitensor } from "./command.ts";

const chain = (length, maxDim, more = "") => `site: spin-1/2
length: ${length}
conserve: [Sz]
state: [up, down]
terms:
  - { on: bonds, coefficient: Δ, ops: [Sz, Sz] }
  - { on: bonds, coefficient: 0.5, ops: [S+, S-], plusConjugate: true }
parameters: { Δ: 1 }
dmrg: { truncate: { maxDim: ${maxDim} } }
${more}`;

function project() {
  const at = scratchFolder();
  const argsFor = (text, ...flags) => {
    writeFileSync(at("model.yaml"), text);
    return ["run", at("model.yaml"), "--json", "--out", at("out"), ...flags];
  };
  const run = (...args) => {
    const result = unitensor(argsFor(...args));
    return { ...result, json: result.status === 0 ? JSON.parse(result.stdout) : undefined };
  };
  return { at, argsFor, run, read: (name) => readFileSync(at(`out/${name}`), "utf8") };
}

test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
  "a run that gets %s goes on where it was",
  async (signal) => {
    const { argsFor, run } = project();
    const first = await interrupted(
      argsFor(chain(20, 64)),
      (stderr) => sweepsIn(stderr).length > 0,
      signal,
    );
    if (signal !== "SIGKILL")
      expect([first.status, first.stderr]).toEqual([1, expect.stringContaining("--resume")]);
    const { json, stderr } = run(chain(20, 64), "--resume");
    expect(sweepsIn(stderr)[0]).toBeGreaterThan(sweepsIn(first.stderr).at(-1));
    expect(json).toMatchObject({ energy: expect.closeTo(-8.6824733344, 9), converged: true });
    expect(json.sweeps.map(({ sweep }) => sweep)).toEqual(json.sweeps.map((_, k) => k + 1));
  },
);

test("a run whose sweeps ran out gets as many again", () => {
  const { run } = project();
  const model = chain(20, 32).replace("dmrg: {", "dmrg: { maxSweeps: 1,");
  expect([run(model), run(model, "--resume")].map(({ stderr }) => sweepsIn(stderr))).toEqual([
    [1],
    [2],
  ]);
});

test("a longer quench has the frames of one that ran through", () => {
  const { run } = project();
  const until = (time) => chain(4, 8, `quench: { time: ${time}, step: 0.1, every: 2 }`);
  run(until(0.3));
  expect(run(until(0.6), "--resume").json.quench.frames.map(({ time }) => time)).toEqual([
    0, 0.2, 0.4, 0.6,
  ]);
});

test("results are neither replaced nor mixed, and larger bonds keep the earlier ones", async () => {
  const { at, run, read } = project();
  const small = run(chain(12, 4, "excited: 1")).json;
  const before = read("results.json");
  expect(JSON.parse(before)).toEqual(small);
  const refusals = [
    run(chain(12, 4)),
    run(chain(14, 4), "--resume"),
    run(chain(12, 4).replace("Δ: 1", "Δ: 1.001"), "--resume"),
    run(chain(12, 4, "seed: 1"), "--resume"),
  ];
  expect(
    refusals.map(({ status, stderr }) => [status, /--resume|another model/.exec(stderr)?.[0]]),
  ).toEqual([
    [2, "--resume"],
    [2, "another model"],
    [2, "another model"],
    [2, "another model"],
  ]);
  expect(read("results.json")).toBe(before);

  const { json, stderr } = run(chain(12, 64, "excited: 1"), "--resume");
  expect([json.energy, json.excited[0].energy]).toEqual([
    expect.closeTo(-5.1420906328, 9),
    expect.closeTo(-4.861147937, 8),
  ]);
  expect([sweepsIn(stderr)[0], stderr]).toEqual([
    small.sweeps.length + 1,
    expect.stringContaining("earlier-1"),
  ]);
  expect(read("earlier-1/results.json")).toBe(before);
  const states = await Promise.all(
    ["earlier-1/", ""].map((place) => load(at(`out/${place}ground.safetensors`), { kind: "mps" })),
  );
  expect(states.map(({ bondDims }) => bondDims[5])).toEqual([
    4,
    expect.toSatisfy((dim) => dim > 40),
  ]);

  const again = run(chain(12, 64, "excited: 1"), "--resume");
  expect([sweepsIn(again.stderr), again.json.energy, existsSync(at("out/earlier-2"))]).toEqual([
    [],
    json.energy,
    false,
  ]);
});

test("a checkpoint that is damaged, or another model's, is refused and left alone", () => {
  const [own, other] = [project(), project()];
  own.run(chain(4, 2));
  other.run(chain(6, 2));
  cpSync(other.at("out/ground.safetensors"), own.at("out/ground.safetensors"));
  expect(own.run(chain(4, 4), "--resume")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not a checkpoint of this model"),
  });
  writeFileSync(own.at("out/ground.safetensors"), "torn");
  expect([own.run(chain(4, 4), "--resume").status, own.read("ground.safetensors")]).toEqual([
    2,
    "torn",
  ]);
});

test("a quench goes on to a later time, and an infinite chain to larger bonds", () => {
  const quench = (time) =>
    chain(
      6,
      8,
      `quench: { time: ${time}, step: 0.05, every: 2, imaginary: true }\nmeasure: { local: Sz }`,
    );
  const [split, whole, endless] = [project(), project(), project()];
  split.run(quench(0.2));
  const { json, stderr } = split.run(quench(0.4), "--resume");
  const course = ({ frames }) =>
    frames.flatMap(({ time, logNorm, local }) => [time, logNorm, local[0].re[2]]);
  expect(stderr).toContain("resumed after step 4");
  expect(course(json.quench)).toEqual(
    course(whole.run(quench(0.4)).json.quench).map((value) => expect.closeTo(value, 9)),
  );

  const [rough, fine] = [4, 12].map(
    (maxDim) => endless.run(chain(2, maxDim, "infinite: true"), "--resume").json,
  );
  expect(fine.sweeps.slice(0, rough.sweeps.length)).toEqual(rough.sweeps);
  expect([fine.energy < rough.energy, fine.energy]).toEqual([
    true,
    expect.closeTo(0.25 - Math.LN2, 3),
  ]);
});

test.each(launchers)(
  "a scan is shared by two ranks under $name, and finished points are skipped",
  (launcher) => {
    const { at, argsFor, run } = project();
    run(chain(2, 4, "scan: { Δ: [1] }"));
    const { status, stdout, stderr } = launch(launcher, 2, [
      bin,
      ...argsFor(chain(2, 4, "scan: { Δ: [0, 1, 2] }"), "--resume"),
    ]);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).points.map(({ energy }) => energy)).toEqual(
      [-0.5, -0.75, -1].map((value) => expect.closeTo(value, 12)),
    );
    expect(stderr.match(/Rank \d has finished Δ = \d/g).sort()).toEqual([
      "Rank 0 has finished Δ = 0",
      "Rank 1 has finished Δ = 2",
    ]);
    expect(readdirSync(at("out/points")).sort()).toEqual(["Δ=0", "Δ=1", "Δ=2"]);
  },
);

test.runIf(testsWebgpu)(
  "the report and the tables hold the results, and keep a title as text",
  async () => {
    const { at, run } = project();
    const title = '=1+1, "<img src=x onerror=alert(1)></title>"';
    const measure =
      "measure: { local: [Sz], correlations: [[Sz, Sz]], entropy: true, spectrum: true }";
    const text = `${chain(8, 4, measure).replace("} }\n", "}, maxSweeps: 2 }\n")}\ntitle: '${title}' # </pre><script>\nquench: { from: ground, time: 0.2, steps: 2 }`;
    const { json } = run(text);
    const [row] = JSON.parse(
      runPython(
        `import csv, json; print(json.dumps(list(csv.DictReader(open(${JSON.stringify(at("out/results.csv"))}, encoding="utf-8", newline="")))))`,
      ),
    );
    expect(row).toMatchObject({
      energy: String(json.energy),
      converged: "false",
      title: `'${title}`,
      model: text,
      seed: "0",
    });

    await using site = await openSite(at("out"));
    const { page } = site;
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(`${site.url}report.html`);
    expect([
      await page.title(),
      await page.textContent("h1"),
      await page.textContent("pre"),
    ]).toEqual([title, title, text]);
    expect([await page.locator("img, script").count(), requests.length]).toEqual([0, 1]);
    expect(await page.getByRole("alert").first().textContent()).toContain("Not converged");
    expect(await page.locator("h2").allTextContents()).toEqual(
      expect.arrayContaining([
        "Profiles",
        "Correlations",
        "Entanglement",
        "Evolution in time",
        "Convergence",
      ]),
    );
    expect(
      await page.locator('svg[aria-label="entropy against sites on the left"] circle').count(),
    ).toBe(7);
  },
);
