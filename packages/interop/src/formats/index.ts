/**
 * The parts from which formats are built, for `unitensor`, which nests these records in its own.
 * This entry is closed: it keeps working, but gains only what our own packages need.
 *
 * @module
 * @hidden
 */
export { readFile, writeFile } from "#disk";
export { bytesOf, withHostCopies } from "../arrays.js";
export { crc32, integers, joined, type Pieces, utf8 } from "../bytes/pieces.js";
export { checkFileRank, Reader } from "../bytes/reader.js";
export { decoderFor } from "../bytes/text.js";
export { concerning, corrupt, unsupported } from "../errors.js";
export {
  beginCytnxRecord,
  CYTNX_MAGIC,
  cytnxStoragePieces,
  cytnxTensorPieces,
  readCytnxArray,
  readCytnxTensor,
} from "./cytnx.js";
export { type Format, formatOf } from "./detect.js";
export {
  type Metadata,
  openSafetensors,
  safetensorsHeader,
  safetensorsPieces,
  widestFirst,
} from "./safetensors.js";
