/** All keys of a model file: the common ones, and those of every task. */

import { z } from "zod";
import { tasks } from "../tasks/index.js";
import { record } from "./fields.js";
import { commonFields } from "./schema.js";
import { coefficient, matrix, repeatedTerm, term } from "./term-schema.js";

const { measure, ...leading } = commonFields;
const ofTasks = Object.fromEntries(tasks.flatMap(({ fields }) => Object.entries(fields)));
/** In the order in which messages and editors list them. */
export const allFields = { ...leading, ...ofTasks, measure };

let schemaText: string | undefined;

/** Whether a name is that of a key, at any depth. */
export function isKey(name: string): boolean {
  schemaText ??= JSON.stringify(jsonSchema());
  return schemaText.includes(`${JSON.stringify(name)}:{`);
}

/** The JSON Schema of a model file, for editors, which also check the form of each term. */
export function jsonSchema(): object {
  const options = { io: "input", target: "draft-7" } as const;
  const explicit = z
    .array(z.union([coefficient, matrix]))
    .describe("A coefficient, then operators, each followed by its site.");
  const { anyOf } = z.toJSONSchema(z.union([repeatedTerm, explicit]), options);
  const eitherStart = ["state", "sector", "thermal", "dynamics", "peps"].map((key) => ({
    required: [key],
  }));
  return z.toJSONSchema(
    record(allFields).meta({ title: "A unitensor model", anyOf: eitherStart }),
    {
      ...options,
      override: ({ zodSchema, jsonSchema: written }) => {
        if (zodSchema === term) written.anyOf = anyOf;
      },
    },
  );
}
