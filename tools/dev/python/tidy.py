"""Run clang-tidy in parallel on the given sources, and on a source that includes each given header.

Called by tools/lint from the root of the repository. Most of clang-tidy's time goes to the headers
of libraries, so the sources of one folder and target are linted together. Their texts are joined,
not included, as some checks look only at the main file. A pass is remembered under a key made of
the command, the configuration and the text of the sources and of all their headers.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
BUILD = ROOT / "build"
CONFIGURATION = ROOT / ".clang-tidy"
INCLUDE_FOLDERS = (ROOT, ROOT / "tools" / "include")
PASSES = BUILD / "tidy-passes"


@dataclass(frozen=True)
class Source:
    """A source file of the project, and its compiler with the options."""

    path: Path
    command: tuple[str, ...]


def output_of(command: list[str], text: str = "") -> str:
    """Return what a command prints in the build folder, given the text; it must succeed."""
    return subprocess.run(
        command, cwd=BUILD, input=text, check=True, text=True, stdout=subprocess.PIPE
    ).stdout


def generate_headers() -> None:
    """Configure the build and run its code generators, without compiling anything."""
    if not (BUILD / "build.ninja").exists():
        BUILD.mkdir(exist_ok=True)
        output_of(["cmake", "-S", str(ROOT), "--preset", "release"])
    output_of(["ninja", "build.ninja"])
    targets = output_of(["ninja", "-t", "targets", "rule", "CUSTOM_COMMAND"]).splitlines()
    if headers := [target for target in targets if target.endswith(".h")]:
        output_of(["ninja", *headers])


@cache
def includes_of(path: Path) -> list[Path]:
    """Return the project's files that a file includes."""
    names = re.findall(r'^#include ["<](.+)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)
    candidates = [folder / name for name in names for folder in (*INCLUDE_FOLDERS, path.parent)]
    return [each.resolve() for each in candidates if each.is_file()]


@cache
def reach_of(path: Path) -> frozenset[Path]:
    """Return a file and all of the project's that it includes, at any depth."""
    found = [path]
    for file in found:
        found += [each for each in includes_of(file) if each not in found]
    return frozenset(found)


def shown_by(source: Source) -> frozenset[Path]:
    """Return all that a source includes, and what its command includes for it."""
    words = source.command
    forced = [Path(path) for flag, path in zip(words, words[1:]) if flag == "-include"]
    return reach_of(source.path).union(*map(reach_of, forced))


def all_sources() -> list[Source]:
    """Return what the build compiles, alone or in a unit, without what it generates."""
    sources = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        # clang cannot read g++'s precompiled headers, and without them it sees a missing include.
        words = shlex.split(re.sub(r" -include \S+cmake_pch\.hxx", "", entry["command"]))
        file = Path(entry["file"]).resolve()
        for path in includes_of(file) if file.parent.name == "Unity" else [file]:
            if BUILD not in path.parents:
                sources[path] = Source(path, tuple(words[:words.index("-o")]))
    return [sources[path] for path in sorted(sources)]


def sources_that_show(files: set[Path]) -> list[Source]:
    """Return the sources among the files, and one for each header that those do not include."""
    sources = all_sources()
    chosen = [source for source in sources if source.path in files]
    for file in sorted(files):
        users = [source for source in sources if file in shown_by(source)]
        if users and not set(users) & set(chosen):
            own = [source for source in users if source.path == file.with_suffix(".cpp")]
            chosen.append((own or users)[0])
    return chosen


def units_of(sources: list[Source]) -> list[list[Source]]:
    """Group the sources by folder and command, the longest group first."""
    units: dict[tuple[Path, tuple[str, ...]], list[Source]] = {}
    for source in sources:
        units.setdefault((source.path.parent, source.command), []).append(source)
    return sorted(units.values(), key=len, reverse=True)


@cache
def digest_of(path: Path) -> bytes:
    """Return the hash of a file's text."""
    return hashlib.sha256(path.read_bytes() if path.exists() else b"").digest()


def mark_of(text: str, source: Source, version: str) -> Path:
    """Return the file whose presence says that this text has passed, with today's headers."""
    command, language = source.command, "c" if source.path.suffix == ".c" else "c++"
    rule = output_of([*command, "-M", "-MG", "-x", language, "-"], text).replace("\\\n", " ")
    key = hashlib.sha256((version + shlex.join(command) + text).encode())
    for path in [CONFIGURATION, *(BUILD / name for name in shlex.split(rule)[1:])]:
        key.update(digest_of(path))
    return PASSES / key.hexdigest()


def passes(unit: list[Source], version: str) -> bool:
    """Lint one unit unless it has passed as it is, and print what is wrong with it."""
    lines = {
        f"{source.path}:{number}": line
        for source in unit
        for number, line in enumerate(source.path.read_text(encoding="utf-8").split("\n"), 1)
    }
    text = "\n".join(lines.values())
    mark = mark_of(text, unit[0], version)
    if mark.exists():
        return True
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=unit[0].path.suffix) as joined:
        print(text, file=joined, flush=True)
        command = ["clang-tidy", "--quiet", f"--config-file={CONFIGURATION}", joined.name,
                   "--extra-arg=-Wno-unknown-warning-option"]  # the commands are g++'s
        result = subprocess.run(
            [*command, "--", *unit[0].command[1:]], check=False, text=True, capture_output=True
        )
    if result.returncode == 0:
        mark.touch()
        return True
    places = list(lines)
    place = re.compile(re.escape(joined.name) + r":(\d+)")
    print(place.sub(lambda at: places[int(at[1]) - 1], result.stdout or result.stderr), flush=True)
    return False


def main() -> int:
    """Return 0 when every file is part of the build and passes."""
    files = {Path(name).resolve() for name in sys.argv[1:]}
    generate_headers()
    PASSES.mkdir(exist_ok=True)
    version = output_of(["clang-tidy", "--version"])
    sources = sources_that_show(files)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, version), units_of(sources)))
    unseen = files.difference(*map(shown_by, sources))
    for file in sorted(unseen):
        print(f"{file}: no target compiles or includes this file, so it cannot be linted")
    return 0 if all(results) and not unseen else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}{shlex.join(error.cmd)} failed")
