import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, suggest } from "@unitensor/core-storage/validation";
import { utf8, writeFile } from "@unitensor/interop/formats";
import { InputError, refusal } from "../study/errors.js";
import { asInput } from "./contents.js";
import { say } from "./progress.js";

const GALLERY = new URL("../../gallery/", import.meta.url);
const SCHEMA = new URL("../model.schema.json", import.meta.url);

const textOf = (name: string): string => readFileSync(new URL(`${name}.yaml`, GALLERY), "utf8");
const titleOf = (name: string): string | undefined => /^title: (.*)$/m.exec(textOf(name))?.[1];

/** `unitensor init`. Without a name, it lists the gallery. */
export async function init(
  name: string | undefined,
  file = `${name}.yaml`,
  { force = false } = {},
): Promise<void> {
  const names = readdirSync(GALLERY).map((own) => own.replace(/\.yaml$/, ""));
  if (name === undefined) {
    const rows = names.map((own) => `  ${own.padEnd(18)}${titleOf(own)}`);
    say(process.stdout, ['Write one of these models with "unitensor init NAME":', "", ...rows]);
    return;
  }
  if (!names.includes(name))
    throw new InputError(`The gallery has no model ${describe(name)}. ${suggest(name, names)}`);
  if (!force && existsSync(file))
    throw refusal(`${file} exists. Give another file, or --force to replace it.`);
  const text = `# yaml-language-server: $schema=${SCHEMA}\n${textOf(name)}`;
  await asInput(() => writeFile("init", file, () => [utf8(text)]));
  say(process.stdout, `Wrote ${file}. Run it with: npx unitensor run ${file} --out results`);
}
