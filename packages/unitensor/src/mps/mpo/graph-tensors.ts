/** Writes the graph of an automaton, or lists of entries, into an MPO's sparse tensors. */

import { scope } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { coupledEntries } from "../../models/multiplets.js";
import type { Target } from "../../models/site.js";
import { defaultTarget, dtypeFor } from "../../models/site.js";
import type { StringTable } from "../../models/strings.js";
import type { Product } from "../../models/terms.js";
import { times } from "../../runtime/complex.js";
import { SparseSum } from "../../runtime/sparse-sum.js";
import { Bond, plainBond } from "../../structure/bond.js";
import type { Charge, Symmetry } from "../../symmetry/symmetry.js";
import { hasSpin, spinOf, zeroCharge } from "../../symmetry/symmetry.js";
import type { Channel, MpoGraphSite } from "./automaton.js";
import { DEFAULT_TOLERANCE, mpoGraph } from "./automaton.js";
import { JordanMpo, JordanTensor } from "./jordan.js";
import { spinsOfBond } from "./path-basis.js";
import type { Entry, SparseMpo } from "./sparse-tensor.js";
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

/** The entries of a site's dense form. With SU(2), each channel of the graph stands for a multiplet of them. */
function entriesOf({ symmetries }: Chain, { left, right, transitions }: MpoGraphSite): Entry[] {
  const spinIn = ({ charge }: Channel): number => spinOf(symmetries, charge);
  const [rows, columns] = [left, right].map((channels) => {
    let end = 0;
    return new Map(
      channels.map((own) => {
        end += spinIn(own) + 1;
        return [own, end - spinIn(own) - 1];
      }),
    );
  });
  const entries: Entry[] = [];
  for (const { from, to, operator, coefficient } of transitions)
    for (const { left, bra, ket, right, value } of coupledEntries(
      operator,
      spinIn(from),
      spinIn(to),
    ))
      entries.push({
        left: (rows.get(from) as number) + left,
        bra,
        ket,
        right: (columns.get(to) as number) + right,
        value: times(coefficient, value),
      });
  return entries;
}

/** On the default device, and real if every transition is. */
export function tensorsOfGraph(chain: Chain, graph: readonly MpoGraphSite[]): SparseTensor[] {
  const all = graph.flatMap(({ transitions }) => transitions);
  const defaults = defaultTarget();
  const dtype = dtypeFor(defaults, [
    ...all.map(({ coefficient }) => coefficient),
    ...[...new Set(all.map(({ operator }) => operator))].flatMap(({ matrix }) => matrix.flat()),
  ]);
  const bonds = [graph[0].left, ...graph.map(({ right }) => right)].map((channels) =>
    channels.map(({ charge }) => charge),
  );
  return sparseTensors(chain, bonds, (site) => entriesOf(chain, graph[site]), {
    ...defaults,
    dtype,
  });
}

/** They are complex if the `target` or an entry is. */
export function tensorsOfSparse(
  chain: Chain,
  { bonds, entries }: Pick<SparseMpo, "bonds" | "entries">,
  target: Target,
): SparseTensor[] {
  const dtype = dtypeFor(
    target,
    entries.flatMap((own) => own.map(({ value }) => value)),
  );
  return sparseTensors(chain, bonds, (site) => entries[site], { ...target, dtype });
}

function sparseTensors(
  chain: Chain,
  bonds: SparseMpo["bonds"],
  entriesAt: (site: number) => readonly Entry[],
  target: Target,
): SparseTensor[] {
  const channels = bonds.map((charges) => channelBond(chain.symmetries, charges));
  return scope(() =>
    channels.slice(1).map((after, site) => {
      const { bond } = chain.site(site);
      return SparseTensor.of(
        [channels[site], bond, bond.flip(), after.flip()],
        entriesAt(site),
        target,
      );
    }),
  );
}

/** A checked sum of terms as the solvers read it, without the tensors of an `Mpo`. A drive makes one for every step, all from one `table`. */
export function jordanOfTerms(
  op: string,
  table: StringTable,
  terms: readonly Product[],
): JordanMpo {
  const { chain } = table;
  const [{ symmetries }, zero] = [chain, zeroCharge(chain.symmetries)];
  const graph = mpoGraph(table, table.sum(op, terms, zero, "average"), zero, DEFAULT_TOLERANCE);
  const tensors = Array.from(graph, (own, site) => {
    const { bond } = chain.site(site);
    const [left, right] = [own.left, own.right].map((all) =>
      all.map(({ charge }) => spinOf(symmetries, charge)),
    );
    const [before, after] = [left, right].map((spins) =>
      spins.reduce((sum, spin) => sum + spin + 1, 0),
    );
    const sums = new SparseSum<Entry>();
    for (const entry of entriesOf(chain, own))
      sums.add(
        ((entry.left * bond.dim + entry.bra) * bond.dim + entry.ket) * after + entry.right,
        entry,
        entry.value,
      );
    const spins = hasSpin(symmetries) ? { left, site: spinsOfBond(bond), right } : undefined;
    return new JordanTensor(sums.entries, { left: before, site: bond.dim, right: after }, spins);
  });
  return JordanMpo.sharing(tensors);
}
