import { checkNoOptions, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { fromStorage, Storage, Tensor } from "@unitensor/core-tensor";
import { FileError } from "@unitensor/interop";
import {
  cytnxStoragePieces,
  cytnxTensorPieces,
  formatOf,
  type Reader,
  readCytnxArray,
  readFile,
  withHostCopies,
  writeFile,
} from "@unitensor/interop/formats";
import { Bond } from "../../structure/bond.js";
import { Symmetry } from "../../symmetry/symmetry.js";
import { partsOf, UniTensor } from "../../tensor/unitensor.js";
import { asFileContents } from "../errors.js";
import { bondPieces, readBond, readSymmetry, symmetryPieces } from "./bonds.js";
import { readUniTensor } from "./read.js";
import { type SaveCytnxOptions, uniTensorPieces } from "./write.js";

export type { SaveCytnxOptions };

export type CytnxContents =
  | {
      readonly kind: "unitensor";
      readonly value: UniTensor;
      readonly name: string;
      readonly rowRank: number;
    }
  | { readonly kind: "tensor"; readonly value: Tensor }
  | { readonly kind: "storage"; readonly value: Storage }
  | { readonly kind: "bond"; readonly value: Bond }
  | { readonly kind: "symmetry"; readonly value: Symmetry };

export type CytnxValue = CytnxContents["value"];

function readRecord(op: string, reader: Reader): CytnxContents {
  const format = formatOf(reader);
  switch (format) {
    case "cytnx unitensor":
      return { kind: "unitensor", ...readUniTensor(op, reader) };
    case "cytnx tensor":
      return { kind: "tensor", value: readCytnxArray(reader) };
    case "cytnx storage":
      return { kind: "storage", value: readCytnxArray(reader).storage };
    case "cytnx bond":
      return { kind: "bond", value: readBond(reader) };
    case "cytnx symmetry":
      return { kind: "symmetry", value: readSymmetry(reader) };
    default:
      throw new FileError(
        "WRONG_KIND",
        `the file's format is ${format}, which is none of Cytnx's.`,
      );
  }
}

export function readCytnx(op: string, reader: Reader): CytnxContents {
  const contents = asFileContents(() => readRecord(op, reader));
  reader.expectEnd();
  return contents;
}

/**
 * Reads any file that Cytnx's `Save` writes, to the CPU. Pending fermionic signs are applied.
 *
 * @throws {FileError} If the file is missing, corrupt, or not Cytnx's.
 */
export function loadCytnx(path: string | URL): Promise<CytnxContents> {
  checkNoOptions("loadCytnx", arguments, 1);
  return readFile("loadCytnx", path, (reader) => readCytnx("loadCytnx", reader));
}

/** Writes the generation of file that released Cytnx opens, atomically. A tensor must have charge zero. */
export async function saveCytnx(
  path: string | URL,
  value: CytnxValue,
  options: SaveCytnxOptions = {},
): Promise<void> {
  const op = "saveCytnx";
  checkOptions(op, options, value instanceof UniTensor ? ["name", "rowRank"] : []);
  if (value instanceof Bond) return writeFile(op, path, () => bondPieces(value));
  if (value instanceof Symmetry) return writeFile(op, path, () => symmetryPieces(value));
  if (value instanceof UniTensor) {
    using onHost = await value.read();
    return await writeFile(op, path, () => uniTensorPieces(op, partsOf(op, onHost), options));
  }
  if (!(value instanceof Tensor || value instanceof Storage))
    throw invalidArgument(op, "the value", "a UniTensor, Tensor, Storage, Bond or Symmetry", value);
  using array = value instanceof Tensor ? value.detach() : fromStorage(value);
  const piecesOf = value instanceof Tensor ? cytnxTensorPieces : cytnxStoragePieces;
  return await withHostCopies([array], ([onHost]) => writeFile(op, path, () => piecesOf(onHost)));
}
