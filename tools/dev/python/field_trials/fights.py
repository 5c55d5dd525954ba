"""Soldiers fight each other, a distant rifleman and monsters."""

import math
import random
from functools import partial
from itertools import pairwise
from typing import Any

from measure import BenchError

from field_trials.geometry import heading
from field_trials.runs import Pose, Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

RANKS = (5, 3, 2, 1)
ABILITIES = {"boar": "charge", "snork": "leap", "bloodsucker": "stalk", "controller": "psi"}
RIFLE_RANGE_M = 30
FIGHT_SECONDS = 50
COVER_SEARCH_M = 16


def facing(pose: Pose, other: Pose) -> dict[str, Any]:
    """Return the keys that stand somebody at a pose, looking at another."""
    return {**pose.placement(), "heading": heading(pose.at, other.at)}


def straight_walk(site: Site, rng: random.Random, metres: float) -> list[Pose]:
    """Return a stretch of pavement that turns no corner."""
    for _ in range(1000):
        path = site.walk(rng, metres)
        if math.dist(path[0].at, path[-1].at) > 0.95 * sum(
                math.dist(a.at, b.at) for a, b in pairwise(path)):
            return path
    raise BenchError(f"{site.name} has no straight pavement of {metres} m")


def column(path: list[Pose], members: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Line a squad up at the start of a path, which it patrols."""
    route = [path[-1].at, path[0].at]
    return [{**facing(pose, path[-1]), "squad": "a", "route": route, **keys}
            for pose, keys in zip(path, members, strict=False)]


def probes(middle: Pose) -> list[dict[str, Any]]:
    """Return commands that stand a ring of dummies round a fight, when it is over.

    The game refuses those inside a building, which tells where there are walls to use without
    asking the code under trial.
    """
    ring = [(middle.at[0] + COVER_SEARCH_M * math.sin(turn * math.pi / 12),
             middle.at[1] + COVER_SEARCH_M * math.cos(turn * math.pi / 12)) for turn in range(24)]
    return [{"at": FIGHT_SECONDS - 0.1, "do": {"spawn_dummy": {"at": at}}} for at in ring]


def stage_street_fight(site: Site, rng: random.Random) -> Scenario:
    """Send two hostile squads of four toward each other along a pavement."""
    path = straight_walk(site, rng, 26)
    army, bandits = ([{"faction": name, "rank": rank} for rank in RANKS]
                     for name in ("army", "bandits"))
    return site.scenario(rng, FIGHT_SECONDS, viewers=[path[0].at],
                         commands=probes(path[len(path) // 2]),
                         factions=[{"name": "army", "hostile": ["bandits"]}, {"name": "bandits"}],
                         soldiers=column(path, army) + column(path[::-1], bandits))


def sheltered(run: Run) -> bool:
    """Return whether a soldier got to its cover and hid there."""
    return any(each.type == "peek" and each.detail == "wait" for each in run.events)


def sheltered_by_buildings(run: Run) -> float:
    """Return the same for a fight with a building in reach, and no figure for any other."""
    is_built_up = any(each.type == "refused" and each.detail == "inside_a_building"
                      for each in run.events)
    return sheltered(run) if is_built_up else math.nan


def was_decided(run: Run) -> bool:
    """Return whether either squad lost half of its members. The army has the first ids."""
    dead = [each.subject <= len(RANKS) for each in run.events
            if each.type == "death" and each.kind == "soldier"]
    return any(2 * dead.count(is_army) >= len(RANKS) for is_army in (True, False))


def deaths(run: Run, kind: str) -> int:
    """Return how many of a kind died."""
    return sum(each.type == "death" and each.kind == kind for each in run.events)


def stage_ambush(site: Site, rng: random.Random) -> Scenario:
    """Have a player open fire on three riflemen from beyond their sight."""
    path = straight_walk(site, rng, RIFLE_RANGE_M + 2)
    script = [{}, *({"at": 1 + 4 * index, "aim_at": f"s{index}", "fire": True}
                    for index in range(3))]
    player = {**facing(path[0], path[-1]), "on_foot": True, "weapons": ["rifle"], "script": script}
    soldiers = [{**pose.placement(), "heading": rng.uniform(-180, 180), "faction": "army",
                 "squad": "a", "rank": rank, "name": f"s{index}"}
                for index, (pose, rank) in enumerate(zip(path[-3:], (5, 2, 2), strict=True))]
    return site.scenario(rng, 20, players=[player], soldiers=soldiers,
                         factions=[{"name": "army", "hostile": ["players"]}])


def answered(run: Run) -> bool:
    """Return whether a soldier fired or hid."""
    return sheltered(run) or any(each.type == "shot" and each.kind == "soldier"
                                 for each in run.events)


def stage_hunt(species: str, site: Site, rng: random.Random) -> Scenario:
    """Send a pack of one to three toward as many soldiers, each with a pistol or a rifle."""
    path = straight_walk(site, rng, 26)
    count = rng.randint(1, 3)
    soldiers = [{"rank": rng.choice(RANKS)} for _ in range(count)]
    return site.scenario(rng, 30, viewers=[path[0].at], soldiers=column(path, soldiers),
                         monsters=column(path[::-1], [{"species": species}] * count))


def monsters_won(ability: str, run: Run) -> bool:
    """Return whether the ability was used, and more soldiers died than monsters."""
    return (deaths(run, "soldier") > deaths(run, "monster")
            and any(each.type == "ability" and each.detail == ability for each in run.events))


TRIALS = (
    Trial("town-fight", stage_street_fight, (
        Row("Fights anywhere in a town in which a soldier hides in cover", sheltered, at_least=0.8),
    ), towns_only=True),
    Trial("street-fight", stage_street_fight, (
        Row(f"The same on any level, within {COVER_SEARCH_M} m of a building",
            sheltered_by_buildings, at_least=0.8),
        Row("The same on any level, with or without a wall in reach", sheltered),
        Row("Fights that cost a squad half its members in 50 s", was_decided, at_least=0.8))),
    Trial("ambush", stage_ambush, (
        Row("Riflemen under fire from 30 m who answer or take cover", answered, at_least=0.95),)),
    *(Trial(ability, partial(stage_hunt, species), (
        Row(f"Even fights with soldiers that monsters win by {ability}",
            partial(monsters_won, ability), at_least=0.1, below=0.9),))
      for species, ability in ABILITIES.items()),
)
