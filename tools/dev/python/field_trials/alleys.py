"""A chaser on foot follows a player into a gap between two buildings, and out again."""

import math
import random

from measure import BenchError

from field_trials.geometry import (FURNITURE_RADIUS, Segment, ahead, heading, is_clear, near,
                                   nearest_on, sides, toward)
from field_trials.runs import Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

GAP_M = (0.9, 3.2)
BODY_RADIUS_M = 0.4
OUTSIDE_M = 7.0
INSIDE_M = 9.0
TURN_S = 20
CAUGHT_UP_M = 3.0
TRIES = 3000


def find_gap(site: Site, rng: random.Random) -> Segment:
    """Return a straight walk that passes between the corner of one building and another."""
    buildings = site.layer("building")
    solids = site.layer("building", "block", "water", "parapet", *FURNITURE_RADIUS)
    centres = [(each.points[0], each) for each in buildings]
    for _ in range(TRIES):
        own = rng.choice(buildings)
        corner = rng.choice(own.points)
        walls = [wall for at, each in centres if each is not own and math.dist(at, corner) < 60
                 for wall in sides(each)]
        if not walls:
            continue
        _, wall = min((math.dist(nearest_on(each, corner), corner), each) for each in walls)
        foot = nearest_on(wall, corner)
        if not GAP_M[0] <= math.dist(corner, foot) <= GAP_M[1]:
            continue
        middle = toward(corner, foot, 0.5 * math.dist(corner, foot))
        along = heading(*wall) + rng.choice((0, 180))
        way = ahead(middle, along, -OUTSIDE_M), ahead(middle, along, INSIDE_M)
        if is_clear(near(solids, middle, 15), way, BODY_RADIUS_M):
            return way
    raise BenchError(f"found no gap between the buildings of {site.name}")


def stage_alley(site: Site, rng: random.Random) -> Scenario:
    """Walk a player through a gap ahead of a chaser, and then put it back where they began."""
    start, end = find_gap(site, rng)
    player = {"on_foot": True, "invincible": True, "at": toward(start, end, 3),
              "script": [{"route": [end], "speed": 6}, {"at": TURN_S - 1}]}
    chaser = {"at": start, "heading": heading(start, end), "profile": "pursuit",
              "tune": {"fires": False, "approach": 1.5}}
    return site.scenario(rng, 2 * TURN_S, traffic={"cars": 0}, crowd={"people": 0},
                         players=[player],
                         commands=[{"at": 3, "do": {"spawn_chaser": chaser}},
                                   {"at": TURN_S, "do": {"teleport": {"player": 1, "at": start}}}])


def is_caught_up(run: Run, time: float) -> bool:
    """Return whether the chaser is beside the player at that time."""
    player, chaser = (next(pose for track in run.tracks.values() for pose in track
                           if pose.kind == kind and pose.time >= time)
                      for kind in ("player", "chaser"))
    return math.dist(player.at, chaser.at) < CAUGHT_UP_M


TRIALS = (
    Trial("alley", stage_alley, (
        Row("Chasers that follow through a gap of 0.9 to 3.2 m",
            lambda run: is_caught_up(run, TURN_S - 1), at_least=0.99),
        Row("Chasers that follow through it and come back",
            lambda run: is_caught_up(run, TURN_S - 1) and is_caught_up(run, 2 * TURN_S - 1),
            at_least=0.99),
    )),
)
