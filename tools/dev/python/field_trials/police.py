"""The police chase a player who drives away, and arrest one who stands still."""

import random
from functools import partial

from field_trials.pursuits import driving_player
from field_trials.runs import Event, Run, Scenario
from field_trials.sites import Site
from field_trials.trial import Row, Trial

CHASE_SECONDS = 60


def wanted(stars: int) -> dict[str, object]:
    """Return the keys that give player 1 so many stars, once the streets have filled."""
    return {"police": True, "commands": [{"at": 3, "do": {"set_wanted": {"stars": stars}}}],
            **({"max_stars": stars} if stars > 3 else {})}


def stage_chase(stars: int, site: Site, rng: random.Random) -> Scenario:
    """Have a wanted player drive 600 m."""
    player = driving_player(site.drive(rng, 600), rng.uniform(10, 20))
    return site.scenario(rng, CHASE_SECONDS, players=[player], **wanted(stars))


def stage_surrender(stars: int, site: Site, rng: random.Random) -> Scenario:
    """Stand a wanted player on a pavement."""
    player = {**site.walk(rng)[0].placement(), "on_foot": True}
    return site.scenario(rng, 90, players=[player], **wanted(stars))


def police_ids(run: Run) -> set[int]:
    """Return the ids of the officers and their cars, with those parked at strips and roadblocks."""
    closures = {each.time for each in run.events if each.type in ("throw", "roadblock")}
    return {each.subject for each in run.events
            if each.kind == "police" or (each.kind == "parked" and each.time in closures
                                         and each.type == "spawn")}


def run_over(run: Run) -> list[Event]:
    """Return the hits on people by a car that an officer drove."""
    police = police_ids(run)
    return [each for each in run.events
            if each.type == "hit" and each.detail == "car" and each.other in police]


def hit_a_pedestrian(run: Run) -> bool:
    """Return whether the police ran over a bystander."""
    return any(each.kind in ("pedestrian", "traffic") for each in run_over(run))


def hit_an_officer(run: Run) -> bool:
    """Return whether the police ran over one of their own."""
    return any(each.kind == "police" for each in run_over(run))


def hit_each_other(run: Run) -> bool:
    """Return whether two police cars collided."""
    police = police_ids(run)
    return any(each.type == "collision" and {each.subject, each.other} <= police
               for each in run.events)


def crossed_a_strip(run: Run) -> bool:
    """Return whether a police car got a flat tyre."""
    return any(each.type == "flat_tyre" and each.kind == "police" for each in run.events)


def chase_trial(stars: int, word: str) -> Trial:
    """Return the trial of chases at so many stars."""
    faults = (("a pedestrian", hit_a_pedestrian), ("each other", hit_each_other),
              ("an officer", hit_an_officer), ("their own strip", crossed_a_strip))
    return Trial(f"chase-{stars}", partial(stage_chase, stars), (
        *(Row(f"{word}-star chases in which the police hit {what}", figure, below=0.05)
          for what, figure in faults),
        Row(f"{word}-star chases in which the police reach the player",
            lambda run: run.metric("police.time_to_reach") < CHASE_SECONDS, at_least=0.9),
    ))


def arrest_trial(stars: int, words: str) -> Trial:
    """Return the trial of a player who waits to be arrested."""
    return Trial(f"arrest-{stars}", partial(stage_surrender, stars), (
        Row(f"Standing players arrested at {words}",
            lambda run: any(each.type == "arrest" for each in run.events), at_least=0.98),
    ))


TRIALS = (
    chase_trial(3, "Three"),
    chase_trial(5, "Five"),
    arrest_trial(1, "one star"),
    arrest_trial(2, "two stars"),
)
