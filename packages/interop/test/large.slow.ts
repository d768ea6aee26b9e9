import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { zeros } from "@unitensor/core-tensor";
import { saveTensor, saveTensors } from "@unitensor/interop";
import { expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";

// Past 4 GiB, a zip needs its 64-bit records, and Node 20 has no Uint8Array for all the bytes.
const LENGTH = 2 ** 29 + 1000;

test.each(["npy", "npz", "safetensors"])(
  "a .%s file of over 4 GiB loads with one copy in memory",
  async (extension) => {
    const path = scratchFolder()(`large.${extension}`);
    using t = zeros([LENGTH]);
    t.set([-1], 7);
    await (extension === "npy" ? saveTensor(path, t) : saveTensors(path, { t, after: zeros([1]) }));
    const script = `
    import { loadTensor, loadTensors } from "@unitensor/interop";
    const path = process.argv[1];
    const t = path.endsWith("npy") ? await loadTensor(path) : (await loadTensors(path)).get("t");
    console.log(JSON.stringify([t.size, t.get([-1]), process.resourceUsage().maxRSS * 1024]));`;
    const cwd = fileURLToPath(new URL("..", import.meta.url));
    const [size, last, peak] = JSON.parse(
      execFileSync(process.execPath, ["--input-type=module", "-e", script, path], {
        cwd,
        encoding: "utf8",
      }),
    );
    expect([size, last]).toEqual([LENGTH, 7]);
    expect(peak).toBeLessThan(1.1 * 8 * LENGTH);
  },
);
