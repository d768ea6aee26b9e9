// Times a cached contraction of two small symmetric tensors, and prints a line of JSON.
import { contract, UniTensor } from "unitensor";
import { spinBond } from "unitensor/operators";
import { bestSeconds, report } from "./timing.mjs";

const CALLS = 1000;
const site = spinBond(0.5);
const [inner, outer] = [site.fuse(site), site.fuse(site, site)];
const a = UniTensor.random({
  labels: ["l", "p", "m"],
  bonds: [inner, site, outer.flip()],
  seed: 1,
});
const b = UniTensor.random({
  labels: ["m", "q", "r"],
  bonds: [outer, site, inner.flip()],
  seed: 2,
});

const seconds = bestSeconds(() => {
  for (let call = 0; call < CALLS; call++) contract(a, b).dispose();
});
report({ contraction: seconds / CALLS });
