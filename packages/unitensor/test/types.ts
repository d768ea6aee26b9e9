// Compiled, and never run: labels show in the types.
import {
  arnoldi,
  type Bond,
  contract,
  directSum,
  eig,
  eigh,
  expm,
  expmMultiply,
  grad,
  hosvd,
  inner,
  inv,
  lanczos,
  lq,
  Network,
  outer,
  polar,
  qdr,
  qr,
  randomizedSvd,
  svd,
  UniTensor,
} from "unitensor";
import { matmul, multiply, type Tensor } from "unitensor/core";

type Same<A, B> = string extends A
  ? [B] extends ["off"]
    ? true
    : false
  : [A, B] extends [B, A]
    ? true
    : false;
declare function labelsOf<L extends string>(
  t: UniTensor<L>,
): { are<E>(...mismatch: Same<L, E> extends true ? [] : [never]): void };
declare const i: number,
  name: string,
  side: "l" | "r",
  some: ("a" | "b")[],
  choice: number | string;
declare const bonds: Bond[], dense: Tensor, start: Tensor<"float64">, plain: UniTensor;

const ab = UniTensor.zeros({ labels: ["a", "b"], bonds });
const bc = UniTensor.random({ labels: ["b", "c"], bonds, seed: 1 });
const abc = UniTensor.from(dense, { labels: ["a", "b", "c"] });
const pair = { left: ["a"], right: ["b"] } as const;

labelsOf(contract(ab, bc)).are<"a" | "c">();
labelsOf(outer(ab, UniTensor.identity({ labels: ["x", "y"], bond: bonds[0] }))).are<
  "a" | "b" | "x" | "y"
>();
labelsOf(UniTensor.fromOperator(dense, pair)).are<"a" | "b">();
labelsOf(ab.relabel({ a: "b", b: "x" })).are<"b" | "x">();
labelsOf(UniTensor.ones({ labels: ["0", "1"], bonds }).relabel({ 0: "x" })).are<"x" | "1">();
labelsOf(ab.fuse(["a", "b"], "ab").split("ab", ["x", "y"])).are<"x" | "y">();
labelsOf(abc.trace("a", "c")).are<"b">();
labelsOf(abc.slice({ a: 0, b: "1:", c: [0, 1] })).are<"b" | "c">();
labelsOf(abc.slice({ a: i })).are<"b" | "c">();
labelsOf(
  ab.dagger().twist(["a"]).permute(["b", "a"]).truncate("a", 1).pow(2).map(multiply, ab),
).are<"a" | "b">();
labelsOf(directSum(ab, ab, { legs: ["a"] })).are<"a" | "b">();
labelsOf(svd(ab, { left: ["a"], labels: ["l", "r"] }).u).are<"a" | "l">();
labelsOf(svd(ab, { left: ["a"], labels: ["l", "r"] }).s).are<"l" | "r">();
labelsOf(randomizedSvd(ab, { left: ["a"], labels: ["l", "r"], truncate: { maxDim: 1 } }).vh).are<
  "r" | "b"
>();
labelsOf(qr(plain, { left: ["a"], label: "k" }).q).are<"a" | "k">();
labelsOf(lq(abc, { left: ["b"], label: "k" }).q).are<"k" | "a" | "c">();
labelsOf(qdr(ab, { left: ["a"], labels: ["l", "r"] }).d).are<"l" | "r">();
labelsOf(polar(abc, { left: ["a", "b"], labels: ["k"] }).positive).are<"k" | "c">();
labelsOf(eigh(ab, { ...pair, labels: ["l", "r"] }).vectors).are<"a" | "l">();
labelsOf(eig(ab, { left: ["b"], right: ["a"], labels: ["l", "r"] }).values).are<"l" | "r">();
labelsOf(inv(expm(ab, { ...pair, scale: -1 }), pair)).are<"a" | "b">();
labelsOf(grad(ab.norm(), [dense, bc])[1]).are<"b" | "c">();
labelsOf((await lanczos((v) => contract(bc, v.relabel({ b: "c" })), ab)).vectors[0]).are<
  "a" | "b"
>();
labelsOf((await expmMultiply((v) => v.scale(2), ab)).vector).are<"a" | "b">();
(await arnoldi((v) => matmul(dense, v), start)).vectors[0].reshape([-1]);
hosvd(abc, { groups: [["a"], ["b", "c"]], labels: ["x", "y"] });
labelsOf(contract(ab, bc, abc.relabel({ a: "x", b: "y" }))).are<"a" | "x" | "y">();
new Network({ tensors: { A: ["i", "j"] } }).contract({ A: ab });

// Computed labels switch the checks off, with no cast.
labelsOf(UniTensor.zeros({ labels: [`b${i}`, "p", `b${i + 1}`], bonds })).are<"off">();
labelsOf(ab.relabel({ a: `b${i}` })).are<"off">();
labelsOf(ab.relabel({ [name]: "x" })).are<"off">();
labelsOf(ab.relabel({ a: side })).are<"off">();
labelsOf(ab.relabel((label) => `${label}'`)).are<"off">();
labelsOf(ab.relabel(Object.fromEntries(ab.labels.map((label) => [label, name])))).are<"off">();
labelsOf(abc.slice({ a: choice })).are<"off">();
labelsOf(abc.slice({ [name]: 0 })).are<"off">();
labelsOf(abc.trace(name, "a")).are<"off">();
labelsOf(qr(ab, { left: some, label: "k" }).r).are<"off">();
labelsOf(contract(ab, plain)).are<"off">();
labelsOf(ab.fuse(["a", "b"], "ab").split("ab")).are<"off">();
labelsOf(contract(ab, ab)).are<"off">();
ab.permute([name, "a"]).permute(ab.labels).bond(name);
ab.get({ [name]: 0, b: 1 });
plain.withBlock({ anything: [0] }, dense).slice({ x: 0 });
hosvd(abc, { groups: abc.labels.map((label) => [label]), labels: some });

const hoisted = { left: ["a"], labels: ["l", "r"] };
labelsOf(svd(ab, hoisted).vh).are<"off">();
labelsOf(eigh(ab, { ...pair, labels: some }).values).are<"off">();
export const sizeOf = <L extends string>(t: UniTensor<L | "p">, label: L): number =>
  t.bond(label).dim * t.twist([label]).bond("p").dim;

// Plain and tracked tensors convert both ways, in arrays, loops and generic code.
const list: UniTensor[] = [ab, bc, contract(ab, ab)];
let state = ab;
for (const t of list) state = contract(state, t).add(ab);
export const twice = <L extends string>(t: UniTensor<L>): UniTensor<L> => t.add(t).div(inner(t, t));
export const forget = <L extends string>(t: UniTensor<L>): UniTensor => t;
inner(plain, ab).add(inner(ab, plain));

// @ts-expect-error: the helper can fail
labelsOf(plain).are<"a">();
// @ts-expect-error: the helper can fail
labelsOf(ab).are<"off">();
// @ts-expect-error: a leg is missing
state = UniTensor.zeros({ labels: ["a"], bonds });
// @ts-expect-error: a leg too many
state = abc;
// @ts-expect-error: other legs
ab.add(bc);
// @ts-expect-error: other legs
inner(ab, bc);
// @ts-expect-error: typo
ab.permute(["b", "z"]);
// @ts-expect-error: typo
ab.relabel({ a: "x", z: "y" });
// @ts-expect-error: typo
ab.get({ a: 0, z: 0 });
// @ts-expect-error: typo
ab.slice({ z: 0 });
// @ts-expect-error: typo
ab.split("z");
// @ts-expect-error: typo
ab.trace("a", "z");
// @ts-expect-error: typo
expm(ab, { left: ["a"], right: ["z"] });
// @ts-expect-error: typo
hosvd(abc, { groups: [["a"], ["z"]], labels: ["x", "y"] });
// @ts-expect-error: "b" was summed over
svd(contract(ab, bc), { left: ["b"], labels: ["l", "r"] });
// @ts-expect-error: the operator must give the legs that it takes
await lanczos((v) => contract(bc, v), ab);
