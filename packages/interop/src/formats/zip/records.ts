/** The numbers of PKWARE's APPNOTE that both the reader and the writer need. */
export const SIGNATURES = {
  local: 0x04034b50,
  central: 0x02014b50,
  end: 0x06054b50,
  end64: 0x06064b50,
  locator64: 0x07064b50,
} as const;

export const STORED = 0;
export const DEFLATED = 8;
export const ZIP64_FIELD = 1;
/** In place of a number that stands in a zip64 record. */
export const IN_ZIP64 = 0xffffffff;
