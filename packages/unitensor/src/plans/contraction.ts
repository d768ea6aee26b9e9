/** Compiles a whole network, or a sum of them, into one block program. */
import type { Bond } from "../bond.js";
import { checkAlike, checkJoinable } from "../legs.js";
import { checkSameCharge } from "../parts.js";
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
  /** The position of its data among the inputs, which nodes may share. */
  readonly input: number;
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

/** The structure of the tensor with the legs `open`. */
function resultOf(op: string, nodes: readonly Node[], open: readonly Wire[]): Structure {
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
  return Structure.of(
    op,
    symmetries,
    open.map(({ bond }) => bond),
    charge,
  );
}

/** One network of a sum. */
export interface Term {
  readonly nodes: readonly Node[];
  readonly open: readonly string[];
  readonly tree: readonly [Tree, Tree];
}

/** The program takes the inputs that the nodes name, and gives the sum of networks whose results are alike. */
export function planContraction(op: string, terms: readonly Term[]): ProgramPlan {
  const builder = new ProgramBuilder();
  for (const { input, structure } of terms.flatMap(({ nodes }) => nodes))
    builder.buffers[input] = { role: "input", length: structure.size };
  let sum: Pick<Output, "buffer" | "structure"> | undefined;

  for (const { nodes, open, tree } of terms) {
    const wires = wire(op, nodes);
    const wiresOf = (indices: readonly string[]): Wire[] =>
      indices.map((index) => wires.get(index) as Wire);
    const own = resultOf(op, nodes, wiresOf(open));
    const accumulate = sum !== undefined;
    sum ??= { buffer: builder.buffer("output", own.size), structure: own };
    const { symmetries, bonds, blocks, charge } = sum.structure;
    if (accumulate) {
      for (const [axis, leg] of own.bonds.entries())
        checkAlike(op, open[axis], bonds[axis], leg, ["the first term", "another"]);
      checkSameCharge(op, sum.structure, own);
    }
    const steps = postOrder(tree);
    const oddLeaves = steps.filter(
      (step): step is number =>
        typeof step === "number" &&
        isOdd(nodes[step].structure.symmetries, nodes[step].structure.charge),
    );
    const context = { op, symmetries, builder };
    const output: Output = {
      ...sum,
      legs: wiresOf(open).map(({ leg }) => leg),
      bonds,
      blocks,
      odd: isOdd(symmetries, charge),
      // The tree may take odd tensors in another order than the declared one.
      sign: orderSign(oddLeaves),
      accumulate,
    };

    const operands: Operand[] = [];
    for (const next of steps) {
      if (typeof next === "number") {
        const { input, structure, indices } = nodes[next];
        operands.push(
          operandOf(
            context,
            input,
            structure,
            wiresOf(indices).map(({ leg }) => leg),
          ),
        );
      } else {
        const [a, b] = operands.splice(-2);
        operands.push(planPair(context, a, b, next === tree ? output : undefined));
      }
    }
  }
  return new ProgramPlan(builder, sum && [sum.structure]);
}
