import { contract, inner, qr, UniTensor } from "unitensor";
import { Environments, Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";

const join = (a, b) => contract(a.relabel({ right: "bond" }), b.relabel({ left: "bond" }));
const randomLike = ({ labels, bonds }, seed) =>
  UniTensor.random({ labels, bonds, seed, dtype: "complex128" });

/** A state that is neither normalised nor canonical, under complex hops that pass a site. */
function system(conserve) {
  const chain = sites("electron", 5, { conserve });
  const hop = (im, i, j) => [{ re: 0.7, im }, "Cdag", i, "C", j];
  const terms = [0, 1, 2].flatMap((i) => [
    hop(0.4, i, i + 2),
    hop(-0.4, i + 2, i),
    [2, "Nup", i, "Ndn", i + 1],
  ]);
  const h = Mpo.fromTerms(chain, terms);
  const product = Mps.product(chain, ["up", "down", "empty", "full", "up"]);
  const like = product
    .apply(h)
    .apply(h)
    .compress({ truncate: { maxDim: 9 } }).state;
  const tensors = Array.from({ length: 5 }, (_, i) => randomLike(like.tensor(i), i));
  return { chain, h, tensors, state: Mps.fromTensors(chain, tensors) };
}

test.each([[[]], [["N", "Sz"]]])(
  "each effective Hamiltonian gives the matrix elements of the whole, conserving %j",
  async (conserve) => {
    const { chain, h, tensors, state } = system(conserve);
    using environments = await Environments.of(h, state);
    const expectElement = (value, replaced) => {
      const exact = Mps.fromTensors(chain, Object.assign([...tensors], replaced)).overlap(
        Mps.fromTensors(chain, tensors).apply(h),
      );
      const { re, im } = value.complexItem();
      expect(Math.hypot(re - exact.re, im - exact.im)).toBeLessThan(
        1e-12 * Math.hypot(exact.re, exact.im),
      );
    };
    for (const site of [0, 1, 2, 3]) {
      const [first, second] = [0, 1].map((k) => randomLike(tensors[site + k], 10 + k));
      expectElement(inner(first, environments.effective(site).apply(tensors[site])), {
        [site]: first,
      });

      const pair = (a, b) => join(a, b.relabel({ site: "nextSite" }));
      const image = environments
        .effective(site, { sites: 2 })
        .apply(pair(tensors[site], tensors[site + 1]));
      expectElement(inner(pair(first, second), image), { [site]: first, [site + 1]: second });

      const factors = qr(tensors[site], { left: ["left", "site"], label: "new" });
      const [q, r] = [factors.q.relabel({ new: "right" }), factors.r.relabel({ new: "left" })];
      environments.absorb("left", site, q);
      const other = randomLike(r, 20);
      expectElement(inner(other, environments.effective(site + 1, { sites: 0 }).apply(r)), {
        [site]: join(q, other),
      });
      [tensors[site], tensors[site + 1]] = [q, join(r, tensors[site + 1])];
    }
    for (const site of [4, 3, 2, 1]) {
      tensors[site] = randomLike(tensors[site], 30 + site);
      environments.absorb("right", site, tensors[site]);
      expectElement(
        inner(tensors[site - 1], environments.effective(site - 1).apply(tensors[site - 1])),
        {},
      );
    }
  },
);

test("stale environments and tensors that do not fit are refused", async () => {
  const { h, tensors, state } = system(["N", "Sz"]);
  using environments = await Environments.of(h, state);
  const { apply } = environments.effective(0);
  const early = [
    () => apply(tensors[2]),
    () => apply("a"),
    () => environments.effective(1),
    () => environments.effective(4, { sites: 2 }),
  ];
  expect(early.map(codeOf)).toEqual([
    "LEG_MISMATCH",
    "INVALID_ARGUMENT",
    "INVALID_ARGUMENT",
    "SITE_OUT_OF_RANGE",
  ]);
  for (const site of [0, 1]) environments.absorb("left", site, tensors[site]);
  expect(() => apply(tensors[0])).toThrow("Call effective() again");
  expect(() => environments.effective(0)).toThrow("Absorb the sites from 1 to 1 from the right");
});

test("so are complex tensors in real environments, and a total spin", async () => {
  const chain = sites("spin-1/2", 2);
  const state = Mps.product(chain, ["up", "down"]);
  using environments = await Environments.of(Mpo.fromTerms(chain, [["Sz", 0]]), state);
  expect(codeOf(() => environments.effective(0).apply(state.tensor(0).astype("complex128")))).toBe(
    "LOSSY_CAST",
  );
  const spins = sites("spin-1/2", 2, { conserve: ["S"] });
  const aligned = Mps.product(spins, ["up", "up"]);
  expect(
    await rejectionOf(Environments.of(Mpo.fromTerms(spins, [["S", 0, "S", 1]]), aligned)),
  ).toBe("INVALID_ARGUMENT");
});
