"""Run clang-tidy in parallel on the sources that are, or that include, the given files.

Called by tools/lint from the root of the repository. A pass is remembered under a key made of the
command, the configuration and the text of the source and of all its headers.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
BUILD = ROOT / "build"
PASSES = BUILD / "tidy-passes"


@dataclass(frozen=True)
class Source:
    """A translation unit of the project."""

    path: Path
    command: str
    inputs: list[Path]


def output_of(command: list[str], folder: Path = ROOT) -> str:
    """Return what a command prints; it must succeed."""
    return subprocess.run(command, cwd=folder, check=True, text=True, stdout=subprocess.PIPE).stdout


def generate_headers() -> None:
    """Configure the build and run its code generators, without compiling anything."""
    if not (BUILD / "build.ninja").exists():
        output_of(["cmake", "--preset", "release"])
    output_of(["ninja", "build.ninja"], BUILD)
    targets = output_of(["ninja", "-t", "targets", "rule", "CUSTOM_COMMAND"], BUILD).splitlines()
    if headers := [target for target in targets if target.endswith(".h")]:
        output_of(["ninja", *headers], BUILD)


def read_source(entry: dict[str, str]) -> Source:
    """Ask the compiler which files an entry of the compilation database reads."""
    command = shlex.split(entry["command"])
    output = command.index("-o")
    del command[output:output + 2]
    folder = Path(entry["directory"])
    rule = output_of([*command, "-M", "-MG"], folder).replace("\\\n", " ")
    inputs = [(folder / name).resolve() for name in shlex.split(rule)[1:]]
    return Source(Path(entry["file"]).resolve(), entry["command"], inputs)


@cache
def digest_of(path: Path) -> bytes:
    """Return the hash of a file's text."""
    return hashlib.sha256(path.read_bytes() if path.exists() else b"").digest()


def passes(source: Source, version: str) -> bool:
    """Lint one source unless it has passed as it is, and print what is wrong with it."""
    key = hashlib.sha256((version + source.command).encode())
    configurations = [folder / ".clang-tidy" for folder in source.path.parents]
    for path in [*configurations, *source.inputs]:
        key.update(digest_of(path))
    mark = PASSES / key.hexdigest()
    if mark.exists():
        return True
    command = ["clang-tidy", "-p", str(BUILD), "--quiet", str(source.path)]
    result = subprocess.run(command, check=False, text=True, capture_output=True)
    if result.returncode == 0:
        mark.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    """Return 0 when every file is part of the build and passes."""
    files = {Path(name).resolve() for name in sys.argv[1:]}
    generate_headers()
    PASSES.mkdir(exist_ok=True)
    version = output_of(["clang-tidy", "--version"])
    any_header = any(file.suffix == ".h" for file in files)
    entries = {
        path: entry
        for entry in json.loads((BUILD / "compile_commands.json").read_text())
        if BUILD not in (path := Path(entry["file"]).resolve()).parents
        and (any_header or path in files)
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = [s for s in pool.map(read_source, entries.values()) if files & set(s.inputs)]
        results = list(pool.map(lambda source: passes(source, version), sources))
    unseen = files.difference(*(source.inputs for source in sources))
    for file in sorted(unseen):
        print(f"{file}: no target compiles or includes this file, so it cannot be linted")
    return 0 if all(results) and not unseen else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}{shlex.join(error.cmd)} failed")
