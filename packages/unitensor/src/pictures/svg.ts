import type { Parts } from "../parts.js";
import {
  blockRows,
  columnWidths,
  heading,
  legRows,
  type PictureOptions,
  widthOf,
} from "./captions.js";

/** All in pixels. */
const FONT_SIZE = 14;
const CHARACTER = 8.5;
const ROW = 24;
const MARGIN = 12;
const BOX = 44;
const WIRE = 52;
const GAP = 20;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Elements that are added row by row, and the size that they take. */
class Sheet {
  readonly elements: string[] = [];
  width = 0;
  /** The middle of the next row. */
  y: number = MARGIN + ROW / 2;

  table(rows: readonly (readonly string[])[], left = MARGIN): void {
    const widths = columnWidths(rows);
    for (const row of rows) {
      let x = left;
      row.forEach((cell, column) => {
        if (cell !== "")
          this.elements.push(`<text x="${x}" y="${this.y + 5}">${escaped(cell)}</text>`);
        this.width = Math.max(this.width, x + CHARACTER * widthOf(cell) + MARGIN);
        x += CHARACTER * widths[column] + GAP;
      });
      this.y += ROW;
    }
  }
}

function drawLegs(sheet: Sheet, parts: Parts): void {
  const legs = legRows(parts);
  const height = Math.max(legs.length, 1) * ROW;
  const [top, edge] = [sheet.y - ROW / 2, MARGIN + BOX];
  sheet.elements.push(
    `<rect x="${MARGIN}" y="${top}" width="${BOX}" height="${height}" rx="6" fill="#dbe9f6" stroke="black"/>`,
  );
  legs.forEach(({ direction }, axis) => {
    const y = sheet.y + axis * ROW;
    sheet.elements.push(`<path d="M${edge} ${y}h${WIRE}" stroke="black"/>`);
    if (direction === "none") return;
    const length = direction === "in" ? -10 : 10;
    sheet.elements.push(
      `<path class="${direction}" d="M${edge + (WIRE - length) / 2} ${y - 5}l${length} 5l${-length} 5z"/>`,
    );
  });
  sheet.table(
    legs.map(({ cells }) => cells),
    edge + WIRE + 8,
  );
  sheet.y = top + height + ROW;
}

export function svg(op: string, parts: Parts, options: PictureOptions): string {
  const { rows, footer } = blockRows(op, parts, options);
  const sheet = new Sheet();
  sheet.table([[heading(parts)]]);
  drawLegs(sheet, parts);
  if (parts.structure.symmetries.length > 0 && rows.length > 1) sheet.table(rows);
  sheet.table([[footer]]);
  const [width, height] = [Math.ceil(sheet.width), sheet.y - ROW / 2 + MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
      `role="img" font-family="monospace" font-size="${FONT_SIZE}" xml:space="preserve">`,
    `<title>${escaped(heading(parts))}</title>`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    ...sheet.elements,
    "</svg>",
  ].join("\n");
}
