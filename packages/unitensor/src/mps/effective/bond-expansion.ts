/**
 * Controlled bond expansion, after Gleis, Li and von Delft, Phys. Rev. Lett. 130, 246402 (2023). Before the centre C
 * is updated alone, the isometry B beside it gets states that H leads to from their pair. A randomised range finder
 * picks them, as in McCulloch and Osborne, arXiv:2403.00562, so that the pair is never formed:
 *
 *     ┌─── C ── B ───┐
 *     L ── W ── W ── R        Z = (1 − B B†) Σ R̃[v] · B · Cᵀ · L̃[v]ᵀ · Ω,  for a thin random Ω
 *     └ Ω ─┘    │    │
 */
import { ruleOf } from "@unitensor/core-storage";
import type { MatrixView, TaskRecorder } from "@unitensor/core-tensor/blocks";
import { mapped } from "../../runtime/lists.js";
import { Basis, type End, OPPOSITE, STEP } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { Noise } from "../sectors/noise.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { isometryOf } from "../sectors/split.js";
import { addStrip, addTransposedStrip } from "./block-operator.js";
import type { Environments } from "./environments.js";

/** A full bond still gets this share more, so that truncation can trade old states for new ones. */
export const SPARE_SHARE = 0.1;
/** The multiplications of one channel in one sector that one site must save, to make up for its extra steps. */
const LEAST_SAVING = 1e5;
/** Over all sectors. Fewer would make the coverage waver from sweep to sweep. */
const TEST_COLUMNS = 8;

/** How many states each sector gets. A bond may double on its way to `maxDim`, as far as both sides have room. */
export function statesWanted(centre: SiteMatrix, next: SiteMatrix, maxDim: number): Basis {
  const toLimit = ((1 + SPARE_SHARE) * maxDim) / next.columns.dim - 1;
  const growth = Math.max(SPARE_SHARE, Math.min(toLimit, 1));
  const partners = next.rows.partnersIn(centre.rows, centre.shift);
  const sectors = [];
  for (let row = 0; row < partners.length; row++) {
    if (partners[row] < 0) continue;
    const { charge, dim: far } = next.rows.sectors[row];
    const had = next.blocks[row]?.columns ?? 0;
    const room = Math.min(far, centre.rows.sectors[partners[row]].dim) - had;
    const dim = Math.min(room, 1 + Math.round(growth * had)) | 0;
    if (dim > 0) sectors.push({ charge, dim });
  }
  return new Basis(next.rows.symmetries, sectors);
}

/** Whether a product on one site with the `wanted` states is so much cheaper than one on the pair that it pays. */
export function oneSitePays(
  centre: SiteMatrix,
  next: SiteMatrix,
  wanted: Basis,
  leastSpeedUp: number,
): boolean {
  const { rows, blocks, shift } = next;
  const [partners, added] = [rows.partnersIn(centre.rows, shift), rows.partnersIn(wanted, shift)];
  let saving = 0;
  for (let row = 0; row < partners.length; row++) {
    const near = centre.rows.sectors[partners[row]]?.dim ?? 0;
    const far = rows.sectors[row].dim;
    // A new state costs once in the products, and about as much again to find.
    const own = (blocks[row]?.columns ?? 0) + 2 * (wanted.sectors[added[row]]?.dim ?? 0);
    saving += near * (far - leastSpeedUp * own) * (near + far);
  }
  return saving > LEAST_SAVING * partners.length;
}

/** x ← (1 − U U†) x */
function projectOut(tasks: TaskRecorder, x: MatrixView, u: MatrixView | undefined): void {
  if (u === undefined) return;
  const overlaps = tasks.temporary(1, u.columns, x.columns);
  tasks.multiply(overlaps, u.adjoint, x);
  tasks.multiply(x, u, overlaps, -1);
}

/** Leaves of a matrix its part outside of an isometry. */
export function projectOutOf(matrix: SiteMatrix, isometry: SiteMatrix): void {
  matrix.workspace.run((tasks) => {
    for (let row = 0; row < matrix.blocks.length; row++) {
      const block = matrix.blocks[row];
      tasks.next();
      if (block) projectOut(tasks, block, isometry.blocks[row]);
    }
  });
}

/** An isometry that spans a matrix's part outside of another isometry. The matrix is left as that part. */
export function complementOf(matrix: SiteMatrix, isometry: SiteMatrix): Promise<SiteMatrix> {
  projectOutOf(matrix, isometry);
  return isometryOf(matrix);
}

/** The Z above, with these `columns`. */
function sampleOf(
  environments: Environments,
  end: End,
  site: number,
  columns: Basis,
  noise: Noise,
): SiteMatrix {
  const [far, next] = [OPPOSITE[end], site + STEP[end]];
  const [centre, isometry] = [environments.ket.get(end, site), environments.ket.get(far, next)];
  const [left, right] = [environments.enlarged(end, site), environments.enlarged(far, next)];
  const { workspace, rows } = isometry;
  const partners = rows.partnersIn(centre.rows, centre.shift);
  using probes = new SectorMatrix({ workspace, end: "left", rows: centre.rows, columns });
  probes.write((tasks, target, row) =>
    tasks.add(target, noise.matrix(site + row, target.rows, target.columns)),
  );
  return new SectorMatrix({ workspace, end: "left", rows, columns }).write((tasks, target, row) => {
    const near = partners[row];
    for (let v = 0; v < left.channels.length; v++) {
      const first = left.channels[v];
      const second = right.channels[v];
      // The projection would remove all that an identity gives.
      if (!first || !second || second.isIdentity) continue;
      const c = centre.blocks[first.partners[near]];
      const b = isometry.blocks[second.partners[row]];
      if (!c || !b || first.stripsIn(near).length * second.stripsIn(row).length === 0) continue;
      const pulled = tasks.temporary(0, c.rows, target.columns);
      for (const strip of first.stripsIn(near))
        addTransposedStrip(tasks, pulled, strip, probes.blocks[near] as MatrixView);
      const onBond = tasks.temporary(1, c.columns, target.columns);
      tasks.multiply(onBond, c.transposed, pulled);
      const pushed = tasks.temporary(0, b.rows, target.columns);
      tasks.multiply(pushed, b, onBond);
      for (const strip of second.stripsIn(row))
        addStrip(tasks, target.block(strip.start, strip.size), strip, pushed);
    }
    projectOut(tasks, target, isometry.blocks[row]);
  });
}

/** A copy of as many of the first or the last columns of each block as a basis has. */
function columnsOf(matrix: SiteMatrix, which: "first" | "last", columns: Basis): SiteMatrix {
  const { workspace, end, rows, blocks } = matrix;
  return new SectorMatrix({ workspace, end, rows, columns }).write((tasks, target, row) => {
    const block = blocks[row] as MatrixView;
    const start = which === "first" ? 0 : block.columns - target.columns;
    tasks.add(target, block.block(0, block.rows, start, target.columns));
  });
}

/**
 * The `wanted` new columns for the isometry after the centre, which is on `site`. `coverage` is the share that they
 * hold of the squared norm of that part of H θ which the bond could not hold.
 */
export async function statesToAdd(
  environments: Environments,
  end: End,
  site: number,
  wanted: Basis,
  noise: Noise,
): Promise<{ states: SiteMatrix; coverage: number }> {
  const isometry = environments.ket.get(OPPOSITE[end], site + STEP[end]);
  const { workspace } = isometry;
  const resized = (dimOf: (dim: number) => number): Basis =>
    new Basis(
      wanted.symmetries,
      mapped(wanted.sectors, ({ charge, dim }) => ({ charge, dim: dimOf(dim) })),
    );
  // Some more columns are held back, to test the others.
  const tests = Math.ceil(TEST_COLUMNS / wanted.sectors.length) | 0;
  using all = sampleOf(
    environments,
    end,
    site,
    resized((dim) => dim + tests),
    noise,
  );
  using sample = columnsOf(all, "first", wanted);
  using test = columnsOf(
    all,
    "last",
    resized(() => tests),
  );
  const { re: total } = await workspace.inner(test.buffer);
  // Where H leads to fewer states than are wanted, noise supplies the rest.
  noise.addTo(sample, site, Math.sqrt(total * ruleOf(workspace.dtype).epsilon ** 0.75) || 1);
  // QR magnifies what rounding has left along the old states, so it is done twice.
  using rough = await complementOf(sample, isometry);
  const states = await complementOf(rough, isometry);
  using covered = states.adjoint.times(test);
  const held = Math.min(total, (await workspace.inner(covered.buffer)).re);
  return { states, coverage: held > 0 ? held / total : 1 };
}
