"""What a trial is: how to stage a run, what to read from it, and the targets for the means."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from field_trials.runs import Run, Scenario
from field_trials.sites import Site


@dataclass(frozen=True)
class Row:
    """A row of the table: a figure of each run, and the bounds on its mean."""

    label: str
    figure: Callable[[Run], float]  # NaN for a run that the row is not about
    at_least: float | None = None
    below: float | None = None
    is_share: bool = True  # shown as a percentage

    def holds(self, mean: float) -> bool:
        """Return whether the mean meets the target."""
        return ((self.at_least is None or mean >= self.at_least)
                and (self.below is None or mean < self.below))

    def show(self, value: float) -> str:
        """Return a figure as text."""
        return f"{value:.1%}".replace(".0%", "%") if self.is_share else f"{value:.3g}"

    def target(self) -> str:
        """Return the bounds as text."""
        bounds = (("at least", self.at_least), ("under", self.below))
        return ", ".join(f"{word} {self.show(each)}" for word, each in bounds if each is not None)


@dataclass(frozen=True)
class Trial:
    """Runs of one kind, each at a random place. They take the sites in turn."""

    name: str
    stage: Callable[[Site, random.Random], Scenario]
    rows: tuple[Row, ...]
    towns_only: bool = False  # for what a real map lacks, such as garages
