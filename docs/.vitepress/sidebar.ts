import type { DefaultTheme } from "vitepress";

const GROUPS = {
  Start: {
    install: "Install",
    tutorial: "Getting started",
    recipes: "Recipes",
    python: "Python",
    "coming-from-tenpy": "Coming from TeNPy and ITensor",
    glossary: "Concepts and glossary",
  },
  "Running a model": {
    "model-file": "The model file",
    "command-line": "Command line",
    convergence: "Is my run converged?",
    "large-runs": "Large runs and MPI",
  },
  "States and solvers": {
    models: "Sites, lattices and terms",
    states: "States and measurements",
    dmrg: "Ground and excited states",
    "time-evolution": "Time evolution",
    temperature: "Temperature",
    dynamics: "Spectral functions",
    "infinite-chains": "Infinite chains",
    "two-dimensions": "Two dimensions",
    su2: "SU(2)",
  },
  "Your own algorithms": {
    "labelled-tensors": "Labelled tensors",
    symmetries: "Symmetries and fermions",
    factorizations: "Factorisations",
    krylov: "Krylov solvers",
    networks: "Networks",
    examples: "Operators and examples",
    "coming-from-cytnx": "Coming from Cytnx",
  },
  "The core": {
    core: "Arrays",
    dtypes: "Dtypes",
    "linear-algebra": "Linear algebra",
    gradients: "Gradients",
    "array-api": "The array API standard",
    webgpu: "WebGPU",
    files: "Files",
    bridges: "Bridges to other libraries",
  },
  Reference: {
    "api/": "API reference",
    errors: "Error codes",
    limits: "Limits",
    performance: "Performance",
    blas: "BLAS",
    "file-format": "The file format",
  },
  "Developer's manual": {
    architecture: "Architecture",
    "add-a-back-end": "Add a back end",
    development: "Development",
    releases: "Releases",
  },
};

export const sidebar: DefaultTheme.SidebarItem[] = Object.entries(GROUPS).map(([text, pages]) => ({
  text,
  collapsed: false,
  items: Object.entries(pages).map(([page, title]) => ({ text: title, link: `/${page}` })),
}));
