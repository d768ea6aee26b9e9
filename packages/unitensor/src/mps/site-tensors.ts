import { type DType, heldValues, promote } from "@unitensor/core-storage";
import { checkArray, checkNoOptions, describe } from "@unitensor/core-storage/validation";
import { type Device, scope } from "@unitensor/core-tensor";
import { checkSameDevice, LegError } from "../errors.js";
import { type Chain, checkChain, checkSameChain, wrapped } from "../models/chain.js";
import { ModelError } from "../models/errors.js";
import type { Extent } from "../models/terms.js";
import { plainBond } from "../structure/bond.js";
import { checkAlike, checkJoinable, orderOf } from "../structure/legs.js";
import { countMultiplets } from "../structure/space.js";
import { Structure } from "../structure/structure.js";
import { permuted } from "../tensor/parts.js";
import { partsOf, type UniTensor, wrap } from "../tensor/unitensor.js";
import { SparseTensor } from "./mpo/sparse-tensor.js";

/** An operator that was made from terms has sparse tensors. */
export type MpoTensor = UniTensor | SparseTensor;
type Stored<Owner> = Owner extends { readonly extent: Extent } ? UniTensor : MpoTensor;

/** The tensors of a state or an operator, which stay its own. */
export let tensorsOf: <Owner extends SiteTensors>(owner: Owner) => readonly Stored<Owner>[];

/** What an `Mps` and an `Mpo` share: a tensor for each site of a chain, joined left to right. */
export abstract class SiteTensors {
  readonly chain: Chain;
  readonly #tensors: readonly MpoTensor[];

  /** @internal */
  constructor(chain: Chain, tensors: readonly MpoTensor[]) {
    this.chain = chain;
    this.#tensors = tensors;
  }

  static {
    tensorsOf = <Owner extends SiteTensors>(owner: Owner): Stored<Owner>[] =>
      owner.#tensors as Stored<Owner>[];
  }

  get length(): number {
    return this.#tensors.length;
  }

  /** The dimensions of the `length − 1` bonds between sites. */
  get bondDims(): number[] {
    return this.#tensors.slice(1).map((tensor) => tensor.bonds[0].dim);
  }

  get dtype(): DType {
    return this.#tensors.map(({ dtype }) => dtype).reduce((a, b) => promote(a, b));
  }

  get device(): Device {
    return this.#tensors[0].device;
  }

  /** A new handle on the tensor at site `i`. */
  tensor(i: number): UniTensor {
    checkNoOptions("tensor", arguments, 1);
    this.chain.checkSite("tensor", i);
    const stored = this.#tensors[i];
    return stored instanceof SparseTensor ? stored.expanded() : stored.to(this.device);
  }

  /** Releases the tensors. On the CPU it is never required. */
  dispose(): void {
    for (const tensor of this.#tensors) tensor.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [...this.#tensors];
  }
}

export function largestBond(tensors: readonly MpoTensor[]): number {
  return tensors.reduce((most, { bonds }) => Math.max(most, bonds[0].dim), 1);
}

export function moveAll<Owner extends SiteTensors>(owner: Owner, device: Device): Stored<Owner>[] {
  return scope(() => tensorsOf(owner).map((tensor) => tensor.to(device) as Stored<Owner>));
}

export function readAll<Owner extends SiteTensors>(owner: Owner): Promise<Stored<Owner>[]> {
  return Promise.all(tensorsOf(owner).map((tensor) => tensor.read())) as Promise<Stored<Owner>[]>;
}

/** New handles on all tensors, with whole blocks. */
export function wholeTensorsOf(owner: SiteTensors): UniTensor[] {
  return Array.from({ length: owner.length }, (_, i) => owner.tensor(i));
}

/** Refuses states or operators that are on different chains or devices. `names` say what they are. */
export function checkCompatible(
  op: string,
  a: SiteTensors,
  b: SiteTensors,
  names: readonly [string, string],
): void {
  checkSameChain(op, a.chain, b.chain, names);
  checkSameDevice(op, a.device, b.device, names);
}

/** The tensor with its legs in the order of `directions`. Undirected legs take those directions. */
export function withLegs(
  op: string,
  tensor: UniTensor,
  directions: Readonly<Record<string, "in" | "out">>,
): UniTensor {
  const given = partsOf(op, tensor);
  const labels = Object.keys(directions);
  const isReady = given.structure.bonds.every(
    ({ direction }, axis) =>
      given.labels[axis] === labels[axis] && direction === directions[labels[axis]],
  );
  if (given.stored && isReady && given.labels.length === labels.length)
    return tensor.to(tensor.device);
  const { structure, data } = permuted(
    op,
    given,
    orderOf(op, "the list of legs", given.labels, labels),
  );
  const bonds = structure.bonds.map((leg, axis) =>
    leg.direction === "none" ? plainBond(leg.dim, directions[labels[axis]]) : leg,
  );
  const wrong = bonds.findIndex(({ direction }, axis) => direction !== directions[labels[axis]]);
  if (wrong >= 0) {
    throw new LegError(
      "LEG_DIRECTION",
      `${op}: leg ${describe(labels[wrong])} points ${bonds[wrong].direction}, but the legs must be ${describe(directions)}.`,
    );
  }
  return wrap({
    labels,
    structure: Structure.of(op, structure.symmetries, bonds, structure.charge),
    data,
  });
}

/** New handles on tensors that fit the chain and each other, with the legs of `directions`, in order. */
export function checkSiteTensors(
  op: string,
  chain: Chain,
  given: readonly UniTensor[],
  directions: Readonly<Record<string, "in" | "out">>,
  extent: Extent = "finite",
): UniTensor[] {
  checkChain(op, chain);
  checkArray(op, "the tensors", given);
  if (given.length !== chain.length) {
    throw new ModelError(
      "CHAIN_MISMATCH",
      `${op}: there are ${given.length} tensors for ${chain.length} sites. Give one for each.`,
    );
  }
  return scope(() => {
    const tensors = Array.from(given, (tensor) => withLegs(op, tensor, directions));
    tensors.forEach((tensor, i) => {
      const name = `tensor ${i}`;
      checkSameDevice(op, tensors[0].device, tensor.device, ["tensor 0", name]);
      for (const label of tensor.labels.slice(1, -1)) {
        const site = directions[label] === "in" ? chain.bond(i) : chain.bond(i).flip();
        checkAlike(op, label, tensor.bond(label), site, [name, "the chain"]);
      }
      const before = wrapped(i - 1, chain.length);
      if (i > 0 || extent === "infinite")
        checkJoinable(op, "left", tensor.bond("left"), tensors[before].bond("right"), [
          name,
          `tensor ${before} (as its "right")`,
        ]);
    });
    const ends = [tensors[0].bond("left").dim, tensors[chain.length - 1].bond("right").dim];
    // The last leg of a state has its total spin.
    if (tensors[0].labels.length === 3)
      ends[1] = countMultiplets(tensors[chain.length - 1].bond("right").space);
    if (extent === "finite" && ends.some((dim) => dim !== 1)) {
      throw new LegError(
        "LEG_MISMATCH",
        `${op}: the legs at the two ends have the dimensions ${describe(ends)}, but both must have 1.`,
      );
    }
    return tensors;
  });
}
