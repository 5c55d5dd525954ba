"""The three peers of tests/examples/peers, and `diff --peers` on the rings that they write."""

import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCKSTEP = os.environ.get("LOCKSTEP", ROOT / "build/lockstep")
RINGS = [f"peer-{peer}.jsonl" for peer in range(3)]


class Peers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = shutil.copytree(ROOT / "tests/examples/peers", folder / "peers")
        subprocess.run(["cc", f"-I{ROOT}/tools/include", "peers.c", "-o", "peers", "-pthread"],
                       cwd=cls.project, check=True)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, status, *words):
        done = subprocess.run(list(map(str, words)), cwd=self.folder, capture_output=True,
                              text=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def play(self, status, *words):
        return self.call(status, self.project / "peers", *words)

    def test_one_command_names_the_peer_the_tick_and_the_field(self):
        draw = random.Random(1)
        cases = [(0, 1, 6), (1, 500, 60), (2, 250, 0)]
        cases += [(draw.randrange(3), draw.randint(1, 500), draw.randint(1, 12)) for _ in range(12)]
        for peer, tick, rollback in cases:
            seed = draw.randrange(2**32)
            with self.subTest(peer=peer, tick=tick, rollback=rollback, seed=seed):
                said = self.play(1, "--seed", seed, "--rollback", rollback,
                                 "--fault", f"{peer}:{tick}")
                self.assertEqual(said.count(f"DESYNC at tick {tick}, wrote"), 3)
                report = json.loads(self.call(1, LOCKSTEP, "diff", "--peers", *RINGS, "--json"))
                found = report["first_divergence"]
                self.assertEqual((report["odd"], found["tick"]), ([RINGS[peer]], tick))
                self.assertEqual([each["path"] for each in found["fields"]], ["ships[id=1].vx"])
                # No prediction has been written, or inputs would differ.
                self.assertEqual((report["parted_first"], report["first_input_change"]),
                                 ("state", None))

    def test_a_hundred_seeds_without_a_fault_raise_no_alarm(self):
        for seed in range(1, 101):
            lines = self.play(0, "--seed", seed).splitlines()
            self.assertEqual([line.endswith("in sync") for line in lines], [True] * 3)
            self.assertGreater(min(int(line.split()[2]) for line in lines), 20, "rollbacks")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_ring_that_cannot_be_written_does_not_stop_the_match(self):
        (self.folder / RINGS[1]).mkdir()
        said = self.play(2, "--fault", "2:137")
        self.assertEqual((said.count("could not write"), said.count(", wrote")), (1, 2))

    def test_alone_it_writes_the_same_run_however_far_it_rolls_back(self):
        for depth in (0, 1, 8):
            self.play(0, "--trace", f"{depth}.jsonl", "--rollback", depth)
            lines = (self.folder / f"{depth}.jsonl").read_text().splitlines()[1:]
            ticks = [json.loads(line)["tick"] for line in lines]
            self.assertEqual(max(a + 1 - b for a, b in zip(ticks, ticks[1:])), depth)
            said = self.call(0, LOCKSTEP, "diff", "0.jsonl", f"{depth}.jsonl", "--json")
            report = json.loads(said)
            self.assertEqual((report["ticks"], report["first_input_change"]), (601, None))
        self.call(0, LOCKSTEP, "check", self.project / "scenarios/solo.toml")

    def test_bad_options_are_refused(self):
        for words in (["--seed"], ["--seed", "x"], ["--rollback", 61], ["--fault", "3:10"],
                      ["--fault", "1:501"], ["--fault", 1], ["--speed", 2]):
            self.assertEqual(self.play(2, *words), "")


if __name__ == "__main__":
    unittest.main()
