import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const versions: Readonly<Record<"unitensor" | "core" | "node", string>> = {
  unitensor: require("unitensor/package.json").version,
  core: require("@unitensor/core-tensor/package.json").version,
  node: process.versions.node,
};
