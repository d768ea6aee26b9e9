// Plane rotations, and their product as an orthogonal matrix. All in f64, whatever the dtype: the
// bidiagonal and tridiagonal problems that they solve are real.

/** Half the gap between 1 and the next f64. */
export const ROUNDOFF: f64 = 2.0 ** -53;
/** Beside a largest entry near 1, an entry this small is dropped, before its square underflows. */
export const NEGLIGIBLE: f64 = 2.0 ** -500;
const LIFT: f64 = 2.0 ** 600;

export function get(list: usize, index: i32): f64 {
  return load<f64>(list + <usize>index * 8);
}

export function set(list: usize, index: i32, value: f64): void {
  store<f64>(list + <usize>index * 8, value);
}

/** The length of (f, g), safe from underflow. Scaling has ruled out overflow. */
export function length(f: f64, g: f64): f64 {
  const squared = f * f + g * g;
  if (squared > 2.0 ** -900) return sqrt(squared);
  return sqrt(f * LIFT * (f * LIFT) + g * LIFT * (g * LIFT)) / LIFT;
}

/** The (cosine, sine) that turns (f, g) into (r, 0), where r is their length. */
export function rotation(f: f64, g: f64, r: f64): v128 {
  // Near the subnormals the quotients would be too coarse to be orthogonal.
  if (r < NEGLIGIBLE * NEGLIGIBLE) return f64x2(1, 0);
  return f64x2.div(f64x2(f, g), f64x2.splat(r));
}

export function cosine(turn: v128): f64 {
  return f64x2.extract_lane(turn, 0);
}

export function sine(turn: v128): f64 {
  return f64x2.extract_lane(turn, 1);
}

/** The product is kept in strips of rows, so that many sweeps pass over one strip in the L1 cache. */
const STRIP_ROWS = 8;
const STRIP_BYTES = STRIP_ROWS * 8;
const HEADER_BYTES = 64;
const ENTRY_BYTES = 16;
const LOGGED_SWEEPS = 32;

/** An entry of the log. It is followed by `count` rotations, one entry each. */
@unmanaged
class Sweep {
  first: i32;
  step: i32;
  count: i32;
}

function madd(a: v128, b: v128, c: v128): v128 {
  return FMA ? f64x2.relaxed_madd(a, b, c) : f64x2.add(c, f64x2.mul(a, b));
}

/** Applies one sweep to one strip. The column that moves on to the next rotation stays in registers. */
function applySweep(column: usize, step: usize, turns: usize, end: usize): void {
  let x0 = v128.load(column);
  let x1 = v128.load(column, 16);
  let x2 = v128.load(column, 32);
  let x3 = v128.load(column, 48);
  for (; turns !== end; turns += ENTRY_BYTES) {
    const c = v128.load64_splat(turns);
    const s = v128.load64_splat(turns, 8);
    const minusS = f64x2.neg(s);
    const next = column + step;
    const y0 = v128.load(next);
    v128.store(column, madd(c, x0, f64x2.mul(s, y0)));
    x0 = madd(minusS, x0, f64x2.mul(c, y0));
    const y1 = v128.load(next, 16);
    v128.store(column, madd(c, x1, f64x2.mul(s, y1)), 16);
    x1 = madd(minusS, x1, f64x2.mul(c, y1));
    const y2 = v128.load(next, 32);
    v128.store(column, madd(c, x2, f64x2.mul(s, y2)), 32);
    x2 = madd(minusS, x2, f64x2.mul(c, y2));
    const y3 = v128.load(next, 48);
    v128.store(column, madd(c, x3, f64x2.mul(s, y3)), 48);
    x3 = madd(minusS, x3, f64x2.mul(c, y3));
    column = next;
  }
  v128.store(column, x0);
  v128.store(column, x1, 16);
  v128.store(column, x2, 32);
  v128.store(column, x3, 48);
}

/** The product of the rotations so far. They are logged first, and multiplied in many at a time. */
@unmanaged
export class Rotations {
  size: i32;
  /** Zero where the product is not needed, and the log is only a place to write to. */
  rows: i32;
  strips: usize;
  log: usize;
  cursor: usize;

  static bytes(size: f64): f64 {
    return HEADER_BYTES + (size + STRIP_ROWS) * size * 8 + LOGGED_SWEEPS * size * ENTRY_BYTES;
  }

  /** The identity, in `bytes(size)` bytes at `address`. */
  static identity(size: i32, address: usize, isNeeded: bool = true): Rotations {
    const product = changetype<Rotations>(address);
    const stripsBytes = <usize>((size + STRIP_ROWS - 1) / STRIP_ROWS) * size * STRIP_BYTES;
    product.size = size;
    product.rows = isNeeded ? size : 0;
    product.strips = address + HEADER_BYTES;
    product.log = product.strips + stripsBytes;
    product.cursor = product.log;
    if (!isNeeded) return product;
    memory.fill(product.strips, 0, stripsBytes);
    for (let i = 0; i < size; i++) store<f64>(product.entry(i, i), 1);
    return product;
  }

  /**
   * Announces `count` rotations, which the caller stores at the address returned. Rotation i mixes
   * the columns x = first + i * step and y = x + step into (c x + s y, c y - s x).
   */
  sweep(first: i32, step: i32, count: i32): usize {
    const bytes = (count + 1) * ENTRY_BYTES;
    if (this.cursor - this.log + bytes > <usize>(LOGGED_SWEEPS * this.size * ENTRY_BYTES))
      this.flush();
    const sweep = changetype<Sweep>(this.cursor);
    sweep.first = first;
    sweep.step = step;
    sweep.count = count;
    this.cursor += bytes;
    return changetype<usize>(sweep) + ENTRY_BYTES;
  }

  flush(): void {
    for (let row = 0; row < this.rows; row += STRIP_ROWS) {
      const strip = this.entry(row, 0);
      for (let position = this.log; position !== this.cursor; ) {
        const sweep = changetype<Sweep>(position);
        const turns = position + ENTRY_BYTES;
        position = turns + sweep.count * ENTRY_BYTES;
        applySweep(strip + sweep.first * STRIP_BYTES, sweep.step * STRIP_BYTES, turns, position);
      }
    }
    this.cursor = this.log;
  }

  /** Writes the product into a column-major matrix whose columns have `height` entries. */
  write(target: usize, height: i32): void {
    this.flush();
    for (let column = 0; column < this.size; column++, target += height * 8)
      for (let row = 0; row < this.rows; row++)
        set(target, row, load<f64>(this.entry(row, column)));
  }

  private entry(row: u32, column: u32): usize {
    return (
      this.strips + ((row / STRIP_ROWS) * this.size + column) * STRIP_BYTES + (row % STRIP_ROWS) * 8
    );
  }
}
