"""Measure this build beside release 0.2.0, in turn, since a shared machine changes its pace."""

import json
import os
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from bench_traffic import FEW, MANY, Recording, record_file, replay, write_scenario
from figure import Figure
from measure import measure

PAIRS = 5
START = "seconds = 0.1\ntraffic = { cars = 10, everywhere = true }\n"
LARGE_GRID = "level = { grid = 40, block = 150, lanes = 2 }\n"

Timer = Callable[[str, Recording], float]


def whole_replay(program: str, recording: Recording) -> float:
    """Return the CPU seconds of a replay, its start included."""
    return replay(program, recording).cpu_seconds


def start_of(program: str, recording: Recording) -> float:
    """Return the CPU seconds before the first tick."""
    start_ms: float = json.loads(replay(program, recording, "--profile").output)["profile"][
        "start_ms"
    ]
    return start_ms / 1000


def speed_up(program: str, release: str, scenario: Path, folder: Path, timer: Timer) -> float:
    """Return the median of how many times faster this build is. Each replays its own recording."""
    print(f"Beside 0.2.0: {scenario.stem}", file=sys.stderr)
    ours = record_file(program, scenario, folder / "ours.replay", "--force")
    theirs = record_file(release, scenario, folder / "theirs.replay", "--force")
    return statistics.median(timer(release, theirs) / timer(program, ours) for _ in range(PAIRS))


def start_scenarios(release: str, folder: Path) -> dict[str, Path]:
    """Write a short run of the large grid, and of each real map as the release imports it."""
    levels = {"a grid of 40": LARGE_GRID}
    data = os.environ.get("LOCKSTEP_TEST_DATA")
    for source in sorted(Path(data, "osm").glob("*.osm*")) if data else []:
        name = source.name.partition(".")[0]
        measure([release, "import", str(source), "-o", str(folder / f"{name}.level.toml")])
        levels[name] = f"level = '{name}.level.toml'\n"
    scenarios = {name: folder / f"start of {name}.toml" for name in levels}
    for name, file in scenarios.items():
        file.write_text(levels[name] + START)
    return scenarios


def eight_seeds(program: str, scenario: Path, folder: Path) -> float:
    """Return the CPU time of a sweep over eight seeds, in recordings of one."""
    one = [program, "record", str(scenario), "-o", str(folder / "one.replay"), "--force"]
    eight = [program, "sweep", str(scenario), "--seeds=8", "--jobs=1", "-o", str(folder)]
    pairs = [(measure(eight).cpu_seconds, measure(one).cpu_seconds) for _ in range(PAIRS)]
    return sum(many for many, _ in pairs) / sum(single for _, single in pairs)


def measure_release(program: str, release: str, folder: Path) -> list[Figure]:
    """Compare traffic, the town and the starts of levels."""
    figures = []
    for name, scenario, target in (
        ("1,000 cars", write_scenario(folder, MANY), 2.0),
        ("40 cars", write_scenario(folder, FEW), 1.6),
        ("The town", Path("tools/dev/benchmarks/town.toml"), 1.5),
    ):
        gain = speed_up(program, release, scenario, folder, whole_replay)
        figures.append(Figure(f"{name}: replay against 0.2.0", gain, "times", at_least=target))
    for name, scenario in start_scenarios(release, folder).items():
        gain = speed_up(program, release, scenario, folder, start_of)
        seeds = eight_seeds(program, scenario, folder)
        figures += [
            Figure(f"Start of {name} against 0.2.0", gain, "times", at_least=3),
            Figure(f"Eight seeds of {name}", seeds, "starts", at_most=2.5),
        ]
    return figures
