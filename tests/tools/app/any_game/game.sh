#!/bin/sh
# A game that writes a trace: game.sh SEED [FILE]. Its variables plant changes and faults.
seed=$1
[ -z "${2:-}" ] || exec >"$2"
[ "${FAULT:-}" != silence ] || { echo "no licence" >&2; exit 0; }
echo "Engine 1.0"
echo '{"lockstep": 1, "game": "siege", "rate": 20}'
tick=1 lost=0
while [ $tick -le "${TICKS:-60}" ]; do
  seed=$(((seed * 1103515245 + 12345) % 2147483648))
  [ $tick -le 20 ] || lost=$((lost + ${DAMAGE:-1} * (1 + seed / 65536 % 3)))
  case ${FAULT:-}@$tick in
    crash@31 | "odd@$((31 * ($1 % 2)))") echo "assertion <failed>" >&2; kill -s ABRT $$ ;;
    status@31) exit 3 ;;
    hang@31) echo "waiting for a peer" >&2; sleep 600 ;;
    chatter@31) while :; do echo "still here"; sleep 0.01; done ;;
    bad@31) echo '{"tick": 31, oops}' ;;
    cut@31) printf '{"tick": 31, "un'; exit 0 ;;
    clock@31) lost=$$ ;;
  esac
  echo "{\"tick\": $tick, \"process\": $$, \"counters\": {\"lost\": $lost}," \
    "\"units\": [{\"id\": 7, \"x\": $((seed % 10)).5${NOISE:-}, \"y\": 0}]}"
  tick=$((tick + 1))
done
