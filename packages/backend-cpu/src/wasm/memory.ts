/** Rounds up to whole cache lines. */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** A memory of so many pages, or nothing if the process has no addresses left for one. */
export function trialMemory(pages: number): WebAssembly.Memory | undefined {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    return undefined;
  }
}

export function decodeHex(hex: string): Uint8Array<ArrayBuffer> {
  const digit = (at: number): number => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return bytes;
}
