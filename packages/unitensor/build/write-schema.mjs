import { writeFileSync } from "node:fs";
import { jsonSchema } from "../dist/study/file/keys.js";

writeFileSync(
  new URL("../dist/model.schema.json", import.meta.url),
  `${JSON.stringify(jsonSchema(), null, 2)}\n`,
);
