"""A measured figure, with its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One row of the table."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    def is_met(self) -> bool:
        """Return whether the value keeps to its target, if it has one."""
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def row(self) -> str:
        """Return it as a row of Markdown."""
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = "".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
        verdict = "" if self.is_met() else " (missed)"
        return f"| {self.name} | {self.value:.2f} {self.unit} | {target}{verdict} |"
