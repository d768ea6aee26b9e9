/** What the pictures of a tensor say, as plain text. None of it reads the values. */

import { checkInteger, checkOptions, describe } from "@unitensor/core-storage/validation";
import { type Direction, listSectors } from "../structure/bond.js";
import { groupName, hasSpin } from "../symmetry/symmetry.js";
import type { Parts } from "./parts.js";

export interface PictureOptions {
  /** The most blocks to list. 50 if left out. */
  readonly maxBlocks?: number;
}

/** Writes out characters that a terminal or a page would act on, or could not show. */
export function visible(text: string): string {
  return text.replace(
    /[\p{C}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function heading({ structure, data }: Parts): string {
  const { symmetries, charge, blocks } = structure;
  const facts = [`${data.dtype} on ${data.device.name}`];
  if (symmetries.length > 0)
    facts.push(groupName(symmetries), `charge (${charge})`, counted(blocks.length, "block"));
  if (structure.diagonal) facts.push("diagonal");
  if (data.requiresGrad) facts.push("requiresGrad");
  return visible(`UniTensor: ${facts.join(", ")}`);
}

/** For each leg its direction, and cells with its label, its size and its sectors. */
export function legRows({ labels, structure }: Parts): { direction: Direction; cells: string[] }[] {
  return structure.bonds.map((leg, axis) => {
    const parts = leg.parts ? ` = ${leg.parts.map(({ dim }) => dim).join(" x ")}` : "";
    const sectors = leg.symmetries.length > 0 ? listSectors(leg) : "";
    return {
      direction: leg.direction,
      cells: [visible(describe(labels[axis])), `${leg.dim}${parts}`, sectors],
    };
  });
}

/** A header, a row for each block, and a line on those that are left out. */
export function blockRows(
  op: string,
  { labels, structure }: Parts,
  options: PictureOptions,
): { rows: string[][]; footer: string } {
  checkOptions(op, options, ["maxBlocks"]);
  const { maxBlocks = 50 } = options;
  if (maxBlocks !== Infinity) checkInteger(op, "maxBlocks", maxBlocks, 0);
  const { blocks, bonds, size, symmetries, pattern } = structure;
  const hasTrees = hasSpin(symmetries) && bonds.length > 3;
  const rows = blocks
    .slice(0, maxBlocks)
    .map(({ number, sectors, shape }) => [
      ...sectors.map((sector, axis) => `(${bonds[axis].space.sectors[sector].charge})`),
      ...(hasTrees ? [`(${pattern.innerSpinsOf(number)})`] : []),
      shape.join(" x ") || "1",
    ]);
  const hidden =
    blocks.length > rows.length ? `, of which ${blocks.length - rows.length} not shown` : "";
  return {
    rows: [
      [...labels.map((label) => visible(describe(label))), ...(hasTrees ? ["tree"] : []), "shape"],
      ...rows,
    ],
    footer: `${counted(size, "number")} in ${counted(blocks.length, "block")}${hidden}`,
  };
}

/** In characters of a monospaced font, where those of East Asian scripts and emoji take two. */
export function widthOf(text: string): number {
  const wide = text.match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu,
  );
  return [...text.replace(/\p{M}/gu, "")].length + (wide?.length ?? 0);
}

export function columnWidths(rows: readonly (readonly string[])[]): number[] {
  return (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0),
  );
}
