"""Measure traffic on grids: beside SUMO, and at ten times the size."""

import json
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from figure import Figure
from measure import BenchError, Cost, measure
from sumo import measure_sumo

TICKS_PER_SAMPLE = 3
ROUNDS = 3


@dataclass(frozen=True)
class Work:
    """Cars everywhere on a grid."""

    cars: int
    seconds: int
    grid: int
    block: int
    lanes: int


FEW = Work(cars=40, seconds=1200, grid=8, block=100, lanes=1)
MANY = Work(cars=1000, seconds=120, grid=20, block=150, lanes=2)
# One car appears a tick, so the last are out after 167 s.
MOST = Work(cars=10_000, seconds=190, grid=40, block=150, lanes=2)
FULL_SECONDS = 15


@dataclass(frozen=True)
class Recording:
    """A file, the vehicle updates in it, and what it took to make."""

    file: Path
    updates: int
    cost: Cost


def write_scenario(folder: Path, work: Work) -> Path:
    """Write the work as CARS-SECONDS.toml."""
    scenario = folder / f"{work.cars}-{work.seconds}.toml"
    scenario.write_text(
        f"level = {{ grid = {work.grid}, block = {work.block}, lanes = {work.lanes} }}\n"
        f"seconds = {work.seconds}\ntraffic = {{ cars = {work.cars}, everywhere = true }}\n"
        f"expect.entities = [{{ kind = 'traffic', form = 'vehicle', count = {work.cars}, "
        f"at = {work.seconds - FULL_SECONDS} }}]\n"
    )
    return scenario


def record(program: str, folder: Path, work: Work) -> Recording:
    """Record the work as CARS-SECONDS.replay."""
    print(f"Lockstep: {work.cars} cars for {work.seconds} s", file=sys.stderr)
    scenario = write_scenario(folder, work)
    return record_file(program, scenario, scenario.with_suffix(".replay"))


def record_file(program: str, scenario: Path, file: Path, *options: str) -> Recording:
    """Record a scenario, whose expectations must hold."""
    cost = measure([program, "record", str(scenario), "-o", str(file), "--json", *options])
    report = json.loads(cost.output)
    if failures := report["failed_expectations"]:
        raise BenchError(failures[0])
    # Cars appear one by one, so the updates are counted from the samples of their speed.
    samples = report["metrics"].get("traffic", {}).get("samples", 0)
    return Recording(file, samples * TICKS_PER_SAMPLE, cost)


def replay(program: str, recording: Recording, *options: str) -> Cost:
    """Verify a recording, on one thread unless the options say otherwise."""
    cost = measure([program, "replay", str(recording.file), "--json", *options])
    if (verdict := json.loads(cost.output)["verdict"]) != "identical":
        raise BenchError(f"the replay is {verdict}")
    return cost


def beside_sumo(
    program: str, folder: Path, work: Work, recording: Recording, sumo_seconds: int, target: int
) -> list[Figure]:
    """Run each program in turn, several times, since a shared machine changes its pace."""
    print(f"SUMO: {work.cars} cars for {sumo_seconds} s", file=sys.stderr)
    theirs, ours = [], []
    for _ in range(ROUNDS):
        updates, sumo = measure_sumo(
            folder, work.grid, work.block, work.lanes, work.cars, sumo_seconds
        )
        theirs.append(updates / sumo.cpu_seconds / 1e6)
        cost = replay(program, recording)
        ours.append(recording.updates / cost.cpu_seconds / 1e6)
    name, rate = f"{work.cars:,} cars", "million updates per CPU second"
    ratio = statistics.median(own / other for own, other in zip(ours, theirs))
    return [
        Figure(f"{name}: SUMO", statistics.median(theirs), rate),
        Figure(f"{name}: replay", statistics.median(ours), rate),
        Figure(f"{name}: replay against SUMO", ratio, "times", at_least=target),
        Figure(f"{name}: SUMO's peak memory", sumo.peak_megabytes, "MB"),
        Figure(f"{name}: replay's peak memory", cost.peak_megabytes, "MB", at_most=100),
    ]


def at_full_count(program: str, recording: Recording) -> tuple[float, Cost]:
    """Return the CPU seconds that a simulated second takes at the end, with all cars out."""
    cost = replay(program, recording, "--profile")
    seconds_ms: list[float] = json.loads(cost.output)["profile"]["seconds_ms"]
    return statistics.mean(seconds_ms[-FULL_SECONDS:]) / 1000, cost


def measure_traffic(program: str, folder: Path) -> list[Figure]:
    """Measure the three sizes."""
    few, many, most = (record(program, folder, work) for work in (FEW, MANY, MOST))
    figures = beside_sumo(program, folder, MANY, many, sumo_seconds=20, target=40)
    figures += beside_sumo(program, folder, FEW, few, sumo_seconds=600, target=6)
    before, _ = at_full_count(program, many)
    large, cost = at_full_count(program, most)
    after, _ = at_full_count(program, many)
    growth = (large / MOST.cars) / (statistics.mean([before, after]) / MANY.cars)
    return figures + [
        Figure("10,000 cars", 1 / large, "times real time", at_least=2),
        Figure("10,000 cars: cost per car against 1,000", growth, "times", at_most=1.6),
        Figure("10,000 cars: peak memory", cost.peak_megabytes, "MB", at_most=250),
    ]
