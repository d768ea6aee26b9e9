// Matrices of the sizes that go to LAPACK.
import { cpu, linalg, random } from "@unitensor/core-tensor";
import { Workspace } from "@unitensor/core-tensor/blocks";
import { expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { allDTypes } from "#support/matrices.ts";

test.each(allDTypes)(
  "NaN and infinity in %s are refused before LAPACK sees them",
  async (dtype) => {
    for (const bad of [Number.NaN, Infinity]) {
      const a = random.normal([260, 260], { dtype, seed: 1 });
      a.set([259, 259], bad);
      for (const kind of ["svd", "eigh", "qr"])
        expect(codeOf(() => linalg[kind](a))).toBe("NOT_FINITE");
      using workspace = new Workspace({ device: cpu, dtype });
      const views = [workspace.upload(a).view(0, 260, 260)];
      expect(await rejectionOf(workspace.orthonormalize("qr", views, () => [undefined]))).toBe(
        "NOT_FINITE",
      );
    }
  },
);
