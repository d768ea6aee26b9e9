/** Writes the layers of an automaton into an MPO's tensors. */
import { checkLength, type FloatArray, ruleOf } from "@unitensor/core-storage";
import { cpu, scope, zeros } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { defaultTarget, dtypeFor, type Target } from "../../models/site.js";
import { times } from "../../runtime/complex.js";
import { Bond, plainBond } from "../../structure/bond.js";
import { UniTensor } from "../../tensor/unitensor.js";
import type { Channel, MpoGraphSite } from "./automaton.js";

export const MPO_LEGS = { left: "in", "site'": "in", site: "out", right: "out" } as const;

function bondOf({ symmetries }: Chain, channels: readonly Channel[]): Bond {
  if (symmetries.length === 0) return plainBond(channels.length, "in");
  return new Bond(
    "in",
    symmetries,
    channels.map(({ charge }) => ({ charge, dim: 1 })),
  );
}

function tensorOf(
  op: string,
  chain: Chain,
  site: number,
  { left, right, transitions }: MpoGraphSite,
  { dtype, device }: Target,
): UniTensor {
  const { bond } = chain.site(site);
  const bonds = [bondOf(chain, left), bond, bond.flip(), bondOf(chain, right).flip()];
  const d = bond.dim;
  checkLength(op, left.length * d * d * right.length);
  const dense = zeros([left.length, d, d, right.length], { dtype, device: cpu });
  const data = dense.toTypedArray() as FloatArray;
  const { parts } = ruleOf(dtype);
  const [rowOf, columnOf] = [left, right].map(
    (channels) => new Map(channels.map((channel, i) => [channel, i])),
  );
  for (const { from, to, operator, coefficient } of transitions) {
    operator.matrix.flat().forEach((entry, i) => {
      const { re, im } = times(coefficient, entry);
      const at =
        (((rowOf.get(from) as number) * d * d + i) * right.length + (columnOf.get(to) as number)) *
        parts;
      data[at] += re;
      if (parts === 2) data[at + 1] += im;
    });
  }
  return UniTensor.from(dense, { labels: Object.keys(MPO_LEGS), bonds, device });
}

/** On the default device, and real if every transition is. */
export function tensorsOfLayers(
  op: string,
  chain: Chain,
  layers: readonly MpoGraphSite[],
): UniTensor[] {
  const transitions = layers.flatMap((layer) => layer.transitions);
  const operators = new Set(transitions.map(({ operator }) => operator));
  const defaults = defaultTarget();
  const dtype = dtypeFor(defaults, [
    ...transitions.map(({ coefficient }) => coefficient),
    ...[...operators].flatMap(({ matrix }) => matrix.flat()),
  ]);
  return scope(() =>
    layers.map((layer, site) =>
      scope(() => tensorOf(op, chain, site, layer, { ...defaults, dtype })),
    ),
  );
}
