import { InvalidArgumentError } from "commander";

/** A size such as `4e9`, `400MB` or `1.5GiB`. As in SLURM, a lone letter is a power of 1024. */
export function parseBytes(text: string): number {
  const [, number, prefix = "", suffix] =
    /^\s*([\d.]+(?:e\+?\d+)?)\s*(?:([kmgt])(i?b?)|b)?\s*$/i.exec(text) ?? [];
  const base = suffix?.toLowerCase() === "b" ? 1000 : 1024;
  const bytes = Number(number) * base ** (prefix ? "kmgt".indexOf(prefix.toLowerCase()) + 1 : 0);
  if (bytes >= 1 && Number.isFinite(bytes)) return bytes;
  throw new InvalidArgumentError(
    "It must be a number of bytes, or a size such as 400MB, 4GB or 1.5GiB.",
  );
}
