#!/usr/bin/env python3
"""Play one of a WAD's demos in an unmodified dsda-doom, and print the player's path as a trace."""

import argparse
import json
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

DOOM = "/usr/games/dsda-doom"
RATE = 35
FIXED_ONE = 1 << 16
GHOST_HEADER = struct.pack("<ii", 2, 1)  # the format's version, and the number of players
GHOST_FRAME = struct.Struct("<iiiIiiiii")


def read_lump(wad: Path, name: str) -> bytes:
    """Return the contents of a WAD's lump."""
    data = wad.read_bytes()
    count, directory = struct.unpack_from("<ii", data, 4)
    for start, size, padded in struct.iter_unpack("<ii8s", data[directory:directory + 16 * count]):
        if padded.rstrip(b"\0") == name.encode():
            return data[start:start + size]
    raise ValueError(f"{wad} has no lump named {name}")


def play(wad: Path, demo: bytes, patch: Path | None) -> bytes:
    """Return the frames of the ghost file that dsda-doom exports for a demo."""
    command = [DOOM, "-iwad", str(wad.resolve()), "-nodraw", "-nosound", "-timedemo", "demo.lmp",
               "-export_ghost", "player"]
    if patch:
        command += ["-deh", str(patch.resolve(strict=True))]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "demo.lmp").write_bytes(demo)
        subprocess.run(command, cwd=home, check=True, stdout=sys.stderr,
                       env={**os.environ, "HOME": home, "SDL_VIDEODRIVER": "dummy"})
        ghost = Path(home, "player.gst").read_bytes()
    if not ghost.startswith(GHOST_HEADER):
        raise ValueError("the ghost file is not of version 2, with one player")
    return ghost[len(GHOST_HEADER):]


def print_trace(frames: bytes) -> None:
    """Print a line for each tic."""
    print(json.dumps({"lockstep": 1, "game": "doom", "rate": RATE, "up": "z"}))
    for x, y, z, angle, sprite, frame, level, episode, tic in GHOST_FRAME.iter_unpack(frames):
        player = {"id": 1, "x": x / FIXED_ONE, "y": y / FIXED_ONE, "z": z / FIXED_ONE,
                  "angle": angle, "sprite": sprite, "frame": frame}
        print(json.dumps({"tick": tic, "episode": episode, "map": level, "players": [player]}))


def main() -> None:
    """Convert the demo that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wad", type=Path)
    parser.add_argument("demo", help="the name of a lump, such as DEMO1")
    parser.add_argument("--patch", type=Path, help="a Dehacked patch to play with")
    options = parser.parse_args()
    try:
        print_trace(play(options.wad, read_lump(options.wad, options.demo), options.patch))
    except (OSError, ValueError, struct.error, subprocess.CalledProcessError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
