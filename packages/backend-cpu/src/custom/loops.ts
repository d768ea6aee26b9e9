/** Loops for custom dtypes, in the form of the generated ones, which call back for each element. */
import {
  type DType,
  definitionOf,
  type HostArray,
  ruleOf,
  type TypedArray,
} from "@unitensor/core-storage";
import {
  type BinaryOp,
  binaryOps,
  castElement,
  type ReduceOp,
  readElement,
  reduceOps,
  type UnaryOp,
  unaryOps,
  writeElement,
} from "@unitensor/core-storage/backend";
import type { Loop } from "../elementwise/lines.js";
import { binaryOf, membersOf, reductionOf, unaryOf } from "./arithmetic.js";

/** Elements by their position in a host array. */
interface Access {
  read(data: HostArray, at: number): unknown;
  write(data: HostArray, at: number, value: unknown): void;
}

function accessTo(dtype: DType): Access {
  const { parts } = ruleOf(dtype);
  const layout = definitionOf(dtype)?.layout;
  if (layout)
    return {
      read: (data, at) => layout.read(data as TypedArray, at),
      write: (data, at, value) => layout.write(data as TypedArray, at, value),
    };
  return {
    read: (data, at) => readElement(dtype, data, at / parts),
    write: (data, at, value) => writeElement(dtype, data, at / parts, value),
  };
}

type Operand = [data: HostArray, at: number, step: number];

function map(from: DType, to: DType, f: (x: unknown) => unknown): Loop {
  const [{ read }, { write }] = [accessTo(from), accessTo(to)];
  return (n: number, ...[x, xAt, xStep, z, zAt, zStep]: [...Operand, ...Operand]): void => {
    for (let i = 0; i < n; i++) write(z, zAt + i * zStep, f(read(x, xAt + i * xStep)));
  };
}

/** `f` also gets a way to read the target's old element. */
function zip(
  from: DType,
  to: DType,
  f: (x: unknown, y: unknown, z: HostArray, at: number) => unknown,
): Loop {
  const [{ read }, { write }] = [accessTo(from), accessTo(to)];
  return (
    n: number,
    ...[x, xAt, xStep, y, yAt, yStep, z, zAt, zStep]: [...Operand, ...Operand, ...Operand]
  ): void => {
    for (let i = 0, at = zAt; i < n; i++, at += zStep)
      write(z, at, f(read(x, xAt + i * xStep), read(y, yAt + i * yStep), z, at));
  };
}

/** Calls `move` with the positions in source and target, and how far the index displaces one of them. */
function indexed(
  dtype: DType,
  move: (x: HostArray, from: number, z: HostArray, to: number, shift: number) => void,
): Loop {
  const { parts } = ruleOf(dtype);
  return (
    n: number,
    ...[indices, iAt, iStep, x, xAt, xStep, z, zAt, zStep, stride]: [
      ...Operand,
      ...Operand,
      ...Operand,
      number,
    ]
  ): void => {
    for (let i = 0; i < n; i++)
      move(
        x,
        xAt + i * xStep,
        z,
        zAt + i * zStep,
        (indices[iAt + i * iStep] as number) * stride * parts,
      );
  };
}

export const customLoops = {
  cast: (from: DType, to: DType): Loop => map(from, to, (x) => castElement("astype", from, to, x)),

  unary: (op: UnaryOp, dtype: DType): Loop =>
    map(dtype, unaryOps[op].resultDType(dtype), unaryOf(op, dtype)),

  binary(op: BinaryOp, dtype: DType): Loop {
    const f = binaryOf(op, dtype);
    return zip(dtype, binaryOps[op].resultDType(dtype), (x, y) => f(x, y));
  },

  multiplyAdd(dtype: DType): Loop {
    const need = membersOf("matmul", dtype);
    const [add, mul, { read }] = [need("add"), need("mul"), accessTo(dtype)];
    return zip(dtype, dtype, (x, y, z, at) => add(read(z, at), mul(x, y)));
  },

  reduce(op: ReduceOp, dtype: DType): Loop {
    const [f, { read }, { write }] = [
      reductionOf(op, dtype),
      accessTo(dtype),
      accessTo(reduceOps[op].resultDType(dtype)),
    ];
    return (n: number, ...[x, xAt, xStep, z, zAt]: [...Operand, HostArray, number]): void => {
      write(z, zAt, f(Array.from({ length: n }, (_, i) => read(x, xAt + i * xStep))));
    };
  },

  where(dtype: DType): Loop {
    const { read, write } = accessTo(dtype);
    return (
      n: number,
      ...[c, cAt, cStep, x, xAt, xStep, y, yAt, yStep, z, zAt, zStep]: [
        ...Operand,
        ...Operand,
        ...Operand,
        ...Operand,
      ]
    ): void => {
      for (let i = 0; i < n; i++)
        write(
          z,
          zAt + i * zStep,
          c[cAt + i * cStep] ? read(x, xAt + i * xStep) : read(y, yAt + i * yStep),
        );
    };
  },

  gather(dtype: DType): Loop {
    const { read, write } = accessTo(dtype);
    return indexed(dtype, (x, from, z, to, shift) => write(z, to, read(x, from + shift)));
  },

  scatterAdd(dtype: DType): Loop {
    const [add, { read, write }] = [binaryOf("add", dtype), accessTo(dtype)];
    return indexed(dtype, (x, from, z, to, shift) =>
      write(z, to + shift, add(read(z, to + shift), read(x, from))),
    );
  },
};
