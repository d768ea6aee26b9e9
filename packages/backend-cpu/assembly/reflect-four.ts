// One real reflector on four columns, which share the loads of its vector.
import { BYTES } from "./scalar";
import { madd } from "./vector";

function storePair(address: usize, first: v128, second: v128): void {
  v128.store(address, first);
  v128.store(address, second, 16);
}

function addPair(address: usize, weight: v128, first: v128, second: v128): void {
  const sum = madd(weight, first, v128.load(address));
  storePair(address, sum, madd(weight, second, v128.load(address, 16)));
}

/**
 * As `reflect`, from the second entries of v and of the first column on. At least 32 bytes of each remain. The sums pass
 * through `work`, since an engine joins vectors only on their way to a store.
 */
export function reflectFour(
  n: i32,
  v: usize,
  tau: Real,
  c0: usize,
  stride: usize,
  work: usize,
): void {
  const c1 = c0 + stride;
  const c2 = c1 + stride;
  const c3 = c2 + stride;
  const end = <usize>n * BYTES;
  const whole = end & ~31;
  let s0 = i64x2.splat(0);
  let t0 = s0;
  let s1 = s0;
  let t1 = s0;
  let s2 = s0;
  let t2 = s0;
  let s3 = s0;
  let t3 = s0;
  let at: usize = 0;
  do {
    const x = v128.load(v + at);
    const y = v128.load(v + at, 16);
    s0 = madd(x, v128.load(c0 + at), s0);
    t0 = madd(y, v128.load(c0 + at, 16), t0);
    s1 = madd(x, v128.load(c1 + at), s1);
    t1 = madd(y, v128.load(c1 + at, 16), t1);
    s2 = madd(x, v128.load(c2 + at), s2);
    t2 = madd(y, v128.load(c2 + at, 16), t2);
    s3 = madd(x, v128.load(c3 + at), s3);
    t3 = madd(y, v128.load(c3 + at, 16), t3);
    at += 32;
  } while (at !== whole);
  storePair(work, s0, t0);
  storePair(work + 32, s1, t1);
  storePair(work + 64, s2, t2);
  storePair(work + 96, s3, t3);
  for (let sums = work, c = c0; sums !== work + 128; sums += 32, c += stride) {
    const head = load<Real>(c - BYTES);
    let sum: Real = 0;
    for (at = 0; at !== 32; at += BYTES) sum += load<Real>(sums + at);
    for (at = whole; at !== end; at += BYTES) sum += load<Real>(v + at) * load<Real>(c + at);
    const weight = -tau * (head + sum);
    store<Real>(sums, weight);
    store<Real>(c - BYTES, head + weight);
    for (at = whole; at !== end; at += BYTES)
      store<Real>(c + at, load<Real>(c + at) + weight * load<Real>(v + at));
  }
  const w0 = v128.load_splat<Real>(work);
  const w1 = v128.load_splat<Real>(work, 32);
  const w2 = v128.load_splat<Real>(work, 64);
  const w3 = v128.load_splat<Real>(work, 96);
  for (at = 0; at !== whole; at += 32) {
    const x = v128.load(v + at);
    const y = v128.load(v + at, 16);
    addPair(c0 + at, w0, x, y);
    addPair(c1 + at, w1, x, y);
    addPair(c2 + at, w2, x, y);
    addPair(c3 + at, w3, x, y);
  }
}
