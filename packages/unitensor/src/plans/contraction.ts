/** Compiles a whole network into one block program. */
import type { Bond } from "../bond.js";
import { checkJoinable } from "../legs.js";
import { orderSign } from "../signs.js";
import { Structure } from "../structure.js";
import { addCharges, commonSymmetries, isOdd, zeroCharge } from "../symmetry.js";
import { ProgramBuilder, ProgramPlan } from "./builder.js";
import { type Operand, type Output, type PairContext, planPair } from "./pair.js";
import { permutedBlocks } from "./rearrange.js";

/** The position of a tensor, or two such trees, whose results are contracted with each other. */
export type Tree = number | readonly [Tree, Tree];

/** A tensor in a network. */
export interface Node {
  /** How errors call it. */
  readonly name: string;
  readonly structure: Structure;
  /** The index on each leg. One that two tensors have is summed over, and the rest are output. */
  readonly indices: readonly string[];
}

/** An index, with its bond on the first tensor that has it. */
interface Wire {
  readonly leg: number;
  readonly bond: Bond;
  readonly owner: string;
}

/** Checks the joined legs, and gives each index a number and a bond. */
function wire(op: string, nodes: readonly Node[]): Map<string, Wire> {
  const wires = new Map<string, Wire>();
  for (const { name, structure, indices } of nodes) {
    indices.forEach((index, axis) => {
      const bond = structure.bonds[axis];
      const first = wires.get(index);
      if (first) checkJoinable(op, index, first.bond, bond, [first.owner, name]);
      else wires.set(index, { leg: wires.size, bond, owner: name });
    });
  }
  return wires;
}

/** An input with whole blocks, which a diagonal tensor gets from a first step. */
function operandOf(
  { op, builder }: PairContext,
  input: number,
  structure: Structure,
  legs: readonly number[],
): Operand {
  const { symmetries, bonds, charge } = structure;
  const odd = isOdd(symmetries, charge);
  if (!structure.diagonal) return { buffer: input, legs, bonds, blocks: structure.blocks, odd };
  const whole = structure.whole(op);
  const buffer = builder.buffer("temporary", whole.size);
  builder.copy(input, buffer, permutedBlocks(structure, whole, [0, 1]));
  return { buffer, legs, bonds, blocks: whole.blocks, odd };
}

/** Every part of a tree, after its own parts. A long chain makes a deep tree, hence no recursion. */
function postOrder(tree: Tree): Tree[] {
  const parts: Tree[] = [];
  for (const pending: Tree[] = [tree]; pending.length > 0; ) {
    const next = pending.pop() as Tree;
    parts.push(next);
    if (typeof next !== "number") pending.push(...next);
  }
  return parts.reverse();
}

/** The program takes the data of `nodes`, in order, and gives that of the tensor with legs `open`. */
export function planContraction(
  op: string,
  nodes: readonly Node[],
  open: readonly string[],
  tree: readonly [Tree, Tree],
): ProgramPlan {
  const wires = wire(op, nodes);
  const wiresOf = (indices: readonly string[]): Wire[] =>
    indices.map((index) => wires.get(index) as Wire);
  const charged = nodes.filter(({ structure }) => !structure.isNumber);
  const symmetries =
    charged.length === 0
      ? nodes[0].structure.symmetries
      : commonSymmetries(
          op,
          charged.map(({ structure }) => structure),
          (i) => charged[i].name,
        );
  const charge = charged.reduce(
    (sum, { structure }) => addCharges(symmetries, sum, structure.charge),
    zeroCharge(symmetries),
  );
  const structure = Structure.of(
    op,
    symmetries,
    wiresOf(open).map(({ bond }) => bond),
    charge,
  );

  const steps = postOrder(tree);
  const oddLeaves = steps.filter(
    (step): step is number =>
      typeof step === "number" &&
      isOdd(nodes[step].structure.symmetries, nodes[step].structure.charge),
  );
  const builder = new ProgramBuilder();
  const context = { op, symmetries, builder };
  const inputs = nodes.map((node) => builder.buffer("input", node.structure.size));
  const output: Output = {
    buffer: builder.buffer("output", structure.size),
    legs: wiresOf(open).map(({ leg }) => leg),
    bonds: structure.bonds,
    blocks: structure.blocks,
    odd: isOdd(symmetries, charge),
    structure,
    // The tree may take odd tensors in another order than the declared one.
    sign: orderSign(oddLeaves),
  };

  const operands: Operand[] = [];
  for (const next of steps) {
    if (typeof next === "number") {
      const legs = wiresOf(nodes[next].indices).map(({ leg }) => leg);
      operands.push(operandOf(context, inputs[next], nodes[next].structure, legs));
    } else {
      const [a, b] = operands.splice(-2);
      operands.push(planPair(context, a, b, next === tree ? output : undefined));
    }
  }
  return new ProgramPlan(builder, [structure]);
}
