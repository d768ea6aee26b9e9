import { test } from "vitest";
import { byEachMethod } from "../mps/reference-cases.ts";
import { checkSector, sectors } from "./cases.ts";

test.each(byEachMethod(sectors))("$name, by $method", checkSector);
