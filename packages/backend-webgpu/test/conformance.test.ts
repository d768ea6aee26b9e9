import { webgpu } from "@unitensor/backend-webgpu";
import { conformance } from "@unitensor/core-storage/conformance";
import { test } from "vitest";

for (const { name, run } of conformance(await webgpu())) test(name, run);
