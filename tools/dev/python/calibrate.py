"""Count the verdicts of `lockstep diff` over disjoint sets of seeds, for tools/dev/calibrate."""

import argparse
import json
import subprocess
import sys
from collections import Counter

from measure import BenchError

SCENARIO = "scenarios/traffic/junction-16.toml"
SETS, SEEDS = 20, 20
VERDICTS = ("identical", "within-noise", "improved", "regressed")

# Each change, the verdict that is right for it, and how many sets may get another.
CHANGES = (
    ("drive.time_gap=0.9001", "within-noise", 1),
    ("drive.max_accel=4.5", "regressed", 0),
    ("drive.max_accel=0.05", "regressed", 0),
)


def verdict_of(program: str, setting: str, first_seed: int) -> str:
    """Return the verdict on one set of seeds."""
    command = [program, "diff", SCENARIO, "--set", setting, "--json"]
    command += ["--seeds", str(SEEDS), "--first-seed", str(first_seed)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise BenchError(f"{program} failed: {done.stderr.strip()}")
    return str(json.loads(done.stdout)["verdict"])


def main() -> int:
    """Return 0 when every target is met, 1 when one is missed, and 2 when there is no answer."""
    parser = argparse.ArgumentParser(prog="tools/dev/calibrate", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    program = parser.parse_args().program
    print(f"| `--set` | {' | '.join(VERDICTS)} | Target |\n|{'---|' * (len(VERDICTS) + 2)}")
    missed = False
    for setting, right, allowed in CHANGES:
        try:
            counts = Counter(verdict_of(program, setting, 1 + n * SEEDS) for n in range(SETS))
        except (BenchError, OSError) as error:
            print(f"tools/dev/calibrate: {error}", file=sys.stderr)
            return 2
        met = counts[right] >= SETS - allowed
        missed |= not met
        cells = " | ".join(str(counts[verdict]) for verdict in VERDICTS)
        target = f"at least {SETS - allowed} {right}{'' if met else ' (missed)'}"
        print(f"| `{setting}` | {cells} | {target} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
