// What the browser tests run inside the page.
import { conformance } from "@unitensor/core-storage/conformance";
import * as core from "unitensor/core";
import { webgpu } from "unitensor/webgpu";
import { arithmeticFaults } from "#support/hard-numbers.ts";
import { groundStates, krylovError } from "./scenarios.ts";

const outcomeOf = async (act) => {
  try {
    return await act();
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
};

// The test of a lost device destroys the real one, and so needs a hold on it.
let realDevice = null;
if (navigator.gpu) {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...args) {
    realDevice = await requestDevice.apply(this, args);
    return realDevice;
  };
}

globalThis.jobs = {
  open: () => outcomeOf(async () => (await webgpu()).name),
  arithmetic: async () => arithmeticFaults(core, await webgpu(), 2 ** 16),
  dmrg: async (model) => groundStates(await webgpu(), model),
  krylov: async () => krylovError(await webgpu()),

  async conformance() {
    const cases = conformance(await webgpu());
    const failures = [];
    for (const { name, run } of cases)
      await run().catch(({ message }) => failures.push(`${name}: ${message}`));
    return { count: cases.length, failures };
  },

  async reads() {
    const t = core.tensor([3, 1, 2], { device: await webgpu() });
    return [await outcomeOf(() => t.toArray()), (await core.sort(t).read()).toArray()];
  },

  async loss() {
    const count = async () => core.arange(3, { device: await webgpu() }).add(1);
    const t = await count();
    realDevice.destroy();
    return [
      await outcomeOf(() => t.read()),
      await outcomeOf(() => t.add(t)),
      (await (await count()).read()).toArray(),
    ];
  },
};
