/** Functions in the device's own float32, for moderate arguments. WGSL's may keep as few as 11 bits. */
export const single = /* wgsl */ `
// Zero, or so far from the ends of the range that a product of two is normal.
fn isModerate(bits: u32) -> bool {
  let size = bits & 0x7fffffffu;
  return (size == 0u) | ((size > (67u << 23u)) & (size < (187u << 23u)));
}

// Keeps a compiler from reordering a sum, by way of a zero that it cannot know.
fn settled(x: f32) -> f32 { return bitcast<f32>(bitcast<i32>(x) ^ (args.threads >> 31u)); }

fn singleTimes(a: vec2f, b: vec2f) -> vec2f { return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
fn singleConj(z: vec2f) -> vec2f { return vec2f(z.x, -z.y); }

// exp(x) = y (1 + excess), as (y, excess), for |x| < 80.
fn singleExponential(x: f32) -> vec2f {
  let k = round(x * 1.442695);
  let r = settled(settled(x - k * SINGLE_LN2_PARTS[0]) - k * SINGLE_LN2_PARTS[1]);
  return vec2f(ldexp(1.0f, i32(k)), r * singleExpSeries(r));
}
fn singleExp(x: f32) -> f32 {
  let parts = singleExponential(x);
  return parts.x * (1.0 + parts.y);
}
fn singleExpm1(x: f32) -> f32 {
  let parts = singleExponential(x);
  return parts.x * parts.y + settled(parts.x - 1.0);
}

// log(u) = k log(2) + rest, as (k, rest), given u - 1.
fn singleLogarithm(u: f32, excess: f32) -> vec2f {
  let k = frexp(u * 1.4142135).exp - 1;
  let f = ldexp(u, -k);
  let z = select(f - 1.0, excess, k == 0) / (f + 1.0);
  return vec2f(f32(k), 2.0 * z * singleAtanhSeries(z * z));
}

// (sin(x), cos(x)), for |x| < 256.
fn singleSinCos(x: f32) -> vec2f {
  let k = round(x * 0.63661977);
  var r = x;
  for (var i = 0; i < 4; i++) { r = settled(r - k * SINGLE_HALF_PI_PARTS[i]); }
  let near = vec2f(r * singleSinSeries(-r * r), singleCosSeries(-r * r));
  let turned = select(near, vec2f(near.y, -near.x), (i32(k) & 1) == 1);
  return select(turned, -turned, (i32(k) & 2) == 2);
}
fn singleTan(x: f32) -> f32 {
  let both = singleSinCos(x);
  return both.x / both.y;
}

fn singleSinh(x: f32) -> f32 {
  let up = settled(singleExpm1(abs(x)));
  return sign(x) * 0.5 * (up + up / (up + 1.0));
}
fn singleCosh(x: f32) -> f32 {
  let up = singleExp(abs(x));
  return 0.5 * (up + 1.0 / up);
}
fn singleTanh(x: f32) -> f32 {
  let up = settled(singleExpm1(2.0 * abs(x)));
  return sign(x) * up / (up + 2.0);
}
`;
