import { likelyBlas, measuredChoice } from "./choice.js";
import { adviceOn } from "./kernel-age.js";
import { requireBlas } from "./load.js";
import type { Libraries } from "./types.js";

export const libraries: Libraries = { requireBlas, likelyBlas, measuredChoice, adviceOn };
