"""The strategy game, built with each of six desyncs as a user builds it, is found out rightly."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3] / "examples/rts"


class Desyncs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="lockstep-rts-"))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(SOURCE, self.folder, dirs_exist_ok=True)
        self.run_here("cmake", "--install", os.environ["LOCKSTEP_BUILD"], "--prefix", "prefix")

    def run_here(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        (self.folder / name).write_text(text.replace(old, new, 1))

    def check(self, flags="", status=1, variants=()):
        self.run_here("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_CXX_FLAGS=-O2 -g1 {flags}",
                      f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.run_here("cmake", "--build", "build", "--target", "rts", *variants)
        words = ("build/rts", "check", "scenarios/skirmish.toml")
        print(text := self.run_here(*words, status=status))
        found, = json.loads(self.run_here(*words, "--json", status=status))["files"]
        for line in text.splitlines():
            if "blame:" in line:
                command = shlex.split(line)[1:]
                print(self.run_here(*command, status=1))
                found["blame"] = json.loads(self.run_here(*command, "--json", status=1))
        return found

    def assert_blames(self, found, function):
        stacks = [found["blame"][side]["stack"] for side in ("base", "head")]
        self.assertTrue(any(frame["function"].endswith(function) for frame in sum(stacks, [])))

    def test_without_a_fault_it_passes_every_audit_but_those_that_restore(self):
        found = self.check(status=0, variants=["all"])
        self.assertEqual(set(found["skipped"]), {"restore", "rollback"})

    def test_sort_ties(self):
        found = self.check("-DBUG_SORT", variants=["rts.sort-ties"])
        self.assertEqual(found["kind"], "sort-ties")
        self.assert_blames(found, "Soldier::update")

    def test_hash_order(self):
        found = self.check("-DBUG_UMAP", variants=["rts.sort-ties", "rts.hash-order"])
        self.assertEqual(found["kind"], "hash-order")
        self.assert_blames(found, "resolveDamage")

    def test_pointer_keys(self):
        found = self.check("-DBUG_UMAP_PTR")
        self.assertEqual(found["kind"], "address-order")
        self.assert_blames(found, "resolveDamage")

    def test_an_uninitialised_member(self):
        found = self.check("-DBUG_UNINIT")
        self.assertEqual(found["kind"], "uninitialised-memory")
        self.assertRegex(found["blame"]["field"], r"\.rage$")

    def test_a_call_to_sin(self):
        self.edit("world.cpp", "pos_ += d * (step / len);",
                  "pos_ += d * (step / len) * (1 + std::sin(len) / 4);")
        found = self.check()
        self.assertEqual((found["kind"], found["functions"]), ("libm", ["sinf"]))
        self.assert_blames(found, "walk")

    def test_a_stray_draw(self):
        self.edit("world.cpp", "  std::vector<Command> out;",
                  "  std::vector<Command> out;\n"
                  "  if (w.frame() == 700 && p == 0) const_cast<World&>(w).roll(0, 9);")
        found = self.check()
        first = found["first_divergence"]
        self.assertEqual((found["kind"], first["tick"]), ("stray-draw", 701))
        self.assertEqual((first["fields"][0]["path"], first["fields"][0]["draws"]), ("rng", 1))


if __name__ == "__main__":
    unittest.main()
