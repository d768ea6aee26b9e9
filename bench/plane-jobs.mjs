// Whole jobs on the infinite plane, each with the energy that it must get below, and its limits on one wasm thread.
const bonds = { on: "bonds", coefficient: 1, ops: ["S", "S"] };
const heisenberg = (bondDim) => ({
  site: "spin-1/2",
  lattice: { kind: "square", size: [1, 1] },
  terms: [bonds],
  peps: { bondDim, symmetry: "C4v", rotateSublattice: true },
});

// The energies of one tensor are those of Hasik, Poilblanc and Becca, SciPost Phys. 10, 012 (2021), with a margin.
export const planeJobs = {
  D2: { model: heisenberg(2), energy: -0.66022, seconds: 20 },
  D3: { model: heisenberg(3), energy: -0.6678, seconds: 600, megabytes: 1000 },
  cell: {
    model: {
      site: "spin-1/2",
      lattice: { kind: "square", size: [2, 2] },
      terms: [bonds, { ...bonds, neighbour: 2, coefficient: 0.5 }],
      peps: { bondDim: 2 },
    },
    // One tensor with the square's symmetry is a special case of this cell, and has −0.47039.
    energy: -0.47039,
    seconds: 300,
  },
  D4: { model: heisenberg(4), energy: -0.66867 },
};
