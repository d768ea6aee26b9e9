#!/bin/sh
# One ground state on 16 ranks. Submit it again to go on from the last checkpoint.
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --mem=120G
#SBATCH --time=24:00:00

# The budget of each rank follows from --mem. The scratch folder should be on the node's own disk.
srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$SLURM_CPUS_PER_TASK" \
  node_modules/.bin/unitensor run model.yaml --share --out run --resume --scratch "${TMPDIR:-/var/tmp}"
