import { cpu } from "@unitensor/backend-cpu/internal";
import type { Device, DType, TypedArray } from "@unitensor/core-storage";
import type { Shape } from "../shape.js";
import { borrowed, copyInto, moveTo } from "./copies.js";
import { TensorImpl } from "./tensor-impl.js";

const PIECE_LENGTH = 2 ** 14;

/**
 * An array whose entries `fill` writes as the dtype `computed`, each time from the entry `first` on. They are cast a piece
 * at a time, so that a narrow dtype needs no more memory than its own.
 */
export function filledInPieces(
  shape: Shape,
  computed: DType,
  dtype: DType,
  device: Device,
  fill: (entries: TypedArray, first: number) => void,
): TensorImpl {
  using host = TensorImpl.allocate(shape, dtype, cpu);
  if (computed === dtype) fill(borrowed(host, "write"), 0);
  else
    for (let first = 0; first < host.size; first += PIECE_LENGTH) {
      const length = Math.min(PIECE_LENGTH, host.size - first);
      using piece = TensorImpl.allocate([length], computed, cpu);
      fill(borrowed(piece, "write"), first);
      copyInto(new TensorImpl(host.storage, [length], [1], first), piece);
    }
  return moveTo(host, device);
}
