import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import type { Pieces } from "../bytes/pieces.js";
import { Reader, type Source } from "../bytes/reader.js";
import { concerning, corrupt, FileError } from "../errors.js";
import { preferHugePages } from "../foreign/heap.js";

/** Small reads, as of a header's fields, are served from a window of this size. */
const WINDOW_BYTES = 2 ** 16;
const [FIRST_PAUSE_MILLISECONDS, LAST_PAUSE_MILLISECONDS] = [10, 3000];

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
  ELOOP: "its links lead in a circle",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be larger than is allowed",
};

function accessError(prefix: string, cause: unknown, suffix = ""): unknown {
  const { code = "", syscall, message } = cause as NodeJS.ErrnoException;
  if (syscall === undefined) return cause;
  return new FileError("FILE_ACCESS", `${prefix}: ${REASONS[code] ?? message}.${suffix}`, {
    cause,
  });
}

const notAFile = (subject: string): FileError =>
  new FileError(
    "FILE_ACCESS",
    `${subject}: this is a folder, a pipe or a device, but must be a file.`,
  );

function nameOf(op: string, path: string | URL): string {
  const name = path instanceof URL && path.protocol === "file:" ? fileURLToPath(path) : path;
  if (typeof name === "string" && /^[^\0]+$/.test(name)) return name;
  throw invalidArgument(op, "the path", "a file's name or a file: URL", path);
}

/** The end of a long path says more than its start. */
const subjectOf = (op: string, name: string): string =>
  `${op}: ${describe(name.length > 80 ? `...${name.slice(-77)}` : name)}`;

function sourceOf(descriptor: number, size: number): Source {
  const readAll = (target: Uint8Array, position: number): void => {
    for (let done = 0; done < target.length; ) {
      const count = readSync(descriptor, target, done, target.length - done, position + done);
      if (count === 0) throw corrupt("it shrank while it was read");
      done += count;
    }
  };
  let [window, start] = [new Uint8Array(), 0];
  return {
    size,
    read(target, position): void {
      if (target.length > WINDOW_BYTES / 2) {
        preferHugePages(target);
        readAll(target, position);
        return;
      }
      if (position < start || position + target.length > start + window.length) {
        [window, start] = [new Uint8Array(Math.min(WINDOW_BYTES, size - position)), position];
        readAll(window, start);
      }
      target.set(window.subarray(position - start, position - start + target.length));
    },
  };
}

/** Arrays go straight from the file into their own memory. Errors name `op` and the file. */
export async function readFile<T>(
  op: string,
  path: string | URL,
  parse: (reader: Reader) => T,
): Promise<T> {
  const name = nameOf(op, path);
  const subject = subjectOf(op, name);
  let descriptor: number | undefined;
  try {
    // Without the flag, opening a pipe would wait for its writer.
    descriptor = openSync(name, constants.O_RDONLY | constants.O_NONBLOCK);
    const status = fstatSync(descriptor);
    if (!status.isFile()) throw notAFile(subject);
    const reader = new Reader(sourceOf(descriptor, status.size));
    return concerning(subject, () => parse(reader));
  } catch (error) {
    throw accessError(subject, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/**
 * The file that a path leads to, which need not exist yet. Only the system may resolve `..`, since
 * after a link to a folder it does not undo the step before.
 */
function behindLinks(name: string): string {
  // This also refuses a loop of links, and so the search below ends.
  const exists = statSync(name, { throwIfNoEntry: false }) !== undefined;
  if (exists || name.endsWith("/") || name.endsWith(sep)) return realpathSync.native(name);
  const folder = realpathSync.native(dirname(name));
  const target = join(folder, basename(name));
  if (!lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) return target;
  const link = readlinkSync(target);
  return behindLinks(isAbsolute(link) ? link : folder + sep + link);
}

/** On Windows, a virus scanner or an indexer may hold either file for a moment. */
function renamePatiently(from: string, to: string): void {
  for (let pause = FIRST_PAUSE_MILLISECONDS; ; pause *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const isBusy = /^E(?:PERM|BUSY|ACCES)$/.test((error as NodeJS.ErrnoException).code ?? "");
      if (process.platform !== "win32" || !isBusy || pause > LAST_PAUSE_MILLISECONDS) throw error;
      // Blocking keeps two saves to one path in their order.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

function writeNew(name: string, pieces: Iterable<Uint8Array>, mode: number | undefined): void {
  const descriptor = openSync(name, "wx", mode);
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    for (const piece of pieces) writeFileSync(descriptor, piece);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Writes beside the file and then renames, so that the old contents stay whole until the new ones
 * are. It never waits, since the pieces are tensors' own memory, which other code could change.
 */
export function writeFile(op: string, path: string | URL, encode: () => Pieces): Promise<void>;
/** The same for pieces that are made one by one, all before it returns. */
export function writeFile(
  op: string,
  path: string | URL,
  encode: () => Iterable<Uint8Array>,
): Promise<void>;
export async function writeFile(
  op: string,
  path: string | URL,
  encode: () => Iterable<Uint8Array>,
): Promise<void> {
  const name = nameOf(op, path);
  const subject = subjectOf(op, name);
  const pieces = concerning(subject, encode);
  let temporary: string | undefined;
  try {
    const old = statSync(name, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw notAFile(subject);
    const target = behindLinks(name);
    if (old) accessSync(target, constants.W_OK);
    temporary = join(dirname(target), `.unitensor-${randomBytes(6).toString("hex")}.tmp`);
    writeNew(temporary, pieces, old?.mode);
    renamePatiently(temporary, target);
  } catch (error) {
    if (temporary && existsSync(temporary)) rmSync(temporary);
    throw accessError(subject, error, " Nothing was changed.");
  }
}
