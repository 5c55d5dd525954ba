"""The levels of the trials, and random places on them."""

import math
import os
import random
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import BenchError

from field_trials.runs import Pose, Run, Scenario, Shape, call

TOWNS = (1, 2, 3)
MAP_SUFFIXES = (".osm", ".osm.gz", ".osm.bz2", ".osm.pbf")
CAR_PATH_SPACING_M = 4.0
WALK_PATH_SPACING_M = 1.0


def find_maps() -> list[Path]:
    """Return the real maps, or none if there is no test data."""
    if not (data := os.environ.get("LOCKSTEP_TEST_DATA")):
        print("LOCKSTEP_TEST_DATA is not set, so no real map is tried", file=sys.stderr)
        return []
    folder = Path(data) / "osm"
    maps = sorted(each for each in folder.iterdir() if each.name.endswith(MAP_SUFFIXES))
    if not maps:
        raise BenchError(f"{folder} holds no map; expected {', '.join(MAP_SUFFIXES)}")
    return maps


def import_map(program: str, osm: Path, level: Path) -> None:
    """Import a map. One whose name ends in `_gb` drives on the left."""
    side = "left" if osm.name.partition(".osm")[0].endswith("_gb") else "right"
    call(program, "import", osm, "-o", level, f"--drive-on={side}", "--force")


def thinned(track: list[Pose], spacing: float) -> list[Pose]:
    """Return the poses of a track that are `spacing` metres apart."""
    path = track[:1]
    for pose in track:
        if math.dist(pose.at, path[-1].at) >= spacing:
            path.append(pose)
    return path


@dataclass(frozen=True)
class Site:
    """A level, with the paths that its own traffic and crowd took in a survey run."""

    name: str
    level: Any  # the value of a scenario's `level` key
    drives: list[list[Pose]]
    walks: list[list[Pose]]
    shapes: list[Shape]

    @property
    def is_town(self) -> bool:
        """Whether it is a generated town and not a real map."""
        return isinstance(self.level, dict)

    def drive(self, rng: random.Random, metres: float) -> list[Pose]:
        """Return a random stretch of that length which a car drove."""
        return self._stretch(self.drives, rng, math.ceil(metres / CAR_PATH_SPACING_M))

    def walk(self, rng: random.Random, metres: float = 0.0) -> list[Pose]:
        """Return a random stretch of that length which a pedestrian walked."""
        return self._stretch(self.walks, rng, math.ceil(metres / WALK_PATH_SPACING_M))

    def layer(self, *layers: str) -> list[Shape]:
        """Return the shapes of those layers of the scenery."""
        return [each for each in self.shapes if each.layer in layers]

    def _stretch(self, paths: list[list[Pose]], rng: random.Random, steps: int) -> list[Pose]:
        long_enough = [each for each in paths if len(each) > steps]
        if not long_enough:
            raise BenchError(f"nobody on {self.name} went as far as a trial needs")
        path = rng.choice(long_enough)
        first = rng.randrange(len(path) - steps)
        return path[first:first + steps + 1]

    def scenario(self, rng: random.Random, seconds: float, **keys: object) -> Scenario:
        """Return a scenario here, with traffic and a crowd unless `keys` says otherwise."""
        return {"level": self.level, "seed": rng.randrange(1, 1 << 31), "seconds": seconds,
                "traffic": {"cars": 40}, "crowd": {"people": 40}, **keys}


def survey(program: str, level: int | Path, seed: int, folder: Path) -> Site:
    """Fill a town, or a map to import, with cars and people, and note where they go."""
    key: Any = {"town": level}
    name = f"town-{level}"
    if isinstance(level, Path):
        name = level.name.partition(".osm")[0]
        key = f"{name}.toml"
        import_map(program, level, folder / key)
    scenario = {"level": key, "seed": seed, "seconds": 120,
                "traffic": {"cars": 30, "everywhere": True},
                "crowd": {"people": 30, "everywhere": True}}
    run = Run(program, scenario, folder / f"survey-{name}.toml")
    tracks = run.tracks.values()
    return Site(name, key,
                [thinned(each, CAR_PATH_SPACING_M) for each in tracks if each[0].kind == "traffic"],
                [thinned(each, WALK_PATH_SPACING_M) for each in tracks
                 if each[0].kind == "pedestrian"], run.shapes)
