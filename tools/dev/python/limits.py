"""Measure what large and excessive inputs cost under a memory cap. tools/dev/limits runs this."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import large_inputs as make
from measure import BenchError, Cost, measure

CAP = ["prlimit", f"--as={10**9}", "--cpu=60"]
MOST_SECONDS = 1.0
MOST_GROWTH = 20.0  # for ten times the input; a cost that goes with the square gives 100
OSM = b'<osm version="0.6">'
MB = 2**20

# What is counted, the file's type, what makes it, and the smaller of the two counts.
GROWING: tuple[tuple[str, str, Callable[[int], bytes], int], ...] = (
    ("Roads", "toml", make.streets, 4000),
    ("Roads of 90 km", "toml", make.long_roads, 10),
    ("Diagonal roads", "toml", make.diagonal_roads, 40),
    ("Points of one road", "toml", make.winding_road, 1000),
    ("Buildings", "toml", make.buildings, 10_000),
    ("Parked vehicles", "toml", partial(make.starters, "vehicles"), 2000),
    ("Dummies", "toml", partial(make.starters, "dummies"), 2000),
    ("Dummies in piles", "toml", make.piles, 2000),
    ("Commands", "toml", make.commands, 2000),
    ("Expectations", "toml", make.expectations, 1000),
    ("Seconds", "toml", lambda n: f"seconds={n}\nlevel.grid=3\nplayers=[{{}}]".encode(), 1000),
    ("CSV rows", "csv", make.trace, 200_000),
    ("CSV vehicles", "csv", lambda n: make.trace(2 * n, n), 25_000),
    ("FCD steps", "xml", make.fcd, 100_000),
    ("Junctions of a map", "osm", make.street_map, 1000),
)

EXCESSIVE: tuple[tuple[str, str, Callable[[], bytes]], ...] = (
    ("100 MB of comments", "toml", lambda: b"# a\n" * 25 * MB),
    ("A list of 10 million numbers", "toml", lambda: b"a = [" + b"0,\n" * 10**7 + b"]"),
    ("A million nested lists", "toml", lambda: b"a = " + b"[" * 10**6),
    ("A key with a million dots", "toml", lambda: b"a." * 10**6 + b"a = 1"),
    ("A heading with a million dots", "toml", lambda: b"[" + b"a." * 10**6 + b"a]"),
    ("A key of 10 MB", "toml", lambda: b"a" * 10 * MB + b" = [" + b"0," * 10**5 + b"]"),
    ("A year", "toml", lambda: b"level = {}\nseconds = 31536000"),
    ("A billion cars", "toml", lambda: (make.EMPTY + "traffic.cars = 1e9").encode()),
    ("A grid of 1,000 a side", "toml", lambda: (make.SCENARIO + "level.grid = 1000").encode()),
    ("A grid of 99 km", "toml", lambda: b"seconds = 1\nlevel = { grid = 100, block = 1000 }"),
    ("20,000 dummies in one pile", "toml", lambda: make.piles(20_000, each=20_000)),
    ("20,000 buildings in one pile", "toml", lambda: make.buildings(20_000, apart=0)),
    ("A building of 1,000 km", "toml", lambda: make.buildings(1, size=1e6)),
    ("5,000 buildings of 40 km", "toml", lambda: make.buildings(5000, size=4e4, apart=0)),
    ("60,000 roads", "toml", lambda: make.streets(60_000)),
    ("100,001 buildings", "toml", lambda: make.buildings(100_001)),
    ("2,000 roads of 90 km", "toml", lambda: make.long_roads(2000)),
    ("1,000 roads at one node", "toml", lambda: make.star(1000)),
    ("10,000 roads in one place", "toml", lambda: make.stacked_roads(10_000)),
    ("A road of 300,000 points", "toml", lambda: make.winding_road(300_000)),
    ("200,000 parked vehicles", "toml", lambda: make.starters("vehicles", 200_000)),
    ("200,000 commands", "toml", lambda: make.commands(200_000)),
    ("40,000 expectations", "toml", lambda: make.expectations(40_000)),
    ("A line of 100 MB", "csv", lambda: b"a" * 100 * MB),
    ("15 million columns", "csv", lambda: b"time,speed" + b"," * 15 * 10**6),
    ("200 wide title rows", "csv", lambda: (b"a,b;c|d\t" * 4000 + b"\n") * 200),
    ("A quote that is never closed", "csv", lambda: b'time,speed\n0,"' + (b"a" * MB + b"\n") * 99),
    ("2 million vehicles", "csv", lambda: make.trace(2 * 10**6, 2 * 10**6)),
    ("10 million nested elements", "xml", lambda: b"<fcd-export>" + b"<a>" * 10**7),
    ("An attribute of 100 MB", "xml", lambda: b'<fcd-export a="' + b"a" * 100 * MB),
    ("4 GB of elements", "xml.gz", lambda: make.bomb("gz", b"<fcd-export>", b"<a/>")),
    ("4 GB of spaces", "osm.gz", lambda: make.bomb("gz", OSM, b" ")),
    ("4 GB of nodes", "osm.bz2", lambda: make.bomb("bz2", OSM, b'<node id="1"/>')),
    ("An attribute of 100 MB", "osm", lambda: OSM + b'<node user="' + b"a" * 100 * MB),
    ("A chunk of 4 GB", "replay", lambda: make.recording_of_zeros(4096 * MB)),
    ("A chunk of 256 MB of zeros", "replay", lambda: make.recording_of_zeros(256 * MB)),
)


def cost_of(program: str, kind: str, content: bytes, status: int) -> Cost:
    """Give a file to the command that reads its type."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"input.{kind}")
        file.write_bytes(content)
        name = {"toml": "record", "osm": "import", "replay": "replay"}.get(kind.split(".")[0])
        output = ["-o", f"{folder}/output"] if name in ("record", "import") else []
        return measure([*CAP, program, name or "metrics", str(file), *output], status)


def growth_row(program: str, kind: str, maker: Callable[[int], bytes], count: int) -> str:
    """Return the cells for an input and for ten times as much."""
    small, large = (cost_of(program, kind, maker(n), 0) for n in (count, 10 * count))
    growth = large.cpu_seconds / max(small.cpu_seconds, 0.01)
    row = f"{count:,} | {small.cpu_seconds:.2f} | {large.cpu_seconds:.2f} | {growth:.0f}"
    if growth > MOST_GROWTH:
        raise BenchError(f"it grows too fast: {row}")
    return f"{row} | {large.peak_megabytes:.0f}"


def refusal_row(program: str, kind: str, maker: Callable[[], bytes]) -> str:
    """Return the cells for an input that is past a limit."""
    cost = cost_of(program, kind, maker(), 2)
    cause = cost.errors.strip().split(": ", 1)[-1]
    if cost.cpu_seconds > MOST_SECONDS or "memory" in cause or "alloc" in cause:
        raise BenchError(f"after {cost.cpu_seconds:.2f} s: {cause}")
    return f"{cost.cpu_seconds:.2f} | {cost.peak_megabytes:.0f} | {cause[:100]}"


def main() -> int:
    """Return 0 when every cost is in bounds, and otherwise 1."""
    parser = argparse.ArgumentParser(prog="tools/dev/limits", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("word", nargs="?", default="", help="only inputs with this in their name")
    options = parser.parse_args()
    program = options.program
    tables = {
        "Count | CPU s | Ten times as many | Ratio | Peak MB": [
            (name, kind, partial(growth_row, program, kind, maker, count))
            for name, kind, maker, count in GROWING
        ],
        "CPU s | Peak MB | Message": [
            (name, kind, partial(refusal_row, program, kind, maker))
            for name, kind, maker in EXCESSIVE
        ],
    }
    missed = False
    for headings, rows in tables.items():
        print(f"\n| Input | {headings} |\n|{'---|' * (headings.count('|') + 2)}")
        for name, kind, cells in rows:
            if options.word.lower() not in f"{name} .{kind}".lower():
                continue
            try:
                print(f"| {name}, `.{kind}` | {cells()} |", flush=True)
            except BenchError as error:
                print(f"| {name}, `.{kind}` | MISSED: {str(error)[:200]} |", flush=True)
                missed = True
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
