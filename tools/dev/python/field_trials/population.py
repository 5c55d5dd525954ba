"""Stops and stalls are in use, and nobody appears in front of a player."""

import math
import random
from functools import partial

from field_trials.geometry import ahead, crosses, heading, near, sides
from field_trials.pursuits import driving_player
from field_trials.runs import Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

VIEW_M = 90.0
VIEW_DEGREES = 90.0  # to either side
POSES_A_SECOND = 20
PEOPLE = 40


def stage_post(layer: str, site: Site, rng: random.Random) -> Scenario:
    """Put a viewer 40 to 100 m from a bus stop, or from a kiosk or a stall."""
    viewer = ahead(rng.choice(site.layer(layer)).centre, rng.uniform(0, 360), rng.uniform(40, 100))
    return site.scenario(rng, 5, viewers=[viewer], traffic={"cars": 0})


def has_role(role: str, run: Run) -> bool:
    """Return whether somebody of that role stands at a post as the run ends."""
    return any(track[-1].role == role and track[-1].mode in {"wait", "stand"}
               for track in run.tracks.values())


def stage_tour(site: Site, rng: random.Random) -> Scenario:
    """Have a player drive 300 m through traffic and a crowd."""
    player = driving_player(site.drive(rng, 300), rng.uniform(8, 16))
    return site.scenario(rng, 25, players=[player])


def appearances_in_view(run: Run) -> int:
    """Count the people, dogs and cars that spawn ahead of the player with no building between."""
    player = run.tracks[1]
    walls = [each for each in run.shapes if each.layer in {"building", "block"}]
    count = 0
    for spawn in run.events:
        if spawn.type != "spawn" or spawn.kind not in {"pedestrian", "dog", "traffic"}:
            continue
        eyes = player[min(int(spawn.time * POSES_A_SECOND), len(player) - 1)]
        bearing = (heading(eyes.at, spawn.at) - eyes.heading + 180) % 360 - 180
        if math.dist(eyes.at, spawn.at) <= VIEW_M and abs(bearing) <= VIEW_DEGREES:
            count += not any(crosses((eyes.at, spawn.at), side)
                             for wall in near(walls, eyes.at, VIEW_M) for side in sides(wall))
    return count


def share_of_crowd(run: Run) -> float:
    """Return the share of the wanted crowd that is out as the run ends."""
    end = run.tracks[1][-1].time
    return sum(each[-1].kind == "pedestrian" and each[-1].time == end
               for each in run.tracks.values()) / PEOPLE


TRIALS = (
    Trial("stop", partial(stage_post, "stop"), (
        Row("Viewers near a bus stop who find a queue", partial(has_role, "queuer"), at_least=0.95),
    ), towns_only=True),
    Trial("stall", partial(stage_post, "counter"), (
        Row("Viewers near a kiosk or a stall who find a vendor", partial(has_role, "vendor"),
            at_least=0.95),
    ), towns_only=True),
    Trial("view", stage_tour, (
        Row("People, dogs and cars that appear in plain view, in a drive", appearances_in_view,
            below=0.005, is_share=False),
        Row("Share of the crowd that is out meanwhile", share_of_crowd, at_least=0.9),
    )),
)
