import { columnWidths, widthOf } from "../tensor/captions.js";

/** All in pixels. */
const FONT_SIZE = 14;
export const CHARACTER = 8.5;
export const ROW = 24;
export const MARGIN = 12;
const GAP = 20;

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Elements that are added row by row, and the size that they take. */
export class Sheet {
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

  document(title: string): string {
    const [width, height] = [Math.ceil(this.width), this.y - ROW / 2 + MARGIN];
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
        `role="img" font-family="monospace" font-size="${FONT_SIZE}" xml:space="preserve">`,
      `<title>${escaped(title)}</title>`,
      `<rect width="${width}" height="${height}" fill="white"/>`,
      ...this.elements,
      "</svg>",
    ].join("\n");
  }
}
