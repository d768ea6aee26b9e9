/** The lowest product state that a cell with even sides can hold. A result above it shows that its ansatz or its minimum is wrong. */
import {
  conj,
  einsum,
  linalg,
  random,
  real,
  scope,
  sum,
  type Tensor,
} from "@unitensor/core-tensor";
import { indexIn, type Position, positionsIn, type Size } from "./cell.js";
import { pause } from "./checks.js";
import type { Hamiltonian } from "./hamiltonian.js";
import type { Plane } from "./plane.js";
import { IN_FLOAT64, release } from "./tensors.js";

const [STARTS, SWEEPS] = [3, 8];

/** What one term is to one of its sites, with the axes bra and ket of that site, and then those of the `other` site if it has one. */
interface Field {
  readonly matrix: Tensor;
  readonly other?: number;
}

/** The energy per site, which is an upper bound on that of the ground state. */
export async function meanFieldEnergy(
  op: string,
  plane: Plane,
  { ofCell }: Hamiltonian,
  signal?: AbortSignal,
): Promise<number> {
  const size = plane.size.map((side) => (side % 2 ? 2 * side : side)) as unknown as Size;
  const positions = positionsIn(size);
  const dimAt = (at: Position): number => plane.chain.bond(indexIn(plane.size, at)).dim;
  const fields = positions.map((): Field[] => []);
  for (const [left, top] of positions.filter((at) => indexIn(plane.size, at) === 0))
    for (const { sites, matrix } of ofCell) {
      const [i, j] = sites.map(([x, y]) => indexIn(size, [x + left, y + top]));
      if (j === undefined) fields[i].push({ matrix });
      else {
        const legs = matrix.reshape([...sites, ...sites].map(dimAt));
        fields[i].push({ matrix: legs.permute([0, 2, 1, 3]), other: j });
        fields[j].push({ matrix: legs.permute([1, 3, 0, 2]), other: i });
      }
    }
  const acting = ({ matrix, other }: Field, vectors: readonly Tensor[]): Tensor =>
    other === undefined
      ? matrix
      : einsum("abcd,c,d->ab", matrix, conj(vectors[other]), vectors[other]);

  let lowest = Infinity;
  for (let start = 0; start < STARTS; start++) {
    const vectors = scope(() =>
      positions.map((at, i): Tensor => {
        const drawn = random.normal([dimAt(at)], {
          ...IN_FLOAT64,
          dtype: "complex128",
          seed: start * positions.length + i,
        });
        return drawn.div(linalg.norm(drawn));
      }),
    );
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      await pause(op, signal);
      for (const [i, own] of fields.entries()) {
        if (own.length === 0) continue;
        using _old = vectors[i];
        vectors[i] = scope(() =>
          linalg
            .eigh(own.map((field) => acting(field, vectors)).reduce((a, b) => a.add(b)))
            .vectors.slice(":", 0),
        );
      }
    }
    const shareOf = (field: Field, vector: Tensor): number =>
      real(sum(conj(vector).reshape([-1, 1]).mul(acting(field, vectors)).mul(vector))).item() /
      (field.other === undefined ? 1 : 2);
    const shares = scope(() =>
      fields.flatMap((own, i) => own.map((field) => shareOf(field, vectors[i]))),
    );
    lowest = Math.min(lowest, shares.reduce((total, own) => total + own, 0) / positions.length);
    release(vectors);
  }
  return lowest;
}
