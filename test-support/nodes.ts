import { delimiter } from "node:path";

/** This Node, and those that `OTHER_NODES` lists. */
export const nodes = [process.execPath, ...(process.env.OTHER_NODES?.split(delimiter) ?? [])];
