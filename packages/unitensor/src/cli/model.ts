/** Reads and checks a model file, with the saved state that it may start from. */
import { dirname, isAbsolute } from "node:path";
import { UnitensorError } from "@unitensor/core-tensor";
import type { MemoryBudget } from "@unitensor/core-tensor/blocks";
import { readFile } from "@unitensor/interop/formats";
import { kindOf, readSaved } from "../io/saved.js";
import { InfiniteMps } from "../mps/infinite/mps.js";
import { Mps } from "../mps/mps.js";
import { checkedModel, type Model } from "../study/file/model.js";
import { type SavedStart, savedStartPath } from "../study/file/saved-start.js";
import { Source } from "../study/file/source.js";
import { readModelText } from "./model-text.js";
import { within } from "./paths.js";
import { slowStep } from "./progress.js";

const OP = "run";

/** A path counts from the folder of the model. */
async function readSavedStart(
  source: Source,
  budget?: MemoryBudget,
): Promise<SavedStart | undefined> {
  const path = savedStartPath(source);
  if (path === undefined) return undefined;
  try {
    const file = isAbsolute(path) ? path : within(dirname(source.name), path);
    const { value, checksum } = await readFile(OP, file, (reader) =>
      readSaved(OP, reader, undefined, budget),
    );
    if (value instanceof Mps || value instanceof InfiniteMps) return { state: value, checksum };
    return source.complain(
      ["state"],
      `this file holds the kind "${kindOf(OP, value)}", but must hold the state of a chain.`,
    );
  } catch (error) {
    if (!(error instanceof UnitensorError)) throw error;
    return source.complain(["state"], error.message.replace(`${OP}: `, ""));
  }
}

export async function modelAt(path: string, budget?: MemoryBudget): Promise<Model> {
  const source = new Source(path, readModelText(path));
  const start = await readSavedStart(source, budget);
  source.throwMistakes();
  return checkedModel(source, start, slowStep("Checking the model"));
}
