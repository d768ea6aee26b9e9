// Prints the libraries that are loaded after a product of each given size, and then what cpuInfo() says.
import { readFileSync } from "node:fs";
import { cpuInfo, matmul, ones } from "@unitensor/core-tensor";

const loaded = process.argv.slice(2).map((size) => {
  const a = ones([Number(size), Number(size)]);
  matmul(a, a);
  const maps = readFileSync("/proc/self/maps", "utf8");
  return new Set(maps.match(/\S*(openblas[^/\s]*\.so|koffi\.node)/g)).size;
});
const info = cpuInfo();
const variables = Object.keys(process.env).filter((name) => /_THREAD|^KMP/.test(name));
console.log(JSON.stringify({ ...info, loaded, variables }));
