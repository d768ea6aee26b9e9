import { ones, std, sum } from "unitensor/core";
import { dmrg, Mpo, Mps, sites, tdvp } from "unitensor/mps";
import { readModel } from "unitensor/study";
import { expect, test } from "vitest";
import { errorOf } from "#support/errors.ts";
import { model } from "./cli/four-sites.ts";

const hintIn = ({ message }) => /nearest is "([^"]*)"/.exec(message)?.[1];

test.each([
  ["[S+, S-]", "[Sp, S-]", "S+"],
  ["[S+, S-]", "[S+, Sm]", "S-"],
  ["[S+, S-]", "[S+, S−]", "S-"],
  ["[S+, S-]", "[S+, Sq]", undefined],
  ["coefficient: 1", "coef: 1", "coefficient"],
  ["coefficient: 1", "coefficient: π", "pi"],
  ["coefficient: 1", "coefficient: h", undefined],
  ["coefficient: 1", "coefficient: ln(2)", "log"],
  ["plusConjugate", "hc", "plusConjugate"],
  ["plusConjugate", "plus_hc", "plusConjugate"],
  ["dmrg:", "dmrg:\n  maxDim: 8", "truncate.maxDim"],
  ["dmrg:", "dmrg:\n  cutoff: 1e-8", "truncate.maxDiscardedWeight"],
  ["dmrg:", "dmrg:\n  nsweeps: 8", "maxSweeps"],
  ["dmrg:", "dmrg:\n  colour: 8", undefined],
  ["maxDim", "chi_max", "maxDim"],
  ["maxDim", "svd_min", "minSingularValue"],
  ["dmrg:", "periodic: true\ndmrg:", "lattice.periodic"],
  ["dmrg:", "dmrg.maxDim: 8\ndmrg:", "dmrg.truncate.maxDim"],
  ["dmrg:", "maxdim: 8\ndmrg:", "dmrg.truncate.maxDim"],
  ["dmrg:", "truncate: {}\ndmrg:", "dmrg.truncate"],
  ["dmrg:", "quench: { time: 1, dt: 1 }\ndmrg:", "step"],
  ["length", "lenght", "length"],
  ["spin-1/2", "qubit", "spin-1/2"],
  ["spin-1/2", "S=1", "spin-1"],
  ["down", "Dn", "down"],
])("in a model, %j as %j gets the hint %j", (old, replacement, hint) => {
  expect(hintIn(errorOf(() => readModel(model.replace(old, replacement))))).toBe(hint);
});

test.each([
  ["electron", "Cdu", "Cdagup"],
  ["electron", "Cd", "Cdn"],
  ["electron", "N", "Ntot"],
  ["fermion", "Cd", "Cdag"],
])("on %s sites, %s gets the hint %s", (kind, name, hint) => {
  expect(hintIn(errorOf(() => sites(kind, 1).operator(name, 0)))).toBe(hint);
});

test("options get the hints too", async () => {
  const chain = sites("spin-1/2", 2);
  const problem = [Mpo.fromTerms(chain, [[1, "Sz", 0]]), Mps.product(chain, ["up", "up"])];
  const errors = [
    errorOf(() => std(ones([2]), { ddof: 1 })),
    errorOf(() => sum(ones([2]), { dim: 0 })),
    errorOf(() => sum(ones([2]), { where: true })),
    await dmrg(...problem, { maxdim: 4 }).catch((error) => error),
    await dmrg(...problem, { truncate: { cutoff: 0 } }).catch((error) => error),
    await tdvp(...problem, { time: 1, N_steps: 1 }).catch((error) => error),
  ];
  expect(errors.map(hintIn)).toEqual([
    "correction",
    "axis",
    undefined,
    "truncate.maxDim",
    "maxDiscardedWeight",
    "steps",
  ]);
});
