/**
 * The GPU back end, `@unitensor/backend-webgpu`, for those who have installed only `unitensor`.
 *
 * @module
 * @hidden
 */
export * from "@unitensor/backend-webgpu";
