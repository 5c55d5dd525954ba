"""Count the verdicts of `lockstep diff` over disjoint sets of seeds, for tools/dev/calibrate."""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from statistics import mean, median

from measure import BenchError

SCENARIO = "scenarios/traffic/junction-16.toml"
SEEDS_APART = 1000  # the default of --max-seeds, so that no two sets share a seed
PASSES = ("identical", "no-worse", "improved")

# A factor on every driver's cruising speed, by the loss of mean speed in per cent that it gives.
SLOWER_CARS = {1: 0.96, 2: 0.93, 3: 0.89, 5: 0.835}
CRUISING_SHARES = {"traffic.slowest_share": 0.82, "traffic.fastest_share": 0.95}

# A test game whose tick is a busy loop of `work` turns, so that a slowdown is known exactly.
BUSY_GAME = ("build/tests/tools/app/diff/duel", "tools/dev/sweeps/busy-duel.toml")
BUSY_WORK = 4000


@dataclass
class Outcome:
    """One run of `diff`."""

    verdict: str
    seeds: int
    seconds: float
    change: float  # of the watched metric, in per cent


def diffs(command: list[str], metric: str, sets: int) -> list[Outcome]:
    """Run a `diff` command once on each set of seeds."""
    outcomes = []
    for index in range(sets):
        began = time.monotonic()
        done = subprocess.run([*command, "--json", "--first-seed", str(1 + index * SEEDS_APART)],
                              capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            raise BenchError(f"{command[0]} failed: {done.stderr.strip()}")
        report = json.loads(done.stdout)
        watched = report["metrics"][metric]
        outcomes.append(Outcome(report["verdict"], report["seeds"], time.monotonic() - began,
                                100 * (watched["head"] / watched["base"] - 1)))
    return outcomes


def share(outcomes: list[Outcome], *verdicts: str) -> float:
    """Return the share of the outcomes that have one of the verdicts."""
    return mean(each.verdict in verdicts for each in outcomes)


def print_row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*cells: str) -> None:
    """Print the head of a Markdown table."""
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))


def slower_cars(loss: int) -> list[str]:
    """Return the options that give the head a loss of speed, or other seeds for none."""
    if loss == 0:
        return ["--reseed"]
    factor = SLOWER_CARS[loss]
    return [f"--set={key}={value * factor:.4f}" for key, value in CRUISING_SHARES.items()]


def power_curve(program: str, sets: int) -> dict[str, bool]:
    """Print how often a proof passes each loss of speed. Return whether each target is met."""
    print_head("Head", "Mean speed", "Passed", "Inconclusive", "Regressed", "Median seeds",
               "Median s", "Regressed on 20 seeds")
    proofs = {}
    for loss in (0, *SLOWER_CARS):
        command = [program, "diff", SCENARIO, *slower_cars(loss)]
        runs = proofs[loss] = diffs([*command, "--prove"], "traffic.mean_speed", sets)
        fixed = diffs(command, "traffic.mean_speed", sets)
        counts = Counter(each.verdict for each in runs)
        # A proof stops when the estimate suits it, so the loss is taken from the fixed seeds.
        head = f"Cruising {100 - 100 * SLOWER_CARS[loss]:.1f}% slower" if loss else "`--reseed`"
        print_row(head, f"{mean(each.change for each in fixed):+.1f}%",
                  sum(counts[verdict] for verdict in PASSES), counts["inconclusive"],
                  counts["regressed"], round(median(each.seeds for each in runs)),
                  f"{median(each.seconds for each in runs):.0f}",
                  sum(each.verdict == "regressed" for each in fixed))
    return {
        "reseeding is no-worse at least 90% of the time": share(proofs[0], "no-worse") >= 0.9,
        "reseeding is regressed at most 5% of the time": share(proofs[0], "regressed") <= 0.05,
        "a loss of 3% passes at most 5% of the time": share(proofs[3], *PASSES) <= 0.05,
        "the median proof takes under 30 s": median(each.seconds for each in proofs[0]) < 30,
    }


def cost_table(program: str, sets: int) -> dict[str, bool]:
    """Print how often `--cost` calls each slowdown a regression. Return the targets."""
    print_head("Game", "Head", "`cost.tick`", "Regressed", "Median s")
    busy = [BUSY_GAME[0], "diff", BUSY_GAME[1]]
    rows = {("The city", 0): [program, "diff", SCENARIO]}
    for extra in (0, 5, 15, 25):
        rows["A busy loop", extra] = [*busy, "--set", f"work={BUSY_WORK * (100 + extra) // 100}"]
    targets = {}
    for (game, extra), command in rows.items():
        runs = diffs([*command, "--cost"], "cost.tick", sets)
        head = f"{extra}% more work" if extra else "The same build"
        print_row(game, head, f"{mean(each.change for each in runs):+.1f}%",
                  sum(each.verdict == "regressed" for each in runs),
                  f"{median(each.seconds for each in runs):.1f}")
        if extra == 0:
            targets[f"{game.lower()} is regressed against itself at most once in 20"] = (
                share(runs, "regressed") <= 0.05)
        elif extra == 25:
            targets["25% more work is regressed 19 times in 20"] = share(runs, "regressed") >= 0.95
    return targets


def main() -> int:
    """Return 0 when every target is met, 1 when one is missed, and 2 when there is no answer."""
    parts = {"proofs": power_curve, "cost": cost_table}
    parser = argparse.ArgumentParser(prog="tools/dev/calibrate", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=parts, help="run one part")
    parser.add_argument("--sets", type=int, default=40, help="sets of seeds (default: 40)")
    options = parser.parse_args()
    if options.sets < 1:
        parser.error("--sets must be at least 1")
    targets: dict[str, bool] = {}
    try:
        for name in [options.only] if options.only else parts:
            targets |= parts[name](options.program, options.sets)
    except (BenchError, OSError) as error:
        print(f"tools/dev/calibrate: {error}", file=sys.stderr)
        return 2
    print()
    for target, is_met in targets.items():
        print("met:   " if is_met else "MISSED:", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
