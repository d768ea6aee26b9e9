import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const bin = fileURLToPath(new URL("../../bin/unitensor.js", import.meta.url));

/** Runs the real command in a process of its own. */
export function unitensor(args, env = {}) {
  return spawnSync(process.execPath, [bin, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    env: { ...process.env, ...env },
  });
}

/** Runs it until `isDue` holds for its stderr so far, sends it a signal `delay` milliseconds later, and waits for its end. */
export function interrupted(args, isDue, signal, delay = 0) {
  const child = spawn(process.execPath, [bin, ...args]);
  let stderr = "";
  child.stdout.resume();
  child.stderr.on("data", (chunk) => {
    if (!isDue(stderr) && isDue(stderr + chunk)) setTimeout(() => child.kill(signal), delay);
    stderr += chunk;
  });
  return new Promise((resolve) => child.on("close", (status) => resolve({ status, stderr })));
}

/** The numbers of the sweeps that a run printed. */
export const sweepsIn = (stderr) =>
  Array.from(stderr.matchAll(/^ +(\d+) +-\d+\.\d{10} /gm), ([, sweep]) => Number(sweep));
