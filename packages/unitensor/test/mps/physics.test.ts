import { test } from "vitest";
import { cases, checkCase } from "./reference-cases.ts";

test.each(cases.filter(({ length }) => length <= 20))("$id", checkCase);
