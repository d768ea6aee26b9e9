/** Labelled tensors, states and operators as the arrays and metadata of a safetensors file. */

import { checkDType, dtypes, realOf, ruleOf } from "@unitensor/core-storage";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import {
  cpu,
  type DType,
  fromStorage,
  Storage,
  scope,
  type Tensor,
  tensor,
} from "@unitensor/core-tensor";
import { FileError } from "@unitensor/interop";
import {
  bytesOf,
  corrupt,
  crc32,
  formatOf,
  type Metadata,
  openSafetensors,
  type Pieces,
  type Reader,
  safetensorsPieces,
  unsupported,
  utf8,
} from "@unitensor/interop/formats";
import { type SiteKind, sites } from "../models/chain.js";
import { snapshots } from "../mps/infinite/checkpoint.js";
import { InfiniteMps } from "../mps/infinite/mps.js";
import { Mpo } from "../mps/mpo/mpo.js";
import { Mps } from "../mps/mps.js";
import type { Snapshot } from "../mps/sectors/snapshot.js";
import { wholeTensorsOf } from "../mps/site-tensors.js";
import { rowsOf } from "../peps/cell.js";
import { Peps } from "../peps/peps.js";
import { plane } from "../peps/plane.js";
import { checkPaired, checkTwoLabels } from "../structure/legs.js";
import { Structure } from "../structure/structure.js";
import { checkSymmetries, hasSpin } from "../symmetry/symmetry.js";
import { legsOf } from "../tensor/factories.js";
import { assemble, cutOut, patchesOf } from "../tensor/loose-blocks.js";
import { partsOf, UniTensor, wrap } from "../tensor/unitensor.js";
import {
  bondFrom,
  describeBond,
  descriptionSchema,
  type Manifest,
  symmetryNamed,
  type TensorDescription,
} from "./description.js";
import { asFileContents } from "./errors.js";

/** What each kind of file holds. */
export interface Saved {
  readonly unitensor: UniTensor;
  readonly mps: Mps;
  readonly mpo: Mpo;
  readonly "infinite-mps": InfiniteMps;
}
export type SavedKind = keyof Saved;

/** `Saved` cannot grow, since programs rely on the types that `load` gives without a kind. */
export type Kind = SavedKind | "peps";
export type Savable = Saved[SavedKind] | Peps;

export const KINDS: readonly Kind[] = ["unitensor", "mps", "mpo", "infinite-mps", "peps"];
const FORMAT = "unitensor";
/** The name of the array that a checkpoint of iDMRG has besides the blocks. */
const SNAPSHOT = "snapshot";
/** The second is written only for SU2 and for ancillas, so that older releases open all that they can. */
const VERSIONS = ["1", "2"];

export function kindOf(op: string, value: Savable): Kind {
  const kind =
    KINDS[[UniTensor, Mps, Mpo, InfiniteMps, Peps].findIndex((type) => value instanceof type)];
  if (kind) return kind;
  throw invalidArgument(
    op,
    "the value",
    "a UniTensor, an Mps, an Mpo, an InfiniteMps or a Peps (a core Tensor goes to saveTensor)",
    value,
  );
}

export const isSaved = (metadata: Metadata): boolean => metadata.format === FORMAT;

/** The same memory as another dtype. */
function reinterpreted(array: Tensor, dtype: DType, shape: readonly number[]): Tensor {
  return fromStorage(Storage.from(array.toTypedArray(), { device: cpu, dtype }), { shape });
}

/** safetensors has no complex128, so both complex dtypes are stored as pairs along a last axis. */
const storedShape = (dtype: DType, shape: readonly number[]): number[] =>
  ruleOf(dtype).kind === "complex" ? [...shape, 2] : [...shape];

function chargesOf({ blocks, bonds }: Structure): number[][][] {
  return blocks.map(({ sectors }) =>
    sectors.map((sector, axis) => [...bonds[axis].space.sectors[sector].charge]),
  );
}

function treesOf({ blocks, symmetries, pattern }: Structure): number[][] | undefined {
  return hasSpin(symmetries) ? blocks.map(({ number }) => pattern.innerSpinsOf(number)) : undefined;
}

function checksumOf(kind: string, description: string, arrays: readonly Tensor[]): string {
  return crc32([utf8(kind + description), ...arrays.flatMap(bytesOf)])
    .toString(16)
    .padStart(8, "0");
}

/** `value` is on the CPU. */
export function savedPieces(op: string, value: Savable, progress?: unknown): Pieces {
  const kind = kindOf(op, value);
  const isPeps = value instanceof Peps;
  const tensors =
    value instanceof UniTensor ? [value] : isPeps ? value.tensors : wholeTensorsOf(value);
  const all = tensors.map((tensor) => partsOf(op, tensor));
  const chain = value instanceof UniTensor ? undefined : (isPeps ? value.plane : value).chain;
  const snapshot = value instanceof InfiniteMps ? snapshots.get(value.schmidtValues) : undefined;
  const numbers = snapshot && tensor(snapshot.numbers, { device: cpu });
  const description: Manifest = {
    tensors: all.map(({ labels, structure, data }) => ({
      dtype: data.dtype,
      labels: [...labels],
      symmetries: structure.symmetries.map(({ name }) => name),
      bonds: structure.bonds.map(describeBond),
      charge: [...structure.charge],
      diagonal: structure.diagonal,
      blocks: chargesOf(structure),
      trees: treesOf(structure),
    })),
    chain: chain?.description as Manifest["chain"],
    plane: isPeps
      ? {
          size: [...value.plane.size],
          symmetry: value.symmetry,
          rotateSublattice: value.rotateSublattice,
        }
      : undefined,
    schmidtValues: value instanceof InfiniteMps ? [...value.schmidtValues] : undefined,
    snapshot: numbers && { layout: snapshot?.layout, crc32: checksumOf(SNAPSHOT, "", [numbers]) },
    progress,
    terms: value instanceof Mpo ? (value.origin as Manifest["terms"]) : undefined,
  };
  const text = JSON.stringify(description);
  return scope(() => {
    const entries = all.flatMap((parts, i) => {
      const { dtype } = parts.data;
      if (!Object.hasOwn(dtypes, dtype))
        throw invalidArgument(op, "the dtype", "a built-in one", dtype);
      return cutOut(op, { ...parts, data: parts.data.detach() }, patchesOf(parts.structure)).map(
        (block, k) =>
          [
            `${i}.${k}`,
            ruleOf(dtype).kind === "complex"
              ? reinterpreted(block, realOf(dtype), storedShape(dtype, block.shape))
              : block,
          ] as const,
      );
    });
    const checksum = checksumOf(
      kind,
      text,
      entries.map(([, array]) => array),
    );
    return safetensorsPieces(numbers ? [...entries, [SNAPSHOT, numbers]] : entries, {
      format: FORMAT,
      version:
        VERSIONS[Number(hasSpin(all[0].structure.symmetries) || !!description.chain?.ancillas)],
      kind,
      description: text,
      crc32: checksum,
    });
  });
}

function tensorFrom(
  op: string,
  described: TensorDescription,
  arrays: readonly Tensor[],
): UniTensor {
  const dtype = checkDType(op, described.dtype as DType);
  const symmetries = checkSymmetries(op, described.symmetries.map(symmetryNamed));
  const bonds = described.bonds.map((leg) => bondFrom(op, symmetries, leg));
  // A diagonal tensor may be too large to have whole blocks.
  if (described.diagonal && bonds.length === 2) checkPaired(op, described.labels, bonds, 0, 1);
  const { labels, structure } =
    described.diagonal && bonds.length === 2
      ? {
          labels: checkTwoLabels(op, described.labels),
          structure: Structure.diagonal(bonds[0], bonds[1]),
        }
      : legsOf(op, { labels: described.labels, bonds, symmetries, charge: described.charge });
  const patches = patchesOf(structure);
  const fits = (array: Tensor, i: number): boolean =>
    array.dtype === realOf(dtype) &&
    String(array.shape) === String(storedShape(dtype, patches[i].shape));
  if (
    JSON.stringify(chargesOf(structure)) !== JSON.stringify(described.blocks) ||
    JSON.stringify(treesOf(structure)) !== JSON.stringify(described.trees) ||
    !arrays.every(fits)
  )
    throw corrupt("its blocks are not those that its bonds allow");
  const blocks = arrays.map((array, i) =>
    array.dtype === dtype ? array : reinterpreted(array, dtype, patches[i].shape),
  );
  return wrap({ labels, structure, data: assemble(op, structure, patches, blocks, dtype) });
}

function valueFrom(
  op: string,
  kind: Kind,
  { tensors, chain, plane: cell, terms, schmidtValues = [] }: Manifest,
  arrays: readonly Tensor[][],
): Savable {
  const list = tensors.map((described, i) => scope(() => tensorFrom(op, described, arrays[i])));
  if (kind === "unitensor" && list.length === 1) return list[0];
  if (kind === "unitensor" || chain === undefined || (kind === "peps") !== (cell !== undefined))
    throw corrupt("its description does not fit its kind");
  const { conserve, nMax, ancillas } = chain;
  if (cell) {
    const { size, ...options } = cell;
    const period = options.symmetry ? ([1, 1] as const) : size;
    if (list.length !== period[0] * period[1]) throw corrupt("its tensors do not fill its cell");
    const own = plane(chain.site as SiteKind, size, { conserve, nMax });
    return Peps.fromTensors(own, rowsOf(period, list), options);
  }
  const physical = sites(chain.site as SiteKind, list.length, { conserve, nMax });
  if (ancillas?.some((name) => !conserve.includes(name)))
    throw corrupt("its ancillas do not fit its sites");
  const row = ancillas ? physical.withAncillas(ancillas) : physical;
  if (kind === "infinite-mps") return InfiniteMps.fromSchmidtForm(op, row, list, schmidtValues);
  if (kind === "mps") return Mps.fromTensors(row, list);
  return Mpo.fromTensors(row, list).withOrigin(terms && { unpaired: terms.unpaired });
}

function parseDescription(text: string): Manifest {
  try {
    return descriptionSchema.parse(JSON.parse(text));
  } catch {
    throw corrupt("its description is malformed");
  }
}

export function readSaved(
  op: string,
  reader: Reader,
  wanted?: Kind,
): { value: Savable; progress: unknown } {
  const format = formatOf(reader);
  const file = format === "safetensors" ? openSafetensors(reader) : undefined;
  if (file === undefined || !isSaved(file.metadata)) {
    const remedy = format.startsWith("cytnx")
      ? "loadCytnx"
      : "loadTensor or loadTensors, from unitensor/interop";
    throw new FileError(
      "WRONG_KIND",
      `the file (${format}) was not written by save. Read it with ${remedy}.`,
    );
  }
  const { version, description: text = "", crc32: checksum } = file.metadata;
  if (!VERSIONS.includes(version))
    throw unsupported(
      `the file has the format version ${describe(version)}, but this release knows only ${VERSIONS.join(" and ")}. Upgrade unitensor.`,
    );
  const kind = KINDS.find((known) => known === file.metadata.kind);
  if (kind === undefined)
    throw unsupported(`the file holds the unknown kind ${describe(file.metadata.kind)}.`);
  if (wanted !== undefined && kind !== wanted)
    throw new FileError("WRONG_KIND", `the file holds the kind "${kind}", not "${wanted}".`);
  const description = parseDescription(text);
  return scope(() => {
    const stored = file.load();
    const arrays = description.tensors.map(({ blocks }, i) =>
      blocks.map((_, k) => stored.get(`${i}.${k}`) as Tensor),
    );
    if (arrays.flat().some((array) => array === undefined)) throw corrupt("a block is missing");
    if (checksumOf(kind, text, arrays.flat()) !== checksum) throw corrupt("it fails its checksum");
    const value = asFileContents(() => valueFrom(op, kind, description, arrays));
    const [{ snapshot, progress }, numbers] = [description, stored.get(SNAPSHOT)];
    if (snapshot && value instanceof InfiniteMps) {
      if (!numbers || checksumOf(SNAPSHOT, "", [numbers]) !== snapshot.crc32)
        throw corrupt("it fails its checksum");
      snapshots.set(value.schmidtValues, {
        layout: snapshot.layout,
        numbers: numbers.toTypedArray().slice() as Snapshot["numbers"],
      });
    }
    return { value, progress };
  });
}
