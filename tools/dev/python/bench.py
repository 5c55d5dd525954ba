"""Measure Lockstep beside SUMO and release 0.2.0, and print a table. tools/dev/bench runs this."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from bench_flow import measure_flow
from bench_release import measure_release
from bench_ring import measure_ring
from bench_traces import measure_traces
from bench_traffic import MANY, ROUNDS, Work, measure_traffic, record, record_file, replay
from figure import Figure
from measure import BenchError, measure

SCENARIOS = Path("tools/dev/benchmarks")


def measure_length(program: str, folder: Path) -> list[Figure]:
    """Compare five minutes with an hour, and one job with two."""
    short, hour = (record(program, folder, Work(40, seconds, 5, 100, 1)) for seconds in (300, 3600))
    town = record_file(program, SCENARIOS / "town.toml", folder / "hour.replay", "--seconds=3600")
    rounds = [(replay(program, hour), replay(program, hour, "--jobs=2")) for _ in range(ROUNDS)]
    gain = statistics.median(one.wall_seconds / two.wall_seconds for one, two in rounds)
    wall = statistics.median(two.wall_seconds for _, two in rounds)
    figures = [
        Figure("An hour with 40 cars, verified with two jobs", wall, "s"),
        Figure("Two jobs against one", gain, "times", at_least=1.8),
        Figure("An hour with 40 cars on disk", hour.file.stat().st_size / 1e6, "MB", at_most=4),
        Figure("An hour in the town on disk", town.file.stat().st_size / 1e6, "MB", at_most=4),
    ]
    for name, before, after in (
        ("record", short.cost, hour.cost),
        ("replay", replay(program, short), rounds[0][0]),
    ):
        figures += [
            Figure(f"Peak memory to {name} five minutes", before.peak_megabytes, "MB"),
            Figure(f"Peak memory to {name} an hour", after.peak_megabytes, "MB"),
        ]
    return figures


def measure_inspect(program: str, folder: Path) -> list[Figure]:
    """Time `inspect` at ticks just before a keyframe, from the start of ten hours to their end."""
    file = str(record(program, folder, Work(40, 36_000, 5, 100, 1)).file)
    slowest = max(
        measure([program, "inspect", file, f"--tick={minutes * 3600 - 1}"]).wall_seconds
        for minutes in (10, 300, 600)
    )
    return [Figure("Slowest `inspect --tick` in ten hours", slowest, "s", at_most=0.5)]


def measure_gate(program: str) -> list[Figure]:
    """Time the gate of this repository on two threads."""
    cost = measure([program, "gate", "--jobs", "2"])
    return [Figure("The whole gate", cost.wall_seconds, "s", at_most=5)]


def measure_diff(program: str) -> list[Figure]:
    """Time the default diff of 16 cars for two minutes against another process, on two threads."""
    print("Lockstep: a diff over 20 seeds", file=sys.stderr)
    scenario = "scenarios/traffic/junction-16.toml"
    command = [program, "diff", scenario, "--base", program, "--jobs", "2"]
    cost = measure([*command, "--set", "drive.time_gap=0.9001"])
    return [Figure("A diff of two builds over 20 seeds", cost.wall_seconds, "s", at_most=10)]


def profile(program: str, folder: Path, name: str) -> tuple[float, float, float]:
    """Return the milliseconds of the start, the mean tick and the slowest of a scenario."""
    print(f"Lockstep: {name}", file=sys.stderr)
    recording = record_file(program, SCENARIOS / f"{name}.toml", folder / f"{name}.replay")
    found = json.loads(replay(program, recording, "--profile").output)["profile"]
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
        Figure("The town, 40 cars and 40 people", 1000 / 60 / town, "times real time", 300),
        Figure("Mean tick, the town at three stars", 1000 * wanted, "µs", at_most=250),
        Figure("Mean tick, 100 bots", 1000 * bots, "µs", at_most=300),
        Figure("Mean tick, 50 fighting soldiers", 1000 * soldiers, "µs", at_most=300),
    ]


def measure_viewer(program: str, folder: Path) -> list[Figure]:
    """Seek and play in Chromium, in the recordings that the other measurements left in `folder`."""
    print("Lockstep: view", file=sys.stderr)
    files = [str(folder / f"{name}.replay") for name in ("40-3600", f"1000-{MANY.seconds}")]
    command = ["node", "tests/tools/app/viewer/measure.mjs", program, *files]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"the viewer could not be measured: {done.stderr.strip()}")
    found = json.loads(done.stdout)
    seek, play = "Slowest seek in an hour with 40 cars", "Playback of 1,000 cars"
    return [
        Figure(f"{seek}, just opened", found["first_seek_ms"], "ms", at_most=200),
        Figure(f"{seek}, once read", found["later_seek_ms"], "ms", at_most=200),
        Figure(play, found["pace"], "times real time", at_least=0.98),
        Figure(play, found["pictures_per_second"], "pictures a second", at_least=30),
    ]


def measure_city(program: str, folder: Path) -> list[Figure]:
    """Measure all that runs the city."""
    return [*measure_traffic(program, folder), *measure_length(program, folder),
            *measure_ticks(program, folder), *measure_viewer(program, folder),
            *measure_inspect(program, folder), *measure_gate(program), *measure_diff(program)]


def main() -> int:
    """Return 0 when every target is met, 1 when one is missed, and 2 when there is no answer."""
    parser = argparse.ArgumentParser(prog="tools/dev/bench", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true", help="print one object instead of a table")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--traces", action="store_true", help="measure only the diff of traces")
    only.add_argument("--emitter", action="store_true", help="measure only the C emitter's ring")
    only.add_argument("--flow", action="store_true", help="measure only mean speeds beside SUMO's")
    only.add_argument("--release", action="store_true", help="measure only beside release 0.2.0")
    parser.add_argument("--release-program", help=argparse.SUPPRESS)
    args = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            is_whole = not (args.traces or args.emitter or args.flow or args.release)
            figures = measure_city(args.program, Path(folder)) if is_whole else []
            if is_whole or args.release:
                figures += measure_release(args.program, args.release_program, Path(folder))
            if is_whole or args.flow:
                figures += measure_flow(args.program, Path(folder))
            if is_whole or args.traces:
                figures += measure_traces(args.program, Path(folder))
            if is_whole or args.emitter:
                figures += measure_ring(str(Path(args.program).with_name("emitter_benchmark")))
    except (BenchError, OSError) as error:
        print(f"tools/dev/bench: {error}", file=sys.stderr)
        return 2
    if args.json:
        print(json.dumps({"figures": [asdict(figure) for figure in figures]}))
    else:
        print("| Measure | Result | Target |\n|---|---|---|")
        print("\n".join(figure.row() for figure in figures))
    return 0 if all(figure.is_met() for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
