import { test } from "vitest";
import { checkSector, sectors } from "./cases.ts";

test.each(sectors.filter(({ isFirst, length }) => isFirst && length < 16))("$name", checkSector);
