// Cases that need a process of their own, which python.test.ts starts with Python's libraries on its path.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { dtypes } from "@unitensor/core-storage";
import { arange, broadcastTo, matmul, ones, scope, tensor } from "@unitensor/core-tensor";
import { alignedCopy } from "@unitensor/interop";
import { fromDLPack, toDLPack } from "@unitensor/interop/dlpack";
import { startPython } from "@unitensor/interop/python";
import koffi from "koffi";

const python = startPython();
python.exec(`
import ctypes, numpy as np, torch, jax, jax.numpy as jnp, weakref
api = ctypes.pythonapi
api.PyCapsule_New.restype, api.PyCapsule_New.argtypes = ctypes.py_object, [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p]
api.PyCapsule_GetPointer.restype, api.PyCapsule_GetPointer.argtypes = ctypes.c_void_p, [ctypes.py_object, ctypes.c_char_p]
api.PyCapsule_SetName.argtypes = [ctypes.py_object, ctypes.c_char_p]
NAMES = {False: (b"dltensor_versioned", b"used_dltensor_versioned"), True: (b"dltensor", b"used_dltensor")}

class Offer:
    def __init__(self, pointer, legacy): self.capsule = api.PyCapsule_New(pointer, NAMES[legacy][0], None)
    def __dlpack__(self, **_): return self.capsule
    def __dlpack_device__(self): return (1, 0)

def pointer_to(array, legacy=False):
    capsule = array.__dlpack__() if legacy else array.__dlpack__(max_version=(1, 0))
    pointer = api.PyCapsule_GetPointer(capsule, NAMES[legacy][0])
    api.PyCapsule_SetName(capsule, NAMES[legacy][1])
    return pointer

kept, freed = {}, []
def watched(array):
    weakref.finalize(array, freed.append, 1)
    return array
`);

const evaluate = (expression) => python.call(`lambda: ${expression}`);
const view = (dtype = "float64") =>
  arange(12).astype(dtype).reshape([3, 4]).slice("1:", "::2").permute([1, 0]);
const warnings = [];
process.removeAllListeners("warning").on("warning", ({ code }) => warnings.push(code));

async function warningsOf(act) {
  await sleep(0);
  warnings.length = 0;
  act();
  await sleep(0);
  return [...warnings];
}

async function collectGarbage() {
  for (let round = 0; round < 4; round++) {
    globalThis.gc();
    await sleep(10);
  }
}

const SHARED = Object.keys(dtypes).filter((dtype) => dtypes[dtype].bytes >= 1);

const cases = {
  "writes are seen both ways by NumPy and PyTorch"() {
    for (const as of ["numpy", "torch"]) {
      const ours = view();
      python.call("lambda a: kept.update(a=a)", [ours], { as });
      python.exec("kept['a'][0, 1] = -1");
      ours.set([1, 0], -2);
      assert.deepEqual([ours.get([0, 1]), evaluate("kept['a'][1, 0].item()")], [-1, -2]);
      const theirs = python.call("lambda a: kept.update(b=a * 2) or kept['b'].T", [ours], { as });
      theirs.set([0, 1], 7);
      python.exec("kept['b'][0, 1] = 9");
      assert.deepEqual([theirs.get([1, 0]), evaluate("kept['b'][1, 0].item()")], [9, 7]);
    }
  },

  async "every dtype crosses to each library and back, without a copy"() {
    python.exec("jax.config.update('jax_enable_x64', True)");
    const found = await warningsOf(() => {
      for (const dtype of SHARED) {
        for (const as of ["numpy", "torch", "jax"]) {
          const ours = alignedCopy(view(dtype));
          const [name, back] = python.call("lambda a: (str(a.dtype).split('.')[-1], a)", [ours], {
            as,
          });
          ours.set([0, 0], 0);
          assert.deepEqual(
            [name, back.dtype, back.toArray()],
            [dtype, dtype, ours.toArray()],
            `${dtype} as ${as}`,
          );
        }
      }
    });
    assert.deepEqual(found, []);
  },

  async "JAX shares our address, or says that it copies or would narrow"() {
    const ours = alignedCopy(view("float32"));
    const address = python.call("lambda a: a.unsafe_buffer_pointer()", [ours], { as: "jax" });
    assert.equal(BigInt(address), koffi.address(ours.toTypedArray()));
    const square = (t) => python.call("lambda a: a @ a", [t], { as: "jax" });
    assert.deepEqual(await warningsOf(() => square(view("float32"))), ["UNITENSOR_COPY"]);
    const result = square(ours);
    assert.deepEqual(result.toArray(), matmul(ours, ours).toArray());
    assert.throws(() => result.slice(0).fill(0), { code: "READ_ONLY" });
    python.exec("jax.config.update('jax_enable_x64', False)");
    assert.throws(() => square(view()), { code: "LOSSY_CAST", message: /jax_enable_x64/ });
  },

  async "reversed, broadcast, empty and lazily conjugated arrays keep their values"() {
    const odd = [arange(4).slice("::-1"), broadcastTo(arange(2), [2, 2]), ones([0, 3]), tensor(5)];
    const echo = (as) => {
      for (const t of odd) {
        const back = python.call("lambda a: a", [t], { as });
        assert.deepEqual([back.shape, back.toArray()], [t.shape, t.toArray()]);
      }
    };
    assert.deepEqual(await warningsOf(() => echo("numpy")), []);
    assert.equal((await warningsOf(() => echo("torch"))).length, 2);
    assert.throws(() => python.call("lambda a: a.fill(0)", [odd[1]]), /read-only/);
    assert.deepEqual(evaluate("torch.tensor([1j], requires_grad=True).conj()").get([0]).im, -1);
    assert.deepEqual(evaluate("np.arange(3, dtype='>i4')[::-1]").toArray(), [2, 1, 0]);
  },

  "plain values cross as themselves"() {
    const values = [
      null,
      true,
      "ψ'\"\n\0",
      3,
      -0,
      0.1,
      Number.NaN,
      -Infinity,
      2n ** 70n,
      { re: 1, im: -0 },
      { a: [1, { b: "c" }] },
    ];
    assert.deepEqual(python.call("lambda *a: a", values), values);
    assert.deepEqual(
      python.call("np.sum", [view()], { keywords: { axis: 0 } }).toArray(),
      [10, 18],
    );
    assert.equal(python.call("np.sum", [view()]), 28);
    assert.throws(() => evaluate("object()"), { code: "INVALID_ARGUMENT" });
    assert.throws(() => evaluate("np.array(['a'])"), { code: "DTYPE_MISMATCH" });
    assert.throws(() => python.call("print", [() => {}]), { code: "INVALID_ARGUMENT" });
  },

  "exceptions arrive with their traceback, and Python goes on"() {
    python.exec("def inner(a): return 1 / 0\ndef outer(a): return inner(a)");
    assert.throws(() => python.call("outer", [view()]), {
      code: "PYTHON_EXCEPTION",
      message: /in outer.*in inner.*ZeroDivisionError/s,
    });
    assert.throws(() => python.exec("def"), /SyntaxError/);
    assert.throws(() => python.exec("raise SystemExit"), { code: "PYTHON_EXCEPTION" });
    assert.equal(evaluate("__import__('hashlib').sha256(b'').hexdigest()[:4]"), "e3b0");
    assert.equal(startPython(), python);
    assert.throws(() => startPython({ executable: "no-such-python" }), {
      code: "BRIDGE_UNAVAILABLE",
    });
  },

  async "memory lives as long as either side uses it"() {
    scope(() =>
      python.call("lambda a: kept.update(a=a[1:])", [ones([10_000]).mul(3)], { as: "torch" }),
    );
    await collectGarbage();
    scope(() => void ones([10_000]).mul(5));
    assert.equal(evaluate("kept['a'].sum().item()"), 3 * 9999);

    python.exec("freed.clear()");
    const theirs = evaluate("watched(np.arange(4.0))");
    const part = theirs.slice("2:");
    theirs.dispose();
    assert.deepEqual([evaluate("len(freed)"), part.toArray()], [0, [2, 3]]);
    part.dispose();
    assert.equal(evaluate("len(freed)"), 1);

    const holder = { data: scope(() => evaluate("watched(np.arange(4.0))").toTypedArray()) };
    await collectGarbage();
    assert.deepEqual([evaluate("len(freed)"), holder.data[3]], [1, 3]);
    holder.data = null;
    evaluate("watched(np.arange(4.0))");
    await collectGarbage();
    assert.equal(evaluate("len(freed)"), 3);
  },

  "ten thousand exchanges leave memory level"() {
    const exchange = (as) =>
      scope(() =>
        python
          .call("lambda a: a + 1", [alignedCopy(ones([25_000], { dtype: "float32" }))], { as })
          .get([0]),
      );
    for (const as of ["numpy", "torch", "jax"]) {
      const peaks = [0, 1].map(() => {
        let peak = 0;
        for (let i = 0; i < 5000; i++) {
          assert.equal(exchange(as), 2);
          if (i % 100 === 0) peak = Math.max(peak, process.memoryUsage.rss());
        }
        return peak;
      });
      // A leak of either array would take 500 MB.
      assert.ok(peaks[1] - peaks[0] < 100e6, `${as}: ${peaks}`);
    }
  },

  async "NumPy and PyTorch take our DLPack tensors, and release them"() {
    for (const [library, legacy] of [
      ["np", false],
      ["torch", false],
      ["torch", true],
    ]) {
      for (const dtype of library === "np"
        ? ["bool", "int16", "float16", "complex128"]
        : ["float32", "bfloat16", "uint8"]) {
        const ours = view(dtype);
        python.call(`lambda *offer: kept.update(a=${library}.from_dlpack(Offer(*offer)))`, [
          toDLPack(ours, { legacy }),
          legacy,
        ]);
        python.exec("kept['a'][1, 0] = 0");
        assert.deepEqual(evaluate("kept['a']").toArray(), ours.toArray());
        assert.equal(ours.astype("bool").get([1, 0]), false);
      }
    }
    const flags = (t) =>
      python.call("lambda p: np.from_dlpack(Offer(p, False)).flags.writeable", [toDLPack(t)]);
    assert.deepEqual([flags(view()), flags(broadcastTo(tensor(1), [3]))], [true, false]);

    python.exec("freed.clear()");
    scope(() =>
      python.call("lambda p: kept.update(a=np.from_dlpack(Offer(p, False)))", [
        toDLPack(evaluate("watched(np.ones(3))")),
      ]),
    );
    assert.equal(evaluate("len(freed)"), 0);
    python.exec("kept.clear()");
    assert.equal(evaluate("len(freed)"), 1);
  },

  "we take DLPack tensors from NumPy and PyTorch, and call each deleter once"() {
    const take = (expression, legacy = false) =>
      fromDLPack(BigInt(evaluate(`pointer_to(${expression}, ${legacy ? "True" : "False"})`)), {
        legacy,
      });
    for (const legacy of [false, true]) {
      python.exec("freed.clear(); kept['a'] = watched(np.arange(6.0))");
      const ours = take("kept['a'].reshape(2, 3)[::-1, 1:]", legacy);
      ours.set([0, 0], -1);
      assert.deepEqual(
        [ours.toArray(), evaluate("kept.pop('a')[4]"), evaluate("len(freed)")],
        [
          [
            [-1, 5],
            [1, 2],
          ],
          -1,
          0,
        ],
      );
      ours.dispose();
      ours.dispose();
      assert.equal(evaluate("len(freed)"), 1);
      assert.deepEqual(take("torch.arange(6).reshape(2, 3).T[1:].bfloat16()", legacy).toArray(), [
        [1, 4],
        [2, 5],
      ]);
    }
    assert.throws(() => take("np.broadcast_to(np.ones(2), (1, 2))").fill(0), { code: "READ_ONLY" });
    python.exec("freed.clear()");
    assert.throws(() => take("watched(np.zeros(17, np.uint8))[1:].view(np.float64)"), /aligned/);
    assert.equal(evaluate("len(freed)"), 1);
    assert.throws(() => fromDLPack(0n), { code: "INVALID_ARGUMENT" });
  },
};

const outcomes = {};
for (const [name, run] of Object.entries(cases)) {
  try {
    await run();
    outcomes[name] = "passed";
  } catch (error) {
    outcomes[name] = error.stack;
  }
}
console.log(JSON.stringify(outcomes));
