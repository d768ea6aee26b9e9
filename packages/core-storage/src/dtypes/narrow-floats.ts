/** Floats of 8 and 16 bits, to and from their bit patterns. */
import type { FloatFormat } from "./table.js";

const scratch = new DataView(new ArrayBuffer(8));
/** Adding and subtracting this rounds a smaller number to an integer, with ties to even. */
const ROUNDER = 2 ** 52;

/** The pattern of the nearest value, with ties to even. Too large a one is infinite, or else NaN. */
export function encodeFloat(
  { exponentBits, fractionBits, hasInfinity }: FloatFormat,
  value: number,
): number {
  const signBit = 1 << (exponentBits + fractionBits);
  const overflow = hasInfinity ? signBit - (1 << fractionBits) : signBit - 1;
  if (Number.isNaN(value)) return overflow | (1 << (fractionBits - 1));
  scratch.setFloat64(0, value);
  const high = scratch.getInt16(0);
  const lowest = 2 - (1 << (exponentBits - 1));
  const exponent = Math.max(((high >> 4) & 0x7ff) - 1023, lowest);
  const steps = Math.abs(value) * 2 ** (fractionBits - exponent) + ROUNDER - ROUNDER;
  // A fraction that rounds up to 2 carries into the exponent, as it should.
  return (
    (high < 0 ? signBit : 0) | Math.min((exponent - lowest) * 2 ** fractionBits + steps, overflow)
  );
}

export function decodeFloat(
  { exponentBits, fractionBits, hasInfinity }: FloatFormat,
  bits: number,
): number {
  const signBit = 1 << (exponentBits + fractionBits);
  const sign = bits & signBit ? -1 : 1;
  const magnitude = bits & (signBit - 1);
  const overflow = hasInfinity ? signBit - (1 << fractionBits) : signBit - 1;
  if (magnitude >= overflow)
    return hasInfinity && magnitude === overflow ? sign * Infinity : Number.NaN;
  const above = Math.max((magnitude >> fractionBits) - 1, 0);
  return (
    sign *
    (magnitude - (above << fractionBits)) *
    2 ** (above + 2 - (1 << (exponentBits - 1)) - fractionBits)
  );
}

/** A number that rounds to any narrower float as `value` would, which `Number(value)` may not. */
export function roundToOdd(value: bigint): number {
  const magnitude = value < 0n ? -value : value;
  if (magnitude < 2n ** 53n) return Number(value);
  const kept = Number((magnitude >> 11n) | (magnitude & 2047n ? 1n : 0n)) * 2048;
  return value < 0n ? -kept : kept;
}
