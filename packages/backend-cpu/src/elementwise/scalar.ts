/** Real and integer functions that take more than a formula, with NumPy's results at the edges. */

const double = new Float64Array(1);
const doubleBits = new BigInt64Array(double.buffer);
const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);

const doubleWords = new Int32Array(double.buffer);

/** Also that of a zero or a NaN. */
export function signbit(x: number): boolean {
  double[0] = x;
  return doubleWords[1] < 0;
}

/** Ties go to the even neighbour. */
export function round(x: number): number {
  return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
}

export function pow(x: number, y: number): number {
  return x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y;
}

export function powInteger(x: number, y: number): number {
  let result = 1;
  for (let base = x, rest = y; rest > 0; rest >>>= 1, base = Math.imul(base, base)) {
    if (rest & 1) result = Math.imul(result, base);
  }
  return result;
}

export function powBig(x: bigint, y: bigint): bigint {
  let result = 1n;
  for (let base = x, rest = y; rest > 0n; rest >>= 1n, base = BigInt.asIntN(64, base * base)) {
    if (rest & 1n) result = BigInt.asIntN(64, result * base);
  }
  return result;
}

/** With the sign of `y`. */
export function remainder(x: number, y: number): number {
  const rest = x % y;
  if (rest === 0) return y < 0 ? -0 : 0;
  return rest < 0 !== y < 0 ? rest + y : rest;
}

export function remainderBig(x: bigint, y: bigint): bigint {
  return ((x % y) + y) % y;
}

/** Agrees with `remainder`, which the floor of a rounded quotient may not. */
export function floorDivide(x: number, y: number): number {
  if (y === 0) return x / y;
  const rest = x % y;
  const quotient = Math.round((x - rest) / y) - (rest !== 0 && rest < 0 !== y < 0 ? 1 : 0);
  return quotient === 0 ? (signbit(x / y) ? -0 : 0) : quotient;
}

export function nextafter64(x: number, y: number): number {
  if (!(x < y || x > y)) return x === y ? y : Number.NaN;
  if (x === 0) return Math.sign(y) * Number.MIN_VALUE;
  double[0] = x;
  doubleBits[0] += x < y === x > 0 ? 1n : -1n;
  return double[0];
}

export function nextafter32(x: number, y: number): number {
  if (!(x < y || x > y)) return x === y ? y : Number.NaN;
  if (x === 0) return Math.sign(y) * 2 ** -149;
  single[0] = x;
  singleBits[0] += x < y === x > 0 ? 1 : -1;
  return single[0];
}

export function toBig(x: number): bigint {
  return Number.isFinite(x) ? BigInt(Math.trunc(x)) : 0n;
}

export function storeNibble(data: Uint8Array, at: number, value: number): void {
  const shift = 4 * (at & 1);
  data[at >> 1] = (data[at >> 1] & (0xf0 >> shift)) | ((value & 15) << shift);
}

/** `Math.hypot` is many times slower, and needed only where a square could overflow or underflow. */
export function hypot(x: number, y: number): number {
  const squares = x * x + y * y;
  return squares > 2 ** -900 && squares < Infinity ? Math.sqrt(squares) : Math.hypot(x, y);
}
