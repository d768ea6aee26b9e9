import { test } from "vitest";
import { checkCase, spinCases } from "./reference-cases.ts";

test.each(spinCases.filter(({ length }) => length <= 20))("$id", checkCase);
