/**
 * A dtype with about 32 digits, `@unitensor/core-tensor/double-double`, for those who have installed only `unitensor`.
 *
 * @module
 * @hidden
 */
export * from "@unitensor/core-tensor/double-double";
