// Times the loading of a .npy file as load_numpy.py does, and prints a line of JSON.
import { loadTensor } from "@unitensor/interop";
import { report } from "./timing.mjs";

const began = performance.now();
await loadTensor(process.argv[2]);
report({ "load 1 GB of .npy": (performance.now() - began) / 1000 });
