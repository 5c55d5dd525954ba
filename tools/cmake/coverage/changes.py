"""Find the lines that a pull request has changed."""

import re
import subprocess
from collections.abc import Container
from pathlib import Path

from errors import CoverageError

EVERY_LINE = range(1, 2**31)


def git(folder: Path, *words: str) -> str:
    done = subprocess.run(
        ["git", "-C", folder, "--literal-pathspecs", *words],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise CoverageError(f"--since: {done.stderr.strip() or 'it shares no history with HEAD'}")
    return done.stdout


def changed_lines(project: Path, ref: str) -> dict[Path, Container[int]]:
    """Return the lines added or edited since the work left `ref`, committed or not, by file."""
    top = Path(git(project, "rev-parse", "--show-toplevel").rstrip("\n"))
    base = git(top, "merge-base", "--end-of-options", ref, "HEAD").strip()
    untracked = git(top, "ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1]
    changed: dict[Path, Container[int]] = {top / name: EVERY_LINE for name in untracked}
    diff = ["diff", "--find-renames", "--no-ext-diff", "--no-color", base]
    entries = iter(git(top, *diff, "-z", "--name-status").split("\0")[:-1])
    for status in entries:
        names = [next(entries) for _ in range(2 if status[0] in "RC" else 1)]
        lines: set[int] = set()
        patch = git(top, *diff, "--unified=0", "--", *names)
        for first, count in re.findall(r"^@@ \S+ \+(\d+)(?:,(\d+))? @@", patch, re.MULTILINE):
            lines.update(range(int(first), int(first) + int(count or 1)))
        changed[top / names[-1]] = lines
    return changed
