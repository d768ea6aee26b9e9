import { test } from "vitest";
import { checkDynamics, checkThermal, dynamicsCases, thermalCases } from "./cases.ts";

// The slow suite has all of them.
const isQuick = ({ id }) => /ising-8|t-v-10|canonical|hubbard-green|echo/.test(id);

test.each(thermalCases.filter(isQuick))("$id is met at every temperature", checkThermal);
test.each(dynamicsCases.filter(isQuick))("$id is met at every time", (known) =>
  checkDynamics(known),
);
