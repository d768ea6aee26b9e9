import { test } from "vitest";
import { checkInfinite, infiniteCases } from "./infinite-cases.ts";

test.each(infiniteCases)("$id is met", (known) => checkInfinite(known));

const quenches = infiniteCases.filter(({ expect }) => expect.frames);
test.each(["tebd", "tebd-fourth-order"])("the quenches are met by %s", async (method) => {
  for (const known of quenches) await checkInfinite(known, method);
});
