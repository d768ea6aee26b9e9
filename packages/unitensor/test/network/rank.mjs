// What each rank runs in the tests of the cluster. The first argument names the scenario.
import { bond, contract, FermionParity, Network, UniTensor } from "unitensor";
import { joinCluster } from "unitensor/cluster";

const cluster = joinCluster();
const report = (value) => console.log(JSON.stringify(value));
const codeOf = (promise) =>
  promise.then(
    () => "none",
    (error) => error.code,
  );

const network = Network.parse("A: a,b,c\nB: a,d,e\nC: b,d,f\nD: c,e,f\nE: o\nTOUT: o");
const sectors = [
  { charge: [1], dim: 4 },
  { charge: [0], dim: 5 },
];

/** With fermions, all are odd. */
function tensorsOf(leg, dtype, seed = 0) {
  const seen = new Set();
  const charge = leg.symmetries.map(() => 1);
  return Object.fromEntries(
    [...network.tensors].map(([name, labels], i) => {
      const bonds = labels.map((label) => (seen.has(label) ? leg.flip() : seen.add(label) && leg));
      return [name, UniTensor.random({ labels, bonds, charge, dtype, seed: seed + i })];
    }),
  );
}
const plain = bond({ dim: 7 });

const scenarios = {
  async work() {
    const errors = [];
    let slices = 0;
    for (const leg of [plain, bond({ direction: "in", symmetries: [FermionParity], sectors })]) {
      for (const dtype of ["float64", "complex128", "float32"]) {
        const tensors = tensorsOf(leg, dtype);
        const expected = Object.values(tensors).reduce((a, b) => contract(a, b));
        for (const maxBytes of [undefined, 0.9 * network.explain(tensors).peakBytes]) {
          const found = await cluster.contract(network, tensors, {
            maxBytes,
            onProgress: () => slices++,
          });
          errors.push(
            found.sub(expected).norm().div(expected.norm()).item() /
              (dtype === "float32" ? 1e-5 : 1e-13),
          );
        }
      }
    }
    const mapped = await cluster.map([3, 4, 5], async (item, index) => ({
      square: item ** 2,
      index,
      rank: cluster.rank,
    }));
    const { A, ...others } = tensorsOf(plain);
    const refusals = [
      await codeOf(cluster.contract(network, cluster.rank === 0 ? others : { A, ...others })),
      await codeOf(cluster.contract(network, tensorsOf(plain, "float64", cluster.rank))),
      await codeOf(cluster.contract(network, { A: A.scale(cluster.rank ? -1 : 1), ...others })),
      await codeOf(
        cluster.contract(network, { A: A.scale(cluster.rank ? Number.NaN : 1), ...others }),
      ),
      await codeOf(cluster.map(Array(cluster.rank).fill(0), () => 0)),
    ];
    report({
      ...cluster,
      isRight: errors.every((error) => error < 1),
      hasWorked: slices > 0,
      mapped,
      refusals,
    });
  },
  async throws() {
    const onProgress = () => {
      if (cluster.rank === 1) throw new Error("planted fault");
    };
    await cluster.contract(network, tensorsOf(plain), { onProgress }).catch(() => {});
    report("finished");
  },
  async leaves() {
    if (cluster.rank === 0)
      report(await cluster.contract(network, tensorsOf(plain)).then(() => "finished"));
  },
  async dies() {
    await cluster.map([0, 1], (item) => item === 1 && process.kill(process.pid, "SIGKILL"));
    report("finished");
  },
};
await scenarios[process.argv[2]]();
