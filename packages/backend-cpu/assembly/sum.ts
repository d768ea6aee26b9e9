// The sum of a long run of values. `bytes` is a multiple of 128.

function sumOfFour(x: usize): v128 {
  return f64x2.add(
    f64x2.add(v128.load(x), v128.load(x, 16)),
    f64x2.add(v128.load(x, 32), v128.load(x, 48)),
  );
}

/** The sum of f64 values: in pairs up to eight, and compensated from there on. */
export function sumDoubles(bytes: usize, x: usize): f64 {
  let sum = f64x2.splat(0);
  let lost = sum;
  for (const end = x + bytes; x !== end; x += 128) {
    const term = f64x2.add(sumOfFour(x), sumOfFour(x + 64));
    const next = f64x2.add(sum, term);
    const taken = f64x2.sub(next, sum);
    lost = f64x2.add(
      lost,
      f64x2.add(f64x2.sub(sum, f64x2.sub(next, taken)), f64x2.sub(term, taken)),
    );
    sum = next;
  }
  const total = f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
  return abs(total) < Infinity
    ? total + (f64x2.extract_lane(lost, 0) + f64x2.extract_lane(lost, 1))
    : total;
}
