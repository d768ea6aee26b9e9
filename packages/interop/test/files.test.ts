import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { fileURLToPath } from "node:url";
import { dtypes } from "@unitensor/core-storage";
import { arange, fromBytes, tensor, zeros } from "@unitensor/core-tensor";
import * as interop from "@unitensor/interop";
import { describe, expect, test } from "vitest";
import { codeOf, errorOf, rejectionOf } from "#support/errors.ts";
import { outcomesOfMutations, scratchFolder } from "#support/files.ts";
import { seeded } from "#support/matrices.ts";
import { canRun } from "#support/programs.ts";
import { prefixOfPythonWith, runPython } from "#support/python.ts";
import { testDevice } from "#support/test-device.ts";

const {
  loadTensor,
  loadTensors,
  saveTensor,
  saveTensors,
  encodeNpy,
  decodeNpy,
  encodeNpz,
  decodeNpz,
} = interop;
const fixture = (name) => new URL(`data/${name}`, import.meta.url);
const home = fileURLToPath(new URL("..", import.meta.url));

function elementOf(value, dtype) {
  if (Array.isArray(value)) return { re: Number(value[0]), im: Number(value[1]) };
  if (dtype.endsWith("int64")) return BigInt(value);
  return typeof value === "string" ? Number(value) : value;
}

test.each(JSON.parse(readFileSync(fixture("manifest.json"), "utf8")))(
  "$file is as its manifest says",
  async ({ file, arrays, refuse }) => {
    if (refuse) {
      expect(await rejectionOf(loadTensor(fixture(file)))).toBe("UNSUPPORTED_FILE");
      return;
    }
    const found =
      "" in arrays
        ? new Map([["", await loadTensor(fixture(file))]])
        : await loadTensors(fixture(file));
    expect([...found.keys()].sort()).toEqual(Object.keys(arrays).sort());
    for (const [name, { dtype, shape, values }] of Object.entries(arrays)) {
      const t = found.get(name);
      expect([t.dtype, t.shape, t.reshape([t.size]).toArray()]).toEqual([
        dtype,
        shape,
        values.map((value) => elementOf(value, dtype)),
      ]);
    }
  },
);

/** Any bits, NaN payloads included. */
function noise(dtype) {
  const next = seeded(1);
  const bytes = Uint8Array.from({ length: 24 * dtypes[dtype].bytes }, () =>
    dtype === "bool" ? next() > 0 : 128 * next() + 128,
  );
  return { bytes, t: fromBytes(bytes, { dtype, shape: [2, 3, 4] }) };
}

const NUMPY = Object.keys(dtypes).filter((dtype) => !/int4|float8|bfloat/.test(dtype));
const SAFETENSORS = Object.keys(dtypes).filter((dtype) => !/int4|complex128/.test(dtype));

describe.runIf(prefixOfPythonWith("numpy", "safetensors", "torch"))("Python", () => {
  const expected = (names) =>
    names
      .map((dtype) => `${dtype} (2, 3, 4) ${Buffer.from(noise(dtype).bytes).toString("hex")}\n`)
      .join("");
  const all = (names) => new Map(names.map((dtype) => [dtype, noise(dtype).t]));

  test("NumPy reads our .npy, .npz, text and raw files, bit for bit", async () => {
    const path = scratchFolder();
    for (const [dtype, t] of all(NUMPY)) await saveTensor(path(`${dtype}.npy`), t);
    await saveTensors(path("stored.npz"), all(NUMPY));
    await saveTensors(path("deflated.npz"), all(NUMPY), { compress: true });
    await saveTensors(path("empty.npz"), {});
    const table = tensor([
      [0.1, { re: -0, im: -Infinity }],
      [5e-324, { re: Number.NaN, im: 1e21 }],
    ]);
    for (const name of ["t.txt", "t.csv", "t.bin"]) await saveTensor(path(name), table);
    const printed = runPython(
      `import numpy as np, os, sys
os.chdir(sys.argv[1])
names = sys.argv[2:]
for arrays in [{name: np.load(name + ".npy") for name in names}, np.load("stored.npz"), np.load("deflated.npz"), np.load("empty.npz")]:
    for a in arrays.values(): print(a.dtype, a.shape, a.tobytes().hex())
for a in [np.loadtxt("t.txt", complex), np.loadtxt("t.csv", complex, delimiter=","), np.fromfile("t.bin", complex)]:
    print(a.tobytes().hex())`,
      path(),
      ...NUMPY,
    );
    expect(printed).toBe(
      expected(NUMPY).repeat(3) + `${Buffer.from(table.toBytes()).toString("hex")}\n`.repeat(3),
    );
  });

  test("safetensors reads our files, bit for bit, and we read its own", async () => {
    const path = scratchFolder();
    await saveTensors(path("ours.safetensors"), all(SAFETENSORS), { metadata: { note: "ψ" } });
    const printed = runPython(
      `import sys, safetensors.torch, torch
with safetensors.safe_open(sys.argv[1], "pt") as file:
    assert file.metadata() == {"note": "ψ"}
    arrays = {name: file.get_tensor(name) for name in sys.argv[3:]}
for a in arrays.values(): print(str(a.dtype)[6:], tuple(a.shape), a.view(torch.uint8).numpy().tobytes().hex())
safetensors.torch.save_file(arrays, sys.argv[2])`,
      path("ours.safetensors"),
      path("theirs.safetensors"),
      ...SAFETENSORS,
    );
    expect(printed).toBe(expected(SAFETENSORS));
    for (const [dtype, t] of await loadTensors(path("theirs.safetensors")))
      expect(t.toBytes()).toEqual(noise(dtype).bytes);
  });

  test("we read both byte orders, Fortran order, and zip64 directories, and refuse pickles", async () => {
    const path = scratchFolder();
    runPython(
      `import numpy as np, os, pickle, sys, torch, zipfile
os.chdir(sys.argv[1])
zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 1
base = np.arange(24).reshape(2, 3, 4)
np.savez_compressed("all.npz", **{name: np.asfortranarray(base.astype(np.dtype(name).newbyteorder(">"))) for name in sys.argv[2:]})
torch.save(torch.ones(2), "model.pt")
pickle.dump(base, open("plain.pkl", "wb"))`,
      path(),
      ...NUMPY,
    );
    const found = await loadTensors(path("all.npz"));
    expect([...found.keys()]).toEqual(NUMPY);
    for (const [dtype, t] of found)
      expect(t.toArray()).toEqual(arange(24).reshape([2, 3, 4]).astype(dtype).toArray());
    for (const name of ["model.pt", "plain.pkl"])
      await expect(loadTensors(path(name))).rejects.toThrow(/pickle/);
  });
});

test("views, odd names and tensors on other devices survive every format", async () => {
  const path = scratchFolder();
  const t = arange(24, { dtype: "int32" }).reshape([4, 6]).slice("::-1", "1::2");
  for (const extension of ["npy", "cytn", "txt", "csv", "tsv"]) {
    await saveTensor(path(`t.${extension}`), t.to(testDevice().device));
    expect((await loadTensor(path(`t.${extension}`))).toArray()).toEqual(t.toArray());
  }
  await saveTensor(path("t.cyst"), t);
  expect((await loadTensor(path("t.cyst"))).toArray()).toEqual(t.toArray().flat());
  expect(interop.decodeCytnxTensor(interop.encodeCytnxStorage(t)).toArray()).toEqual(
    t.toArray().flat(),
  );
  await saveTensor(path("t.bin"), t);
  expect(
    (await loadTensor(path("t.bin"), { format: "raw", dtype: "int32", shape: [4, 3] })).toArray(),
  ).toEqual(t.toArray());

  const named = new Map(
    ["__proto__", "", "../ψ.npy", "constructor"].map((name, i) => [
      name,
      [t, zeros([0, 2]), tensor(i)][i % 3],
    ]),
  );
  for (const extension of ["npz", "safetensors"]) {
    await saveTensors(path(`all.${extension}`), named);
    const found = await loadTensors(path(`all.${extension}`));
    expect([...found].map(([name, a]) => [name, a.shape, a.toArray()])).toEqual(
      [...named].map(([name, a]) => [name, a.shape, a.toArray()]),
    );
  }
});

test("a save holds the values of the moment of its call", async () => {
  const path = scratchFolder();
  const [a, b] = [arange(4), arange(4).to(testDevice().device)];
  const saves = [saveTensor(path("a.npy"), a), saveTensors(path("both.npz"), { a, b })];
  a.fill(0);
  await Promise.all(saves);
  const found = [
    await loadTensor(path("a.npy")),
    ...(await loadTensors(path("both.npz"))).values(),
  ];
  expect(found.map((t) => t.toArray())).toEqual(Array(3).fill([0, 1, 2, 3]));
});

test("raw bytes take a byte order and an offset, and must fill their shape", () => {
  const bytes = Uint8Array.of(9, 0, 1, 1, 0);
  expect(
    interop.decodeRaw(bytes, { dtype: "int16", byteOrder: "big", offset: 1 }).toArray(),
  ).toEqual([1, 256]);
  expect(codeOf(() => interop.decodeRaw(bytes, { dtype: "int16" }))).toBe("SHAPE_MISMATCH");
  expect(codeOf(() => interop.decodeRaw(bytes, {}))).toBe("INVALID_ARGUMENT");
});

test("each wrong call has its code", async () => {
  const path = scratchFolder();
  const t = zeros([2]);
  const cases = [
    ["FILE_ACCESS", loadTensor(path("missing.npy"))],
    ["FILE_ACCESS", loadTensor(path())],
    ["FILE_ACCESS", saveTensor(path("no/folder.npy"), t)],
    ["WRONG_KIND", loadTensor(fixture("mps_stored.npz"))],
    ["WRONG_KIND", loadTensors(fixture("int8.npy"))],
    ["INVALID_ARGUMENT", loadTensor(fixture("int8.npy"), { dtype: "float32" })],
    ["INVALID_ARGUMENT", saveTensor(path("t.xyz"), t)],
    ["INVALID_ARGUMENT", saveTensor(path("t.npy"), [1])],
    ["UNKNOWN_OPTION", saveTensors(path("t.safetensors"), { t }, { compress: true })],
    ["DTYPE_MISMATCH", saveTensor(path("t.npy"), t.astype("bfloat16"))],
    ["DTYPE_MISMATCH", saveTensors(path("t.safetensors"), { t: t.astype("complex128") })],
    ["INVALID_SHAPE", saveTensor(path("t.txt"), zeros([1, 1, 1]))],
  ];
  expect(await Promise.all(cases.map(([, call]) => rejectionOf(call)))).toEqual(
    cases.map(([code]) => code),
  );
  expect(readdirSync(path())).toEqual([]);
});

test("claims past the file or the limits are refused before anything is allocated", () => {
  const edited = (from, to) =>
    Buffer.from(
      Buffer.from(encodeNpy(zeros([1])))
        .toString("latin1")
        .replace(from, to),
      "latin1",
    );
  expect(errorOf(() => decodeNpy(edited("(1,), }         ", "(2000000000,), }"))).message).toMatch(
    /claims 16000000000 more/,
  );
  expect(codeOf(() => decodeNpy(edited("NUMPY\x01", "NUMPY\x04")))).toBe("UNSUPPORTED_FILE");
  const bomb = encodeNpz({ a: zeros([2 ** 17]) }, { compress: true });
  expect(codeOf(() => decodeNpz(bomb, { maxInflatedBytes: 2 ** 20 }))).toBe("LIMIT_EXCEEDED");
  expect(decodeNpz(bomb).get("a").size).toBe(2 ** 17);
});

const sample = arange(12, { dtype: "float32" }).reshape([3, 4]);

test.each([
  ["decodeNpy", encodeNpy(sample)],
  ["decodeSafetensors", readFileSync(fixture("weights.safetensors"))],
  ["decodeCytnxTensor", interop.encodeCytnxTensor(sample)],
  ["decodeText", readFileSync(fixture("complex.txt"))],
  ["decodeText", readFileSync(fixture("header_commas.csv"))],
])("%s gives damaged files only values or coded errors", (name, bytes) => {
  const refused = outcomesOfMutations(bytes, 3000, interop[name]).filter(({ code }) => code);
  expect(refused.length).toBeGreaterThan(500);
});

test.each([
  ["NumPy's", readFileSync(fixture("deflated_unicode.npz"))],
  ["our", encodeNpz({ a: sample, b: sample })],
])("damage to %s .npz file never changes a value", (_, bytes) => {
  const contents = (tensors) => [...tensors].map(([name, t]) => [name, t.toArray()]);
  const whole = contents(decodeNpz(bytes));
  const accepted = outcomesOfMutations(bytes, 3000, decodeNpz).filter(({ value }) => value);
  expect(accepted.length).toBeLessThan(1000);
  for (const { value } of accepted) expect(contents(value)).toEqual(whole);
});

describe.runIf(process.platform === "linux")("a save", () => {
  const script = (path) => [
    "--input-type=module",
    "-e",
    `import { ones } from "@unitensor/core-tensor";
     import { saveTensor } from "@unitensor/interop";
     process.on("SIGXFSZ", () => {});
     await saveTensor(${JSON.stringify(path)}, ones([2 ** 25])).catch(({ code }) => console.log(code));`,
  ];

  test.runIf(canRun("prlimit"))(
    "that runs out of room leaves the old file and nothing else",
    () => {
      const path = scratchFolder();
      writeFileSync(path("t.npy"), "old");
      const { stdout } = spawnSync(
        "prlimit",
        ["--fsize=100000", process.execPath, ...script(path("t.npy"))],
        { cwd: home, encoding: "utf8" },
      );
      expect([stdout, readdirSync(path()), readFileSync(path("t.npy"), "utf8")]).toEqual([
        "FILE_ACCESS\n",
        ["t.npy"],
        "old",
      ]);
    },
  );

  test("that is killed leaves a whole file", async () => {
    const path = scratchFolder();
    await saveTensor(path("t.npy"), zeros([3]));
    const child = spawn(process.execPath, script(path("t.npy")), { cwd: home });
    const exited = once(child, "exit");
    while (readdirSync(path()).length === 1 && child.exitCode === null)
      await new Promise(setImmediate);
    child.kill("SIGKILL");
    await exited;
    expect([3, 2 ** 25]).toContain((await loadTensor(path("t.npy"))).size);
  });

  test("goes through a link, and keeps the file's permissions", async () => {
    const path = scratchFolder();
    writeFileSync(path("real"), "old");
    chmodSync(path("real"), 0o640);
    symlinkSync("real", path("link.npy"));
    await saveTensor(path("link.npy"), sample);
    expect([
      lstatSync(path("link.npy")).isSymbolicLink(),
      statSync(path("real")).mode & 0o777,
    ]).toEqual([true, 0o640]);
    expect((await loadTensor(path("real"))).toArray()).toEqual(sample.toArray());
  });

  test.each([true, false])(
    "writes the file that a load reads, past a linked folder (exists: %s)",
    async (exists) => {
      const path = scratchFolder();
      for (const folder of ["home/data", "scratch/data", "scratch/runs"])
        mkdirSync(path(folder), { recursive: true });
      symlinkSync("../scratch/runs", path("home/runs"));
      symlinkSync("../data/state.npy", path("scratch/runs/latest.npy"));
      writeFileSync(path("home/data/state.npy"), "unrelated");
      for (const name of [path("home/runs/latest.npy"), `${path("home/runs")}/../data/state.npy`]) {
        if (exists) writeFileSync(path("scratch/data/state.npy"), "old");
        else rmSync(path("scratch/data/state.npy"), { force: true });
        await saveTensor(name, sample);
        expect((await loadTensor(path("scratch/data/state.npy"))).toArray()).toEqual(
          sample.toArray(),
        );
        expect(readFileSync(path("home/data/state.npy"), "utf8")).toBe("unrelated");
      }
    },
  );

  test("refuses a loop of links, and leaves them", async () => {
    const path = scratchFolder();
    symlinkSync("b.npy", path("a.npy"));
    symlinkSync("a.npy", path("b.npy"));
    expect(await rejectionOf(saveTensor(path("a.npy"), sample))).toBe("FILE_ACCESS");
    expect(readdirSync(path()).map((name) => lstatSync(path(name)).isSymbolicLink())).toEqual([
      true,
      true,
    ]);
  });

  // Only Windows has this fault, so here a stand-in for its rename fails.
  test.each([
    ["win32", "saved"],
    ["linux", "FILE_ACCESS"],
  ])("tries a busy rename again on %s: %s", (platform, outcome) => {
    const script = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
      import { ones } from "@unitensor/core-tensor"; import { saveTensor } from "@unitensor/interop";
      const [rename, codes] = [fs.renameSync, ["EPERM", "EBUSY"]];
      fs.renameSync = (...paths) => {
        if (codes.length > 0) throw Object.assign(new Error(), { code: codes.pop(), syscall: "rename" });
        rename(...paths);
      };
      syncBuiltinESMExports();
      Object.defineProperty(process, "platform", { value: "${platform}" });
      console.log(await saveTensor(process.argv[1], ones([1])).then(() => "saved", ({ code }) => code));`;
    const args = ["--input-type=module", "-e", script, scratchFolder()("t.npy")];
    expect(spawnSync(process.execPath, args, { cwd: home, encoding: "utf8" }).stdout.trim()).toBe(
      outcome,
    );
  });
});
