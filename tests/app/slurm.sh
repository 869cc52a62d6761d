#!/usr/bin/env bash
# Runs configs/slurm-array.sh on a private one-node Slurm on loopback, has one task requeued midway by
# Slurm and one by the script, and checks the results. Run it as root, after ./bootstrap.sh build and
#
#   apt-get install slurmctld slurmd slurm-client munge iproute2
set -euo pipefail

# A network namespace with nothing but loopback keeps the daemons private.
[[ ${1-} == isolated ]] || exec unshare --net "$0" isolated
ip link set lo up
ip address add 127.0.0.2/8 dev lo # getaddrinfo finds nothing on a host whose only address is 127.0.0.1.

source_dir=$(cd "$(dirname "$0")/../.." && pwd)
export LEHMER=${LEHMER:-$source_dir/build/lehmer}
scratch=$(mktemp -d)
daemons=()
clean_up() {
  scancel --quiet --user=root 2>/dev/null || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT
chmod 755 "$scratch"
cd "$scratch"

fail() {
  tail -n 30 ./*.log slurm-*.out >&2 || true
  echo "FAIL: $*" >&2
  exit 1
}

wait_until() {
  for _ in {1..3000}; do
    if eval "$1" >/dev/null 2>&1; then return; fi
    sleep 0.2
  done
  fail "timed out waiting for: $1"
}

start_slurm() {
  export SLURM_CONF=$scratch/slurm.conf
  cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$scratch/munge.socket,cred_expire=5
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES
END
  mungekey --create --keyfile=munge.key
  munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" &>munged.log &
  daemons+=($!)
  wait_until "test -S munge.socket"
  slurmctld -D &>slurmctld.log &
  daemons+=($!)
  slurmd -D -N node &>slurmd.log &
  daemons+=($!)
  wait_until "sinfo --noheader | grep idle"
}

# The three longest last long enough for each task to be caught at work.
declare -A expected=([1257787]=0000000000000000 [859433]=0000000000000000 [756839]=0000000000000000
  [86249]=422C56C4F9E3F2E3 [44501]=40755C45A05FA7C0 [21713]=69DDEA2E5C992B12)
for exponent in $(printf '%s\n' "${!expected[@]}" | sort -rn); do
  printf '[[test]]\nexponent = %s\n' "$exponent"
done >tests.toml

start_slurm
job=$(sbatch --parsable --array=1-3 --gres=none "$source_dir/configs/slurm-array.sh" tests.toml)

wait_until "grep iteration slurm-${job}_1.out && grep iteration slurm-${job}_2.out"
scontrol requeue "${job}_1"                  # As pre-emption does.
scancel --batch --signal=USR1 "${job}_2"     # As the warning before the time limit does.
wait_until '[[ -z $(squeue --noheader) ]]'

for task in 1 2; do
  grep -q 'stopped at iteration' "slurm-${job}_$task.out" || fail "task $task did not save"
  scontrol show job "${job}_$task" | grep -q 'Restarts=1' || fail "task $task was not requeued once"
done
[[ $(scontrol show job "$job" | grep -c 'JobState=COMPLETED') == 3 ]] || fail "a task failed"
[[ $(grep -c 'resumed at iteration' lehmer-work/lehmer.log) == 2 ]] || fail "two tests should have resumed"
[[ $(wc -l <lehmer-work/results.txt) == "${#expected[@]}" ]] || fail "the number of results is wrong"
for exponent in "${!expected[@]}"; do
  grep -q "\"exponent\":$exponent,.*\"res64\":\"${expected[$exponent]}\"" lehmer-work/results.txt ||
    fail "M$exponent has no right result"
done
echo "PASS: ${#expected[@]} tests, one right result each, with two tasks requeued"
