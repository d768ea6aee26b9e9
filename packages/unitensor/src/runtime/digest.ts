/** A hash of plain data: FNV-1a from two starts. It detects changes, and is not cryptographic. */
export function digestOf(data: unknown): string {
  const text = JSON.stringify(data);
  return [0x811c9dc5, 0x050c5d1f]
    .map((start) => {
      let hash = start;
      for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
      return (hash >>> 0).toString(16).padStart(8, "0");
    })
    .join("");
}
