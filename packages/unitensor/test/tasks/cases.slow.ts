import { test } from "vitest";
import { checkDynamics, checkThermal, dynamicsCases, thermalCases } from "./cases.ts";

test.each(thermalCases)("$id is met at every temperature", checkThermal);
test.each(dynamicsCases)("$id is met at every time", (known) => checkDynamics(known));
test.each(dynamicsCases.filter(({ kind }) => kind !== "two-time"))("$id is met by TEBD", (known) =>
  checkDynamics(known, known.kind === "driven" ? "tebd" : "tebd-fourth-order"),
);
