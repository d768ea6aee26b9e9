// Reads the figures back from a report, and compares them with results.json.
import { readFileSync, writeFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { openSite } from "#support/browser.ts";
import { testsWebgpu } from "#support/chromium.ts";
import { scratchFolder } from "#support/files.ts";
import { unitensor } from "./command.ts";
import { model } from "./four-sites.ts";

function reportOf(text) {
  const at = scratchFolder();
  writeFileSync(at("model.yaml"), text);
  const { status, stdout, stderr } = unitensor(["run", at("model.yaml"), "--out", at("out")]);
  expect(status, stderr).toBe(0);
  const read = (name) => readFileSync(at(`out/${name}`), "utf8");
  const { document } = parseHTML(read("report.html"));
  const chart = (label) =>
    [...document.querySelectorAll("svg")].find((svg) => svg.getAttribute("aria-label") === label);
  return {
    json: JSON.parse(read("results.json")),
    document,
    chart,
    stdout,
    read,
    folder: at("out"),
  };
}

const numbersIn = (text) => text.match(/-?[\d.]+(?:e[-+]?\d+)?/g).map(Number);
const labelsOf = (svg, axis) => [
  ...svg.querySelectorAll(`[aria-label="${axis}-axis tick label"] text`),
];
const extremesOf = (values) =>
  values.reduce(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );

/** The value at a pixel, as a reader finds it from the first and the last label of an axis. */
function readerOf(svg, axis) {
  const labels = labelsOf(svg, axis);
  const [[p, a], [q, b]] = [labels[0], labels.at(-1)].map((label) => [
    numbersIn(label.getAttribute("transform"))[axis === "x" ? 0 : 1],
    Number(label.textContent.replaceAll("−", "-")),
  ]);
  return (pixel) => a + ((pixel - p) * (b - a)) / (q - p);
}

/** Checks that the colour bar spans the values, and that each lies between those of the tiles of its bin. */
function expectHeatMap(map, bar, rows, heights) {
  const values = rows.flat().filter((value) => value !== null);
  const [least, most] = extremesOf(values);
  expect(labelsOf(bar, "y")).toEqual([]);
  const steps = [...bar.querySelectorAll("rect")].map((rect) => ({
    ends: [0, 1].map((k) =>
      readerOf(bar, "x")(Number(rect.getAttribute("x")) + k * rect.getAttribute("width")),
    ),
    colour: numbersIn(rect.getAttribute("fill")),
  }));
  expect([steps[0].ends[0], steps.at(-1).ends[1]]).toEqual(
    [least, most].map((end) => expect.closeTo(end, 6)),
  );
  const valueOfColour = (colour) => {
    const distances = steps.map((step) =>
      Math.hypot(...step.colour.map((part, k) => part - colour[k])),
    );
    return steps[distances.indexOf(Math.min(...distances))].ends[0];
  };
  const group = map.querySelector('[aria-label="tiles"]');
  const [a, , , d, e, f] = numbersIn(group.getAttribute("transform"));
  const [xOf, yOf] = [readerOf(map, "x"), readerOf(map, "y")];
  // The least and the greatest value that is drawn at each place, or in a tile that touches it.
  const drawn = rows.map((row) => row.map(() => [Infinity, -Infinity]));
  for (const path of group.children) {
    const value = valueOfColour(numbersIn(path.getAttribute("fill")));
    for (const outline of path.getAttribute("d").split("M").slice(1)) {
      const [x, y, width, height] = numbersIn(outline);
      const [across, up] = [
        rows[0].length > 144 ? width + 1 : 0,
        rows.length > 144 ? height + 1 : 0,
      ];
      const [left, right] = [x - across, x + width + across].map((own) => xOf(a * own + e));
      const [bottom, top] = [y - up, y + height + up].map((own) => yOf(d * own + f));
      for (let k = heights.findIndex((own) => own > bottom); k >= 0 && heights[k] < top; k++)
        for (const range of drawn[k].slice(Math.max(0, Math.ceil(left)), Math.ceil(right)))
          [range[0], range[1]] = [Math.min(range[0], value), Math.max(range[1], value)];
    }
  }
  const slack = (most - least) / 30;
  const isMissing = (value, [low, high]) =>
    value !== null && !(value > low - slack && value < high + slack);
  expect(
    rows.flatMap((row, k) =>
      row.flatMap((value, j) => (isMissing(value, drawn[k][j]) ? [[k, j]] : [])),
    ),
  ).toEqual([]);
}

describe.each([10, 100, 1000])("on %i sites", (length) => {
  const flipped = length / 2 + 1;

  test("a quench shows one flipped spin", () => {
    const { json, chart } = reportOf(
      `${model.replace("length: 4", `length: ${length}`).replace("[up, down]", `[{ up: ${flipped} }, down, { up: ${length - flipped - 1} }]`)}quench: { time: 1.5, steps: 3, every: 2, method: tebd }\nmeasure: { local: Sz }`,
    );
    const { frames } = json.quench;
    const rows = frames.map(({ local }) => local[0].re);
    expect(rows[0][flipped]).toBe(-0.5);
    expectHeatMap(
      chart("⟨Sz⟩ by site and time"),
      chart("The colours of ⟨Sz⟩"),
      rows,
      frames.map(({ time }) => time),
    );
  });

  test("a profile and the correlations have every value", () => {
    const { json, chart } = reportOf(`{ site: spin-1/2, length: ${length}, state: up,
      terms: [{ on: sites, coefficient: -(i == ${flipped} ) * 2 + 0.3 * cos(i), ops: Sz }, { on: sites, coefficient: 1, ops: Sx }],
      dmrg: { truncate: { maxDim: 1 }, maxSweeps: 1, mixer: false }, measure: { local: Sz, correlations: [[Sz, Sz]] } }`);
    const profile = chart("⟨Sz⟩ against site");
    const pixels = numbersIn(profile.querySelector('[aria-label="line"] path').getAttribute("d"));
    const [xOf, yOf] = [readerOf(profile, "x"), readerOf(profile, "y")];
    expect(pixels.map((pixel, k) => (k % 2 ? yOf : xOf)(pixel))).toEqual(
      json.local[0].re.flatMap((value, site) => [
        expect.closeTo(site, 1),
        expect.closeTo(value, 4),
      ]),
    );
    const rows = json.correlations[0].re.map((row, i) => row.with(i, null));
    const label = "⟨Sz(i) Sz(j)⟩";
    expectHeatMap(chart(`${label} by site j and site i`), chart(`The colours of ${label}`), rows, [
      ...rows.keys(),
    ]);
  });
});

test("a scan of quenches has the figures of the evolved states, and a warning for each", () => {
  const { json, document, stdout, read } = reportOf(
    `${model.replace("length: 4", "length: 10").replace("coefficient: 1,", "coefficient: D,")}scan: { D: [0, 1] }\nquench: { time: 4, step: 0.2, truncate: { maxDim: 4 } }`,
  );
  for (const [k, { quench, parameters }] of json.points.entries()) {
    const { discardedWeight } = quench.frames.at(-1);
    const cells = ["4", discardedWeight.toExponential(1)];
    expect(discardedWeight).toBeGreaterThan(0.01);
    expect(
      [...document.querySelectorAll("tr")[k + 1].children]
        .slice(-2)
        .map((cell) => cell.textContent),
    ).toEqual(cells);
    expect(stdout.split("\n")[k + 1].split(/ +/).slice(-2)).toEqual(cells);
    expect(read("results.csv")).toContain(`,4,${discardedWeight}\n`);
    const { time } = quench.frames.find((frame) => frame.discardedWeight > 1e-4);
    expect(stdout).toContain(`At D = ${parameters.D}: By the time ${time},`);
  }
  expect(stdout).not.toContain("0.0e+0");
});

const bondScan = `${model.replace("length: 4", "length: 12").replace("[16, 256]", "m")}  search: false\nscan: { m: [20, 24, 28, 32, 64] }`;

test("tiny differences are not flat, and zeros stay on a logarithmic axis", () => {
  const { json, chart } = reportOf(bondScan);
  const energies = json.points.map(({ energy }) => energy / 12);
  const [least, most] = extremesOf(energies);
  const curve = chart("energy per site against m");
  const heights = [...curve.querySelectorAll("circle")].map((dot) =>
    Number(dot.getAttribute("cy")),
  );
  expect([most - least < 1e-7, heights.at(-1) - heights[0] > 150]).toEqual([true, true]);
  for (const [k, height] of heights.entries())
    expect(Math.abs(readerOf(curve, "y")(height) - energies[k])).toBeLessThan((most - least) / 100);

  const weights = reportOf(`${model.replace("[16, 256]", "m")}scan: { m: [2, 3, 4] }`);
  expect(weights.json.points.map(({ discardedWeight }) => discardedWeight === 0)).toEqual([
    false,
    false,
    true,
  ]);
  const logarithmic = weights.chart("discarded weight against m");
  expect(logarithmic.querySelectorAll("circle").length).toBe(3);
  expect(labelsOf(logarithmic, "y").map(({ textContent }) => textContent)).toContain("0");
});

test("no two series share a colour", () => {
  const { chart } =
    reportOf(`{ site: spin-1/2, length: 1, state: up, terms: [[a, Sz, 0], [b, Sx, 0]],
    scan: { a: { from: 1, to: 2, count: 16 }, b: { from: 1, to: 2, count: 16 } } }`);
  const lines = [
    ...chart("energy per site against a").querySelectorAll('[aria-label="line"] path'),
  ];
  expect(new Set(lines.map((line) => line.getAttribute("stroke"))).size).toBe(16);
});

test.runIf(testsWebgpu)(
  "on a phone, in the dark, every label is whole, legible and apart from the others",
  async () => {
    await using site = await openSite(reportOf(bondScan).folder);
    const { page } = site;
    await page.setViewportSize({ width: 360, height: 700 });
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(`${site.url}report.html`);
    const faults = await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      return [...document.querySelectorAll("figure > svg")].flatMap((svg) => {
        const frame = svg.getBoundingClientRect();
        const boxes = [...svg.querySelectorAll("text")].map((text) => [
          text.textContent,
          text.getBoundingClientRect(),
        ]);
        const overlap = (a, b) =>
          Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
          Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 2;
        const isFaulty = ([, box], k) =>
          box.height < 11 ||
          box.left < frame.left ||
          box.right > innerWidth ||
          boxes.slice(0, k).some(([, other]) => overlap(box, other));
        return boxes.filter(isFaulty).map(([text]) => `${svg.ariaLabel}: ${text}`);
      });
    });
    expect(faults).toEqual([]);
    expect(
      await page.evaluate(() => [
        getComputedStyle(document.body).backgroundColor,
        document.documentElement.scrollWidth,
      ]),
    ).toEqual(["rgb(27, 27, 31)", 360]);
  },
);
