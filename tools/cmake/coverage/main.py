"""Build the game with coverage, run its gate, and list the code that no scenario reaches.

Branches that only an exception takes are left out, and so is the refusal of bad input: each `throw`
with the `if` that guards it, and whatever lies between GCOVR_EXCL_START and GCOVR_EXCL_STOP.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import report
from changes import changed_lines
from errors import CoverageError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="coverage", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="scenarios, as for `gate`; by default all")
    add("--since", metavar="REF", help="only the lines changed since the work left this git ref")
    add("--sources", metavar="PATH", type=Path, action="append", help="only this file or folder")
    add("--root", metavar="DIR", type=Path, help="the folder with scenarios/ and goldens/")
    add("--add", action="store_true", help="add to the last run's counts, if the code is the same")
    add("--min-lines", metavar="PERCENT", type=float, default=0.0, help="exit 1 below this share")
    add("--min-branches", metavar="PERCENT", type=float, default=0.0, help="the same for branches")
    add("--refusals", action="store_true", help="count the refusal of bad input too")
    add("--json", action="store_true", help="print one JSON object")
    # `lockstep_coverage` writes these into the script that calls this one.
    for option in ("--project", "--build", "--default-root"):
        add(option, type=Path, required=True, help=argparse.SUPPRESS)
    add("--program", required=True, help=argparse.SUPPRESS)
    add("--default-sources", type=Path, action="append", required=True, help=argparse.SUPPRESS)
    add("--configure", action="append", default=[], help=argparse.SUPPRESS)
    return parser.parse_args()


def build(options: argparse.Namespace) -> tuple[str, str]:
    """Return the instrumented program, and the command that reads its counts."""
    print(f"Building {options.program} with coverage in {options.build}", file=sys.stderr)
    configure = ["-S", options.project, "-B", options.build, *options.configure]
    compile_ = ["--build", options.build, "--target", options.program]
    for words in ([*configure, "-DLOCKSTEP_COVERAGE=ON"], [*compile_, f"-j{os.cpu_count()}"]):
        done = subprocess.run(["cmake", *words], stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            raise CoverageError(f"{done.stdout}the build with coverage failed")
    described = (options.build / f"{options.program}.coverage-build").read_text()
    program, compiler, version = described.splitlines()
    tool, word = ("gcov", "") if compiler == "GNU" else ("llvm-cov", " gcov")
    found = shutil.which(f"{tool}-{version.split('.')[0]}") or shutil.which(tool)
    if not found:
        raise CoverageError(f"{tool} is missing; it reads the counts of {compiler} {version}")
    return program, found + word


def run_gate(program: str, options: argparse.Namespace) -> list[str]:
    """Run the gate, and return the scenarios that fail it. They count toward coverage too."""
    counts = list(options.build.rglob("*.gcda"))
    if options.add and not counts:
        raise CoverageError("there is no earlier run to add to, so leave out --add")
    if options.add and not all(
        each.stat().st_mtime > each.with_suffix(".gcno").stat().st_mtime for each in counts
    ):
        raise CoverageError("the code has changed since the last run, so leave out --add")
    for each in [] if options.add else counts:
        each.unlink()
    print("Running the gate", file=sys.stderr)
    root = options.root or options.default_root
    words = [program, "gate", "--json", "--timeout", "3600", f"--root={root}", *options.names]
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=False)
    if not done.stdout:
        for each in [] if options.add else list(options.build.rglob("*.gcda")):
            each.unlink()
        raise CoverageError("the gate did not run")
    scenarios = json.loads(done.stdout)["scenarios"]
    return [each["name"] for each in scenarios if not each["passed"]]


def measure(options: argparse.Namespace) -> bool:
    """Print the report, and return whether it meets the floors."""
    if not shutil.which("gcovr"):
        raise CoverageError("gcovr is missing; on Debian, run: sudo apt install gcovr")
    sources = [each.resolve() for each in options.sources or options.default_sources]
    for each in sources:
        if not each.exists():
            raise CoverageError(f"{each}: no such file or folder")
    changed = changed_lines(options.project, options.since) if options.since else None
    program, gcov = build(options)
    failed = run_gate(program, options)
    files = report.read_counts(options.project, options.build, gcov, sources)
    if not files:
        raise CoverageError("none of these sources is built with counters; see `lockstep_coverage`")
    if changed is not None:
        files = {
            path: [line for line in lines if line.number in changed.get(path, ())]
            for path, lines in files.items()
        }
    result = report.summarise(options.project, files, options.refusals)
    result["failed_scenarios"] = failed
    floors = {"lines": options.min_lines, "branches": options.min_branches}
    low = [key for key, floor in floors.items() if result[key]["percent"] < floor]
    print(json.dumps(result | {"passed": not low}) if options.json else report.as_text(result))
    for key in low:
        print(f"coverage: fewer than {floors[key]:g}% of the {key} are reached", file=sys.stderr)
    return not low


def main() -> int:
    try:
        return 0 if measure(parse_arguments()) else 1
    except CoverageError as error:
        print(f"coverage: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
