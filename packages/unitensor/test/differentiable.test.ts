import {
  bond,
  checkpoint,
  contract,
  customGrad,
  FermionParity,
  grad,
  inner,
  lbfgs,
  SU2,
  U1,
  UniTensor,
} from "unitensor";
import { real } from "unitensor/core";
import { describe, expect, test } from "vitest";

describe.each([[U1], [FermionParity], [SU2]])("with $name", (symmetry) => {
  const leg = bond({
    direction: "in",
    symmetries: [symmetry],
    sectors: [
      { charge: [0], dim: 2 },
      { charge: [1], dim: 3 },
    ],
  });
  const matrix = (labels, seed, more) =>
    UniTensor.random({ labels, bonds: [leg, leg.flip()], seed, dtype: "complex128", ...more });
  const [a, b] = [
    matrix(["i", "j"], 1, { requiresGrad: true }),
    matrix(["j", "k"], 2, { requiresGrad: true }),
  ];
  const distance = (x, y) => x.sub(y).norm().item();

  test("a checkpoint and a custom gradient give the gradients of the plain function", () => {
    const product = (x, y) => contract(x, y).permute(["k", "i"]);
    const scaled = customGrad(
      (x) => x.scale(3),
      ({ cotangent }) => [cotangent.scale(3).permute(["j", "i"])],
    );
    const [plain, ...others] = [
      (x, y) => product(x.scale(3), y),
      checkpoint((x, y) => product(x.scale(3), y)),
      (x, y) => product(scaled(x), y),
    ].map((f) => grad(f(a, b).norm(), [a, b]));
    expect(others.flatMap((own) => own.map((slope, i) => distance(slope, plain[i])))).toEqual(
      Array(4).fill(expect.closeTo(0, 12)),
    );
  });

  test("L-BFGS finds the tensor that solves a linear system", async () => {
    const target = contract(a, b).detach();
    const misfit = (x) => contract(a.detach(), x).sub(target);
    const {
      parameters: [found],
      converged,
    } = await lbfgs(
      (x) => real(inner(misfit(x), misfit(x))),
      [matrix(["j", "k"], 3).permute(["k", "j"])],
    );
    expect([converged, found.labels, distance(found, b)]).toEqual([
      true,
      ["k", "j"],
      expect.closeTo(0, 5),
    ]);
  });
});
