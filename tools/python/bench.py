"""Measure Lockstep beside SUMO, and print a Markdown table. tools/bench runs this."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from measure import BenchError, Cost, measure
from sumo import measure_sumo

GRID, BLOCK_M, LANES, CARS = 20, 150, 2, 1000
LOCKSTEP_SECONDS = 120
SUMO_SECONDS = 20
TICKS_PER_SAMPLE = 3


@dataclass(frozen=True)
class Figure:
    """One row of the table."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    def is_met(self) -> bool:
        """Return whether the value keeps to its target, if it has one."""
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def row(self) -> str:
        """Return it as a row of Markdown."""
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = "".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
        verdict = "" if self.is_met() else " (missed)"
        return f"| {self.name} | {self.value:.2f} {self.unit} | {target}{verdict} |"


@dataclass(frozen=True)
class Run:
    """A scenario that was recorded and then replayed."""

    updates: int
    megabytes: float
    record: Cost
    replay: Cost


def run_lockstep(program: str, folder: Path, level: str, cars: int, seconds: int) -> Run:
    """Record cars everywhere on a level, and replay the recording."""
    print(f"Lockstep: {cars} cars for {seconds} s", file=sys.stderr)
    scenario = folder / f"{cars}-{seconds}.toml"
    scenario.write_text(
        f"level = {level}\nseconds = {seconds}\n[traffic]\ncars = {cars}\neverywhere = true\n"
    )
    recording = scenario.with_suffix(".replay")
    record = measure([program, "record", str(scenario), "-o", str(recording), "--json"])
    replay = measure([program, "replay", str(recording), "--jobs", "1", "--json"])
    if (verdict := json.loads(replay.output)["verdict"]) != "identical":
        raise BenchError(f"the replay is {verdict}")
    # Cars appear one by one, so the updates are counted from the samples of their speed.
    samples = json.loads(record.output)["metrics"]["traffic"]["samples"]
    return Run(samples * TICKS_PER_SAMPLE, recording.stat().st_size / 1e6, record, replay)


def measure_speed(program: str, folder: Path) -> list[Figure]:
    """Compare a replay with SUMO on the same grid."""
    print(f"SUMO: {CARS} cars for {SUMO_SECONDS} s", file=sys.stderr)
    sumo_updates, sumo = measure_sumo(folder, GRID, BLOCK_M, LANES, CARS, SUMO_SECONDS)
    level = f"{{ grid = {GRID}, block = {BLOCK_M}, lanes = {LANES} }}"
    city = run_lockstep(program, folder, level, CARS, LOCKSTEP_SECONDS)
    theirs = sumo_updates / sumo.cpu_seconds / 1e6
    ours = city.updates / city.replay.cpu_seconds / 1e6
    rate = "million vehicle updates per CPU second"
    return [
        Figure("SUMO, 1,000 cars", theirs, rate),
        Figure("Replay, 1,000 cars", ours, rate),
        Figure("Replay against SUMO", ours / theirs, "times", at_least=10),
        Figure("SUMO's peak memory", sumo.peak_megabytes, "MB"),
        Figure("Replay's peak memory", city.replay.peak_megabytes, "MB", at_most=100),
    ]


def measure_length(program: str, folder: Path) -> list[Figure]:
    """Compare five minutes with an hour."""
    level = "{ grid = 5, block = 100, lanes = 1 }"
    short, hour = (run_lockstep(program, folder, level, 40, seconds) for seconds in (300, 3600))
    figures = [Figure("An hour with 40 cars on disk", hour.megabytes, "MB", at_most=4)]
    for name, before, after in (
        ("record", short.record, hour.record),
        ("replay", short.replay, hour.replay),
    ):
        figures += [
            Figure(f"Peak memory to {name} five minutes", before.peak_megabytes, "MB"),
            Figure(f"Peak memory to {name} an hour", after.peak_megabytes, "MB"),
        ]
    return figures


def measure_diff(program: str) -> list[Figure]:
    """Time the default diff of 16 cars for two minutes against another process, on two threads."""
    print("Lockstep: a diff over 20 seeds", file=sys.stderr)
    command = [program, "diff", "scenarios/junction-16.toml", "--base", program, "--jobs", "2"]
    cost = measure([*command, "--set", "drive.time_gap=0.9001"])
    return [Figure("A diff of two builds over 20 seeds", cost.wall_seconds, "s", at_most=10)]


def profile(program: str, folder: Path, name: str) -> tuple[float, float, float]:
    """Return the milliseconds of the start, the mean tick and the slowest of a scenario."""
    print(f"Lockstep: {name}", file=sys.stderr)
    recording = str(folder / f"{name}.replay")
    made = measure([program, "record", f"tools/benchmarks/{name}.toml", "-o", recording, "--json"])
    if failures := json.loads(made.output)["failed_expectations"]:
        raise BenchError(failures[0])
    times = json.loads(measure([program, "replay", recording, "--profile", "--json"]).output)
    found = times["profile"]
    return found["start_ms"], found["mean_ms"], found["slowest"][0]["ms"]


def measure_ticks(program: str, folder: Path) -> list[Figure]:
    """Time the ticks of the AI's scenarios."""
    _, mean, slowest = profile(program, folder, "chasers")
    start, town, _ = profile(program, folder, "town")
    _, wanted, _ = profile(program, folder, "three-stars")
    _, bots, _ = profile(program, folder, "bots")
    _, soldiers, _ = profile(program, folder, "soldiers")
    return [
        Figure("Mean tick, 32 chasers", 1000 * mean, "µs", at_most=200),
        Figure("Slowest tick, 32 chasers", slowest, "ms", at_most=4),
        Figure("The town is ready in", start, "ms", at_most=500),
        Figure("Mean tick, the town with 40 cars and 40 people", 1000 * town, "µs", at_most=150),
        Figure("Mean tick, the same at three stars", 1000 * wanted, "µs", at_most=250),
        Figure("Mean tick, 100 bots", 1000 * bots, "µs", at_most=300),
        Figure("Mean tick, 50 fighting soldiers", 1000 * soldiers, "µs", at_most=300),
    ]


def measure_viewer(program: str, folder: Path) -> list[Figure]:
    """Seek and play in Chromium, in the recordings that the other measurements left in `folder`."""
    print("Lockstep: view", file=sys.stderr)
    files = [str(folder / f"{name}.replay") for name in ("40-3600", f"{CARS}-{LOCKSTEP_SECONDS}")]
    command = ["node", "tests/tools/viewer/measure.mjs", program, *files]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"the viewer could not be measured: {done.stderr.strip()}")
    found = json.loads(done.stdout)
    seek, play = "Slowest seek in an hour with 40 cars", "Playback of 1,000 cars"
    return [
        Figure(f"{seek}, just opened", found["first_seek_ms"], "ms", at_most=200),
        Figure(f"{seek}, once read", found["later_seek_ms"], "ms", at_most=200),
        Figure(play, found["pace"], "times real time", at_least=0.98),
        Figure(play, found["pictures_per_second"], "pictures a second", at_least=24),
    ]


def main() -> int:
    """Return 0 when every target is met, 1 when one is missed, and 2 when there is no answer."""
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true", help="print one object instead of a table")
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            figures = measure_speed(args.program, Path(folder))
            figures += measure_length(args.program, Path(folder))
            figures += measure_ticks(args.program, Path(folder))
            figures += measure_viewer(args.program, Path(folder))
            figures += measure_diff(args.program)
    except (BenchError, OSError) as error:
        print(f"tools/bench: {error}", file=sys.stderr)
        return 2
    if args.json:
        print(json.dumps({"figures": [asdict(figure) for figure in figures]}))
    else:
        print("| Measure | Result | Target |\n|---|---|---|")
        print("\n".join(figure.row() for figure in figures))
    return 0 if all(figure.is_met() for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
