/** Starts an interpreter in this process, and passes strings to one function in it. */
import { spawnSync } from "node:child_process";
import { isMainThread } from "node:worker_threads";
import { describe } from "@unitensor/core-storage/validation";
import { BridgeError } from "../../errors.js";
import { loadForGood } from "../koffi.js";

export interface Installation {
  readonly executable: string;
  readonly version: string;
  readonly prefix: string;
  /** The shared libpython. */
  readonly library: string | null;
  readonly hasNumpy: boolean;
}

/** A free-threaded build may lie in the same folder, so the library is named with the interpreter's own flags. */
const PROBE = `
import importlib.util, json, os, sys, sysconfig
var = lambda name: sysconfig.get_config_var(name) or ""
stem = "libpython" + str(var("LDVERSION"))
names = [var("INSTSONAME"), stem + ".so.1.0", stem + ".so", stem + ".dylib",
         "python%d%d%s.dll" % (*sys.version_info[:2], "t" if var("Py_GIL_DISABLED") else "")]
folders = [var("LIBDIR"), os.path.join(var("LIBDIR"), var("MULTIARCH")), var("PYTHONFRAMEWORKPREFIX"), sys.base_prefix]
paths = [os.path.join(folder, name) for name in names for folder in folders if folder and not name.endswith(".a")]
found = [path for path in paths if os.path.isfile(path)]
print(json.dumps({"executable": sys.executable, "version": sys.version.split()[0], "prefix": sys.base_prefix,
                  "library": found[0] if found else None, "hasNumpy": bool(importlib.util.find_spec("numpy"))}))`;

const PY_FILE_INPUT = 257;

export const unavailable = (why: string): BridgeError =>
  new BridgeError("BRIDGE_UNAVAILABLE", `startPython: ${why}`);

export function findInstallation(executable: string): Installation {
  const { stdout, error, stderr } = spawnSync(executable, ["-c", PROBE], {
    encoding: "utf8",
    timeout: 60_000,
  });
  try {
    return JSON.parse(stdout.trim().split("\n").at(-1) as string);
  } catch {
    throw unavailable(
      `${describe(executable)} is no working Python 3 (${error?.message ?? describe(stderr)}). Name one in the option executable, or in PYTHON.`,
    );
  }
}

/** Runs `source`, which must define `handle(request)` from a string to a string, in a module of its own. */
export function embed(
  { executable, library, hasNumpy }: Installation,
  source: string,
): (request: string) => string {
  if (!isMainThread)
    throw unavailable("a process has one interpreter, which only the main thread may start.");
  if (library === null)
    throw unavailable(`${executable} has no shared libpython. On Debian, install libpython3-dev.`);
  if (!hasNumpy)
    throw unavailable(`${executable} has no NumPy, which the bridge needs. Install it there.`);
  // Extension modules look the interpreter's symbols up globally.
  const python = loadForGood(library, { global: true });
  const call = (signature: string): ((...args: unknown[]) => bigint) => python.func(signature);
  const [lock, unlock, release] = [
    "int PyGILState_Ensure()",
    "void PyGILState_Release(int)",
    "void Py_DecRef(void *)",
  ].map(call);
  const [newTuple, setItem, newString, invoke] = [
    "void *PyTuple_New(intptr_t)",
    "int PyTuple_SetItem(void *, intptr_t, void *)",
    "void *PyUnicode_FromString(str)",
    "void *PyObject_CallObject(void *, void *)",
  ].map(call);
  const [textOf, printError] = ["str PyUnicode_AsUTF8(void *)", "void PyErr_Print()"].map(
    (signature) => python.func(signature),
  );
  const failure = (): BridgeError => {
    printError();
    return unavailable("the bridge's own Python code failed, and has printed why.");
  };

  call("void Py_SetProgramName(void *)")(
    call("void *Py_DecodeLocale(str, void *)")(executable, null),
  );
  // With 0, the handling of signals stays with Node.
  call("void Py_InitializeEx(int)")(0);
  const globals = call("void *PyModule_GetDict(void *)")(
    call("void *PyImport_AddModule(str)")("unitensor_bridge"),
  );
  if (
    !call("void *PyRun_String(str, int, void *, void *)")(source, PY_FILE_INPUT, globals, globals)
  )
    throw failure();
  const handle = call("void *PyDict_GetItemString(void *, str)")(globals, "handle");
  // Between calls, Python's own threads may run.
  call("void *PyEval_SaveThread()")();

  return (request) => {
    const state = lock();
    try {
      const args = newTuple(1);
      setItem(args, 0, newString(request));
      const reply = invoke(handle, args);
      release(args);
      if (!reply) throw failure();
      const text: string = textOf(reply);
      release(reply);
      return text;
    } finally {
      unlock(state);
    }
  };
}
