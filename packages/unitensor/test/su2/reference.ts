// Independent references for SU(2). All spins are doubled.
import { bond, FermionNumber, FermionParity, SU2, U1, UniTensor, Zn } from "unitensor";
import { abs, max } from "unitensor/core";
import { expect } from "vitest";
import { indicesOf } from "../dense.ts";
import { Draw } from "../random-tensors.ts";

export const projections = (j) => Array.from({ length: j + 1 }, (_, i) => j - 2 * i);
const ladder = (j, m) => Math.sqrt((j + m) * (j - m + 2)) / 2;

/** ⟨a ma; b mb | c mc⟩, from the state that S+ annihilates, by lowering. */
export function clebschGordan(a, ma, b, mb, c, mc) {
  if (ma + mb !== mc || Math.abs(mc) > c || c > a + b || c < Math.abs(a - b)) return 0;
  let state = new Map([[a, 1]]);
  for (let m = a - 2; m >= -a && c - m <= b; m -= 2)
    state.set(m, (-state.get(m + 2) * ladder(b, c - m)) / ladder(a, m + 2));
  for (let total = c; total > mc; total -= 2) {
    const at = (m) => state.get(m) ?? 0;
    const part = (m, rest) =>
      (m < a ? at(m + 2) * ladder(a, m + 2) : 0) + (rest < b ? at(m) * ladder(b, rest + 2) : 0);
    const allowed = projections(a).filter((m) => Math.abs(total - 2 - m) <= b);
    state = new Map(allowed.map((m) => [m, part(m, total - 2 - m)]));
  }
  return (state.get(ma) ?? 0) / Math.hypot(...state.values());
}

/** The amplitude of these projections in a tree, whose last spin has their sum. Dual legs count as (−1)^(j − m) |j, −m⟩. */
export function treeAmplitude(spins, tree, ms, dual) {
  let [amplitude, total] = [1, 0];
  spins.forEach((j, i) => {
    const m = dual[i] ? -ms[i] : ms[i];
    amplitude *= clebschGordan(tree[i - 1] ?? 0, total, j, m, tree[i], total + m);
    if (dual[i]) amplitude *= (-1) ** ((j - ms[i]) / 2);
    total += m;
  });
  return { amplitude, total };
}

const spinAt = ({ symmetries }) => symmetries.indexOf(SU2);

/** For each state of a bond: its charge, its spin, its projection, and the number of its multiplet among those of that charge. */
export function statesOf(leg) {
  const counts = new Map();
  return leg.sectors.flatMap(({ charge, dim }) => {
    const [first, j] = [counts.get(`${charge}`) ?? 0, charge[spinAt(leg)]];
    counts.set(`${charge}`, first + dim);
    return Array.from({ length: dim }, (_, k) =>
      projections(j).map((m) => ({ charge, j, m, multiplet: first + k })),
    ).flat();
  });
}

/** The entries of the dense form as the manual defines them from the blocks. */
export function denseOfBlocks(t) {
  const [states, rank] = [t.bonds.map(statesOf), t.labels.length];
  const rows = Math.ceil(rank / 2);
  const dual = t.bonds.map(({ direction }, axis) => (direction === "out") === axis < rows);
  const blocks = new Map();
  for (const { charges, tree, values } of t.blocks()) {
    const key = t.labels.map((label) => charges[label]).join(" ");
    blocks.set(key, [
      ...(blocks.get(key) ?? []),
      { tree, values: values.astype("complex128").toArray() },
    ]);
  }
  return Array.from(indicesOf(t.shape), (index) => {
    const at = index.map((i, axis) => states[axis][i]);
    const [spins, ms] = [at.map(({ j }) => j), at.map(({ m }) => m)];
    const sum = { re: 0, im: 0 };
    for (const { tree, values } of blocks.get(at.map(({ charge }) => charge).join(" ")) ?? []) {
      const lines = rank < 3 ? spins.slice(0, 1) : [spins[0], ...tree, spins[rank - 1]];
      const left = treeAmplitude(spins.slice(0, rows), lines.slice(0, rows), ms, dual);
      const right = treeAmplitude(
        spins.slice(rows),
        columnTree(spins.slice(rows), lines, rows),
        ms.slice(rows),
        dual.slice(rows),
      );
      if (left.total !== right.total) continue;
      const weight = (left.amplitude * right.amplitude) / Math.sqrt((lines[rows - 1] ?? 0) + 1);
      const { re, im } = at.reduce((rest, { multiplet }) => rest[multiplet], values);
      sum.re += weight * re;
      sum.im += weight * im;
    }
    return sum;
  });
}

/** The lines that follow the middle one run back through the columns' tree. */
const columnTree = (spins, lines, rows) =>
  spins.map((j, i) => (i === 0 ? j : lines[rows + spins.length - 2 - i]));

/** The bond with the same states, in which twice Sz takes the place of the spin. */
const abelianBond = (leg) =>
  bond({
    direction: leg.direction,
    symmetries: leg.symmetries.with(spinAt(leg), U1),
    sectors: statesOf(leg).map(({ charge, m }) => ({
      charge: charge.with(spinAt(leg), m),
      dim: 1,
    })),
  });

/** The same dense form with abelian symmetries, which apply the fermionic signs. */
export const abelian = (t) =>
  UniTensor.from(t.toDense(), {
    labels: t.labels,
    bonds: t.bonds.map(abelianBond),
    symmetries: t.symmetries.with(spinAt(t), U1),
    charge: t.charge,
  });

export function expectClose(found, expected, tolerance = 1e-11) {
  expect(found.shape).toEqual(expected.shape);
  if (found.size > 0) expect(max(abs(found.sub(expected))).item()).toBeLessThan(tolerance);
}

export function expectSame(found, expected, tolerance) {
  expect(found.labels).toEqual(expected.labels);
  expectClose(found.toDense(), expected.toDense(), tolerance);
}

const GROUPS = [[SU2], [SU2], [U1, SU2], [SU2, Zn(3)], [FermionNumber, SU2], [SU2, FermionParity]];

/** Draws bonds with SU(2). Their charges repeat and are unsorted. */
class SpinDraw extends Draw {
  constructor(seed) {
    super(seed, GROUPS);
    this.largestSpin = 3;
  }

  bond() {
    const { symmetries, largestSpin } = this;
    const sectors = Array.from({ length: this.integer(1, largestSpin > 2 ? 3 : 2) }, () => ({
      charge: symmetries.map((own) =>
        own === SU2 ? this.integer(0, largestSpin) : this.choice([0, 0, 1]),
      ),
      dim: largestSpin > 2 ? this.choice([1, 1, 2]) : 1,
    }));
    return bond({ direction: this.choice(["in", "out"]), symmetries, sectors });
  }

  /** Many legs get small bonds. */
  legs(prefix, low, high) {
    const count = this.integer(low, high);
    if (count > 3) this.largestSpin = 2;
    return super.legs(prefix, count, count);
  }

  /** Of some abelian charges, it takes the one that allows the most blocks. */
  tensor(legs) {
    const order = this.shuffled(legs);
    const { symmetries } = this;
    const options = {
      labels: order.map(([label]) => label),
      bonds: order.map(([, leg]) => leg),
      symmetries,
      dtype: this.choice(["float64", "complex128"]),
      seed: this.integer(0, 1e9),
    };
    return this.shuffled([-1, 0, 1])
      .map((q) =>
        UniTensor.random({ ...options, charge: symmetries.map((own) => (own === SU2 ? 0 : q)) }),
      )
      .reduce((a, b) => (b.norm().item() > a.norm().item() ? b : a));
  }
}

export function forAllSpinDraws(count, check) {
  for (let seed = 1; seed <= count; seed++) {
    try {
      check(new SpinDraw(seed * 7919));
    } catch (error) {
      error.message += ` (draw ${seed})`;
      throw error;
    }
  }
}
