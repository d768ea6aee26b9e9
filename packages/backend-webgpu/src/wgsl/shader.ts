/** The frame of every kernel: its arguments, its buffers with their accessors, and its entry point. */
import { type DType, ruleOf } from "@unitensor/core-storage";
import { link } from "./linker.js";
import { bitsTypeOf, CODECS, type Codec } from "./numbers.js";

export const WORKGROUP_SIZE = 128;

/**
 * A buffer `x` of some dtype has `read_x` and `write_x` for bits, `load_x` and `store_x` for working
 * values, and `loadExact_x` and `storeExact_x`. One of a WGSL type is just the array `x`.
 */
export type Binding = DType | { readonly arrayOf: string };

export interface Shader<Field extends string> {
  /** The integers in `args`, besides the number of `threads`, of which one dispatch has those from `first` to before `end`. */
  readonly fields: readonly Field[];
  readonly sources: Readonly<Record<string, Binding>>;
  readonly targets: Readonly<Record<string, Binding>>;
  /** Declares `run(thread: i32)`, or a `main` of its own. */
  readonly code: string;
}

/** Threads may share a word of narrow elements, so each changes only its own bits, atomically. */
function packedAccessors(name: string, bits: number, isTarget: boolean): string {
  const perWord = 32 / bits;
  const mask = `${2 ** bits - 1}u`;
  const word = `${name}_data[u32(at) / ${perWord}u]`;
  const shift = `(u32(at) % ${perWord}u * ${bits}u)`;
  return /* wgsl */ `
    fn read_${name}(at: i32) -> u32 { return (${isTarget ? `atomicLoad(&${word})` : word} >> ${shift}) & ${mask}; }
    fn write_${name}(at: i32, bits: u32) { atomicXor(&${word}, ((read_${name}(at) ^ bits) & ${mask}) << ${shift}); }`;
}

function codecAccessors(name: string, suffix: string, { type, decode, encode }: Codec): string {
  return /* wgsl */ `
    fn load${suffix}_${name}(at: i32) -> ${type} { let bits = read_${name}(at); return ${decode}; }
    fn store${suffix}_${name}(at: i32, value: ${type}) { write_${name}(at, ${encode}); }`;
}

function declare(name: string, binding: Binding, slot: number, isTarget: boolean): string {
  const variable = `@group(0) @binding(${slot}) var<storage, ${isTarget ? "read_write" : "read"}>`;
  if (typeof binding === "object") return `${variable} ${name}: array<${binding.arrayOf}>;`;
  const { bytes } = ruleOf(binding);
  const type = bitsTypeOf(binding);
  const plainAccessors = /* wgsl */ `
    fn read_${name}(at: i32) -> ${type} { return ${name}_data[at]; }
    fn write_${name}(at: i32, bits: ${type}) { ${name}_data[at] = bits; }`;
  return [
    `${variable} ${name}_data: array<${bytes < 4 && isTarget ? "atomic<u32>" : type}>;`,
    bytes < 4 ? packedAccessors(name, 8 * bytes, isTarget) : plainAccessors,
    ...Object.entries(CODECS).map(([form, codecOf]) =>
      codecAccessors(name, form, codecOf(binding)),
    ),
  ].join("\n");
}

/** `walk` holds the number of axes, four offsets, and a size and four strides for each axis, innermost first. */
const COMMON = /* wgsl */ `
fn fourFrom(i: i32) -> vec4i { return vec4i(args.walk[i], args.walk[i + 1], args.walk[i + 2], args.walk[i + 3]); }

// Where an element lies in each of up to four views.
fn locate(element: i32) -> vec4i {
  var at = fourFrom(1);
  var rest = u32(element);
  let outermost = 5 * args.walk[0];
  for (var axis = 5; axis < outermost; axis += 5) {
    let size = u32(args.walk[axis]);
    at += i32(rest % size) * fourFrom(axis + 1);
    rest /= size;
  }
  return at + i32(rest) * fourFrom(outermost + 1);
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let thread = u32(args.first) + (group.y * groups.x + group.x) * ${WORKGROUP_SIZE}u + lane;
  if (thread < u32(args.end)) { run(i32(thread)); }
}`;

/** The whole WGSL. Its bindings are `args`, the sources and the targets, in that order. */
export function compose({ fields, sources, targets, code }: Shader<string>): string {
  const sourceCount = Object.keys(sources).length;
  const buffers = Object.entries({ ...sources, ...targets }).map(([name, binding], i) =>
    declare(name, binding, i + 1, i >= sourceCount),
  );
  return link(/* wgsl */ `
    struct Args { first: i32, end: i32, threads: i32, ${fields.map((field) => `${field}: i32, `).join("")}walk: array<i32> }
    @group(0) @binding(0) var<storage, read> args: Args;
    ${buffers.join("\n")}
    ${COMMON}
    ${code}`);
}
