import { test } from "vitest";
import { byEachMethod, cases, checkCase } from "./reference-cases.ts";

test.each(byEachMethod(cases.filter(({ length }) => length <= 20)))("$id, $method", checkCase);
