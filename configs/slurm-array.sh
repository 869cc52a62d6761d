#!/usr/bin/env bash
# Runs one config on a cluster, with one GPU per task. The tasks share out its tests through the state
# folder, which all nodes must see. Options for lehmer may follow the config:
#
#   sbatch --array=1-8 --time=12:00:00 slurm-array.sh tests.toml
#
# Set LEHMER if the program is not on the PATH.
#SBATCH --job-name=lehmer
#SBATCH --array=1-4
#SBATCH --gres=gpu:1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -u

# USR1 warns of the time limit, and TERM of pre-emption or cancellation.
stopped=false
trap 'stopped=true; kill -TERM "${worker-}" 2>/dev/null' USR1 TERM

"${LEHMER:-lehmer}" run "$@" &
worker=$!
wait "$worker"
status=$?
if $stopped; then
  while kill -0 "$worker" 2>/dev/null; do wait "$worker"; done # lehmer saves, then ends.
fi

# Slurm may not requeue a task that ends on its warning. One that it has cancelled or requeued itself is
# no longer running, and is left alone.
if $stopped || ((status == 128 + 15)); then
  task=${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}
  if scontrol show job "$task" | grep -q 'JobState=RUNNING'; then scontrol requeue "$task"; fi
  exit 0
fi

# Status 3: the tests that remain are in the hands of other tasks.
exit $((status == 3 ? 0 : status))
