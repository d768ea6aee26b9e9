/**
 * Array files and JavaScript neighbours, `@unitensor/interop`, for those who have installed only `unitensor`.
 *
 * @module
 * @hidden
 */
export * from "@unitensor/interop";
