"""NPCs without a gun close in on a player who stands still."""

import math
import random
from dataclasses import replace
from functools import partial

from field_trials.fights import facing, straight_walk
from field_trials.geometry import ahead, is_clear, near
from field_trials.runs import Pose, Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

PLAYER = 1
SHOVED_M = 0.5
REACHED_M = 2.5
BODY_RADIUS_M = 0.5
TRIES = 20


def from_a_door(site: Site, rng: random.Random) -> list[Pose]:
    """Return places that lead out from a shopkeeper's by a wall, or else a pavement."""
    doors = [each[0] for each in site.walks if each[0].role in ("shopkeeper", "smoker")]
    for _ in range(TRIES if doors else 0):
        door = rng.choice(doors)
        course = door.heading + rng.uniform(-30, 30)
        path = [replace(door, at=ahead(door.at, course, step)) for step in range(8)]
        if is_clear(near(site.shapes, door.at, 12), (path[1].at, path[-1].at), BODY_RADIUS_M):
            return path
    return straight_walk(site, rng, 10)


def stage_melee(key: str, choices: list[dict[str, object]], site: Site,
                rng: random.Random) -> Scenario:
    """Start one to three of them some metres off. No crowd is there to jostle the player."""
    path = from_a_door(site, rng)
    player = {**path[0].placement(), "on_foot": True, "invincible": True}
    npcs = [{**facing(pose, path[0]), **rng.choice(choices)} for pose in path[-rng.randint(1, 3):]]
    if key == "bots":
        npcs = [{**each, "patrol": [each["at"]]} for each in npcs]
    return site.scenario(rng, 20, players=[player], traffic={}, crowd={}, **{key: npcs})


def was_shoved(run: Run) -> bool:
    """Return whether the player was moved."""
    track = run.tracks[PLAYER]
    return any(math.dist(each.at, track[0].at) > SHOVED_M for each in track)


def was_reached(run: Run) -> bool:
    """Return whether somebody came up to the player."""
    start = run.tracks[PLAYER][0].at
    return any(math.dist(each.at, start) < REACHED_M
               for entity, track in run.tracks.items() if entity != PLAYER for each in track)


def melee_trial(key: str, choices: list[dict[str, object]]) -> Trial:
    """Return the trial of the NPCs of a scenario key."""
    return Trial(f"melee-{key}", partial(stage_melee, key, choices), (
        Row(f"Standing players whom unarmed {key} reach", was_reached, at_least=0.95),
        Row(f"Standing players whom unarmed {key} shove {SHOVED_M} m", was_shoved, below=0.01)))


TRIALS = (
    melee_trial("bots", [{"role": "guard"}, {"role": "hunter"}]),
    melee_trial("chasers", [{"rounds": 0}, {"profile": "aggressive", "rounds": 0}]),
    melee_trial("sentries", [{"weapon": "fists"}]),
    melee_trial("monsters", [{"species": each} for each in ("mutant", "snork", "bloodsucker")]),
)
