"""Measure `diff` of two traces of 1 GB, beside jq reading the same files."""

import json
import random
import sys
from collections.abc import Callable
from pathlib import Path

from figure import Figure
from measure import BenchError, measure

BYTES = 1_000_000_000
JQ_BYTES = 50_000_000
Unit = dict[str, float | str]


def write_trace(file: Path, units: int, edit: Callable[[list[Unit]], list[Unit]],
                ticks: int | None = None, size: int = BYTES) -> int:
    """Write `ticks` lines, or as many as fill `size` bytes. Return their number."""
    draw = random.Random(1)
    states = [
        json.dumps(edit([
            {"id": index, "x": draw.uniform(0, 100), "y": draw.uniform(0, 100),
             "hp": draw.randint(1, 99), "mode": "walk"} for index in range(units)
        ])) for _ in range(101)
    ]
    tick = written = 0
    with file.open("w") as out:
        while written < size if ticks is None else tick < ticks:
            written += out.write(
                f'{{"tick": {tick}, "rng": {tick * 7919}, "units": {states[tick % 101]}, '
                f'"counters": {{"lost": {tick // 100}}}}}\n')
            tick += 1
    return tick


def unlike(units: list[Unit]) -> list[Unit]:
    """Reverse the items and their keys, and nudge a real, so that no line is as the base's."""
    return [{**dict(reversed(unit.items())), "x": float(unit["x"]) + 1e-9} for unit in units[::-1]]


def diff_figures(program: str, name: str, files: list[Path], *options: str) -> list[Figure]:
    """Time one diff, which must read both files to their ends."""
    print(f"Lockstep: traces, {name}", file=sys.stderr)
    cost = measure([program, "diff", *map(str, files), "--json", *options])
    if json.loads(cost.output)["verdict"] != "identical":
        raise BenchError(f"the traces of '{name}' differ")
    speed = sum(file.stat().st_size for file in files) / 1e6 / cost.wall_seconds
    return [Figure(f"Diff of two 1 GB traces, {name}", speed, "MB/s", at_least=200),
            Figure("Its peak memory", cost.peak_megabytes, "MB", at_most=100)]


def measure_traces(program: str, folder: Path) -> list[Figure]:
    """Speeds are of the bytes of both files."""
    files = [folder / "base.jsonl", folder / "head.jsonl"]
    write_trace(files[0], 100, list, size=JQ_BYTES)
    jq = measure(["jq", "empty", str(files[0])])
    figures = [Figure("jq, only parsing such a trace", JQ_BYTES / 1e6 / jq.wall_seconds, "MB/s")]
    for units, name in ((1, "1 entity a tick"), (100, "100 entities a tick")):
        ticks = write_trace(files[0], units, list)
        write_trace(files[1], units, list, ticks)
        figures += diff_figures(program, name, files)
    write_trace(files[1], 100, unlike, ticks)
    figures += diff_figures(program, "reordered, with --epsilon and --ignore", files,
                            "--epsilon=1e-6", "--ignore=units[].hp")
    for file in files:
        file.unlink()
    return figures
