"""Plant one-line faults in core/, and count those that the gate catches.

A fault drops a condition, flips a comparison or drops a reset. The seed orders them all, and they
are tried until enough have changed behaviour. See docs/reference/gate-strength.md.
"""

import argparse
import hashlib
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from fault_build import Fault, build
from fault_trials import CRASH, EXPECTATION, HASH_ONLY, MISSED, NO_EFFECT, Bench, Trial
from measure import BenchError

ROOT = Path(__file__).resolve().parents[3]
FOLDER = ROOT / "build/faults"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev/mutate", description=__doc__)
    add = parser.add_argument
    add("seed", type=int, help="take a new one for a figure that no scenario was written for")
    add("--faults", metavar="N", type=int, default=100, help="that change behaviour (default: 100)")
    add("--under", metavar="PATH[:LINE]", nargs="+", default=["core"], help="plant only here")
    add("--scenarios", metavar="NAME", nargs="+", default=[], help="gate and probe only these")
    add("--min-caught", metavar="PERCENT", type=float, default=0.0, help="exit 1 below this share")
    add("--min-broken", metavar="PERCENT", type=float, default=0.0, help="of broken expectations")
    add("--jobs", metavar="N", type=int, default=os.cpu_count())
    add("--json", action="store_true", help="print one JSON object")
    return parser.parse_args()


def in_order(faults: list[Fault], seed: int, places: list[str]) -> list[Fault]:
    """Shuffle by what each fault is, so that an edit elsewhere leaves a seed's sample alone."""
    prefixes = tuple(place.rstrip("/") + end for place in places for end in "/:")
    chosen = [fault for fault in faults if f"{fault.file}:{fault.line}:".startswith(prefixes)]
    if not chosen:
        raise BenchError(f"no fault can be planted under {' '.join(places)}")
    repeats: Counter[str] = Counter()
    keys = {}
    for fault in chosen:
        repeats[what := f"{seed} {fault.file} {fault.change}"] += 1
        keys[fault] = hashlib.sha256(f"{what} {repeats[what]}".encode()).digest()
    return sorted(chosen, key=keys.__getitem__)


def try_faults(bench: Bench, faults: list[Fault], wanted: int) -> dict[Fault, Trial]:
    trials: dict[Fault, Trial] = {}
    with ThreadPoolExecutor(bench.jobs) as pool:
        for fault, trial in zip(faults, pool.map(lambda f: bench.try_fault(f.number), faults)):
            trials[fault] = trial
            if trial.outcome in (HASH_ONLY, MISSED):
                print(line_of(fault, trial), file=sys.stderr, flush=True)
            wanted -= trial.outcome != NO_EFFECT
            if wanted == 0:
                break
        pool.shutdown(cancel_futures=True)
    return trials


def line_of(fault: Fault, trial: Trial) -> str:
    where = f"{fault.file}:{fault.line}: {trial.outcome}"
    return f"{where}: {fault.change} (fault {fault.number}, in {trial.shown_by})"


def measure(options: argparse.Namespace) -> bool:
    """Print the report, and return whether it meets the floors."""
    if options.faults < 1 or options.jobs < 1:
        raise BenchError("--faults and --jobs take a number from 1")
    built = build(ROOT, FOLDER / "tree")
    sample = in_order(built.faults, options.seed, options.under)
    bench = Bench(built, ROOT, FOLDER, options.jobs)
    bench.prepare(options.scenarios)
    trials = try_faults(bench, sample, options.faults)
    counts = Counter(trial.outcome for trial in trials.values())
    total = len(trials) - counts[NO_EFFECT]
    caught = total - counts[MISSED]
    if options.json:
        tried = [asdict(fault) | asdict(trial) for fault, trial in trials.items()]
        print(json.dumps({"total": total, "caught": caught, "outcomes": counts, "faults": tried}))
    else:
        print(f"Of {total} faults that change behaviour, the gate catches {caught}:")
        print(f"  {counts[EXPECTATION]:4} break an expectation")
        print(f"  {counts[CRASH]:4} crash or hang a scenario, or keep it from starting")
        print(f"  {counts[HASH_ONLY]:4} only change hashes, so `accept` would bless them")
        print(f"{counts[NO_EFFECT]} more were tried, and changed no scenario and no probe.")
    floors = ((caught, options.min_caught), (counts[EXPECTATION], options.min_broken))
    return all(100 * count >= floor * max(total, 1) for count, floor in floors)


def main() -> int:
    try:
        return 0 if measure(parse_arguments()) else 1
    except BenchError as error:
        print(f"tools/dev/mutate: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
