"""Run a scenario, and read back what the game measured and observed."""

import csv
import json
import math
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from measure import BenchError

Scenario = dict[str, Any]
Point = tuple[float, float]  # x and z, m


@dataclass(frozen=True)
class Event:
    """A row of `lockstep export --events`. An id of 0 is nobody."""

    time: float
    type: str
    subject: int
    kind: str
    other: int
    at: Point
    value: float
    detail: str


@dataclass(frozen=True)
class Pose:
    """A row of `lockstep export --details`."""

    time: float
    kind: str
    class_: str
    role: str
    mode: str
    at: Point
    y: float
    heading: float  # degrees, as in a scenario
    speed: float

    def placement(self) -> dict[str, Any]:
        """Return the keys that put something of a scenario here."""
        return {"at": self.at, "y": self.y, "heading": self.heading}


@dataclass(frozen=True)
class Shape:
    """A shape of `lockstep export --scenery`: a polygon, or a line if it has a width."""

    layer: str
    width: float
    y: float
    points: list[Point]

    @property
    def centre(self) -> Point:
        """The mean of its points."""
        xs, zs = zip(*self.points, strict=True)
        return sum(xs) / len(xs), sum(zs) / len(zs)


SCENERY: dict[str, list[Shape]] = {}  # by level


def to_toml(value: object) -> str:
    """Return a value as inline TOML, whose scalars are written as in JSON."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {to_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(to_toml, value)) + "]"
    return json.dumps(round(value, 2) if isinstance(value, float) else value)


def call(*command: str | Path) -> str:
    """Run a command, and return what it prints."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchError(f"{command[0]} failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout


class Run:
    """One recorded run. Its events and poses are exported when they are first asked for."""

    def __init__(self, program: str, scenario: Scenario, file: Path) -> None:
        """Write the scenario to `file` and record it."""
        self.program = program
        self.scenario = scenario
        self.recording = file.with_suffix(".replay")
        file.write_text("".join(f"{key} = {to_toml(each)}\n" for key, each in scenario.items()))
        report = call(program, "record", file, "-o", self.recording, "--force", "--json")
        self.metrics: dict[str, Any] = json.loads(report)["metrics"]

    def metric(self, name: str) -> float:
        """Return a metric such as `chaser.time_to_reach`, which the run must have."""
        kind, key = name.split(".")
        return float(self.metrics[kind][key])

    def export(self, flag: str) -> list[dict[str, str]]:
        """Return the rows of `lockstep export` with that flag."""
        table = self.recording.with_suffix(".csv")
        call(self.program, "export", self.recording, flag, "-o", table, "--force")
        with table.open(newline="") as lines:
            rows = list(csv.DictReader(lines))
        table.unlink()
        return rows

    @cached_property
    def events(self) -> list[Event]:
        """Every event, in order."""
        return [
            Event(float(row["time"]), row["type"], int(row["subject"] or 0), row["kind"],
                  int(row["other"] or 0), (float(row["x"]), float(row["z"])), float(row["value"]),
                  row["detail"])
            for row in self.export("--events")
        ]

    @property
    def shapes(self) -> list[Shape]:
        """The level's scenery, which a process exports once for each level."""
        level = to_toml(self.scenario["level"])
        if level not in SCENERY:
            SCENERY[level] = self._export_shapes()
        return SCENERY[level]

    def _export_shapes(self) -> list[Shape]:
        shapes: dict[str, Shape] = {}
        for row in self.export("--scenery"):
            shape = Shape(row["layer"], float(row["width"]), float(row["y"]), [])
            shapes.setdefault(row["shape"], shape).points.append((float(row["x"]), float(row["z"])))
        return list(shapes.values())

    @cached_property
    def tracks(self) -> dict[int, list[Pose]]:
        """The poses of each vehicle and each character on foot, every 50 ms, by id."""
        tracks = defaultdict(list)
        for row in self.export("--details"):
            tracks[int(row["id"])].append(
                Pose(float(row["time"]), row["kind"], row["class"], row["role"], row["mode"],
                     (float(row["x"]), float(row["z"])), float(row["y"]),
                     math.degrees(float(row["heading"])), float(row["speed"])))
        return dict(tracks)
