"""The scripts of tools/cluster, with the real program and the `sbatch` beside this file."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
CLUSTER = ROOT / "tools/cluster"
LOCKSTEP = Path(os.environ.get("LOCKSTEP", ROOT / "build/lockstep")).resolve()
NAMES = ["alpha", "bravo", "charlie"]
CHANGE = ["--set", "drive.max_accel=0.5"]


class Slurm(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "scenarios").mkdir()
        for name in NAMES:
            (self.folder / f"scenarios/{name}.toml").write_text(
                "level = { grid = 2 }\nseconds = 2\ntraffic = { cars = 4, everywhere = true }\n")
        self.call(0, LOCKSTEP, "accept")

    def call(self, status, *command, **variables):
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True, timeout=300,
                              env={**os.environ, "PATH": f"{HERE}:{os.environ['PATH']}",
                                   **variables})
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def array(self, status, *arguments, **variables):
        return self.call(status, CLUSTER / "slurm-array", "3", "results", LOCKSTEP, *arguments,
                         **variables)

    def read(self, file):
        return (self.folder / file).read_text()

    def cases_in(self, file):
        return [case.get("name") for case in ElementTree.parse(self.folder / file).iter("testcase")]

    def assert_each_shard_has_its_own(self):
        for index, name in enumerate(NAMES, 1):
            self.assertEqual(self.cases_in(f"results/shard-{index}.xml"), [name])
            for extension in ("md", "html"):
                self.assertIn(name, self.read(f"results/shard-{index}.{extension}"))

    def assert_merged(self, stem):
        self.assertEqual(self.cases_in(f"{stem}.xml"), NAMES)
        for name in NAMES:
            for extension in ("md", "html"):
                self.assertIn(name, self.read(f"{stem}.{extension}"))
        self.assert_each_shard_has_its_own()

    def test_the_named_files_get_the_merged_reports(self):
        self.array(1, "gate", "--junit", "my out.xml", *CHANGE, "--markdown", "my out.md",
                   "--html", "my out.html")
        self.assert_merged("my out")

    def test_so_do_those_named_with_an_equals_sign(self):
        self.array(1, "gate", "--junit=a=b.xml", "--markdown=a=b.md", "--html=a=b.html", *CHANGE)
        self.assert_merged("a=b")

    def test_a_report_may_be_in_the_new_folder_and_names_may_follow_two_dashes(self):
        self.array(0, "gate", "--junit", "results/all.xml", "--", *NAMES[:2])
        self.assertEqual(self.cases_in("results/all.xml"), NAMES[:2])

    def test_a_diff_has_the_summary_of_one_without_shards(self):
        diff = ["diff", "scenarios/alpha.toml", "--seeds", "3"]
        self.call(0, LOCKSTEP, *diff, "--markdown", "whole.md")
        self.array(0, *diff, "--markdown", "merged.md")
        self.assertEqual(self.read("merged.md"), self.read("whole.md"))

    def test_a_sweep_needs_no_report(self):
        self.array(0, "sweep", "scenarios/alpha.toml", "--seeds", "3")
        self.assertTrue(self.read("results/merged.json"))

    def test_a_lost_shard_leaves_no_report_of_the_rest(self):
        done = self.array(2, "gate", "--junit", "out.xml", LOST_TASK="2")
        self.assertIn("missing shard 2/3", done.stderr)
        self.assertFalse((self.folder / "out.xml").exists())

    def test_a_bad_path_fails_before_anything_is_submitted(self):
        for arguments, cause in ((["--junit"], "needs a file"), (["--html="], "needs a file"),
                                 (["--junit", "no/out.xml"], "does not exist"),
                                 (["--markdown", "scenarios"], "is a folder")):
            with self.subTest(arguments):
                self.assertIn(cause, self.array(2, "gate", *arguments).stderr)
                self.assertEqual(list((self.folder / "results").iterdir()), [])

    def test_tasks_submitted_directly_share_no_report(self):
        (self.folder / "results").mkdir()
        self.call(0, "sbatch", "--array=1-3", CLUSTER / "shard.sbatch", "3", "results", LOCKSTEP,
                  "gate", *CHANGE, "--junit", "out.xml", "--markdown=out.md", "--html", "out.html")
        self.assert_each_shard_has_its_own()
        self.assertEqual(list(self.folder.glob("out.*")), [])
        self.assertIn("merge --junit out.xml", self.read("slurm-1.out"))


if __name__ == "__main__":
    unittest.main()
