/**
 * NumPy, PyTorch and JAX in the same process, `@unitensor/interop/python`, for those who have installed only `unitensor`.
 *
 * @module
 * @hidden
 */
export * from "@unitensor/interop/python";
