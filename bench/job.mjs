// Solves one model file with its profile, and prints a line of JSON. Usage: node bench/job.mjs PATH
import { readFileSync } from "node:fs";
import { profiled } from "@unitensor/core-tensor";
import { readModel, solve } from "unitensor/study";
import { printJob } from "./job-line.mjs";

const model = readModel(readFileSync(process.argv[2], "utf8"));
const { result, profile } = await profiled(() => solve(model));
const Sz = result.quench?.local[0].re;
printJob(Sz ? Sz[Sz.length / 2] : result.energy, profile);
