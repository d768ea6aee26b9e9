import type { DefaultTheme } from "vitepress";

const GROUPS = {
  Start: {
    install: "Install",
    "for-physicists": "For physicists",
    "for-developers": "For JavaScript developers",
    "for-back-end-authors": "For back-end authors",
    concepts: "Concepts",
  },
  "Lattice models": {
    tutorial: "From a model to a figure",
    "model-file": "The model file",
    "command-line": "Command line",
    convergence: "Is my run converged?",
    models: "Sites, lattices and terms",
    dmrg: "Ground and excited states",
    states: "States and measurements",
    "time-evolution": "Time evolution",
    temperature: "Temperature",
    dynamics: "Spectral functions",
    "infinite-chains": "Infinite chains",
    "two-dimensions": "Two dimensions",
    "large-runs": "Large runs",
  },
  "Tensor networks": {
    "labelled-tensors": "Labelled tensors",
    symmetries: "Symmetries",
    su2: "SU(2)",
    fermions: "Fermions",
    factorizations: "Factorisations",
    krylov: "Krylov solvers",
    networks: "Networks",
    cluster: "Clusters",
    examples: "Operators and examples",
    "coming-from-cytnx": "Coming from Cytnx",
  },
  "The core": {
    core: "Arrays",
    dtypes: "Dtypes",
    "linear-algebra": "Linear algebra",
    gradients: "Gradients",
    "array-api": "The array API standard",
    "contraction-order": "Contraction order",
    webgpu: "WebGPU",
    "add-a-dtype": "Add a dtype",
    "add-a-back-end": "Add a back end",
  },
  "Files and bridges": {
    files: "Files",
    "file-format": "Our file format",
    python: "Python",
    dlpack: "DLPack and xtensor",
    neighbours: "Other libraries",
  },
  Reference: {
    "api/": "API reference",
    errors: "Error codes",
    limits: "Limits",
    performance: "Performance",
    blas: "BLAS",
  },
  "Developer's manual": {
    architecture: "Architecture",
    development: "Development",
    releases: "Releases",
  },
};

export const sidebar: DefaultTheme.SidebarItem[] = Object.entries(GROUPS).map(([text, pages]) => ({
  text,
  collapsed: false,
  items: Object.entries(pages).map(([page, title]) => ({ text: title, link: `/${page}` })),
}));
