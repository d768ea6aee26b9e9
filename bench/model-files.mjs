// What large model files cost beside the same work by the library, and how long the command stays silent.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runVariant } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

const TERMS = 300_000;
const MAX_OVER_LIBRARY = 2;
const LARGE_SITE = { seconds: 3, peakMegabytes: 300 };
const MAX_SILENT_SECONDS = 2;

/** Random interactions of 24 fermions, each with its conjugate. */
function manyTerms() {
  let state = 1;
  const below = (limit) => {
    state = (state * 16807) % 2147483647;
    return state % limit;
  };
  return Array.from({ length: TERMS / 2 }, () => {
    const [i, j, k, l] = [0, 12, 0, 12].map((first) => first + below(12));
    const value = below(1e6) / 1e6;
    return [
      [value, "Cdag", i, "Cdag", j, "C", l, "C", k],
      [value, "Cdag", k, "Cdag", l, "C", j, "C", i],
    ];
  }).flat();
}

const dmrg = (maxDim) => ({ truncate: { maxDim }, maxSweeps: 1 });
const fermions = { site: "fermion", length: 24, conserve: ["N"], state: ["1", "0"], dmrg: dmrg(2) };
const bosons = {
  ...{ site: "boson", nMax: 63, length: 10, state: "0", dmrg: dmrg(4) },
  terms: [
    { on: "bonds", coefficient: -0.2, ops: ["Bdag", "B"], plusConjugate: true },
    { on: "sites", coefficient: 1, ops: "N" },
    { on: "sites", coefficient: 0.3, ops: "B", plusConjugate: true },
  ],
};
const scan = {
  ...{ site: "spin-1/2", length: 100, state: "up" },
  terms: [{ on: "bonds", coefficient: "J", ops: ["Sz", "Sz"] }],
  scan: { J: { from: 0.1, to: 2, count: 1000 } },
};

/** The longest wait for a line, until the first point begins. */
async function longestSilence(args) {
  const bin = fileURLToPath(new URL("../packages/unitensor/bin/unitensor.js", import.meta.url));
  const child = spawn(process.execPath, [bin, "run", ...args]);
  const times = [performance.now()];
  child.stderr.on("data", (chunk) => {
    times.push(performance.now());
    if (chunk.includes("Point 1 of")) child.kill("SIGKILL");
  });
  await once(child, "close");
  return Math.max(...times.slice(1).map((time, k) => time - times[k])) / 1000;
}

export async function benchModelFiles() {
  const folder = mkdtempSync(join(tmpdir(), "unitensor-"));
  const fileWith = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const measure = (name, args, limits = {}) => {
    const figures = runVariant("wasm", "model-file.mjs", args);
    printRow(name, figures.seconds.toFixed(1), figures.peakMegabytes.toFixed(0));
    for (const [key, limit] of Object.entries(limits))
      if (figures[key] > limit) missed.push(`${name}: ${key} over ${limit.toFixed(1)}`);
    return figures;
  };
  try {
    const terms = manyTerms();
    const json = fileWith("terms.json", JSON.stringify({ ...fermions, terms }));
    const head = Object.entries(fermions).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    const rows = terms.map((term) => `- [${term.join(", ")}]`);
    const yaml = fileWith("terms.yaml", [...head, "terms:", ...rows].join("\n"));
    printRow("", "seconds", "peak MB");
    const library = measure(`${TERMS} terms, library`, ["library", json]);
    const limits = Object.fromEntries(
      Object.entries(library).map(([key, value]) => [key, MAX_OVER_LIBRARY * value]),
    );
    measure("  as JSON", ["run", json], limits);
    measure("  as YAML", ["run", yaml], limits);
    measure("  with --out", ["run", json, "--out", join(folder, "terms")], limits);
    measure(
      "64 states a site",
      ["run", fileWith("bosons.json", JSON.stringify(bosons))],
      LARGE_SITE,
    );
    const file = fileWith("scan.json", JSON.stringify(scan));
    const silence = await longestSilence([file, "--out", join(folder, "scan")]);
    printRow("1000 points, silence", silence.toFixed(1));
    if (silence > MAX_SILENT_SECONDS)
      missed.push(`a scan is silent for over ${MAX_SILENT_SECONDS} s`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
