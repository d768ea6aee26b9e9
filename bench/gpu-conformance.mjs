// Runs the conformance kit on the GPU without a test runner, to check a machine before it is timed.
import { conformance } from "@unitensor/core-storage/conformance";
import { gpuInfo, webgpu } from "unitensor/webgpu";

const gpu = await webgpu();
const cases = conformance(gpu);
let passed = 0;
for (const { name, run } of cases) {
  await run().then(
    () => passed++,
    ({ message }) => console.error(`${name}: ${message}`),
  );
}
console.log(`${passed} of ${cases.length} cases pass on ${gpuInfo(gpu).adapter}.`);
process.exitCode = passed === cases.length ? 0 : 1;
