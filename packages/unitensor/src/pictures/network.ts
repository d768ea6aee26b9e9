/** A network as a column of tensors, with their bonds as arcs on the left and the tree of steps on the right. */
import type { Pairs } from "../plans/contraction.js";
import { visible, widthOf } from "../tensor/captions.js";
import { CHARACTER, escaped, MARGIN, ROW, Sheet } from "./sheet.js";

export interface NetworkPicture {
  readonly title: string;
  readonly names: readonly string[];
  readonly indices: readonly (readonly string[])[];
  readonly sliced: ReadonlyMap<string, unknown>;
  readonly pairs: Pairs;
  /** Each step's part of the whole cost, and what a pointer on it shows. */
  readonly steps: readonly { readonly share: number; readonly caption: string }[];
}

/** In pixels. */
const PITCH = ROW + 10;
const MAX_REACH = 260;
const MAX_TREE_WIDTH = 600;
const PADDING = 8;
const SLICED = "#c0392b";

const titled = (element: string, attributes: string, title: string): string =>
  `<${element} ${attributes}><title>${escaped(visible(title))}</title></${element}>`;

/** The row of each tensor, such that no branches cross. */
function rowsOf(pairs: Pairs): number[] {
  const rows: number[] = [];
  let next = 0;
  for (const pending = [2 * pairs.length]; pending.length > 0; ) {
    const node = pending.pop() as number;
    if (node <= pairs.length) rows[node] = next++;
    else pending.push(...pairs[node - pairs.length - 1].toReversed());
  }
  return rows;
}

export function networkSvg({
  title,
  names,
  indices,
  sliced,
  pairs,
  steps,
}: NetworkPicture): string {
  const sheet = new Sheet();
  sheet.table([[title], ["Left: bonds, dashed if sliced. Right: steps, sized by cost."]]);
  const ys = rowsOf(pairs).map((row) => sheet.y + PADDING + row * PITCH);
  const holders = new Map<string, number[]>();
  for (const [i, own] of indices.entries())
    for (const index of own) holders.set(index, [...(holders.get(index) ?? []), i]);
  const reachOf = ([a, b = a]: readonly number[]): number =>
    14 + MAX_REACH * (1 - 0.997 ** Math.abs(ys[a] - ys[b]));
  const left = Math.ceil(
    MARGIN + [...holders.values()].reduce((most, ends) => Math.max(most, reachOf(ends)), 0),
  );

  for (const [index, ends] of holders) {
    // Legs leave a box one below the other, so that bonds between the same two tensors stay apart.
    const [from, to] = ends.map((i, end) => {
      const axis = end === 0 ? indices[i].indexOf(index) : indices[i].lastIndexOf(index);
      return (ys[i] + ROW * ((axis + 1) / (indices[i].length + 1) - 0.5)).toFixed(1);
    });
    const x = (left - (4 / 3) * reachOf(ends)).toFixed(1);
    const path = to === undefined ? "h-14" : `C${x} ${from} ${x} ${to} ${left} ${to}`;
    const stroke = sliced.has(index)
      ? `stroke="${SLICED}" stroke-dasharray="5 3"`
      : 'stroke="#555"';
    sheet.elements.push(titled("path", `d="M${left} ${from}${path}" fill="none" ${stroke}`, index));
  }

  const captions = names.map((name, i) => [visible(name), visible(indices[i].join(", "))]);
  const [nameWidth, indexWidth] = [0, 1].map(
    (k) => CHARACTER * captions.reduce((most, own) => Math.max(most, widthOf(own[k])), 0),
  );
  const right = left + nameWidth + indexWidth + 3 * PADDING;
  for (const [i, [name, own]] of captions.entries())
    sheet.elements.push(
      `<rect x="${left}" y="${ys[i] - ROW / 2}" width="${right - left}" height="${ROW}" rx="6" fill="#dbe9f6" stroke="black"/>`,
      `<text x="${left + PADDING}" y="${ys[i] + 5}" font-weight="bold">${escaped(name)}</text>`,
      `<text x="${left + nameWidth + 2 * PADDING}" y="${ys[i] + 5}">${escaped(own)}</text>`,
    );

  const depths = names.map(() => 0);
  for (const [a, b] of pairs) {
    depths.push(Math.max(depths[a], depths[b]) + 1);
    ys.push((ys[a] + ys[b]) / 2);
  }
  const stride = Math.min(30, MAX_TREE_WIDTH / depths[depths.length - 1]);
  const xs = depths.map((depth) => Math.round(right + stride * depth));
  for (const [step, [a, b]] of pairs.entries())
    sheet.elements.push(
      `<path d="M${xs[a]} ${ys[a]}H${xs[names.length + step]}V${ys[b]}H${xs[b]}" fill="none" stroke="black"/>`,
    );
  for (const [step, { share, caption }] of steps.entries()) {
    const [node, radius] = [names.length + step, (2 + 10 * Math.sqrt(share)).toFixed(1)];
    sheet.elements.push(
      titled(
        "circle",
        `cx="${xs[node]}" cy="${ys[node]}" r="${radius}" fill="#e69f00" stroke="black"`,
        caption,
      ),
    );
  }
  sheet.width = Math.max(sheet.width, xs[xs.length - 1] + 2 * MARGIN);
  sheet.y += names.length * PITCH;
  return sheet.document(title);
}
