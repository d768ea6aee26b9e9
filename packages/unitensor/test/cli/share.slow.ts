import { execFileSync, spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { seeded } from "#support/matrices.ts";
import { launchers } from "#support/mpi.ts";
import { sweepsIn } from "./command.ts";
import { differenceOf, models, setUp } from "./shared-models.ts";

const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .trim()
    .split(" ")
    .filter(Boolean)
    .map(Number);

/** Kills one rank a `delay` after the first sweep, and waits for the end of the job. */
function withRankKilled({ command: [program, ...options], env }, ranks, args, victim, delay) {
  const job = spawn(program, [...options, "-n", `${ranks}`, process.execPath, ...args], {
    env: { ...process.env, ...env },
  });
  let stderr = "";
  job.stdout.resume();
  job.stderr.on("data", (chunk) => {
    const isDue = sweepsIn(stderr).length === 0 && sweepsIn(stderr + chunk).length > 0;
    stderr += chunk;
    if (!isDue) return;
    const pid = childrenOf(job.pid)[victim];
    setTimeout(() => process.kill(pid, "SIGKILL"), delay);
  });
  return new Promise((resolve) => job.on("close", (status) => resolve({ status, stderr })));
}

/** Two network namespaces that are joined to each other and to nothing else. Nothing if this user may not make them. */
function twoHosts(at) {
  const hosts = [1, 2].map((k) => ({
    space: `unitensor-${process.pid}-${k}`,
    address: `192.0.2.${k}`,
  }));
  const ip = (...args) => execFileSync("ip", args, { encoding: "utf8" });
  for (const { space } of hosts) {
    if (spawnSync("ip", ["netns", "add", space]).status !== 0) return undefined;
    onTestFinished(() => ip("netns", "delete", space));
  }
  const [first, second] = hosts;
  const pair = [
    "link",
    "add",
    "eth0",
    "netns",
    first.space,
    "type",
    "veth",
    "peer",
    "name",
    "eth0",
    "netns",
    second.space,
  ];
  if (spawnSync("ip", pair).status !== 0) return undefined;
  for (const { space, address } of hosts) {
    ip("-n", space, "address", "add", `${address}/24`, "dev", "eth0");
    for (const device of ["lo", "eth0"]) ip("-n", space, "link", "set", device, "up");
  }
  // It takes the place of ssh.
  const agent = `#!/bin/sh\nshift\nexec ip netns exec ${second.space} unshare --uts sh -c "hostname second; $*"\n`;
  writeFileSync(at("agent"), agent, { mode: 0o755 });
  return {
    prefix: ["ip", "netns", "exec", first.space],
    options: [
      "--mca",
      "plm_rsh_agent",
      at("agent"),
      "--host",
      hosts.map(({ address }) => `${address}:2`).join(),
    ],
    bytesSent: () =>
      JSON.parse(ip("-n", second.space, "-s", "-j", "link", "show", "eth0"))[0].stats64.tx.bytes,
  };
}

describe.each(launchers.filter(({ name }) => name === "Open MPI"))("under $name", (launcher) => {
  test.each(Object.entries(models))("four ranks solve the %s as one does", (_, text) => {
    const { alone, shared } = setUp(text);
    const [wanted, { result, stderr }] = [alone().result, shared(launcher, 4)];
    expect(stderr).toContain("4 ranks share");
    expect([result.converged, result.warnings]).toEqual([true, []]);
    expect(Math.abs(result.energy - wanted.energy)).toBeLessThan(1e-8);
    expect(differenceOf(result, wanted)).toBeLessThan(1e-4);
    const { energy, error } = wanted.extrapolation;
    expect(Math.abs(result.extrapolation.energy - energy)).toBeLessThanOrEqual(error + 1e-9);
  });

  test("four ranks take no more sweeps than one on a long critical chain", () => {
    const { alone, shared } = setUp(
      models.chain.replace("length: 40", "length: 200").replace("maxDim: 64", "maxDim: 256"),
    );
    expect(shared(launcher, 4).result.sweeps.length).toBeLessThanOrEqual(
      alone().result.sweeps.length,
    );
  });

  test("the ranks go on from a lower state that the search has found", () => {
    const metastable = models["Ising chain without symmetry"]
      .replace("state: [up]", "state: [down]")
      .replace("-2.4", "-0.4");
    const { alone, shared } = setUp(metastable);
    const stays = setUp(metastable.replace("dmrg: {", "dmrg: { search: false,")).shared(
      launcher,
      3,
    ).result;
    const { result } = shared(launcher, 3);
    expect(result.energy).toBeLessThan(stays.energy - 1);
    expect(Math.abs(result.energy - alone().result.energy)).toBeLessThan(1e-8);
  });

  test("ten runs, each with a rank killed at random, resume to the unbroken energy on any number of ranks", async () => {
    const { at, alone, shared, shareArgs } = setUp(
      models.chain.replace("length: 40", "length: 80").replace("maxDim: 64", "maxDim: 128"),
    );
    const whole = alone().result;
    const rest = whole.sweeps.slice(1).reduce((sum, { seconds }) => sum + 1000 * seconds, 0);
    const next = seeded(3);
    for (let trial = 0; trial < 10; trial++) {
      const budget = trial % 2 ? ["--max-memory", "4MB"] : [];
      const flags = ["--out", at(`out${trial}`), "--scratch", at("scratch"), ...budget];
      const delay = (Math.abs(Math.tanh(next())) * rest) / 2;
      const killed = await withRankKilled(launcher, 3, [...shareArgs, ...flags], trial % 3, delay);
      expect([killed.status > 0, killed.stderr]).toEqual([
        true,
        expect.stringContaining("signal 9"),
      ]);
      const { result, stderr } = shared(launcher, 1 + (trial % 4), ...flags, "--resume");
      expect(stderr).toContain("resumed after sweep");
      expect(result.converged).toBe(true);
      expect(Math.abs(result.energy - whole.energy)).toBeLessThan(1e-8);
      expect(readdirSync(at("scratch"))).toEqual([]);
    }
  });

  test("ranks on two hosts share a chain over the network", ({ skip }) => {
    const { at, alone, shared } = setUp(models.chain);
    const network = twoHosts(at);
    skip(network === undefined, "network namespaces cannot be made here");
    const remote = {
      command: [...network.prefix, ...launcher.command, ...network.options],
      env: {
        ...launcher.env,
        OMPI_MCA_btl: "self,tcp",
        OMPI_MCA_oob_tcp_if_include: "eth0",
        OMPI_MCA_btl_tcp_if_include: "eth0",
      },
    };
    const { result, stderr } = shared(remote, 4);
    expect(stderr).toContain("4 ranks share");
    expect(Math.abs(result.energy - alone().result.energy)).toBeLessThan(1e-8);
    expect(network.bytesSent()).toBeGreaterThan(2e5);
  });
});
