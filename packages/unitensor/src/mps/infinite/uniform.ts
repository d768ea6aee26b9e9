/**
 * A uniform MPS in mixed canonical form, as VUMPS keeps it. Each site has three tensors, and the bond before it a matrix C:
 *
 *     ── AL[i] ── C[i + 1] ──  ≈  ── AC[i] ──  ≈  ── C[i] ── AR[i] ──
 *          │                          │                       │
 *
 * AL and AR are exact isometries from the left and the right. The equations hold once VUMPS has converged.
 */

import { ruleOf } from "@unitensor/core-storage";
import { select, type Truncation } from "../../linalg/truncation.js";
import { wrapped } from "../../models/chain.js";
import { disposeAll } from "../../runtime/dispose.js";
import { zeroCharge } from "../../symmetry/symmetry.js";
import { Basis, type End, type PhysicalLeg, STEP } from "../sectors/basis.js";
import { diagonalBeside, joined, resized, type SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, type SiteMatrix, turned } from "../sectors/sites.js";
import { isometryOf, ofStates, splitByQr } from "../sectors/split.js";
import { gaugeTransform } from "./canonical.js";
import type { UnitCell } from "./cell.js";
import { transferMatrix } from "./transfer.js";
import { leadingMode } from "./transfer-solvers.js";

/** The gauge is fixed to this power of epsilon, by at most so many searches for the transfer matrix's fixed point. */
const [GAUGE_POWER, MAX_GAUGE_ROUNDS] = [0.85, 12];

/** The norm of the difference of two matrices that lie alike in memory. */
export async function distanceOf(
  a: Pick<SectorMatrix, "workspace" | "buffer">,
  b: Pick<SectorMatrix, "buffer">,
): Promise<number> {
  if (a.buffer.length !== b.buffer.length) return Infinity;
  using difference = a.workspace.combine([
    [a.buffer, 1],
    [b.buffer, -1],
  ]);
  return Math.sqrt((await a.workspace.inner(difference)).re);
}

/** C · AR, which faces the left. */
function centreOf(bond: SectorMatrix, right: SiteMatrix): SiteMatrix {
  using product = right.times(bond.transposed);
  return turned(product);
}

/** The isometry A of `centre` ≈ A · `bond`, from their QR factorisations, so that no small Schmidt value is inverted. */
async function isometryBetween(centre: SiteMatrix, bond: SectorMatrix): Promise<SiteMatrix> {
  using first = await isometryOf(centre);
  using second = await isometryOf(bond);
  return first.times(second.adjoint, 1, centre.end);
}

/** The right singular vectors of a bond's matrix, as the columns of a matrix that faces the right, and its singular values. */
async function schmidtOf(
  bond: SectorMatrix,
): Promise<{ vectors: SectorMatrix; values: Float64Array[] }> {
  let values: Float64Array[] = [];
  const vectors = await isometryOf(bond.transposed, (spectrum) => {
    values = spectrum.values.map((own: Float64Array) => own.slice());
    return values.map(({ length }) => length);
  });
  return { vectors, values };
}

/** Drops the states of each bond for which the bond and the site on one side of it have no room. */
function withinRoom(given: readonly Basis[], legs: readonly PhysicalLeg[]): Basis[] {
  const [bonds, count] = [[...given], given.length];
  const within = (bond: Basis, room: Basis): Basis => {
    const partners = bond.partnersIn(room, zeroCharge(bond.symmetries));
    const sectors = bond.sectors.map(({ charge, dim }, k) => ({
      charge,
      dim: Math.min(dim, room.sectors[partners[k]]?.dim ?? 0),
    }));
    return new Basis(
      bond.symmetries,
      sectors.filter(({ dim }) => dim > 0),
    );
  };
  const total = (): number => bonds.reduce((sum, { size }) => sum + size, 0);
  for (let before = Infinity; total() < before; ) {
    before = total();
    for (const [i, leg] of legs.entries()) {
      const next = (i + 1) % count;
      bonds[next] = within(bonds[next], bonds[i].enlarged("left", leg));
      bonds[i] = within(bonds[i], bonds[next].enlarged("right", leg));
    }
  }
  return bonds;
}

/** The Schmidt values of each bond that the rules keep, as its new C, and their right singular `vectors`. */
async function schmidtBases(
  op: string,
  given: readonly SectorMatrix[],
  legs: readonly PhysicalLeg[],
  rules: Truncation,
): Promise<{ vectors: SectorMatrix[]; bonds: SectorMatrix[]; discarded: number[] }> {
  const { symmetries } = given[0].rows;
  const forms = [];
  for (const bond of given) forms.push(await schmidtOf(bond));
  const selections = forms.map(({ vectors: { columns }, values }) => {
    const charges = columns.sectors.map(({ charge }) => charge);
    const { kept, discardedWeight } = select(
      op,
      ofStates(symmetries, charges, values),
      rules,
      "normalised",
    );
    const sectors = charges.map((charge, k) => ({ charge, dim: kept[k] }));
    return {
      basis: new Basis(
        symmetries,
        sectors.filter(({ dim }) => dim > 0),
      ),
      discardedWeight,
    };
  });
  const bases = withinRoom(
    selections.map(({ basis }) => basis),
    legs,
  );
  const vectors = forms.map((form, i) => resized(form.vectors, bases[i]));
  const bonds = forms.map((form, i) => {
    const sectors = bases[i].partnersIn(form.vectors.columns, zeroCharge(symmetries));
    const values = bases[i].sectors.flatMap(({ dim }, k) => [
      ...form.values[sectors[k]].subarray(0, dim),
    ]);
    return diagonalBeside(vectors[i], values).transposed;
  });
  disposeAll(forms.map((form) => form.vectors));
  return { vectors, bonds, discarded: selections.map(({ discardedWeight }) => discardedWeight) };
}

/** Isometries with `more` columns, and with rows of zeros for the states that their neighbours have gained. */
function withColumns(
  isometries: readonly SiteMatrix[],
  more: readonly (SiteMatrix | undefined)[],
): SiteMatrix[] {
  const wide = isometries.map((own, i) => joined(more[i] ? [own, more[i]] : [own]));
  const padded = wide.map((own, i) => {
    using mirrored = turned(own);
    using whole = resized(mirrored, wide[wrapped(i - STEP[own.end], wide.length)].columns);
    return turned(whole);
  });
  disposeAll(wide);
  return padded;
}

/** Takes C through a cell of right isometries by QR. The bonds begin with `first`, and end with the same bond of the next cell. */
export async function throughCell(
  first: SectorMatrix,
  right: readonly SiteMatrix[],
): Promise<{ left: SiteMatrix[]; bonds: SectorMatrix[] }> {
  const [left, bonds] = [[] as SiteMatrix[], [first]];
  for (const [i, site] of right.entries()) {
    using centre = centreOf(bonds[i], site);
    const { isometry, rest } = await splitByQr(centre);
    left.push(isometry);
    bonds.push(rest);
  }
  return { left, bonds };
}

/** It owns its matrices. */
export class UniformState {
  /** AL and AR, by the end that each faces. */
  readonly isometries: Readonly<Record<End, readonly SiteMatrix[]>>;
  /** Each C faces the left. */
  readonly bonds: readonly SectorMatrix[];

  constructor(isometries: UniformState["isometries"], bonds: readonly SectorMatrix[]) {
    this.isometries = isometries;
    this.bonds = bonds;
  }

  /** Takes over the `bonds`, and releases the `centres`, which are the AC. */
  static async fromCentres(
    centres: readonly SiteMatrix[],
    bonds: readonly SectorMatrix[],
  ): Promise<UniformState> {
    const [left, right]: SiteMatrix[][] = [[], []];
    for (const [i, given] of centres.entries()) {
      using centre = given;
      using mirrored = turned(centre);
      left.push(await isometryBetween(centre, bonds[(i + 1) % bonds.length]));
      right.push(await isometryBetween(mirrored, bonds[i].transposed));
    }
    return new UniformState({ left, right }, bonds);
  }

  /** As `fromCentres` for any C, square or not, in its Schmidt bases. It releases what it is given. */
  static async fromWideCentres(
    op: string,
    given: readonly SiteMatrix[],
    wide: readonly SectorMatrix[],
  ): Promise<UniformState> {
    const { vectors, bonds } = await schmidtBases(
      op,
      wide,
      given.map(({ rows }) => rows.leg),
      { minSingularValue: ruleOf(wide[0].workspace.dtype).epsilon },
    );
    const centres: SiteMatrix[] = [];
    for (const [i, centre] of given.entries()) {
      using scaledVectors = wide[i].times(vectors[i].conjugate, 1, "left");
      using leftVectors = await isometryOf(scaledVectors);
      using rotated = gaugeTransform(
        leftVectors.conjugate,
        new ResidentState([centre]),
        vectors[(i + 1) % given.length].conjugate,
      );
      centres.push(turned(rotated.get("right", 0)));
    }
    disposeAll([...vectors, ...given, ...wide]);
    return await UniformState.fromCentres(centres, bonds);
  }

  /** The state of a cell in Schmidt form, which it releases, in the same workspace. */
  static async fromCell(op: string, { state, schmidt }: UnitCell): Promise<UniformState> {
    const right = state.sites.map((_, i) => state.get("right", i));
    const { left, bonds } = await throughCell(schmidt, right);
    using given = new UniformState({ left, right }, bonds.slice(0, -1));
    return (await given.truncated(op, {})).state;
  }

  get length(): number {
    return this.bonds.length;
  }

  /** AC, as AL · C, or from the right as C · AR. It faces that end. */
  centre(site: number, end: End = "left"): SiteMatrix {
    const bond =
      end === "left" ? this.bonds[(site + 1) % this.length] : this.bonds[site].transposed;
    return this.isometries[end][site].times(bond);
  }

  /** How far AL · C is from C · AR, on the worst site. */
  async mismatch(): Promise<number> {
    let worst = 0;
    for (const [i, bond] of this.bonds.entries()) {
      using fromLeft = this.centre(i);
      using fromRight = centreOf(bond, this.isometries.right[i]);
      worst = Math.max(worst, await distanceOf(fromLeft, fromRight));
    }
    return worst;
  }

  /** A state with each bond in its Schmidt basis and truncated by the rules, and the weight that each has lost. */
  async truncated(
    op: string,
    rules: Truncation,
  ): Promise<{ state: UniformState; discarded: number[] }> {
    const { right } = this.isometries;
    const { vectors, bonds, discarded } = await schmidtBases(
      op,
      this.bonds,
      right.map(({ rows }) => rows.leg),
      rules,
    );
    const centres = right.map((site, i) => {
      using rotated = gaugeTransform(
        vectors[i],
        new ResidentState([site]),
        vectors[(i + 1) % this.length].conjugate,
      );
      return centreOf(bonds[i], rotated.get("right", 0));
    });
    disposeAll(vectors);
    return { state: await UniformState.fromCentres(centres, bonds), discarded };
  }

  /** A copy whose isometries have more columns, by site, with the weight zero. Where the two ends get different ones, C is not square. */
  widened(added: Readonly<Record<End, readonly (SiteMatrix | undefined)[]>>): UniformState {
    const [left, right] = (["left", "right"] as const).map((end) =>
      withColumns(this.isometries[end], added[end]),
    );
    const bonds = this.bonds.map((bond, i) => {
      using wide = resized(bond, right[i].columns);
      return resized(wide.transposed, left[i].rows.base).transposed;
    });
    return new UniformState({ left, right }, bonds);
  }

  /**
   * The state of the AR alone, with AL and C that fit them within a `tolerance`. C is found as the fixed point of AL† · C · AR, and not
   * from its square, so that Schmidt values down to epsilon are right: see Vanderstraeten, Haegeman and Verstraete, SciPost Phys. Lect. Notes 7 (2019).
   */
  static async fromRight(
    right: readonly SiteMatrix[],
    start: SectorMatrix,
    {
      op,
      signal,
      tolerance,
    }: { readonly op: string; readonly signal?: AbortSignal; readonly tolerance: number },
  ): Promise<UniformState> {
    const { workspace } = right[0];
    using kets = new ResidentState(right.map(turned));
    let guess = start.scaled(1);
    for (let round = 1; ; round++) {
      using given = guess;
      using q = await isometryOf(given);
      const first = q.adjoint.times(given, 1 / Math.sqrt((await workspace.inner(given.buffer)).re));
      const { left, bonds } = await throughCell(first, right);
      guess = bonds.pop() as SectorMatrix;
      const change = await distanceOf(first, guess);
      if (change <= tolerance || round > MAX_GAUGE_ROUNDS) {
        guess[Symbol.dispose]();
        return new UniformState({ left, right }, bonds);
      }
      if (change < Infinity) {
        using transfer = transferMatrix("left", kets, undefined, new ResidentState(left));
        using last = guess;
        guess = (
          await leadingMode(transfer, last.buffer, {
            op,
            signal,
            tolerance: Math.max(tolerance / 4, change * 1e-4),
          })
        ).vector;
      }
      disposeAll([...left, ...bonds]);
    }
  }

  /** The state of the AR alone, in Schmidt form at its first bond. */
  async cell(op: string, signal: AbortSignal | undefined): Promise<UnitCell> {
    const { right } = this.isometries;
    const tolerance = ruleOf(right[0].workspace.dtype).epsilon ** GAUGE_POWER;
    const { isometries, bonds } = await UniformState.fromRight(right, this.bonds[0], {
      op,
      signal,
      tolerance,
    });
    const { vectors, values } = await schmidtOf(bonds[0]);
    disposeAll([...isometries.left, ...bonds]);
    const all = values.flatMap((own) => [...own]);
    const norm = Math.sqrt(all.reduce((sum, value) => sum + value * value, 0));
    return {
      state: gaugeTransform(vectors, new ResidentState([...right]), vectors.conjugate),
      schmidt: diagonalBeside(
        vectors,
        all.map((value) => value / norm),
      ).transposed,
    };
  }

  [Symbol.dispose](): void {
    disposeAll([...this.isometries.left, ...this.isometries.right, ...this.bonds]);
  }
}
