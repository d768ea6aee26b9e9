import { FileError } from "../errors.js";

async function noFiles(op: string): Promise<never> {
  throw new FileError(
    "FILE_ACCESS",
    `${op}: a browser has no paths. Fetch the bytes, and use the decode and encode functions.`,
  );
}

export const readFile: (op: string) => Promise<never> = noFiles;
export const writeFile: (op: string) => Promise<never> = noFiles;
