import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { canRun } from "#support/programs.ts";
import { libraries, libraryWith, resultOf } from "./libraries.ts";

/** In rounding errors: 1e-13 in float64, as for every factorisation. */
const MAX_ERROR = 450;

function compute(library, env = {}, dtypes = []) {
  const variables = { UNITENSOR_BLAS: library, UNITENSOR_THREADS: "2", ...env };
  const { error, ...info } = resultOf("compute.mjs", variables, dtypes);
  expect(Number(error)).toBeLessThan(MAX_ERROR);
  return info;
}

for (const [name, library] of Object.entries(libraries))
  test.runIf(library)(`${name}: two threads agree with the wasm kernels`, () => {
    const { blas, threads } = compute(library);
    expect(threads).toBe(2);
    expect(blas).toEqual({
      library,
      version: expect.stringMatching(/^(OpenBLAS|MKL) \d/),
      threads: name.includes("serial") ? 1 : 2,
    });
  });

for (const name of ["mkl", "mkl2026"])
  test.runIf(libraries[name])(`${name} works with 64-bit integers too`, () => {
    compute(libraries[name], { MKL_INTERFACE_LAYER: "ILP64" }, ["float64", "complex64"]);
  });

describe.runIf(libraries.debian)("OpenBLAS", () => {
  // The threads of the other libraries do not yield, and so take long beside other tests.
  test("runs a lone SVD on its own threads", () => {
    compute(libraries.debian, { LONE_SVD: "1" }, ["float64"]);
  });

  test.each([[["worker"]], [["main"]], [["main", "late"]]])(
    "multiplies (%s) while another thread starts processes",
    (args) => {
      const env = { UNITENSOR_BLAS: libraries.debian, UNITENSOR_THREADS: "2" };
      expect(resultOf("fork.mjs", env, args)).toEqual({ totals: [600 ** 3], threads: 1 });
    },
  );

  test("keeps to the threads that its own variable allows", () => {
    const env = { UNITENSOR_BLAS: libraries.debian, OMP_NUM_THREADS: "1" };
    expect(resultOf("choose.mjs", env)).toMatchObject({
      threads: 1,
      blas: { threads: 1 },
      variables: ["OMP_NUM_THREADS"],
    });
  });

  test.runIf(canRun("g++")).each(["NAN", "INFINITY"])(
    "hands over to wasm if it reports success but leaves %s",
    (bad) => {
      const marks = scratchFolder()();
      const spoil = (name, count, spoiled) => {
        const names = Array.from({ length: count }, (_, i) => `p${i}`);
        return `void ${name}(${names.map((p) => `P ${p}`)}) {
        real(${name})(${names});
        if (*(int *) p${spoiled.size} != -1) ((double *) p${spoiled.output})[1] = ${bad};
        fclose(fopen("${marks}/${name}", "w"));
      }`;
      };
      const code = [
        spoil("dgesdd_", 15, { size: 11, output: 6 }),
        spoil("dsyevd_", 13, { size: 7, output: 3 }),
        spoil("dorgqr_", 9, { size: 7, output: 3 }),
      ];
      compute(libraryWith(`${bad}.so`, code.join("\n")), {}, ["float64"]);
      expect(readdirSync(marks).sort()).toEqual(["dgesdd_", "dorgqr_", "dsyevd_"]);
    },
  );

  test.runIf(canRun("g++"))(
    "is refused under Accelerate's name, where the plain routines are too old",
    () => {
      const env = { UNITENSOR_BLAS: libraryWith("Accelerate", "") };
      expect(() => resultOf("choose.mjs", env)).toThrow(/macOS 13\.3.*BLAS_UNAVAILABLE/s);
    },
  );

  test.runIf(process.arch === "x64" && canRun("g++"))(
    "is called by Accelerate's new names where it has them",
    () => {
      const aliases = [..."sdcz"].flatMap((p) => {
        const rest = "cz".includes(p) ? ["heevd", "ungqr"] : ["syevd", "orgqr"];
        const fortran = ["gesdd", "geqrf", ...rest].map((name) => [p + name, `${p}${name}_`]);
        return [[`cblas_${p}gemm`, `cblas_${p}gemm`], ...fortran];
      });
      const code = aliases.map(
        ([name, target]) =>
          `asm(".globl ${name}$NEWLAPACK; ${name}$NEWLAPACK: jmp ${target}@PLT");`,
      );
      const { threads } = compute(libraryWith("Accelerate", code.join("\n")), {}, ["float64"]);
      // Its own threads cannot be limited.
      expect(threads).toBe(1);
    },
  );
});
