/**
 * Checks a back end against the contract, under any test runner.
 *
 * @module
 */
import { backendOf, type Device } from "../device.js";
import { blockCases } from "./block-cases.js";
import type { ConformanceCase } from "./case.js";
import { factorizationCases } from "./factorization-cases.js";
import { fourierCases } from "./fourier-cases.js";
import { storageCases } from "./storage-cases.js";
import { stressCases } from "./stress-cases.js";
import { arithmeticCases, copyCases, indexedCases } from "./strided-cases.js";

export type { ConformanceCase } from "./case.js";

/**
 * A case for every op and dtype that the device says it supports. Each goes through contiguous,
 * offset, transposed, reversed, gapped and broadcast views and through values at the edges, and
 * also checks that nothing else was written. They read only asynchronously.
 *
 * @example
 * for (const { name, run } of conformance(device)) test(name, run);
 */
export function conformance(device: Device): ConformanceCase[] {
  backendOf(device, "conformance");
  return [
    storageCases,
    copyCases,
    arithmeticCases,
    indexedCases,
    fourierCases,
    stressCases,
    blockCases,
    factorizationCases,
  ].flatMap((cases) => cases(device));
}
