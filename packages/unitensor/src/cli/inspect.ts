import { describe } from "@unitensor/core-storage/validation";
import { Tensor } from "@unitensor/core-tensor";
import { kindOf } from "../io/saved.js";
import { SiteTensors } from "../mps/site-tensors.js";
import { Peps } from "../peps/peps.js";
import { Bond } from "../structure/bond.js";
import { UniTensor } from "../tensor/unitensor.js";
import { asInput, type Contents, type ReadFlags, readContents } from "./contents.js";
import { say } from "./progress.js";

const MAX_SHOWN_ARRAYS = 200;

const bondFacts = ({ dim, direction, symmetries, sectors }: Bond): object => ({
  dim,
  direction,
  symmetries: symmetries.map(({ name }) => name),
  sectors,
});

/** What `--json` prints, and the lines for people. */
function reportOn({ value, metadata, cytnx }: Contents): { facts: object; lines: string[] } {
  if (value instanceof Tensor) {
    const { dtype, shape } = value;
    return {
      facts: { kind: "array", dtype, shape },
      lines: [`${dtype} [${shape.join(", ")}]`, ...String(value).split("\n")],
    };
  }
  if (value instanceof Map) {
    const arrays = [...value].map(([name, { dtype, shape }]) => ({ name, dtype, shape }));
    const lines = arrays
      .slice(0, MAX_SHOWN_ARRAYS)
      .map(({ name, dtype, shape }) => `${JSON.stringify(name)}: ${dtype} [${shape.join(", ")}]`);
    if (arrays.length > MAX_SHOWN_ARRAYS)
      lines.push(`and ${arrays.length - MAX_SHOWN_ARRAYS} more, which --json lists`);
    for (const [key, text] of Object.entries(metadata ?? {}))
      lines.push(`metadata ${describe(key)}: ${describe(text)}`);
    return { facts: { kind: "arrays", arrays, metadata }, lines };
  }
  if (value instanceof UniTensor) {
    const { dtype, labels, charge, bonds } = value;
    const extra = cytnx ? [`name ${JSON.stringify(cytnx.name)}, row rank ${cytnx.rowRank}`] : [];
    return {
      facts: { kind: "unitensor", dtype, labels, charge, bonds: bonds.map(bondFacts), ...cytnx },
      lines: [...extra, ...String(value).split("\n")],
    };
  }
  if (value instanceof SiteTensors) {
    const { dtype, length, bondDims, chain } = value;
    const kind = kindOf("inspect", value);
    return {
      facts: { kind, dtype, ...chain.description, length, bondDims },
      lines: [
        `${kind.toUpperCase()} of ${dtype} on ${chain}`,
        `bond dimensions ${bondDims.join(" ")}`,
      ],
    };
  }
  if (value instanceof Peps) {
    const { plane, symmetry = null, rotateSublattice, bondDim, dtype } = value;
    const { size, chain } = plane;
    const ansatz = [
      symmetry && `the symmetry ${symmetry}`,
      rotateSublattice && "a rotated sublattice",
    ];
    return {
      facts: {
        kind: "peps",
        dtype,
        ...chain.description,
        size,
        symmetry,
        rotateSublattice,
        bondDim,
      },
      lines: [
        `PEPS of ${dtype} on a ${size.join(" × ")} cell of ${chain}`,
        [`bond dimension ${bondDim}`, ...ansatz].filter(Boolean).join(", with "),
      ],
    };
  }
  if (value instanceof Bond)
    return { facts: { kind: "bond", ...bondFacts(value) }, lines: [String(value)] };
  return { facts: { kind: "symmetry", name: value.name }, lines: [value.name] };
}

/** `unitensor inspect`. It reads the whole file, and so also checks it. */
export async function inspect(
  path: string,
  flags: ReadFlags & { readonly json?: boolean },
): Promise<void> {
  const contents = await asInput(() => readContents(path, flags));
  const { facts, lines } = reportOn(contents);
  const { format } = contents;
  if (flags.json) process.stdout.write(`${JSON.stringify({ format, ...facts })}\n`);
  else say(process.stdout, [`Format: ${format}`, ...lines]);
}
