"""Build a copy of the program in which any fault can be turned on at run time."""

import hashlib
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from fault_sites import Site, find_sites, plant
from measure import BenchError
from report import refusal_lines

SWITCH = "core/fault_switch.h"
MARKS = "core/contract/simulation.h"
MAX_FAULTS = 65536  # as in fault_switch.h
COPIED = ("CMakeLists.txt", "CMakePresets.json", "core", "recorder", "replayer", "tools")
QUIETLY = """
foreach(layer base world sim toolkit directors city)
  set_property(TARGET lockstep_${layer} APPEND PROPERTY COMPILE_OPTIONS -w -O1)
endforeach()
"""


@dataclass(frozen=True)
class Fault:
    """One fault of the built program."""

    number: int  # from 1
    file: str
    line: int
    kind: str
    change: str


@dataclass(frozen=True)
class Build:
    """The program with faults."""

    program: Path
    faults: list[Fault]
    digest: str  # of its sources


def takes_faults(name: str) -> bool:
    """The contract is the harness's, and the base's headers are compiled into the harness too."""
    suffixes = (".cpp",) if name.startswith("core/base/") else (".cpp", ".h")
    return name.startswith("core/") and "core/contract/" not in name and name.endswith(suffixes)


def with_faults(name: str, source: str, faults: list[Fault], root: Path = Path()) -> str:
    """Return the source with its faults, which are added to `faults`. Refusals get none.

    Its lines are those of the file under `root`, which `blame` then quotes.
    """
    refusals = refusal_lines(source)
    sites: dict[int, Site] = {}
    for site in find_sites(source):
        if (line := 1 + source.count("\n", 0, site.start)) not in refusals:
            faults.append(Fault(len(faults) + 1, name, line, site.kind, site.change))
            sites[len(faults)] = site
    heading = f'#include "{SWITCH}"\n#line 1 "{root / name}"\n'
    return heading + plant(source, sites) if sites else source


def with_marks_told(source: str) -> str:
    """Return the source of `Simulation`, whose profile marks now reach the switch."""
    opening = "void profile_mark(std::string_view system) const {"
    if opening not in source:
        raise BenchError(f"{MARKS} no longer has `{opening}`")
    told = source.replace(opening, f"{opening} ::fault_switch::at_mark(system);")
    return f'#include "{SWITCH}"\n#line 1\n{told}'


def write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def copy_tree(root: Path, tree: Path) -> Build:
    listing = ["git", "-C", str(root), "ls-files", "-z", "-co", "--exclude-standard", *COPIED]
    names = subprocess.check_output(listing, text=True).split("\0")
    faults: list[Fault] = []
    files = {SWITCH: Path(__file__).with_name("fault_switch.h").read_bytes()}
    for name in sorted(name for name in set(names) if (root / name).is_file()):
        files[name] = (root / name).read_bytes()
        if takes_faults(name):
            files[name] = with_faults(name, files[name].decode(), faults, root).encode()
    files[MARKS] = with_marks_told(files[MARKS].decode()).encode()
    files["core/CMakeLists.txt"] += QUIETLY.encode()
    for name, content in files.items():
        write_if_changed(tree / name, content)
    for path in [path for name in COPIED for path in (tree / name).rglob("*")]:
        if path.is_file() and str(path.relative_to(tree)) not in files:
            path.unlink()
    sources = b"".join(files[name] for name in files if name.endswith((".cpp", ".h")))
    return Build(tree / "build/lockstep", faults, hashlib.sha256(sources).hexdigest()[:16])


def build(root: Path, tree: Path) -> Build:
    built = copy_tree(root, tree)
    if len(built.faults) >= MAX_FAULTS:
        raise BenchError("there are more faults than fault_switch.h has room for")
    print(f"Building {len(built.faults)} faults in {tree}", file=sys.stderr)
    configure = ["--preset", "release", "-DLOCKSTEP_HEADLESS=ON", "-DLOCKSTEP_INSTALL=OFF"]
    for words in (configure, ["--build", "build", "--target", "lockstep"]):
        done = subprocess.run(["cmake", *words], cwd=tree, capture_output=True, text=True)
        if done.returncode != 0:
            raise BenchError(f"{done.stdout}{done.stderr}the copy with faults does not build")
    return built
