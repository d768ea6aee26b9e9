/** Writes the graph of an automaton into an MPO's sparse tensors. */

import { scope } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { coupledEntries } from "../../models/multiplets.js";
import { defaultTarget, dtypeFor } from "../../models/site.js";
import { times } from "../../runtime/complex.js";
import { Bond, plainBond } from "../../structure/bond.js";
import type { Charge, Symmetry } from "../../symmetry/symmetry.js";
import { spinOf } from "../../symmetry/symmetry.js";
import type { Channel, MpoGraphSite } from "./automaton.js";
import { SparseTensor } from "./sparse-tensor.js";

/** The incoming bond with a channel, or a multiplet of them, for each charge. */
export function channelBond(symmetries: readonly Symmetry[], charges: readonly Charge[]): Bond {
  if (symmetries.length === 0) return plainBond(charges.length, "in");
  return new Bond(
    "in",
    symmetries,
    charges.map((charge) => ({ charge, dim: 1 })),
  );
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
    const spinIn = ({ charge }: Channel): number => spinOf(chain.symmetries, charge);
    const [rows, columns] = [left, right].map((channels) => {
      let end = 0;
      return new Map(
        channels.map((own) => {
          end += spinIn(own) + 1;
          return [own, end - spinIn(own) - 1];
        }),
      );
    });
    const entries = transitions.flatMap(({ from, to, operator, coefficient }) =>
      coupledEntries(operator, spinIn(from), spinIn(to)).map(
        ({ left, bra, ket, right, value }) => ({
          left: (rows.get(from) as number) + left,
          bra,
          ket,
          right: (columns.get(to) as number) + right,
          value: times(coefficient, value),
        }),
      ),
    );
    const [before, after] = [left, right].map((channels) =>
      channelBond(
        chain.symmetries,
        channels.map(({ charge }) => charge),
      ),
    );
    const bonds = [before, bond, bond.flip(), after.flip()];
    return SparseTensor.of(bonds, entries, { ...defaults, dtype });
  };
  return scope(() => graph.map(tensorAt));
}
