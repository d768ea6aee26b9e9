/** Cuts a line into cells, and reads each as a number. */

export interface Dialect {
  /** A space stands for any run of spaces and tabs. */
  readonly delimiter: string;
  readonly decimal: "." | ",";
}

/** The text of a real number, or of the two parts of a complex one, as `Number` reads it. */
export type Numeral = readonly [re: string, im?: string];

/** The cells of a line, without the empty ones at its end, and the `indent` at its start. */
export interface Cells {
  readonly indent: number;
  readonly cells: readonly string[];
}

/** Delimiters between quotes or parentheses belong to the cell. */
function split(line: string, delimiter: string): string[] {
  const between = delimiter === " " ? /[ \t]+/ : delimiter;
  if (!/["(]/.test(line)) return line.split(between);
  const cells = [""];
  for (const [i, piece] of line.split(/("[^"]*"|\([^()]*\))/).entries()) {
    const isEnclosed = i % 2 === 1;
    const parts = isEnclosed
      ? [piece[0] === '"' ? piece.slice(1, -1) : piece]
      : piece.split(between);
    cells[cells.length - 1] += parts[0];
    for (let k = 1; k < parts.length; k++) cells.push(parts[k]);
  }
  return cells;
}

export function cellsOf(line: string, { delimiter }: Dialect): Cells {
  const all = split(line, delimiter).map((cell) => cell.trim());
  const first = all.findIndex(Boolean);
  return {
    indent: delimiter === " " ? 0 : first,
    cells: all.slice(first, all.findLastIndex(Boolean) + 1),
  };
}

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
/** Fortran writes a D or a Q for the E, and leaves it out before three digits. */
const FORTRAN = /^([+-]?\d*\.\d+)([+-]\d{3})$|^([+-]?(?:\d+(?:\.\d*)?|\.\d+))[dq]([+-]?\d+)$/i;

function realOf(text: string, decimal: Dialect["decimal"]): string | undefined {
  if (decimal === "," && (text.includes(".") || /,(?!\d)/.test(text))) return undefined;
  const pointed = decimal === "," ? text.replace(",", ".") : text;
  if (PLAIN.test(pointed)) return pointed;
  const fortran = FORTRAN.exec(pointed);
  if (fortran) return `${fortran[1] ?? fortran[3]}e${fortran[2] ?? fortran[4]}`;
  if (/^[+-]?nan$/i.test(text)) return "NaN";
  if (/^[+-]?(?:inf|infinity|∞)$/i.test(text)) return text[0] === "-" ? "-Infinity" : "Infinity";
  return undefined;
}

/** Complex numbers are `a+bj` or `a+bi`, perhaps in parentheses, or Fortran's `(a,b)`. */
export function numeralOf(cell: string, { decimal }: Dialect): Numeral | undefined {
  const text = cell.replaceAll("−", "-");
  const real = realOf(text, decimal);
  if (real !== undefined) return [real];
  const isEnclosed = text.startsWith("(") && text.endsWith(")");
  const inner = isEnclosed ? text.slice(1, -1).replaceAll(" ", "") : text;
  let parts = isEnclosed && decimal === "." ? inner.split(",") : [];
  if (/[ij]$/i.test(inner)) {
    const cut = inner.search(/(?<=[^eEdD+-])[+-]/);
    parts =
      cut < 0
        ? ["0", inner.slice(0, -1)]
        : [inner.slice(0, cut), inner.slice(cut, -1).replace("+-", "-")];
  }
  const [re, im] = parts.map((part) => realOf(part, decimal));
  return parts.length === 2 && re !== undefined && im !== undefined ? [re, im] : undefined;
}
