"""A script or a game that was written against a release works with this build.

A release's folder is never edited. When a test here fails, mend the build.
"""

import hashlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import surface

ROOT = Path(__file__).resolve().parents[2]
DIGESTS = {
    "release-0.2.0": "52212f5a46fd5d8ba3de9cd87ca58ed49e7b81edccaf66d3089c3b04996dd3eb",
    "release-0.3.0": "02cfd2eada7761220791a010502595d0d9aa8f0177248332dd8a5c2470916dc6",
}
# Each list has more lines than this. Those of a later release hold only what it added.
FEWEST = {"release-0.2.0": 40, "release-0.3.0": 10}


class Release(unittest.TestCase):
    def run_program(self, variable, *words, status=0):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "walk.toml").write_text('seconds = 1\ngait = "run"\n')
            done = subprocess.run([os.environ[variable], *words], cwd=folder, text=True,
                                  capture_output=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_its_folder_is_as_it_was_frozen(self):
        for name, frozen in DIGESTS.items():
            release = ROOT / "tests/compat" / name
            digest = hashlib.sha256()
            for file in sorted(each for each in release.rglob("*") if each.is_file()):
                digest.update(file.relative_to(release).as_posix().encode() + file.read_bytes())
            self.assertEqual(digest.hexdigest(), frozen, name)

    def test_its_flags_keys_and_schemas_are_all_there(self):
        for release in (ROOT / "tests/compat" / name for name in DIGESTS):
            for name, lines in surface.lists(os.environ["LOCKSTEP"], ROOT, release).items():
                with self.subTest(release=release.name, list=name):
                    promised = set((release / name).read_text().splitlines())
                    self.assertGreater(len(promised), FEWEST[release.name])
                    self.assertEqual(sorted(promised - set(lines)), [])

    def test_its_public_names_compile_and_work(self):
        self.assertEqual(self.run_program("API_0_2_0", "check-api", "--count", "3", "-o", "out"),
                         "checked\n")
        self.assertEqual(self.run_program("API_0_3_0", "check-api"), "checked\n")

    def test_its_inspector_is_still_asked(self):
        report = self.run_program("API_0_2_0", "sweep", "walk.toml", "--seeds", "1", "--json",
                                  status=1)
        self.assertEqual([each["rule"] for each in json.loads(report)["failures"]], ["strict"])

    def test_its_pond_passes_the_golden_that_it_recorded(self):
        gate = ("POND_0_2_0", "gate", "--root", ROOT / "tests/compat/release-0.2.0/pond", "--json")
        (scenario,) = json.loads(self.run_program(*gate))["scenarios"]
        self.assertEqual(scenario["verdict"], "identical")
        self.run_program(*gate, "--set", "drag=1", status=1)


if __name__ == "__main__":
    unittest.main()
