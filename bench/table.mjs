/** The targets that this run has missed. It lists them at its end, and then fails. */
export const missed = [];

export function printRow(name, ...cells) {
  console.log(name.padEnd(24) + cells.map((cell) => cell.padStart(13)).join(""));
}
