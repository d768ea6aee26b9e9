/** Writes the graph of an automaton into an MPO's sparse tensors. */
import { scope } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { defaultTarget, dtypeFor } from "../../models/site.js";
import { nonZeroEntries, times } from "../../runtime/complex.js";
import { Bond, plainBond } from "../../structure/bond.js";
import type { Channel, MpoGraphSite } from "./automaton.js";
import { SparseTensor } from "./sparse-tensor.js";

function bondOf({ symmetries }: Chain, channels: readonly Channel[]): Bond {
  if (symmetries.length === 0) return plainBond(channels.length, "in");
  const sectors = channels.map(({ charge }) => ({ charge, dim: 1 }));
  return new Bond("in", symmetries, sectors);
}

/** On the default device, and real if every transition is. */
export function tensorsOfGraph(chain: Chain, graph: readonly MpoGraphSite[]): SparseTensor[] {
  const all = graph.flatMap(({ transitions }) => transitions);
  const defaults = defaultTarget();
  const dtype = dtypeFor(defaults, [
    ...all.map(({ coefficient }) => coefficient),
    ...[...new Set(all.map(({ operator }) => operator))].flatMap(({ matrix }) => matrix.flat()),
  ]);
  const tensorAt = ({ left, right, transitions }: MpoGraphSite, site: number): SparseTensor => {
    const { bond } = chain.site(site);
    const [rows, columns] = [left, right].map(
      (channels) => new Map(channels.map((own, i) => [own, i])),
    );
    const entries = transitions.flatMap(({ from, to, operator, coefficient }) =>
      nonZeroEntries(operator.matrix).map(({ bra, ket, value }) => ({
        left: rows.get(from) as number,
        bra,
        ket,
        right: columns.get(to) as number,
        value: times(coefficient, value),
      })),
    );
    const bonds = [bondOf(chain, left), bond, bond.flip(), bondOf(chain, right).flip()];
    return SparseTensor.of(bonds, entries, { ...defaults, dtype });
  };
  return scope(() => graph.map(tensorAt));
}
