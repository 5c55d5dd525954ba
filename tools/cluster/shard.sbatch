#!/usr/bin/env bash
#SBATCH --job-name=lockstep
#SBATCH --nodes=1
#SBATCH --ntasks=1
# One task of a Slurm job array: one shard of a gate, a diff or a sweep.
# Usage: sbatch --array=1-N shard.sbatch N DIR PROGRAM COMMAND [ARGUMENT...]
# N is given apart so that a lost task can be submitted again alone, as --array=I.
# All tasks get the same arguments, so --junit, --markdown and --html write DIR/shard-I.xml, .md and
# .html, whatever file they name. `merge` writes the report of the whole.
set -uo pipefail
count=$1 stem=$2/shard-$SLURM_ARRAY_TASK_ID
result=$stem.json
shift 2

declare -A extensions=([--junit]=xml [--markdown]=md [--html]=html)
words=()
while (($#)) && [[ $1 != -- ]]; do
  case $1 in
    --junit=* | --markdown=* | --html=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;&
    --junit | --markdown | --html)
      [[ ${2:-} ]] || { echo "shard.sbatch: $1 needs a file" >&2; exit 2; }
      own=$stem.${extensions[$1]}
      echo "This shard's report goes to $own; \`merge $1 $2\` writes that of the whole." >&2
      words+=("$1" "$own")
      shift
      ;;
    *) words+=("$1") ;;
  esac
  shift
done

"${words[@]}" --shard "$SLURM_ARRAY_TASK_ID/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" --json "$@" \
  >"$result.part"
status=$?
# A finished shard is a success, whatever it found: the verdict is that of `merge`.
grep -q '^  "shard":' "$result.part" || exit $((status ? status : 2))
mv "$result.part" "$result"
