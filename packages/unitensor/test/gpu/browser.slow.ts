import { expect, onTestFinished, test } from "vitest";
import { openPage } from "./browser.ts";

test("the conformance kit passes", async () => {
  const { run, close } = await openPage();
  onTestFinished(close);
  const { count, failures } = await run("conformance");
  expect(failures).toEqual([]);
  expect(count).toBeGreaterThan(700);
});
