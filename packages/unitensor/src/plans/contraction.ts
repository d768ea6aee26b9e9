/** Compiles a whole network, or a sum of them, into one block program. */
import type { Bond } from "../structure/bond.js";
import { checkAlike, checkJoinable } from "../structure/legs.js";
import { orderSign } from "../structure/signs.js";
import { checkSameCharge, Structure } from "../structure/structure.js";
import { addCharges, commonSymmetries, isOdd, zeroCharge } from "../symmetry/symmetry.js";
import { ProgramBuilder, ProgramPlan } from "./builder.js";
import { type Operand, type Output, type PairContext, planPair } from "./pair.js";
import { permutedBlocks } from "./rearrange.js";

/** Contractions in turn. The tensors have the first numbers, and each result takes the next. */
export type Pairs = readonly (readonly [number, number])[];

/** A tensor in a network. */
export interface Node {
  /** How errors call it. */
  readonly name: string;
  readonly structure: Structure;
  /** The index on each leg. One that two tensors have is summed over, and the rest are output. */
  readonly indices: readonly string[];
}

/** A node whose data is the input at that position, which nodes may share. */
export interface InputNode extends Node {
  readonly input: number;
}

/** A node that the program itself computes. */
export interface SumNode extends Omit<Node, "structure"> {
  readonly terms: readonly Term[];
}

/** One network of a sum, with two or more nodes. */
export interface Term {
  readonly nodes: readonly (InputNode | SumNode)[];
  readonly open: readonly string[];
  readonly pairs: Pairs;
}

/** An index, with its bond on the first tensor that has it. */
export interface Wire {
  readonly leg: number;
  readonly bond: Bond;
  readonly owner: string;
}

/** Checks the joined legs, and gives each index a number and a bond. */
export function wire(op: string, nodes: readonly Node[]): Map<string, Wire> {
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

/** The structure of the tensor with the legs `open`. */
export function resultOf(op: string, nodes: readonly Node[], open: readonly Wire[]): Structure {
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

/** The sign between the order of the nodes and that in which the pairs take the odd ones. */
function signOf(nodes: readonly Node[], pairs: Pairs): number {
  const odd = nodes.map(({ structure }, i) =>
    isOdd(structure.symmetries, structure.charge) ? [i] : [],
  );
  for (const [a, b] of pairs) odd.push(odd[a].concat(odd[b]));
  return orderSign(odd[odd.length - 1]);
}

type Result = Pick<Output, "buffer" | "structure">;

function planSum(
  op: string,
  builder: ProgramBuilder,
  terms: readonly Term[],
  role: "output" | "temporary",
): Result {
  let sum: Result | undefined;
  for (const { nodes: given, open, pairs } of terms) {
    const nodes = given.map((node) =>
      "terms" in node
        ? { ...node, ...planSum(op, builder, node.terms, "temporary") }
        : { ...node, buffer: node.input },
    );
    const wires = wire(op, nodes);
    const wiresOf = (indices: readonly string[]): Wire[] =>
      indices.map((index) => wires.get(index) as Wire);
    const legsOf = (indices: readonly string[]): number[] => wiresOf(indices).map(({ leg }) => leg);
    const own = resultOf(op, nodes, wiresOf(open));
    const accumulate = sum !== undefined;
    sum ??= { buffer: builder.buffer(role, own.size), structure: own };
    const { symmetries, bonds, blocks, charge } = sum.structure;
    if (accumulate) {
      for (const [axis, leg] of own.bonds.entries())
        checkAlike(op, open[axis], bonds[axis], leg, ["the first term", "another"]);
      checkSameCharge(op, sum.structure, own);
    }
    const context = { op, symmetries, builder };
    const output: Output = {
      ...sum,
      legs: legsOf(open),
      bonds,
      blocks,
      odd: isOdd(symmetries, charge),
      sign: signOf(nodes, pairs),
      accumulate,
    };
    const results = new Map<number, Operand>();
    const take = (position: number): Operand => {
      if (position < nodes.length) {
        const { buffer, structure, indices } = nodes[position];
        return operandOf(context, buffer, structure, legsOf(indices));
      }
      const result = results.get(position) as Operand;
      results.delete(position);
      return result;
    };
    for (const [step, [a, b]] of pairs.entries()) {
      const target = step === pairs.length - 1 ? output : undefined;
      results.set(nodes.length + step, planPair(context, take(a), take(b), target));
    }
  }
  return sum as Result;
}

function inputsOf(terms: readonly Term[]): InputNode[] {
  return terms.flatMap(({ nodes }) =>
    nodes.flatMap((node) => ("terms" in node ? inputsOf(node.terms) : [node])),
  );
}

/** The program takes the inputs that the nodes name, and gives the sum of networks whose results are alike. */
export function planContraction(op: string, terms: readonly Term[]): ProgramPlan {
  const builder = new ProgramBuilder();
  for (const { input, structure } of inputsOf(terms))
    builder.buffers[input] = { role: "input", length: structure.size };
  return new ProgramPlan(builder, [planSum(op, builder, terms, "output").structure]);
}
