#!/usr/bin/env bash
#SBATCH --job-name=lockstep
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
#
# A campaign as a Slurm job array. Each task is a shard, and a requeued task resumes its own.
# A task requeues itself shortly before its time limit, so end the campaign with --cases.
#
#   sbatch --array=0-7 --cpus-per-task=4 campaign.sbatch DIR 8 --seed 7 --cases 100000000
#   lockstep report DIR/shard-*
#
# What follows the number of shards goes to `lockstep fuzz`, unless it starts with `prove`. Set
# LOCKSTEP if that is not on the PATH, or to name a program of properties.
set -euo pipefail

# Slurm's own task count cannot stand in for the shards': it is 1 when one task is resubmitted.
if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "Usage: sbatch --array=0-7 campaign.sbatch DIR SHARDS --seed S [FUZZ ARGUMENTS]" >&2
    exit 2
fi

trap 'scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"' USR1
# Slurm sends its SIGTERM to the program too, which then saves. The job must last until it has.
trap : TERM
arguments=("${@:3}")
[[ $3 == prove ]] || arguments=(fuzz "${arguments[@]}")
"${LOCKSTEP:-lockstep}" "${arguments[@]}" --dir "$1/shard-$SLURM_ARRAY_TASK_ID" \
    --shard "$SLURM_ARRAY_TASK_ID/$2" --jobs "${SLURM_CPUS_PER_TASK:-1}" &
# Each signal ends a wait early.
while kill -0 $! 2>/dev/null; do wait $! || true; done
wait $!
