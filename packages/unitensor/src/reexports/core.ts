/**
 * The core tier, `@unitensor/core-tensor`, for those who have installed only `unitensor`.
 *
 * @module
 * @hidden
 */
export * from "@unitensor/core-tensor";
