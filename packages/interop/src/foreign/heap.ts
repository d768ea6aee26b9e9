/** Hints to glibc and Linux. Elsewhere, or without koffi, they do nothing. */
import { koffi } from "./koffi.js";

type Hint = (...args: (number | bigint)[]) => unknown;

const HUGE_PAGE_BYTES = 2 ** 21;
const MADV_HUGEPAGE = 14;

let hints: { trim: Hint; advise: Hint } | null | undefined;

function findHints(): typeof hints {
  if (hints !== undefined) return hints;
  try {
    const libc = koffi().load("libc.so.6");
    hints = {
      trim: libc.func("int malloc_trim(size_t)"),
      advise: libc.func("int madvise(uintptr_t, size_t, int)"),
    };
  } catch {
    hints = null;
  }
  return hints;
}

/** Gives back the pages of the holes in the heap. */
export function trimHeap(): void {
  findHints()?.trim(0);
}

/** Filling new memory takes several times as long in small pages. Only large arrays are worth the call. */
export function preferHugePages({ buffer, byteOffset, length }: Uint8Array): void {
  if (length < 16 * HUGE_PAGE_BYTES || !findHints()) return;
  const start = koffi().address(buffer) + BigInt(byteOffset);
  const skipped = -start & BigInt(HUGE_PAGE_BYTES - 1);
  findHints()?.advise(start + skipped, BigInt(length) - skipped, MADV_HUGEPAGE);
}
