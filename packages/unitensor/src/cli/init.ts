import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, suggest } from "@unitensor/core-storage/validation";
import { InputError, printable } from "../study/errors.js";
import { say } from "./progress.js";

const GALLERY = new URL("../../gallery/", import.meta.url);
const SCHEMA = new URL("../model.schema.json", import.meta.url);

const textOf = (name: string): string => readFileSync(new URL(`${name}.yaml`, GALLERY), "utf8");

/** `unitensor init`. Without a name, it lists the gallery. */
export function init(
  name: string | undefined,
  file = `${name}.yaml`,
  { force = false } = {},
): void {
  const names = readdirSync(GALLERY).map((own) => own.replace(/\.yaml$/, ""));
  if (name === undefined) {
    const rows = names.map(
      (own) => `  ${own.padEnd(18)}${/^title: (.*)$/m.exec(textOf(own))?.[1]}`,
    );
    say(process.stdout, ['Write one of these models with "unitensor init NAME":', "", ...rows]);
    return;
  }
  if (!names.includes(name))
    throw new InputError(`The gallery has no model ${describe(name)}. ${suggest(name, names)}`);
  try {
    writeFileSync(file, `# yaml-language-server: $schema=${SCHEMA}\n${textOf(name)}`, {
      flag: force ? "w" : "wx",
    });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(
      printable(
        code === "EEXIST"
          ? `${file} exists. Give another file, or --force to replace it.`
          : `${file} cannot be written: ${message}`,
      ),
    );
  }
  say(process.stdout, `Wrote ${file}. Run it with: npx unitensor run ${file} --out results`);
}
