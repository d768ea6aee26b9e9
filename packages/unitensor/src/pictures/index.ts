import type { PictureOptions } from "../tensor/captions.js";
import { blockTable } from "../tensor/diagram.js";
import { partsOf, type UniTensor } from "../tensor/unitensor.js";
import { svg } from "./svg.js";

/** A table of the blocks, with the charge on each leg and the shape. `tensor.blocks()` has their values. */
export function formatBlocks(tensor: UniTensor, options: PictureOptions = {}): string {
  return blockTable("formatBlocks", partsOf("formatBlocks", tensor), options);
}

/** The diagram of the legs and the table of blocks, as an SVG document. Labels are only ever text in it. */
export function toSvg(tensor: UniTensor, options: PictureOptions = {}): string {
  return svg("toSvg", partsOf("toSvg", tensor), options);
}
