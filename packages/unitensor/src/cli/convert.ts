import { existsSync } from "node:fs";
import { extname } from "node:path";
import { describe, suggest } from "@unitensor/core-storage/validation";
import { Tensor } from "@unitensor/core-tensor";
import { saveTensor, saveTensors } from "@unitensor/interop";
import { saveCytnx } from "../io/cytnx/files.js";
import { save } from "../io/files.js";
import { InfiniteMps } from "../mps/infinite/mps.js";
import { Mps } from "../mps/mps.js";
import { SiteTensors } from "../mps/site-tensors.js";
import { Peps } from "../peps/peps.js";
import { Bond } from "../structure/bond.js";
import { InputError } from "../study/errors.js";
import { UniTensor } from "../tensor/unitensor.js";
import { asInput, type Contents, type ReadFlags, readContents } from "./contents.js";

interface ConvertFlags extends ReadFlags {
  readonly name?: string;
  readonly conserve?: readonly string[];
  readonly compress?: boolean;
  readonly force?: boolean;
}

const CONTAINERS = [".npz", ".safetensors"];
const EXTENSIONS = [
  ...CONTAINERS,
  ...".npy .txt .dat .csv .tsv .bin .raw .cytn .cyst .cytnx .cybd .cysym".split(" "),
];
/** What NumPy calls an array that was given no name. */
const USUAL_NAME = "arr_0";

function onlyArray(arrays: Map<string, Tensor>, name: string | undefined): Tensor {
  const names = [...arrays.keys()];
  const found = arrays.get(name ?? names[0]);
  if (found && (name !== undefined || arrays.size === 1)) return found;
  throw new InputError(
    name === undefined
      ? `the file has the arrays ${describe(names)}, but the output holds one. Choose it with --name.`
      : `the file has no array ${describe(name)}. ${suggest(name, names.slice(0, 50))}`,
  );
}

function requireExtension(what: string, extension: string, wanted: string): void {
  if (extension !== wanted)
    throw new InputError(`${what} can be written only to a name that ends in ${wanted}.`);
}

async function write(
  path: string,
  { value, metadata, cytnx }: Contents,
  { name, compress }: ConvertFlags,
): Promise<void> {
  const extension = extname(path).toLowerCase();
  if (compress) requireExtension("a compressed file", extension, ".npz");
  if (value instanceof UniTensor && extension === ".cytnx") return saveCytnx(path, value, cytnx);
  if (value instanceof SiteTensors || value instanceof Peps)
    requireExtension("a state or an operator", extension, ".safetensors");
  if (value instanceof Peps) return save(path, value);
  if (value instanceof SiteTensors || (value instanceof UniTensor && extension === ".safetensors"))
    return save(path, value);
  if (value instanceof UniTensor)
    process.stderr.write("Writing the dense form, without labels or charges.\n");
  else if (!(value instanceof Tensor || value instanceof Map)) {
    requireExtension("this", extension, value instanceof Bond ? ".cybd" : ".cysym");
    return saveCytnx(path, value);
  }
  const arrays =
    value instanceof Map
      ? value
      : new Map([[name ?? USUAL_NAME, value instanceof Tensor ? value : value.toDense()]]);
  if (!CONTAINERS.includes(extension)) return saveTensor(path, onlyArray(arrays, name));
  const chosen = name === undefined ? arrays : new Map([[name, onlyArray(arrays, name)]]);
  return saveTensors(path, chosen, extension === ".npz" ? { compress } : { metadata });
}

function conserving(contents: Contents, conserve: ConvertFlags["conserve"]): Contents {
  if (conserve === undefined) return contents;
  const { value } = contents;
  if (value instanceof Mps || value instanceof InfiniteMps)
    return { ...contents, value: value.conserving(conserve) };
  throw new InputError("--conserve is for the state of a chain. Leave it out.");
}

/** `unitensor convert`. */
export async function convert(input: string, output: string, flags: ConvertFlags): Promise<void> {
  if (!EXTENSIONS.includes(extname(output).toLowerCase()))
    throw new InputError(
      `${describe(output)} must end in one of ${EXTENSIONS.join(", ")}, which chooses the format.`,
    );
  if (!flags.force && existsSync(output))
    throw new InputError(`${describe(output)} exists. To replace it, add --force.`);
  await asInput(async () =>
    write(output, conserving(await readContents(input, flags), flags.conserve), flags),
  );
}
