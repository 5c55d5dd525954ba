"""Read gcovr's counts, and list what was not reached."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from errors import CoverageError

Json = dict[str, Any]

# A `throw` statement, with the `if` whose whole body it is.
REFUSAL = re.compile(
    r"^[ \t]*(?:(?:\} else )?if \([^;{}]*(?:\{[^;{}]*\}[^;{}]*)*\)\s*\{?\s*)?throw\b"
    r'(?:[^;"]|"(?:\\.|[^"\\])*")*;',
    re.MULTILINE,
)
EXCLUDED = re.compile(r"GCOVR_EXCL_START.*?GCOVR_EXCL_STOP|GCOVR_EXCL_LINE", re.DOTALL)
DECISION = re.compile(r"\b(if|for|while|switch|case)\b|&&|\|\||\?")


@dataclass(frozen=True)
class Line:
    """A line that has code."""

    number: int
    text: str
    count: int
    branches: list[int]  # how often each was taken
    is_refusal: bool


def refusal_lines(source: str) -> set[int]:
    lines: set[int] = set()
    for found in (*REFUSAL.finditer(source), *EXCLUDED.finditer(source)):
        first = 1 + source.count("\n", 0, found.start())
        lines.update(range(first, first + found[0].count("\n") + 1))
    return lines


def run_gcovr(project: Path, build: Path, gcov: str, sources: list[Path]) -> Json:
    words = ["gcovr", "--json", f"--root={project}", f"--gcov-executable={gcov}", str(build)]
    # The second leaves out the clean-up after an exception, which gcov puts on a closing brace.
    words += ["--exclude-throw-branches", "--exclude-unreachable-branches", f"-j{os.cpu_count()}"]
    words += [f"--filter={re.escape(str(each))}(/|$)" for each in sources]
    words += [f"--exclude={re.escape(str(build))}/"]
    words += ["--exclude=.*/include/lockstep/"]  # a game may have the harness installed within it
    words += ["--exclude-pattern-prefix=NO_MARKER"]  # the report counts what markers leave out
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise CoverageError(f"gcovr failed:\n{done.stderr}")
    counts: Json = json.loads(done.stdout)
    return counts


def decisions(branches: list[Json], texts: list[str], marks_throws: bool) -> list[int]:
    """Return the counts of a line's branches. `texts` are the line before it and the line itself.

    llvm-cov does not say which branches are an exception's, so a line with no decision has none.
    """
    goes_on = texts[0].rstrip().endswith(("&&", "||"))
    if not marks_throws and not goes_on and not DECISION.search(texts[-1]):
        return []
    return [each["count"] for each in branches if not each["throw"]]


def read_counts(
    project: Path, build: Path, gcov: str, sources: list[Path]
) -> dict[Path, list[Line]]:
    """Return the lines of each source file."""
    files: dict[Path, list[Line]] = {}
    marks_throws = not gcov.endswith(" gcov")
    for file in run_gcovr(project, build, gcov, sources)["files"]:
        path = (project / file["file"]).resolve()
        source = path.read_text(errors="replace")
        texts = ["", *source.split("\n")]  # by line number
        refusals = refusal_lines(source)
        files[path] = []
        for line in file["lines"]:
            number = line["line_number"]
            if not line.get("gcovr/noncode"):
                taken = decisions(line["branches"], texts[number - 1:number + 1], marks_throws)
                text = texts[number].strip()
                files[path].append(Line(number, text, line["count"], taken, number in refusals))
    return dict(sorted(files.items()))


def share(counts: list[int]) -> Json:
    reached = sum(count > 0 for count in counts)
    percent = 100 * reached / len(counts) if counts else 100.0
    return {"reached": reached, "total": len(counts), "percent": percent}


def shares(lines: list[Line]) -> Json:
    return {
        "lines": share([line.count for line in lines]),
        "branches": share([count for line in lines for count in line.branches]),
    }


def summarise(project: Path, files: dict[Path, list[Line]], with_refusals: bool) -> Json:
    """Return the report, as `--json` prints it."""
    folders: dict[str, list[Line]] = {}
    missed = []
    left_out = 0
    for path, every_line in files.items():
        lines = [line for line in every_line if with_refusals or not line.is_refusal]
        left_out += len(every_line) - len(lines)
        name = Path(os.path.relpath(path, project.resolve()))
        folders.setdefault(str(name.parent), []).extend(lines)
        missed += [
            {"file": str(name), "line": line.number, "text": line.text}
            | {"count": line.count, "branches": line.branches}
            for line in lines
            if line.count == 0 or 0 in line.branches
        ]
    return shares([line for lines in folders.values() for line in lines]) | {
        "folders": {name: shares(lines) for name, lines in sorted(folders.items()) if lines},
        "missed": missed,
        "refusal_lines": left_out,
    }


def as_text(result: Json) -> str:
    """Format the report. Each miss begins with `file:line:`, which an editor can follow."""
    rows = []
    for miss in result["missed"]:
        taken = "".join("+" if count else "-" for count in miss["branches"])
        what = f"branches {taken}" if miss["count"] else "never run"
        rows.append(f"{miss['file']}:{miss['line']}: {what}: {miss['text']}")
    rows += [""] if rows else []
    table = result["folders"] | {"all": result}
    width = max(map(len, table))
    for name, part in table.items():
        cells = [
            f"{key} {part[key]['reached']:5} of {part[key]['total']:<5}"
            f" {int(10 * part[key]['percent']) / 10:5.1f}%"
            for key in ("lines", "branches")
        ]
        rows.append("   ".join([name.ljust(width), *cells]))
    if result["refusal_lines"]:
        rows.append(f"\nLines left out as the refusal of bad input: {result['refusal_lines']}")
    if failed := result["failed_scenarios"]:
        named = ", ".join(failed[:5]) + (", ..." if len(failed) > 5 else "")
        rows.append(f"\nScenarios that fail the gate are counted too ({len(failed)}): {named}")
    return "\n".join(rows)
