"""A chaser in a car pursues a player through traffic."""

import random

from field_trials.runs import Pose, Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

SECONDS = 60
PLAYER_CAR = 1
HEAD_START_STEPS = 30  # of 4 m along the drive


def driving_player(path: list[Pose], speed: float) -> dict[str, object]:
    """Return a player who drives along a path, and stops at its end."""
    return {**path[0].placement(), "invincible": True,
            "script": [{"route": [pose.at for pose in path[1:]], "speed": speed}]}


def stage_pursuit(site: Site, rng: random.Random) -> Scenario:
    """Start an unarmed chaser 120 m behind a player who has 400 m to drive."""
    path = site.drive(rng, 520)
    chaser = {**path[0].placement(), "profile": rng.choice(["pursuit", "aggressive"]),
              "vehicle": rng.choice(["sedan", "muscle", "suv", "sports"]),
              "tune": {"fires": False, "shoots_from_car": False}}
    return site.scenario(rng, SECONDS, chasers=[chaser],
                         players=[driving_player(path[HEAD_START_STEPS:], rng.uniform(8, 18))])


def unmeant_collisions(run: Run) -> int:
    """Count the chaser's collisions, except those of one that rams with the player's car."""
    own = next(each.subject for each in run.events if each.kind == "chaser")
    rams = run.scenario["chasers"][0]["profile"] == "aggressive"
    pairs = [{each.subject, each.other} for each in run.events if each.type == "collision"]
    return sum(own in pair and not (rams and PLAYER_CAR in pair) for pair in pairs)


TRIALS = (
    Trial("pursuit", stage_pursuit, (
        Row("Collisions in a car pursuit, apart from rams", unmeant_collisions, below=0.2,
            is_share=False),
        Row("Pursuers that reach the player in a minute",
            lambda run: run.metric("chaser.time_to_reach") < SECONDS, at_least=0.95),
    )),
)
