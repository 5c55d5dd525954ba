#!/usr/bin/env bash
#SBATCH --job-name=lockstep
#SBATCH --nodes=1
#SBATCH --ntasks=1
# One task of a Slurm job array: one shard of a gate, a diff or a sweep.
# Usage: sbatch --array=1-N shard.sbatch N DIR PROGRAM COMMAND [ARGUMENT...]
# N is given apart so that a lost task can be submitted again alone, as --array=I.
set -uo pipefail
count=$1 result=$2/shard-$SLURM_ARRAY_TASK_ID.json
shift 2

"$@" --shard "$SLURM_ARRAY_TASK_ID/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" --json >"$result.part"
status=$?
# A finished shard is a success, whatever it found: the verdict is that of `merge`.
grep -q '^  "shard":' "$result.part" || exit $((status ? status : 2))
mv "$result.part" "$result"
