import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readModel, solve } from "unitensor/study";
import { describe, expect, test } from "vitest";
import { testsWebgpu } from "#support/chromium.ts";
import { root } from "../../workspace.mjs";
import { built, overflowOf, visit } from "./built.ts";

const start = readFileSync(join(root, "docs/playground/start.yaml"), "utf8");
const withModel = (model) => `playground/#${new URLSearchParams({ model })}`;
const hears = (page, text) => page.locator("#status").getByText(text).waitFor({ timeout: 100_000 });
const energyOn = async (page) => Number(await page.textContent("#energy"));

describe.runIf(testsWebgpu)("the playground", () => {
  test("solves 20 spins by keyboard on a phone, with plots and a report", async () => {
    await using site = await visit("playground/");
    const { page } = site;
    await page.setViewportSize({ width: 360, height: 700 });
    await page.focus("#model");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await hears(page, "Converged");
    expect(Math.abs((await energyOn(page)) + 8.6824733344)).toBeLessThan(1e-8);
    await page.locator('#charts svg[aria-label="errors against sweep"]').waitFor();
    await page.frameLocator("#report").getByRole("heading", { name: "Entanglement" }).waitFor();
    expect(await overflowOf(page)).toBe(0);

    const download = page.waitForEvent("download");
    await page.click("#json");
    const [point] = JSON.parse(readFileSync(await (await download).path(), "utf8"));
    expect(point.energy).toBeCloseTo(-8.6824733344, 9);
  });

  test("shows a mistake at its line", async () => {
    await using site = await visit("playground/");
    const { page } = site;
    await page.fill("#model", start.replace("[Sy, Sy]", "[Sy, Sq]"));
    await page.keyboard.press("Control+Enter");
    await hears(page, "a mistake");
    const selected = ({ value, selectionStart, selectionEnd }) =>
      value.slice(selectionStart, selectionEnd);
    expect(await page.locator("#model").evaluate(selected)).toBe("Sq");
    const line = start.split("\n").findIndex((text) => text.includes("[Sy, Sy]")) + 1;
    expect(await page.textContent("#mistakes")).toMatch(new RegExp(`^Line ${line}: .*Sq`));
    expect(await page.locator("#gutter .wrong").allTextContents()).toEqual([String(line)]);
    expect(await page.evaluate(() => document.activeElement.id)).toBe("model");
  });

  test("treats the text of a link as text", async () => {
    const markup = "</textarea><img src=x onerror=alert(1)><b id=bold>&amp; 100% +#é";
    const titled = start.replace(/^title: .*/, `title: "${markup}"`).replace("h: 20", "h: 4");
    await using site = await visit(withModel(titled));
    const { page } = site;
    expect(await page.inputValue("#model")).toBe(titled);
    await hears(page, "Press Run");
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "Converged");
    const report = page.frameLocator("#report");
    expect(await report.locator("h1").textContent()).toBe(markup);
    expect(await report.locator("img, #bold").count()).toBe(0);

    await page.goto(site.url + withModel(`${start}"${markup}": 1\n`));
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "a mistake");
    expect(await page.textContent("#mistakes")).toContain("<img src=x");
    expect(await page.locator("img, #bold").count()).toBe(0);
  });

  test("stops a long run, and keeps the model in its link", async () => {
    await using site = await visit("playground/");
    const { page } = site;
    const long = start.replace("h: 20", "h: 200").replace("maxDim: 64", "maxDim: 1000");
    await page.fill("#model", long);
    await page.getByRole("button", { name: "Run" }).click();
    await page.locator("#energy").getByText("-88.").waitFor();
    const closed = new Promise((resolve) => page.workers()[0].once("close", resolve));
    await page.getByRole("button", { name: "Stop" }).click();
    await closed;
    await hears(page, "Stopped");

    await page.reload();
    expect(await page.inputValue("#model")).toBe(long);
    await page.selectOption("#gallery", { index: 1 });
    expect(await page.inputValue("#model")).not.toBe(long);
    await page.goBack();
    await expect.poll(() => page.inputValue("#model")).toBe(long);
  });

  test("marks results after an edit, and keeps warnings and results through a link and a typo", async () => {
    const short = start.replace("h: 20", "h: 8").replace("dmrg:", "dmrg:\n  maxSweeps: 1");
    await using site = await visit(withModel(short));
    const { page } = site;
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "Not converged");
    await page.click("#share");
    await page.locator("#notice").getByText("link").waitFor();
    expect(await page.textContent("#status")).toMatch(/Raise dmrg.maxSweeps.$/);
    expect(await page.isVisible("#outdated")).toBe(false);

    await page.fill("#model", `${short}typo: 1`);
    expect(await page.isVisible("#outdated")).toBe(true);
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "a mistake");
    expect(await page.isVisible("#report")).toBe(true);
    await page.fill("#model", short);
    expect(await page.textContent("#status")).toMatch(/^Not converged/);
    expect(await page.isVisible("#outdated")).toBe(false);
  });

  test("keeps a scan going past Escape, a link, a typo and the gallery, and its finished points past Stop", async () => {
    const scan = `${start.replace("h: 20", "h: L").replace("maxDim: 64", "maxDim: 1000")}scan: { L: [2, 4, 400] }`;
    await using site = await visit(withModel(scan));
    const { page } = site;
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "Point 3 of 3: L = 400");
    expect(await page.textContent("#whose")).toMatch(/L = 400$/);
    await page.keyboard.press("Escape");
    const opened = page.waitForEvent("popup");
    await page.getByRole("link", { name: "The keys of a model" }).click();
    await (await opened).close();
    await page.fill("#model", `${scan}\ntypo: 1`);
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "a mistake");
    await page.selectOption("#gallery", { index: 1 });
    await hears(page, "Point 3 of 3");
    expect(await page.isVisible("#outdated")).toBe(true);

    await page.getByRole("button", { name: "Stop" }).click();
    await hears(page, "2 of 3 points have finished");
    const table = page.frameLocator("#report").getByRole("table");
    expect(await table.textContent()).toMatch(/-0.7500000000.*-1.6160254038/s);
  });

  test("says whose energy it shows, and how far a quench is", async () => {
    const levels = `${start.replace("h: 20", "h: 2")}excited: 1\n`;
    await using site = await visit(withModel(levels));
    const { page } = site;
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "Converged");
    expect([await page.textContent("#whose"), await energyOn(page)]).toEqual([
      "Ground state",
      -0.75,
    ]);

    await page.fill("#model", `${start}quench: { time: 100, step: 0.1, every: 1000 }`);
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "Evolving");
    await page.waitForFunction(() => document.getElementById("progress").value > 0);
    expect(await page.textContent("#whose")).toBe("Evolved state at time 0");
    await page.getByRole("button", { name: "Stop" }).click();
  });

  test("keeps what was typed, however the page is left", async () => {
    await using site = await visit("playground/");
    const { page } = site;
    await page.selectOption("#gallery", { index: 1 });
    await page.fill("#model", "title: first");
    await page.fill("#model", "title: mine");
    await page.goBack();
    await page.selectOption("#gallery", { label: "Your model" });
    expect(await page.inputValue("#model")).toBe("title: mine");
    await page.goto(site.url);
    await page.goto(`${site.url}playground/`);
    expect(await page.inputValue("#model")).toBe("title: mine");
  });

  test("works at its address without a slash, also in the dark", async () => {
    await using site = await visit("");
    const { page } = site;
    // So do `vitepress preview` and many hosts.
    await page.route(`${site.url}playground`, (route) =>
      route.fulfill({ path: join(built, "playground/index.html") }),
    );
    await page.emulateMedia({ colorScheme: "dark" });
    const backgroundOf = (body) => getComputedStyle(body).backgroundColor;
    await expect.poll(() => page.locator("body").evaluate(backgroundOf)).toBe("rgb(27, 27, 31)");
    await page.goto(`${site.url}playground`);
    await page.fill("#model", start.replace("h: 20", "h: 2"));
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "Converged");
    await page.frameLocator("#report").locator("h1").waitFor();
    for (const body of [page.locator("body"), page.frameLocator("#report").locator("body")])
      expect(await body.evaluate(backgroundOf)).toBe("rgb(27, 27, 31)");
  });

  const heisenberg = "site: spin-1/2\nterms: [{ on: bonds, coefficient: 1, ops: [S, S] }]";
  test.each([
    ["SU(2)", `${heisenberg}\nlength: 8\nconserve: [S]\nsector: { S: 1 }`],
    ["a temperature", `${heisenberg}\nlength: 6\nthermal: { betas: [0.5, 1] }`],
    [
      "a spectral function",
      `${heisenberg}\nlength: 6\nstate: [up, down]\ndynamics: { ops: [Sz, Sz], time: 2, step: 0.25 }`,
    ],
    [
      "a drive",
      `${heisenberg}\nlength: 6\nstate: up\nquench: { terms: [[time, Sx, 0]], from: state, time: 1, step: 0.1 }`,
    ],
    [
      "excitations",
      `${heisenberg.replace("1/2", "1")}\ninfinite: true\nlength: 2\nconserve: [S]\nsector: { S: 0 }
dmrg: { truncate: { maxDim: 24 } }\nexcitations: { momenta: [3, pi], charge: { S: 1 } }`,
    ],
    [
      "an infinite quench",
      `${heisenberg}\ninfinite: true\nlength: 2\nstate: [up, down]\nquench: { time: 0.5, step: 0.1 }`,
    ],
    [
      "the plane",
      `${heisenberg}\nlattice: { kind: square, size: [1, 1] }
peps: { bondDim: 2, symmetry: C4v, rotateSublattice: true }`,
    ],
  ])("runs %s as Node does", async (_, model) => {
    await using site = await visit(withModel(model));
    const { page } = site;
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "The report is below");
    await page.frameLocator("#report").locator("figure").first().waitFor();
    const download = page.waitForEvent("download");
    await page.click("#json");
    const [found] = JSON.parse(readFileSync(await (await download).path(), "utf8"));
    const numbersOf = ({ energy, thermal, dynamics, quench, excitations }) => [
      energy,
      ...(thermal?.map(({ logZ }) => logZ) ?? []),
      ...(dynamics?.re.at(-1) ?? []),
      ...(quench?.frames.map((frame) => frame.energy) ?? []),
      ...(excitations?.flatMap(({ energies }) => energies) ?? []),
    ];
    const wanted = numbersOf(await solve(readModel(model)));
    expect(numbersOf(found)).toEqual(wanted.map((value) => expect.closeTo(value, 5)));
  });

  test("shares its work among threads only where the page is isolated, with the same bits", async () => {
    const model = start.replace("h: 20", "h: 40").replace("maxDim: 64", "maxDim: 200");
    const isolation = {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    };
    const runs = [];
    for (const headers of [{}, isolation]) {
      await using site = await visit(withModel(model), [], headers);
      const { page } = site;
      const workers = [];
      page.on("worker", (worker) => workers.push(worker.url()));
      await page.getByRole("button", { name: "Run" }).click();
      await hears(page, headers === isolation ? "threads of the CPU" : "on the CPU");
      await hears(page, "Converged");
      const download = page.waitForEvent("download");
      await page.click("#json");
      const [{ energy }] = JSON.parse(readFileSync(await (await download).path(), "utf8"));
      runs.push({ energy, hasHelper: workers.some((url) => url.includes("browser-worker")) });
    }
    expect(runs).toEqual([false, true].map((hasHelper) => ({ energy: runs[0].energy, hasHelper })));
  });

  test("solves on WebGPU", async () => {
    await using site = await visit(withModel(start.replace("h: 20", "h: 4")), [
      "--enable-unsafe-webgpu",
    ]);
    const { page } = site;
    await page.selectOption("#device", "webgpu");
    await page.getByRole("button", { name: "Run" }).click();
    await hears(page, "GPU…");
    await hears(page, "Converged");
    expect(await energyOn(page)).toBeCloseTo(-(3 + 2 * Math.sqrt(3)) / 4, 9);
  });

  test("says so when the browser has no GPU", async () => {
    await using site = await visit("playground/", ["--disable-gpu", "--disable-features=WebGPU"]);
    await site.page.selectOption("#device", "webgpu");
    await site.page.getByRole("button", { name: "Run" }).click();
    await hears(site.page, "The run failed");
    expect(await site.page.textContent("#status")).toMatch(/WebGPU|adapter/);
  });
});
