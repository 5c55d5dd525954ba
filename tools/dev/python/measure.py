"""Run a program and say what it cost."""

import subprocess
import tempfile
from dataclasses import dataclass


class BenchError(Exception):
    """A measurement could not be made, or would mislead."""


@dataclass(frozen=True)
class Cost:
    """What one run of a program took, and what it printed."""

    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    output: str
    errors: str


def measure(command: list[str], status: int = 0) -> Cost:
    """Run a command under GNU time; a direct child's peak memory would include this process's."""
    with tempfile.NamedTemporaryFile("r") as figures:
        timed = ["time", "--quiet", "--format=%U %S %e %M", f"--output={figures.name}", *command]
        done = subprocess.run(timed, capture_output=True, text=True, check=False)
        if done.returncode != status:
            raise BenchError(f"{command[0]} failed: {(done.stderr or done.stdout).strip()}")
        user, system, wall, kibibytes = map(float, figures.read().split())
    return Cost(user + system, wall, kibibytes * 1024 / 1e6, done.stdout, done.stderr)
