"""Inputs of any size, each a function from a count to the bytes of a file."""

import bz2
import ctypes
import ctypes.util
import gzip
import math
import struct
from collections.abc import Callable

SCENARIO = "seconds = 0.05\n"
EMPTY = SCENARIO + "level = {}\n"


def repeat(count: int, line: Callable[[int], str]) -> str:
    """Join the lines of 0 up to `count`."""
    return "".join(map(line, range(count)))


def spread(index: int, apart: float) -> tuple[float, float]:
    """Return the place of one of many things, in rows of 500."""
    return index % 500 * apart, index // 500 * apart


def level_of(**lists: str) -> bytes:
    """Return a scenario whose level has those lists."""
    keys = "".join(f"{key} = [\n{items}]\n" for key, items in lists.items())
    return f"{SCENARIO}[level]\n{keys}".encode()


def roads_between(ends: list[tuple[float, float]], pairs: list[tuple[int, int]]) -> bytes:
    """Return a level of straight roads."""
    return level_of(
        nodes="".join(f"{{id='{n}',at=[{x:.1f},{z:.1f}]}},\n" for n, (x, z) in enumerate(ends)),
        roads="".join(f"{{from='{a}',to='{b}'}},\n" for a, b in pairs),
    )


def streets(count: int) -> bytes:
    """Roads of 60 m, in rows."""
    pairs = [(n, n + 1) for n in range(count) if n % 500 != 499]
    return roads_between([spread(n, 60) for n in range(count + 1)], pairs)


def long_roads(count: int) -> bytes:
    """Parallel roads of 90 km."""
    ends = [(x, n * 20.0) for n in range(count) for x in (-45e3, 45e3)]
    return roads_between(ends, [(2 * n, 2 * n + 1) for n in range(count)])


def diagonal_roads(count: int) -> bytes:
    """Parallel roads of 5 km, whose bounds cover each other."""
    ends = [(n * 20.0 + along, along) for n in range(count) for along in (0.0, 3500.0)]
    return roads_between(ends, [(2 * n, 2 * n + 1) for n in range(count)])


def star(count: int) -> bytes:
    """Roads that all meet at one node."""
    turns = [2 * math.pi * n / count for n in range(count)]
    ends = [(0.0, 0.0)] + [(500 * math.sin(turn), 500 * math.cos(turn)) for turn in turns]
    return roads_between(ends, [(0, n + 1) for n in range(count)])


def stacked_roads(count: int) -> bytes:
    """Roads that all lie in one place, and do not meet."""
    ends = [(0.0, 0.0), (0.0, 100.0)] * count
    return roads_between(ends, [(2 * n, 2 * n + 1) for n in range(count)])


def winding_road(count: int) -> bytes:
    """One road with that many points."""
    via = repeat(count, lambda n: f"[{(n + 1) * 4e4 / (count + 1):.2f},{math.sin(n / 9):.2f}],")
    return level_of(
        nodes="{id='a',at=[0,0]},{id='b',at=[40000,0]}", roads=f"{{from='a',to='b',via=[{via}]}}"
    )


def buildings(count: int, size: float = 10, apart: float = 20) -> bytes:
    """Triangular buildings."""

    def one(index: int) -> str:
        x, z = spread(index, apart)
        return f"{{outline=[[{x},{z}],[{x + size},{z}],[{x},{z + size}]]}},\n"

    return level_of(buildings=repeat(count, one))


def starters(key: str, count: int) -> bytes:
    """Vehicles or characters that are there from the start."""
    items = repeat(count, lambda n: "{{at=[{},{}]}},\n".format(*spread(n, 10)))
    return f"{EMPTY}{key} = [\n{items}]\n".encode()


def piles(count: int, each: int = 2000) -> bytes:
    """Dummies that stand on each other for a second, `each` to a spot."""
    items = repeat(count, lambda n: f"{{at=[0,{n // each * 100}]}},\n")
    return f"seconds = 1\nlevel = {{}}\ndummies = [\n{items}]\n".encode()


def commands(count: int) -> bytes:
    """Timed commands, as tables with dotted keys."""
    one = "[[commands]]\nat = {}\ndo.set_health.id = 1\ndo.set_health.health = 5\n"
    return (EMPTY + repeat(count, one.format)).encode()


def expectations(count: int) -> bytes:
    """Rules that hold."""
    return (EMPTY + "[[expect.events]]\ntype = 'hit'\nnever = true\n" * count).encode()


def trace(count: int, cars: int = 10) -> bytes:
    """Rows of a CSV speed trace."""
    rows = repeat(count, lambda n: f"{n // cars},{n % cars},{n % 7}\n")
    return f"time,id,speed\n{rows}".encode()


def fcd(count: int) -> bytes:
    """Steps of SUMO's floating car data."""
    step = '<timestep time="{0}"><vehicle id="a" speed="5"/></timestep>\n'
    return f"<fcd-export>\n{repeat(count, step.format)}</fcd-export>".encode()


def street_map(count: int) -> bytes:
    """Return an OpenStreetMap lattice of about that many junctions."""
    side = math.isqrt(count)
    node = '<node id="{}" lat="{:.3f}" lon="{:.3f}"/>\n'
    text = repeat(side * side, lambda n: node.format(n + 1, n // side / 1e3, n % side / 1e3))
    ways = [range(n * side, (n + 1) * side) for n in range(side)]
    ways += [range(n, side * side, side) for n in range(side)]
    for number, way in enumerate(ways):
        refs = "".join(f'<nd ref="{n + 1}"/>' for n in way)
        text += f'<way id="{number + 1}">{refs}<tag k="highway" v="residential"/></way>\n'
    return f'<osm version="0.6">\n{text}</osm>'.encode()


def bomb(kind: str, start: bytes, filler: bytes) -> bytes:
    """Return a `gz` or `bz2` file that unpacks to 4 GB."""
    compress: Callable[[bytes], bytes] = gzip.compress
    if kind == "bz2":
        compress = bz2.compress
    return compress(start) + compress(filler * (2**24 // len(filler))) * 256


def recording_of_zeros(size: int) -> bytes:
    """Return a recording with valid checksums whose first chunk unpacks to that many zeros."""
    xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits
    xxh3.argtypes, xxh3.restype = (ctypes.c_char_p, ctypes.c_size_t), ctypes.c_uint64

    def chained(previous: bytes, data: bytes) -> bytes:
        return struct.pack("<Q", xxh3(previous + struct.pack("<Q", xxh3(data, len(data))), 16))

    # A zstd frame of run-length blocks of 128 KiB; the last has its lowest bit set.
    frame = b"\x28\xb5\x2f\xfd\xe0" + struct.pack("<Q", size)
    frame += b"\x02\x00\x10\x00" * (size // 2**17 - 1) + b"\x03\x00\x10\x00"
    version = struct.pack("<I", 1)
    first = chained(bytes(8), version)
    chunk = struct.pack("<I", len(frame)) + chained(first, frame) + frame
    return b"\x89LSTEP\r\n" + version + first + chunk
