#!/bin/sh
#SBATCH --job-name=circuit
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=8
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=1G
#SBATCH --time=02:00:00

# Load the site's modules for Node and MPI here. For MPICH and its relatives, use --mpi=pmi2 below.
export UNITENSOR_THREADS="$SLURM_CPUS_PER_TASK"
srun --mpi=pmix --cpus-per-task="$SLURM_CPUS_PER_TASK" --kill-on-bad-exit=1 node circuit.mjs 6 20 2000
