import * as core from "@unitensor/core-tensor";
import {
  abs,
  allClose,
  checkpoint,
  customGrad,
  exp,
  fft,
  grad,
  lbfgs,
  linalg,
  log,
  matmul,
  random,
  round,
  scope,
  square,
  sum,
  tanh,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

const leaf = (shape, seed, more) => random.normal(shape, { seed, requiresGrad: true, ...more });
const agree = (a, b) => a.map((own, i) => allClose(own, b[i], { rtol: 1e-11, atol: 1e-13 }));

test.each(
  Object.entries({
    fft: (x) => fft.fft(x, { n: 5, norm: "ortho" }),
    rfftn: (x) => fft.rfftn(core.real(x)),
    irfft: (x) => fft.irfft(x, { n: 7, axis: 0 }),
    mask: (x) =>
      x.slice(
        tensor([
          [true, false, true],
          [false, false, true],
          [true, true, false],
          [false, true, false],
        ]),
      ),
    pad: (x) => core.pad(x, 2, { mode: "reflect" }),
    median: (x) => core.quantile(core.real(x), 0.4, { axis: 0 }),
    cov: core.cov,
    cross: (x) => linalg.cross(x, core.flip(x)),
    softmax: (x) => core.softmax(core.real(x)),
    logsumexp: (x) => core.logsumexp(core.imag(x), { axis: 0 }),
    sigmoid: (x) => core.sigmoid(core.real(x)),
    "the complement in a complete QR": (x) => abs(linalg.qr(x, { mode: "complete" }).q),
  }),
)("the gradient of %s is that of finite differences", (_, f) => {
  const [x, step] = [
    leaf([4, 3], 1, { dtype: "complex128" }),
    random.normal([4, 3], { seed: 2, dtype: "complex128" }).mul(1e-6),
  ];
  const valueAt = (z) => sum(square(abs(f(z).add(random.normal(f(z).shape, { seed: 3 })))));
  const [slope] = grad(valueAt(x), [x]);
  expect(
    sum(core.real(core.conj(slope).mul(step))) /
      ((valueAt(x.add(step)) - valueAt(x.sub(step))) / 2),
  ).toBeCloseTo(1, 6);
});

test("a custom gradient takes the place of the true one, and has a derivative of its own", () => {
  const x = tensor([0.4, 1.7], { requiresGrad: true });
  const straight = customGrad(round, ({ cotangent }) => [cotangent]);
  expect(grad(sum(square(straight(x))), [x])[0].toArray()).toEqual([0, 4]);
  const both = customGrad(
    (a, b) => [exp(a).mul(b), core.argmax(a)],
    ({ output: [value], cotangent: [weight] }) => [weight.mul(value), undefined],
  );
  const [slope] = grad(sum(both(x, x)[0]), [x], { createGraph: true });
  expect(agree([slope, grad(sum(slope), [x])[0]], [exp(x).mul(x), exp(x).mul(x)])).toEqual([
    true,
    true,
  ]);
});

test("a gradient that would be lost or misshapen is refused", () => {
  const [x, w] = [leaf([2], 1), leaf([2], 2)];
  const through = (backward) => () => grad(sum(customGrad(exp, backward)(x)), [x]);
  const calls = [
    () => checkpoint((a) => a.mul(w))(x),
    through(({ cotangent }) => cotangent),
    through(({ cotangent }) => [sum(cotangent)]),
    () => checkpoint(async (a) => a)(x),
  ];
  expect(calls.map(codeOf)).toEqual([
    "NOT_DIFFERENTIABLE",
    "INVALID_ARGUMENT",
    "SHAPE_MISMATCH",
    "ASYNC_CALLBACK",
  ]);
});

test("a checkpoint has the first and second derivatives of its function", () => {
  const [x, w] = [leaf([3], 1, { dtype: "complex128" }), leaf([3, 3], 2)];
  const layer = (a, b, matrix, constant) => [
    tanh(matmul(matrix, a)).mul(b).add(constant),
    sum(a),
    constant.mul(2),
  ];
  const derivatives = (f) => {
    const [once] = f(x, x, w, tensor(0.5));
    const value = sum(square(abs(f(once, x, w, tensor(1))[0])));
    const slopes = grad(value, [x, w], { createGraph: true });
    return [...grad(value, [x, w]), ...slopes, ...grad(sum(square(abs(slopes[0]))), [x, w])];
  };
  expect(agree(derivatives(checkpoint(layer)), derivatives(layer))).toEqual(Array(6).fill(true));
});

test("a checkpoint keeps only its arguments", () => {
  const { device, live } = testDevice();
  const x = leaf([3], 1, { device });
  const deep = (a) => Array.from({ length: 20 }).reduce((b) => tanh(b), a);
  const held = [deep, checkpoint(deep)].map((f) => {
    using _ = scope(() => f(x));
    return live.size;
  });
  expect([held, live.size]).toEqual([[21, 2], 1]);
});

test("L-BFGS finds the minimum of Rosenbrock's function", async () => {
  const steps = [];
  const rosenbrock = (x) =>
    sum(
      square(x.slice("1:").sub(square(x.slice(":-1"))))
        .mul(100)
        .add(square(x.slice(":-1").sub(1))),
    );
  const start = tensor([-1.2, 1, -1.2, 1, 0.5, 2]);
  const {
    parameters: [x],
    converged,
    iterations,
    evaluations,
  } = await lbfgs(rosenbrock, [start], { onStep: ({ value }) => steps.push(value) });
  expect([
    converged,
    allClose(x, 1, { atol: 1e-7, rtol: 0 }),
    start.get([0]),
    steps.length,
    evaluations < 1.5 * iterations,
    iterations < 120,
  ]).toEqual([true, true, -1.2, iterations, true, true]);
  expect(steps).toEqual(steps.toSorted((a, b) => b - a));
});

test("it solves for real and complex tensors together, on a device, where it leaves only its result", async () => {
  const [{ device, live }, dtype] = [testDevice(), "complex128"];
  const [a, b] = [[6, 3], [6]].map((shape, seed) => random.normal(shape, { seed, dtype }));
  const [there, start] = [
    [a, b].map((own) => own.to(device)),
    [zeros([3], { dtype, device }), zeros([], { device })],
  ];
  const misfit = (z, r) =>
    scope(() => sum(square(abs(matmul(there[0], z).sub(there[1])))).add(square(r.sub(2))));
  const { parameters } = await lbfgs(misfit, start, { tolerance: 1e-12 });
  expect(live.size).toBe(6);
  expect(
    agree(await Promise.all(parameters.map((own) => own.read())), [linalg.lstsq(a, b).solution, 2]),
  ).toEqual([true, true]);
});

test("it steps back from NaN, and says why it ends", async () => {
  const barrier = (x) => sum(x.mul(50).sub(log(x)));
  const run = (options, f = barrier) => lbfgs(f, [tensor([0.5])], options);
  expect((await run()).parameters[0].item()).toBeCloseTo(0.02, 10);
  const results = [
    await run({ maxIterations: 1 }),
    await run({ onStep: () => false }),
    await run({}, (x) => sum(abs(x.sub(0.1)).add(x.mul(0.3)))),
  ];
  expect(results.map(({ stop }) => stop)).toEqual(["maxIterations", "onStep", "stagnated"]);
  expect([
    await rejectionOf(run({}, (x) => sum(log(x.sub(1))))),
    await rejectionOf(run({}, (x) => x.detach())),
  ]).toEqual(["NOT_FINITE", "NOT_DIFFERENTIABLE"]);
});

test("a captured tensor that needs a gradient is refused, also where no argument needs one", () => {
  const weight = core.tensor(2, { requiresGrad: true });
  const scaled = customGrad(
    (x) => x.mul(weight),
    ({ cotangent }) => [cotangent],
  );
  expect(() => scaled(core.tensor(3))).toThrow(/is no argument/);
});

test.each(["float64", "complex128"])(
  "the projector on the extra columns of a complete QR has a second derivative, in %s",
  (dtype) => {
    const [start, step] = [1, 2].map((seed) => random.normal([3, 2], { seed, dtype }));
    const weights = random.normal([3, 3], { seed: 3, dtype });
    const loss = (t) => {
      const extra = linalg.qr(start.add(step.mul(t)), { mode: "complete" }).q.slice(":", "2:");
      const projector = matmul(extra, core.conj(core.matrixTranspose(extra)));
      return core.real(core.sum(projector.mul(weights)));
    };
    const t = core.tensor(0, { requiresGrad: true });
    const [second] = grad(grad(loss(t), [t], { createGraph: true })[0], [t]);
    const [below, at, above] = [-1e-4, 0, 1e-4].map((own) => loss(own).item());
    expect(second.item()).toBeCloseTo((below - 2 * at + above) / 1e-8, 5);
  },
);

test("no two gradients share memory, nor one with the cotangent", () => {
  const [x, y] = [1, 2].map((value) => core.full([3], value, { requiresGrad: true }));
  const cotangent = core.ones([3]);
  const all = [
    cotangent,
    ...grad(x.add(y), [x, y], { cotangent }),
    ...grad(x.mul(y), [x, x], { cotangent }),
  ];
  for (const [i, own] of all.entries()) own.fill(i);
  expect(all.map((own) => own.get([0]))).toEqual([0, 1, 2, 3, 4]);
});

test.each([
  ["float32", 1e19],
  ["float32", 1e-25],
  ["float16", 100],
])(
  "lbfgs minimises in %s where the square of the gradient, %d, is out of range",
  async (dtype, factor) => {
    const start = tensor([3], { dtype });
    const { parameters } = await lbfgs((x) => sum(square(x.sub(1))).mul(factor), [start], {
      tolerance: 0.01 * factor,
    });
    expect(parameters[0].item()).toBeCloseTo(1, 2);
  },
);

test("lbfgs refuses an objective that gives a number", async () => {
  const code = await rejectionOf(lbfgs((x) => sum(square(x)) + 1, [tensor([2])]));
  expect(code).toBe("INVALID_ARGUMENT");
});

test.each([[10], [5000], [10, 0]])(
  "the spread of %i equal values has the gradient zero",
  (n, axis) => {
    const x = core.ones([n], { requiresGrad: true });
    expect(grad(core.std(x, { axis }), [x])[0].toArray()).toEqual(Array(n).fill(0));
  },
);
