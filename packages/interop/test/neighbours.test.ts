import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import { arange, fromStorage, tensor } from "@unitensor/core-tensor";
import * as interop from "@unitensor/interop";
import ndarray from "ndarray";
import { Tensor as OnnxTensor } from "onnxruntime-common";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";

const view = (dtype) => arange(12, { dtype }).reshape([3, 4]).slice("::-1", "1::2");
const VIEW = [
  [9, 11],
  [5, 7],
  [1, 3],
];

test("ndarray shares strided memory both ways", () => {
  const ours = view("float64");
  const { data, shape, stride, offset } = interop.toNdarray(ours);
  const theirs = ndarray(data, shape, stride, offset);
  theirs.set(2, 0, -1);
  expect([theirs.get(0, 1), ours.get([2, 0])]).toEqual([11, -1]);
  const back = interop.fromNdarray(theirs.transpose(1, 0).step(1, -1));
  back.set([1, 0], 30);
  expect([back.toArray(), theirs.get(2, 1)]).toEqual([
    [
      [-1, 5, 9],
      [30, 7, 11],
    ],
    30,
  ]);
  expect(codeOf(() => interop.fromNdarray(ndarray([1, 2])))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => interop.fromNdarray(ndarray(new Int8Array(3), [2, 2])))).toBe(
    "INDEX_OUT_OF_RANGE",
  );
});

test("stdlib's fields describe the same view, also of complex numbers", () => {
  const form = interop.toStdlib(view("complex128"));
  expect(form).toMatchObject({ dtype: "complex128", shape: [3, 2], strides: [-4, 2], offset: 9 });
  const { buffer, byteOffset, byteLength } = form.data;
  const back = interop.fromStdlib({
    ...form,
    data: { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: 16 },
  });
  expect(back.toArray()).toEqual(view("complex128").toArray());
  expect(interop.fromStdlib(interop.toStdlib(tensor(3))).item()).toBe(3);
});

test("TensorFlow.js computes on our values, and gets no float64", () => {
  const { values, shape, dtype } = interop.toTfjs(view("float32"));
  const theirs = tf.tensor(values, shape, dtype);
  expect(interop.fromTfjs(tf.mul(theirs, 2)).div(2).toArray()).toEqual(VIEW);
  expect(interop.fromTfjs(tf.complex([1], [2])).toArray()).toEqual([{ re: 1, im: 2 }]);
  expect(interop.fromTfjs(tf.greater(theirs, 9)).toArray()[0]).toEqual([false, true]);
  expect(codeOf(() => interop.toTfjs(view("float64")))).toBe("DTYPE_MISMATCH");
});

test.each(["float32", "float16", "int64", "bool"])(
  "ONNX Runtime's tensors of %s share memory",
  (dtype) => {
    const ours = view("int32").astype(dtype);
    const { type, data, dims } = interop.toOnnx(ours);
    const back = interop.fromOnnx(new OnnxTensor(type, data, dims));
    back.fill(0);
    expect([back.dtype, back.shape, ours.astype("int8").get([0, 0])]).toEqual([dtype, [3, 2], 0]);
  },
);

test.each(["float64", "int4", "bfloat16"])(
  "a message takes %s through a port, and leaves the tensor whole",
  (dtype) => {
    const ours = tensor([[1, 2, 3]]).astype(dtype);
    const { port1, port2 } = new MessageChannel();
    const { message, transfer } = interop.toMessage(ours);
    port1.postMessage(message, transfer);
    const back = interop.fromMessage(receiveMessageOnPort(port2).message);
    port1.close();
    expect([message.data.length, back.dtype, back.toArray(), ours.toArray()]).toEqual([
      0,
      dtype,
      [[1, 2, 3]],
      [[1, 2, 3]],
    ]);
  },
);

test("a view of a storage stays inside it", () => {
  const { storage } = arange(6);
  expect(fromStorage(storage, { shape: [2, 2], strides: [-3, 1], offset: 4 }).toArray()).toEqual([
    [4, 5],
    [1, 2],
  ]);
  expect(codeOf(() => fromStorage(storage, { shape: [2, 2], strides: [-5, 1], offset: 4 }))).toBe(
    "INDEX_OUT_OF_RANGE",
  );
});
