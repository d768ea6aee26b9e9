/** The decoder for text that begins with these bytes: UTF-16 after its byte-order mark, and otherwise UTF-8. */
export function decoderFor([first, second]: Uint8Array): InstanceType<typeof TextDecoder> {
  const mark = (first << 8) | second;
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8");
}
