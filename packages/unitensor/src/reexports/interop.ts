/**
 * Array files and JavaScript neighbours, `@unitensor/interop`, for those who have installed only `unitensor`.
 *
 * @module
 */
export * from "@unitensor/interop";
