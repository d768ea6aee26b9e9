import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bond, contract, grad, svd, U1, UniTensor } from "unitensor";
import { cpu, profiled } from "unitensor/core";
import {
  dmrg,
  excitations,
  InfiniteMpo,
  InfiniteMps,
  idmrg,
  itdvp,
  itebd,
  Mpo,
  Mps,
  sites,
  tdvp,
  tebd,
} from "unitensor/mps";
import { gpuInfo, webgpu } from "unitensor/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { unitensor } from "../cli/command.ts";
import { exchange, heisenberg, neel } from "../mps/models.ts";
import { leastBytes, randomNetwork } from "../network/random-networks.ts";
import { Draw, flipped, forAllDraws } from "../random-tensors.ts";
import { expectClose, forAllSpinDraws } from "../su2/reference.ts";
import { groundStates, krylovError } from "./scenarios.ts";

const gpu = await webgpu();

test("a network gives the CPU's value, whole or in slices", async () => {
  for (let seed = 0; seed < 12; seed++) {
    const { network, tensors, oneByOne } = randomNetwork(new Draw(seed), 5, 6);
    const onGpu = Object.fromEntries(Object.entries(tensors).map(([name, t]) => [name, t.to(gpu)]));
    const maxBytes = Math.max(leastBytes(network, onGpu), 0.9 * network.explain(onGpu).peakBytes);
    const options = network.explain(onGpu, { maxBytes }).slices < 50 ? { maxBytes } : {};
    const [found, expected] = [
      await (await network.contractAsync(onGpu, options)).read(),
      oneByOne(),
    ];
    expect(found.sub(expected).norm().item()).toBeLessThan(1e-12 * (1 + expected.norm().item()));
  }
});

test("time evolution gives the CPU's state", async () => {
  const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });
  const start = Mps.product(chain, neel(4));
  for (const [evolve, terms] of [
    [tdvp, [...heisenberg(4), ...exchange(0, 2)]],
    [(h, state, options) => tdvp(h, state, { ...options, sites: 1 }), heisenberg(4)],
    [tebd, heisenberg(4)],
  ]) {
    const [h, options] = [Mpo.fromTerms(chain, terms), { time: 0.2, steps: 2 }];
    const { state } = await evolve(h.to(gpu), start.to(gpu), options);
    expect([
      state.device,
      (await state.read()).overlap((await evolve(h, start, options)).state).re,
    ]).toEqual([gpu, expect.closeTo(1, 11)]);
  }
});

test("contraction and its gradients agree with the CPU, for every kind of tensor", () => {
  forAllDraws(150, (draw) => {
    const shared = draw.legs("s", 0, 3);
    const a = draw.tensor([...draw.legs("a", 0, 2), ...shared]);
    const b = draw.tensor([...draw.legs("b", 0, 2), ...flipped(shared)]);
    const weights = draw.like(contract(a, b));
    const [found, expected] = [gpu, cpu].map((device) => {
      const inputs = [a, b].map((t) => t.to(device).detach({ requiresGrad: true }));
      const c = contract(...inputs);
      return [c, ...grad(c.add(weights.to(device)).norm(), inputs)];
    });
    for (const [i, t] of found.entries()) {
      expect(t.device).toBe(gpu);
      expect(t.to(cpu).sub(expected[i]).norm().item()).toBeLessThan(1e-13);
    }
  });
});

test("a truncated SVD and its gradient go through the host", () => {
  forAllDraws(20, (draw) => {
    const t = draw.tensor(draw.legs("a", 2, 4));
    const [found, expected] = [gpu, cpu].map((device) => {
      const input = t.to(device).detach({ requiresGrad: true });
      const { s } = svd(input, { left: ["a0"], labels: ["l", "r"], truncate: { maxDim: 2 } });
      return grad(s.norm(), [input])[0].to(cpu);
    });
    expect(found.sub(expected).norm().item()).toBeLessThan(1e-12);
  });
});

test("the dispatches of a contraction do not grow with its blocks", async () => {
  const counts = [];
  for (const sectors of [3, 30]) {
    const leg = bond({
      direction: "in",
      symmetries: [U1],
      sectors: Array.from({ length: sectors }, (_, q) => ({ charge: [q - 1], dim: 2 })),
    });
    const [a, b] = [
      ["i", "p", "j", "q"],
      ["j", "r", "p", "s"],
    ].map((labels, seed) =>
      UniTensor.random({ labels, bonds: [leg, leg, leg.flip(), leg.flip()], seed, device: gpu }),
    );
    const { profile } = await profiled(() => contract(a, b));
    counts.push(profile.work.find(({ kind }) => kind === "dispatch").calls);
  }
  expect(counts[1]).toBe(counts[0]);
  expect(counts[0]).toBeLessThanOrEqual(5);
});

test.each([
  { length: 8, twist: 0, mixer: true },
  { length: 6, twist: 0.3, mixer: false },
])("DMRG gives the CPU's energy, in level memory, for %o", async (model) => {
  const { onGpu, measured, onCpu, usedBytes } = await groundStates(gpu, model);
  expect(Math.abs(onGpu - onCpu)).toBeLessThan(1e-10);
  expect(Math.abs(measured - onCpu)).toBeLessThan(1e-10);
  expect(usedBytes.at(-1)).toBeLessThanOrEqual(usedBytes.at(-3));
});

test("the Krylov solvers agree with the dense methods", async () => {
  expect(await krylovError(gpu)).toBeLessThan(1e-10);
});

test("the command names the adapter, warns of a software one, and runs a model there", () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-model-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const model = join(folder, "chain.json");
  writeFileSync(
    model,
    JSON.stringify({
      site: "spin-1/2",
      length: 4,
      conserve: ["Sz"],
      state: ["up", "down"],
      terms: [{ on: "bonds", coefficient: 0.5, ops: ["S+", "S-"], plusConjugate: true }],
    }),
  );
  const { adapter, software } = gpuInfo(gpu);
  const { stdout } = unitensor(["info"]);
  expect([stdout.includes(adapter), stdout.includes("WARNING")]).toEqual([true, software]);

  const [found, expected] = ["webgpu", "cpu"].map((device) =>
    JSON.parse(unitensor(["run", model, "--json", "--profile", "--device", device]).stdout),
  );
  expect(Math.abs(found.energy - expected.energy)).toBeLessThan(1e-10);
  expect(found.profile.work.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["upload", "dispatch", "download"]),
  );

  const refused = unitensor(["run", model, "--device", "webgpu"], {
    UNITENSOR_ADAPTER: "no such adapter",
  });
  expect([refused.status, refused.stdout]).toEqual([1, ""]);
  expect(refused.stderr).toContain("no GPU can be used");
});

test("SU(2) gives the CPU's contractions, dense forms and ground state", async () => {
  forAllSpinDraws(6, (draw) => {
    const shared = draw.legs("s", 2, 2);
    const a = draw.tensor([...shared, ...draw.legs("a", 2, 2)]);
    const b = draw.tensor([...flipped(shared), ...draw.legs("b", 1, 2)]);
    expectClose(contract(a.to(gpu), b.to(gpu)).toDense().to(cpu), contract(a, b).toDense());
  });
  const chain = sites("spin-1/2", 6, { conserve: ["S"] });
  const [h, start] = [Mpo.fromTerms(chain, heisenberg(6)), Mps.inSector(chain, { S: 1 })];
  const options = { maxSweeps: 2, variance: true };
  const { energy, variance } = await dmrg(h.to(gpu), start.to(gpu), options);
  expect([energy, variance]).toEqual([
    expect.closeTo((await dmrg(h, start, options)).energy, 10),
    expect.closeTo(0, 6),
  ]);
});

test("an infinite chain has the CPU's excitations and evolution", async () => {
  const cell = sites("spin-1/2", 1, { conserve: ["parity"] });
  const ising = (g) =>
    InfiniteMpo.fromTerms(cell, [
      [-4, "Sx", 0, "Sx", 1],
      [-2 * g, "Sz", 0],
    ]);
  const truncate = { maxDim: 2 };
  const { state } = await idmrg(ising(4), InfiniteMps.product(cell, ["up"]), { truncate });
  const resultsOn = async (device) => {
    const { levels } = await excitations(ising(4).to(device), state.to(device), {
      momenta: [1],
      charge: [1],
    });
    const values = [levels[0].energies[0]];
    for (const evolve of [itebd, itdvp]) {
      const evolved = await evolve(ising(2), state.to(device), { time: 0.1, steps: 1, truncate });
      values.push((await evolved.state.read()).local("Sz")[0].re);
    }
    return values;
  };
  expect(await resultsOn(gpu)).toEqual(
    (await resultsOn(cpu)).map((value) => expect.closeTo(value, 7)),
  );
});
