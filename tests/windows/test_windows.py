"""The city's `core`, built by MinGW and run under Wine, gives the hashes of every golden."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOLDENS = sorted((ROOT / "goldens").rglob("*.replay"))
GOLDEN_RUNS = os.environ["GOLDEN_RUNS"]


def hashes_on_windows(goldens):
    with tempfile.NamedTemporaryFile() as runs:
        subprocess.run([GOLDEN_RUNS, "dump", *goldens], stdout=runs, check=True)
        return subprocess.check_output(["wine", os.environ["HASH_RUNS"], runs.name], text=True)


def compare(goldens, hashes):
    return subprocess.run([GOLDEN_RUNS, "compare", *goldens], input=hashes, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def with_bit_flipped(hashes, tick, column, bit):
    rows = [line.split() for line in hashes.splitlines()]
    rows[tick][column] = str(int(rows[tick][column]) ^ 1 << bit)
    return "\n".join(map(" ".join, rows))


class Goldens(unittest.TestCase):
    def test_have_the_same_hashes_on_windows(self):
        done = compare(GOLDENS, hashes_on_windows(GOLDENS))
        print(done.stdout)
        self.assertEqual(done.returncode, 0)

    def test_the_comparison_sees_one_bit_and_one_missing_tick(self):
        golden = GOLDENS[:1]
        hashes = hashes_on_windows(golden)
        for column in (1, 2, 3):
            stored = compare(golden, with_bit_flipped(hashes, 5, column, 0))
            self.assertIn("differs by tick 5\n", stored.stdout)
            only_chained = compare(golden, with_bit_flipped(hashes, 5, column, 31))
            self.assertEqual((stored.returncode, only_chained.returncode), (1, 1))
        self.assertIn("are missing", compare(golden, "\n".join(hashes.splitlines()[:-1])).stdout)


if __name__ == "__main__":
    unittest.main()
