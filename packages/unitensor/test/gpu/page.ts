// What the browser tests run inside the page.
import { conformance } from "@unitensor/core-storage/conformance";
import { UniTensor } from "unitensor";
import * as core from "unitensor/core";
import { decodeNpz, decodeText, encodeNpz, loadTensor } from "unitensor/interop";
import { decode, encode } from "unitensor/io";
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

  async files() {
    const t = core.tensor([[1.5, 2]]);
    const labelled = decode(encode(UniTensor.from(t, { labels: ["a", "b"] })));
    const arrays = [
      decodeNpz(encodeNpz({ t }, { compress: true })).get("t"),
      decodeText("1,5;2"),
      labelled.toDense(),
    ];
    return [...arrays.map((array) => array.toArray()), await outcomeOf(() => loadTensor("t.npy"))];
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
