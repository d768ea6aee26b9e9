/** Complex functions that take more than a formula. Each writes its result to `z[at]` and `z[at + 1]`. */
import type { HostArray } from "@unitensor/core-storage";

/** Smith's method, which avoids the overflow of |c + id|². */
export function divide(a: number, b: number, c: number, d: number, z: HostArray, at: number): void {
  if (d === 0) {
    z[at] = a / c;
    z[at + 1] = b / c;
  } else if (Math.abs(c) >= Math.abs(d)) {
    const ratio = d / c;
    const denominator = c + d * ratio;
    z[at] = (a + b * ratio) / denominator;
    z[at + 1] = (b - a * ratio) / denominator;
  } else {
    const ratio = c / d;
    const denominator = c * ratio + d;
    z[at] = (a * ratio + b) / denominator;
    z[at + 1] = (b * ratio - a) / denominator;
  }
}

/** A power of four that brings |re + i im| away from overflow and from the subnormals. */
function safeScale(re: number, im: number): number {
  const size = Math.max(Math.abs(re), Math.abs(im));
  if (size > 2 ** 1000) return 2 ** -4;
  return size < 2 ** -1000 ? 2 ** 108 : 1;
}

/** The principal root. On the cut, the sign of a zero `im` chooses the side. */
export function sqrt(re: number, im: number, z: HostArray, at: number): void {
  const sign = im < 0 || Object.is(im, -0) ? -1 : 1;
  if (Math.abs(im) === Infinity || (re === 0 && im === 0)) {
    z[at] = Math.abs(im);
    z[at + 1] = im;
    return;
  }
  const scale = safeScale(re, im);
  const larger =
    Math.sqrt((Math.abs(re * scale) + Math.hypot(re * scale, im * scale)) / 2) / Math.sqrt(scale);
  const smaller = Math.abs(im) / (2 * larger);
  z[at] = re >= 0 ? larger : smaller;
  z[at + 1] = sign * (re >= 0 ? smaller : larger);
}

export function exp(re: number, im: number, z: HostArray, at: number): void {
  // Past 709, exp(re) overflows although its product with a cosine may not.
  const half = re > 700 ? Math.exp(re / 2) : 1;
  const rest = re > 700 ? half : Math.exp(re);
  z[at] = rest * Math.cos(im) * half;
  z[at + 1] = im === 0 ? im : rest * Math.sin(im) * half;
}

export function log(re: number, im: number, z: HostArray, at: number): void {
  const scale = safeScale(re, im);
  const modulus = Math.hypot(re * scale, im * scale);
  const larger = Math.max(Math.abs(re), Math.abs(im));
  const smaller = Math.min(Math.abs(re), Math.abs(im));
  // Near the unit circle, the logarithm of a rounded modulus would have few correct digits.
  z[at] =
    modulus > 0.7 && modulus < 1.4
      ? Math.log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2
      : Math.log(modulus) - Math.log(scale);
  z[at + 1] = Math.atan2(im, re);
}
