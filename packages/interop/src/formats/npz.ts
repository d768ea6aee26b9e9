/** NumPy's .npz: a zip archive with a .npy file for each array. */
import { LimitError } from "@unitensor/core-storage";
import { checkNumber, checkOptional, describe } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import type { Pieces } from "../bytes/pieces.js";
import type { Reader } from "../bytes/reader.js";
import { concerning, corrupt, pickleRefused, unsupported } from "../errors.js";
import { npyPieces, readNpy } from "./npy.js";
import { membersOf, openMember } from "./zip/read.js";
import { zipPieces } from "./zip/write.js";

export interface NpzReadOptions {
  /** The most that the compressed members may take together once they are inflated. 4 GiB if left out. */
  readonly maxInflatedBytes?: number;
}

export interface NpzWriteOptions {
  /** Deflates the members, as `numpy.savez_compressed` does. */
  readonly compress?: boolean;
}

const SUFFIX = ".npy";

export function readNpz(
  zip: Reader,
  { maxInflatedBytes = 2 ** 32 }: NpzReadOptions,
): Map<string, Tensor> {
  if (maxInflatedBytes !== Infinity)
    checkNumber("the options", "maxInflatedBytes", maxInflatedBytes, 0);
  const members = membersOf(zip).filter(({ name, size }) => !(name.endsWith("/") && size === 0));
  if (members.some(({ name }) => name.endsWith(".pkl"))) throw pickleRefused();
  const other = members.find(({ name }) => !name.endsWith(SUFFIX));
  if (other)
    throw unsupported(
      `the archive is no .npz, since its member ${describe(other.name)} is no .npy file.`,
    );
  const inflated = members.reduce((sum, { size, isDeflated }) => sum + (isDeflated ? size : 0), 0);
  if (inflated > maxInflatedBytes) {
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `the archive inflates to ${inflated} bytes, but the limit is ${maxInflatedBytes}. If you trust it, raise the option maxInflatedBytes.`,
    );
  }
  const tensors = new Map<string, Tensor>();
  for (const member of members) {
    const name = member.name.slice(0, -SUFFIX.length);
    if (tensors.has(name)) throw corrupt(`two arrays have the name ${describe(name)}`);
    tensors.set(
      name,
      concerning(describe(name), () => readNpy(openMember(zip, member))),
    );
  }
  return tensors;
}

export function npzPieces(
  entries: readonly (readonly [string, Tensor])[],
  { compress }: NpzWriteOptions,
): Pieces {
  checkOptional("the options", "compress", compress, "boolean");
  return zipPieces(
    entries.map(([name, tensor]) => [
      name + SUFFIX,
      concerning(describe(name), () => npyPieces(tensor)),
    ]),
    compress === true,
  );
}
