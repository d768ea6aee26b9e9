import { blockRows, heading, legRows, type PictureOptions } from "../tensor/captions.js";
import type { Parts } from "../tensor/parts.js";
import { MARGIN, ROW, Sheet } from "./sheet.js";

/** In pixels. */
const BOX = 44;
const WIRE = 52;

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
  return sheet.document(heading(parts));
}
