import { LimitError, UnitensorError } from "@unitensor/core-tensor";
import { FileError } from "@unitensor/interop";
import { corrupt } from "@unitensor/interop/formats";

/** Builds values from a file, so that what the library refuses is the file's fault and not the caller's. */
export function asFileContents<T>(build: () => T): T {
  try {
    return build();
  } catch (error) {
    if (
      !(error instanceof UnitensorError) ||
      error instanceof FileError ||
      error instanceof LimitError
    )
      throw error;
    throw corrupt(error.message.replace(/^[\w.]+: |\.$/g, ""));
  }
}
