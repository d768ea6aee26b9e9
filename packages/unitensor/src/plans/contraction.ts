/** Compiles a whole network into one block program. */
import type { Bond } from "../structure/bond.js";
import { checkJoinable } from "../structure/legs.js";
import { Structure } from "../structure/structure.js";
import { orderSign } from "../symmetry/braiding.js";
import { addCharges, commonSymmetries, isOdd, zeroCharge } from "../symmetry/symmetry.js";
import { ProgramBuilder, ProgramPlan } from "./builder.js";
import { symbolicPlans } from "./cache.js";
import { axesIn, type Operand, type PairPlan, planPair } from "./pair.js";
import { addPairSteps, type Stored } from "./pair-steps.js";
import { type Permutation, permutationOf } from "./permutation.js";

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

/** How the tensors of a network are joined. Each index has a number, which is called its leg. */
export interface Wiring {
  readonly nodes: readonly Node[];
  readonly legs: ReadonlyMap<string, number>;
  /** For each leg, its bond on the first tensor that has it. */
  readonly bonds: readonly Bond[];
  readonly open: readonly string[];
  readonly result: Structure;
}

/** The structure of the contraction of `nodes`, which has these bonds. */
function resultOf(op: string, nodes: readonly Node[], bonds: readonly Bond[]): Structure {
  const charged = nodes.filter(({ structure }) => !structure.isNumber);
  const holders = (charged.length > 0 ? charged : [nodes[0]]).map(({ structure }) => structure);
  const symmetries = commonSymmetries(op, holders, (i) => charged[i].name);
  const charge = charged.reduce(
    (sum, { structure }) => addCharges(symmetries, sum, structure.charge),
    zeroCharge(symmetries),
  );
  return Structure.of(op, symmetries, bonds, charge);
}

/** Checks that the joined legs fit. The result has the indices `open`. */
export function wire(op: string, nodes: readonly Node[], open: readonly string[]): Wiring {
  const legs = new Map<string, number>();
  const bonds: Bond[] = [];
  const owners: string[] = [];
  for (const { name, structure, indices } of nodes) {
    for (const [axis, bond] of structure.bonds.entries()) {
      const leg = legs.get(indices[axis]);
      if (leg === undefined) {
        legs.set(indices[axis], bonds.push(bond) - 1);
        owners.push(name);
      } else checkJoinable(op, indices[axis], bonds[leg], bond, [owners[leg], name]);
    }
  }
  const openBonds = open.map((index) => bonds[legs.get(index) as number]);
  return { nodes, legs, bonds, open, result: resultOf(op, nodes, openBonds) };
}

/** The symbolic plan of a network. */
interface NetworkPlan {
  readonly steps: readonly { readonly a: number; readonly b: number; readonly plan: PairPlan }[];
  /** From the last product to the result. */
  readonly permutation: Permutation;
  readonly weight: number;
}

function planNetwork(
  op: string,
  { nodes, result }: Wiring,
  inputs: readonly Operand[],
  output: Operand,
  pairs: Pairs,
): NetworkPlan {
  const tensors = [...inputs];
  // The odd inputs within each tensor, whose order in the end sets the sign of the result.
  const odd = nodes.map(({ structure: { symmetries, charge } }, i) =>
    isOdd(symmetries, charge) ? [i] : [],
  );
  const steps = pairs.map(([first, second], step) => {
    const isLast = step === pairs.length - 1;
    // With its legs in the order of the output's, the last product may need no copy.
    const swaps = isLast && tensors[first].legs.includes(output.legs[output.legs.length - 1]);
    const [a, b] = swaps ? [second, first] : [first, second];
    odd.push(odd[a].concat(odd[b]));
    const sign = isLast ? orderSign(odd[odd.length - 1]) : 1;
    const plan = planPair(op, result.symmetries, [tensors[a], tensors[b]], sign);
    tensors.push(plan.product);
    return { a, b, plan };
  });
  const last = tensors[tensors.length - 1];
  const permutation = permutationOf(last.pattern, output.pattern, axesIn(last, output.legs));
  const weight = steps.reduce((sum, { plan }) => sum + plan.weight, last.pattern.weight);
  return { steps, permutation, weight };
}

/** Adds the steps that contract two or more nodes, whose data are in the buffers `sources`, into `target`. */
export function addContraction(
  op: string,
  builder: ProgramBuilder,
  wiring: Wiring,
  pairs: Pairs,
  sources: readonly number[],
  target: number,
): void {
  const { nodes, bonds, open, result } = wiring;
  const operandOf = (indices: readonly string[], { pattern }: Structure): Operand => ({
    legs: indices.map((index) => wiring.legs.get(index) as number),
    pattern,
  });
  const inputs = nodes.map(({ indices, structure }) => operandOf(indices, structure));
  const output = operandOf(open, result);
  const key = [...inputs, output].map(({ legs, pattern }) => `${pattern.id}:${legs}`).join(" ");
  const { steps, permutation } = symbolicPlans.get(`contract ${key} ${pairs}`, () =>
    planNetwork(op, wiring, inputs, output, pairs),
  );

  const store = (buffer: number, { layout }: Structure, { legs }: Operand): Stored => ({
    buffer,
    layout,
    nesting: legs,
  });
  const tensors = nodes.map(({ structure }, i) => store(sources[i], structure, inputs[i]));
  const end = { ...store(target, result, output), permutation };
  for (const [step, { a, b, plan }] of steps.entries()) {
    const own = step === steps.length - 1 ? end : undefined;
    tensors.push(addPairSteps({ op, builder, bonds }, plan, [tensors[a], tensors[b]], own));
  }
}

/** The program takes the data of each node. */
export function planContraction(op: string, wiring: Wiring, pairs: Pairs): ProgramPlan {
  const builder = new ProgramBuilder();
  const sources = wiring.nodes.map(({ structure }) =>
    builder.buffer("input", structure.layout.size),
  );
  const target = builder.buffer("output", wiring.result.layout.size);
  addContraction(op, builder, wiring, pairs, sources, target);
  return new ProgramPlan(builder, [wiring.result]);
}
