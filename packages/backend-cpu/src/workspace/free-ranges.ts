/** The parts of a memory or a file that are not in use. */
export class FreeRanges {
  /** Ascending. */
  readonly #gaps: { start: number; end: number }[];

  constructor(start: number, end: number) {
    this.#gaps = [{ start, end }];
  }

  /** The start of the lowest room of that size, if there is one. */
  take(bytes: number): number | undefined {
    const gaps = this.#gaps;
    for (let i = 0; i < gaps.length; i++) {
      const { start, end } = gaps[i];
      if (end - start < bytes) continue;
      if (end - start === bytes) gaps.splice(i, 1);
      else gaps[i].start += bytes;
      return start;
    }
    return undefined;
  }

  giveBack(start: number, bytes: number): void {
    const gaps = this.#gaps;
    const end = start + bytes;
    let next = 0;
    while (next < gaps.length && gaps[next].start < start) next++;
    const joinsNext = next < gaps.length && gaps[next].start === end;
    if (next > 0 && gaps[next - 1].end === start)
      gaps[next - 1].end = joinsNext ? gaps.splice(next, 1)[0].end : end;
    else if (joinsNext) gaps[next].start = start;
    else gaps.splice(next, 0, { start, end });
  }
}
