"""A player drives at water, at street furniture and off bridges, and into a garage."""

import itertools
import math
import random

from measure import BenchError

from field_trials.geometry import (FURNITURE_RADIUS, ahead, heading, is_clear, is_inside, near,
                                   nearest_on, sides)
from field_trials.runs import Point, Pose, Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

CAR_RADIUS_M = 2.8
HIGH_M = 2.5
THROUGH_M = 0.25
TRIES = 500


def alone(site: Site, rng: random.Random, seconds: float, player: dict[str, object]) -> Scenario:
    """Return a scenario with nobody but the player."""
    return site.scenario(rng, seconds, traffic={"cars": 0}, crowd={"people": 0},
                         players=[player | {"invincible": True}])


def charge_at(site: Site, rng: random.Random, targets: list[Point], run_up: float) -> Scenario:
    """Drive a car flat out at one of the targets, from a side that has room."""
    for _ in range(TRIES):
        target, course = rng.choice(targets), rng.uniform(-180, 180)
        way = ahead(target, course, -run_up), ahead(target, course, -5)
        around = near(site.shapes, target, run_up + 10)
        if is_clear(around, way, CAR_RADIUS_M) and all(each.y == 0 for each in around):
            vehicle = rng.choice(["sedan", "sports", "suv", "scooter"])
            return alone(site, rng, 4, {"at": way[0], "heading": course, "vehicle": vehicle,
                                        "script": [{"throttle": 1}]})
    raise BenchError(f"found no room for a run-up on {site.name}")


def stage_river(site: Site, rng: random.Random) -> Scenario:
    """Drive at a bank."""
    return charge_at(site, rng, [at for each in site.layer("water") for at in each.points], 25)


def stage_furniture(site: Site, rng: random.Random) -> Scenario:
    """Drive at a piece of furniture, of each kind equally often."""
    pieces = site.layer(rng.choice(list(FURNITURE_RADIUS)))
    return charge_at(site, rng, [each.centre for each in pieces], 10)


def stage_parapet(site: Site, rng: random.Random) -> Scenario:
    """Drive, or run and jump, toward the side of a raised road."""
    raised = [each for each in site.layer("road") if each.y > HIGH_M]
    if not raised:
        raise BenchError(f"{site.name} has no raised road")
    lane = rng.choice(raised)
    first, second = rng.choice(sides(lane)[:-1])
    course = heading(first, second) + rng.choice((-1, 1)) * rng.uniform(30, 90)
    east, north = ahead((0, 0), course, 1)
    on_foot = {"on_foot": True,
               "script": [{"throttle": north, "steer": east, "run": True, "jump": True}]}
    mover: Scenario = on_foot if rng.random() < 0.5 else {"script": [{"throttle": 1}]}
    return alone(site, rng, 3, {"at": nearest_on((first, second), lane.centre), "y": lane.y,
                                "heading": course, **mover})


def stage_respray(site: Site, rng: random.Random) -> Scenario:
    """Drive from the street into a garage, and stop there."""
    garage = rng.choice(site.layer("garage")).centre
    start = min((nearest_on(each, garage) for lane in site.layer("road")
                 for each in sides(lane)[:-1]), key=lambda at: math.dist(at, garage))
    course = heading(start, garage) + rng.uniform(-40, 40)
    return alone(site, rng, 15, {"at": start, "heading": course,
                                 "vehicle": rng.choice(["sedan", "van", "sports", "pickup"]),
                                 "script": [{"route": [garage], "speed": rng.uniform(3, 8)}]})


def player_of(run: Run) -> list[Pose]:
    """Return the player's poses."""
    return run.tracks[1]


def gets_wet(run: Run) -> bool:
    """Return whether the player was ever in water."""
    waters = [each for each in run.shapes if each.layer == "water"]
    return any(is_inside(water, pose.at) for water in waters for pose in player_of(run)[::4])


def passes_through(run: Run) -> bool:
    """Return whether the player's centre passed over the piece that it drove at."""
    start = run.scenario["players"][0]
    target = ahead(start["at"], start["heading"], 10)
    return any(math.dist(nearest_on((one.at, other.at), target), target) < THROUGH_M
               for one, other in itertools.pairwise(player_of(run)))


def falls(run: Run) -> bool:
    """Return whether the player ended well below the road that it started on."""
    poses = player_of(run)
    lowest = min(poses, key=lambda each: each.y)
    return poses[0].y - lowest.y > 1 + 0.15 * math.dist(poses[0].at, lowest.at)


TRIALS = (
    Trial("river", stage_river, (
        Row("Cars driven at a bank that get into the water", gets_wet, below=0.005),
    ), towns_only=True),
    Trial("furniture", stage_furniture, (
        Row("Cars that pass through street furniture", passes_through, below=0.005),
    ), towns_only=True),
    Trial("parapet", stage_parapet, (
        Row("Cars and jumping people that go over the side of a raised road", falls, below=0.02),
    )),
    Trial("respray", stage_respray, (
        Row("Cars driven into a garage that are resprayed",
            lambda run: any(each.type == "respray" for each in run.events), at_least=0.99),
    ), towns_only=True),
)
