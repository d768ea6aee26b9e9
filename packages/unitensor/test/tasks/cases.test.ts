import { test } from "vitest";
import { checkDynamics, checkThermal, dynamicsCases, thermalCases } from "./cases.ts";

test.each(thermalCases)("$id is met at every temperature", checkThermal);
test.each(dynamicsCases)("$id is met at every time", (known) => checkDynamics(known));
