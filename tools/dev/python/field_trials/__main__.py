"""Place the AI at random in three towns and on real maps, and print a Markdown table.

It fails when a row misses its target. See docs/city/field-trials.md.
"""

import argparse
import math
import random
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from measure import BenchError

from field_trials import alleys, fights, fixtures, melee, police, population, pursuits
from field_trials.runs import Run, Scenario
from field_trials.sites import TOWNS, Site, find_maps, survey
from field_trials.trial import Trial

MODULES = (
    pursuits,
    police,
    alleys,
    fights,
    fixtures,
    population,
    melee,
)
TRIALS: dict[str, Trial] = {each.name: each for module in MODULES for each in module.TRIALS}
MAX_DRAWS = 3  # of one run's place


def figures_of(program: str, trial: str, scenario: Scenario, file: Path) -> list[float] | None:
    """Return a scenario's figure for each row of the trial, or None if its place has no room."""
    try:
        run = Run(program, scenario, file)
    except BenchError as error:
        # A surveyed walker may have brushed a wall, and nothing spawns in contact with one.
        if "it cannot start there" not in str(error):
            raise
        print(f"  no room, so the run is staged elsewhere: {error}", file=sys.stderr)
        return None
    figures = [float(row.figure(run)) for row in TRIALS[trial].rows]
    run.recording.unlink()
    return figures


def measure_runs(trial: Trial, sites: list[Site], args: argparse.Namespace, files: list[Path],
                 pool: ProcessPoolExecutor) -> list[list[float]]:
    """Stage a run for each file, on the sites in turn, and return the figures of each."""
    dice = [random.Random(f"{args.seed} {trial.name} {index}") for index in range(len(files))]
    runs: dict[int, list[float]] = {}
    for _ in range(MAX_DRAWS):
        left = [index for index in range(len(files)) if index not in runs]
        scenarios = [trial.stage(sites[index % len(sites)], dice[index]) for index in left]
        results = pool.map(partial(figures_of, args.program, trial.name), scenarios,
                           [files[index] for index in left])
        runs |= {index: each for index, each in zip(left, results, strict=True) if each is not None}
    if len(runs) < len(files):
        raise BenchError(f"a run of {trial.name} found no room in {MAX_DRAWS} places")
    return [runs[index] for index in range(len(files))]


def run_trial(trial: Trial, sites: list[Site], args: argparse.Namespace, folder: Path,
              pool: ProcessPoolExecutor) -> list[str]:
    """Print the rows of a trial, and return a line for each that misses its target."""
    usable = [site for site in sites if site.is_town or not trial.towns_only]
    files = [folder / f"{trial.name}-{index}.toml" for index in range(args.runs)]
    runs = measure_runs(trial, usable, args, files, pool)
    misses = []
    for row, figures in zip(trial.rows, zip(*runs, strict=True), strict=True):
        counted = [each for each in figures if not math.isnan(each)]
        mean = statistics.mean(counted) if counted else math.nan
        print(f"| {row.label} | {len(counted)} | {row.show(mean)} | {row.target()} |", flush=True)
        if not row.holds(mean):
            misses.append(f"{row.label}: {row.show(mean)}, not {row.target()}")
        if args.keep:
            worse = [file.stem for file, each in zip(files, figures, strict=True)
                     if not row.holds(each)]
            print(f"  short of it: {' '.join(worse) or 'none'}", file=sys.stderr)
    return misses


def run_trials(args: argparse.Namespace, folder: Path) -> list[str]:
    """Print the table, and return the misses."""
    levels: list[int | Path] = [*(args.town or TOWNS), *find_maps()]
    with ProcessPoolExecutor() as pool:
        sites = list(pool.map(partial(survey, args.program, seed=args.seed, folder=folder), levels))
        print("| Trial | Runs | Measured | Target |\n|---|---|---|---|")
        return [miss for name in args.trial or TRIALS
                for miss in run_trial(TRIALS[name], sites, args, folder, pool)]


def main() -> int:
    """Return 0 when every row meets its target, 1 when one misses, and 2 with no answer."""
    parser = argparse.ArgumentParser(prog="tools/dev/field-trials", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("seed", type=int, help="chooses the places and each run's own seed")
    parser.add_argument("--runs", type=int, default=105, help="of each trial (default: 105)")
    parser.add_argument("--trial", action="append", choices=TRIALS, help="run only this trial")
    parser.add_argument("--town", action="append", type=int, metavar="N",
                        help="a town to use instead of 1, 2 and 3")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="leave the scenarios there, and name those that fall short")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            folder = args.keep or Path(scratch)
            folder.mkdir(parents=True, exist_ok=True)
            misses = run_trials(args, folder)
    except (BenchError, OSError) as error:
        print(f"tools/dev/field-trials: {error}", file=sys.stderr)
        return 2
    for miss in misses:
        print(f"MISSED {miss}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
