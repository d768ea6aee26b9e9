import { UnitensorError } from "@unitensor/core-storage";
import { rewordingErrors } from "@unitensor/core-storage/internal";

/** A file cannot be read or written, or its contents are not what they must be. */
export class FileError extends UnitensorError<
  "CORRUPT_FILE" | "UNSUPPORTED_FILE" | "AMBIGUOUS_FILE" | "WRONG_KIND" | "FILE_ACCESS"
> {}

/** Python or the native bridge cannot be started, or Python raised an exception. */
export class BridgeError extends UnitensorError<"BRIDGE_UNAVAILABLE" | "PYTHON_EXCEPTION"> {}

export function corrupt(why: string): FileError {
  return new FileError("CORRUPT_FILE", `the file is corrupt: ${why}.`);
}

export function unsupported(why: string): FileError {
  return new FileError("UNSUPPORTED_FILE", why);
}

export function pickleRefused(): FileError {
  return unsupported(
    "the file holds a Python pickle, which can run code when it is read. In Python, save plain arrays as .npy, .npz or .safetensors.",
  );
}

/** Runs `work`, whose errors then begin with `subject`. */
export function concerning<T>(subject: string, work: () => T): T {
  const prefix = `${subject}: `;
  return rewordingErrors(work, (message) =>
    message.startsWith(prefix) ? message : prefix + message,
  );
}
