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
import type { MemoryBudget } from "@unitensor/core-tensor/blocks";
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
  safetensorsHeader,
  unsupported,
  utf8,
  widestFirst,
} from "@unitensor/interop/formats";
import { type SiteKind, sites } from "../models/chain.js";
import { snapshots } from "../mps/infinite/checkpoint.js";
import { InfiniteMps } from "../mps/infinite/mps.js";
import { Mpo } from "../mps/mpo/mpo.js";
import { Mps } from "../mps/mps.js";
import type { Snapshot } from "../mps/sectors/snapshot.js";
import { tensorsOf, wholeTensorsOf } from "../mps/site-tensors.js";
import { rowsOf } from "../peps/cell.js";
import { Peps } from "../peps/peps.js";
import { plane } from "../peps/plane.js";
import { checkPaired, checkTwoLabels } from "../structure/legs.js";
import { Structure } from "../structure/structure.js";
import { checkSymmetries, hasSpin } from "../symmetry/symmetry.js";
import { legsOf } from "../tensor/factories.js";
import { assemble, cutOut, patchesOf } from "../tensor/loose-blocks.js";
import { ifPast, inScratch } from "../tensor/scratch.js";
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
import { Staging } from "./staging.js";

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

const hex = (crc: number): string => crc.toString(16).padStart(8, "0");
const checksumOf = (arrays: readonly Tensor[], before: number): number =>
  crc32(arrays.flatMap(bytesOf), before);
const snapshotChecksum = (numbers: Tensor): string =>
  hex(checksumOf([numbers], crc32([utf8(SNAPSHOT)])));

/** The arrays of a tensor in a file. */
function blocksOf(op: string, tensor: UniTensor): Tensor[] {
  const { dtype } = tensor;
  if (!Object.hasOwn(dtypes, dtype))
    throw invalidArgument(op, "the dtype", "a built-in one", dtype);
  return scope(() => {
    const { labels, structure, data } = partsOf(op, tensor);
    return cutOut(op, { labels, structure, data: data.detach() }, patchesOf(structure)).map(
      (block) =>
        ruleOf(dtype).kind === "complex"
          ? reinterpreted(block, realOf(dtype), storedShape(dtype, block.shape))
          : block,
    );
  });
}

export function tensorsIn(value: Savable): readonly UniTensor[] {
  if (value instanceof UniTensor) return [value];
  if (value instanceof Peps) return value.tensors;
  return value instanceof Mpo ? wholeTensorsOf(value) : tensorsOf(value);
}

/** `value` is on the CPU, and must last until the pieces have been taken. A tensor in a scratch file is read twice, and its pieces last only until the next are asked for. */
export function savedPieces(op: string, value: Savable, progress?: unknown): Iterable<Uint8Array> {
  const kind = kindOf(op, value);
  const isPeps = value instanceof Peps;
  const tensors = tensorsIn(value);
  const all = tensors.map((tensor) => partsOf(op, tensor));
  const chain = value instanceof UniTensor ? undefined : (isPeps ? value.plane : value).chain;
  const snapshot = value instanceof InfiniteMps ? snapshots.get(value.schmidtValues) : undefined;
  const numbers = snapshot && tensor(snapshot.numbers, { device: cpu });
  const description: Manifest = {
    tensors: all.map(({ labels, structure }, i) => ({
      dtype: tensors[i].dtype,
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
    snapshot: numbers && { layout: snapshot?.layout, crc32: snapshotChecksum(numbers) },
    progress,
    terms: value instanceof Mpo ? (value.origin as Manifest["terms"]) : undefined,
  };
  const text = JSON.stringify(description);
  const entries: [string, Pick<Tensor, "dtype" | "shape">][] = [];
  let checksum = crc32([utf8(kind + text)]);
  const staging = new Staging();
  const sources = tensors.map((tensor, i) => {
    const take = (blocks: readonly Tensor[]): Pieces =>
      all[i].stored ? staging.bytesOf(blocks) : blocks.flatMap(bytesOf);
    const pieces = scope(() => {
      const blocks = blocksOf(op, tensor);
      for (const [k, { dtype, shape }] of blocks.entries())
        entries.push([`${i}.${k}`, { dtype, shape }]);
      return take(blocks);
    });
    checksum = crc32(pieces, checksum);
    const again = (): Pieces => scope(() => take(blocksOf(op, tensor)));
    return { dtype: realOf(tensor.dtype), read: all[i].stored ? again : constant(pieces) };
  });
  if (numbers) {
    entries.push([SNAPSHOT, numbers]);
    sources.push({ dtype: numbers.dtype, read: constant(bytesOf(numbers)) });
  }
  const header = safetensorsHeader(entries, {
    format: FORMAT,
    version:
      VERSIONS[Number(hasSpin(all[0].structure.symmetries) || !!description.chain?.ancillas)],
    kind,
    description: text,
    crc32: hex(checksum),
  });
  return inTurn([
    constant(header),
    ...sources.sort((a, b) => widestFirst(a.dtype, b.dtype)).map(({ read }) => read),
  ]);
}

const constant = (pieces: Pieces) => (): Pieces => pieces;

function* inTurn(sources: readonly (() => Pieces)[]): Iterable<Uint8Array> {
  for (const read of sources) yield* read();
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
  { chain, plane: cell, terms, schmidtValues = [] }: Manifest,
  list: readonly UniTensor[],
): Savable {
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

/** A finite state that has no room in the `budget` goes to its scratch file, a tensor at a time. */
export function readSaved(
  op: string,
  reader: Reader,
  wanted?: Kind,
  budget?: MemoryBudget,
): { value: Savable; progress: unknown; checksum: string } {
  const [format, bytes] = [formatOf(reader), reader.remaining];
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
    const arraysOf = (i: number): Tensor[] =>
      description.tensors[i].blocks.map((_, k) => {
        const array = file.read(`${i}.${k}`);
        if (array === undefined) throw corrupt("a block is missing");
        return array;
      });
    const scratch = kind === "mps" ? ifPast(budget, bytes) : undefined;
    // Nothing is made of the arrays until all have passed, and those past the budget are then read again.
    let found = crc32([utf8(kind + text)]);
    const kept = description.tensors.map((_, i) =>
      scope(() => {
        const arrays = arraysOf(i);
        found = checksumOf(arrays, found);
        return scratch ? undefined : arrays;
      }),
    );
    if (hex(found) !== checksum) throw corrupt("it fails its checksum");
    const list = description.tensors.map((described, i) =>
      inScratch(
        scratch,
        scope(() => asFileContents(() => tensorFrom(op, described, kept[i] ?? arraysOf(i)))),
      ),
    );
    const value = asFileContents(() => valueFrom(op, kind, description, list));
    const [{ snapshot, progress }, numbers] = [description, file.read(SNAPSHOT)];
    if (snapshot && value instanceof InfiniteMps) {
      if (!numbers || snapshotChecksum(numbers) !== snapshot.crc32)
        throw corrupt("it fails its checksum");
      snapshots.set(value.schmidtValues, {
        layout: snapshot.layout,
        numbers: numbers.toTypedArray().slice() as Snapshot["numbers"],
      });
    }
    return { value, progress, checksum };
  });
}
