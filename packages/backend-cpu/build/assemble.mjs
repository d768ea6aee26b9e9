import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Compiles AssemblyScript to a module that imports its memory. The entry is a file, unless its `source` is given.
 * The bytes are embedded as text, so that a bundler needs no configuration. Hex compresses better than base64.
 */
export async function assemble(entry, options, source) {
  let bytes;
  const { error, stderr } = await asc.main(
    [
      ...[entry, "--baseDir", root, "--outFile", "kernels.wasm", ...options],
      ...["-O3", "--noAssert", "--runtime", "stub", "--importMemory", "--noExportMemory"],
      // Warnings about passing v128 to JavaScript and about 64-bit memory, neither of which we do.
      ...["--disableWarning", "112", "--disableWarning", "201"],
    ],
    {
      ...(source && { readFile: (name) => (name === entry ? source : null) }),
      writeFile: (_name, contents) => {
        bytes = contents;
      },
    },
  );
  if (error) throw new Error(stderr.toString());
  return Buffer.from(bytes).toString("hex");
}

export function writeGenerated(name, source) {
  mkdirSync(resolve(root, "src/generated"), { recursive: true });
  writeFileSync(resolve(root, "src/generated", name), source);
}
