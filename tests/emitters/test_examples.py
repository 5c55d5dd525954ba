"""The games under tests/examples that write a trace, each in a temporary copy."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCKSTEP = os.environ.get("LOCKSTEP", ROOT / "build/lockstep")


def build_c(project, *options, compiler="gcc"):
    subprocess.run([compiler, "-std=c99", "-O2", f"-I{ROOT}/tools/include", *options, "coins.c",
                    "-o", "coins"], cwd=project, check=True)


def build_csharp(project):
    subprocess.run(["mcs", "-warn:4", "-warnaserror", "Coins.cs",
                    ROOT / "tools/emitters/LockstepTrace.cs"], cwd=project, check=True)


def replace_in(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def paths_in(divergence):
    return [each["path"] for each in divergence["fields"]]


class Example(unittest.TestCase):
    def copy_of(self, example, name=None):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        return shutil.copytree(ROOT / "tests/examples" / example, folder / (name or example))

    def lockstep(self, project, *arguments, statuses=(0,)):
        done = subprocess.run([LOCKSTEP, *arguments, "--json"], cwd=project, text=True,
                              capture_output=True, timeout=600)
        self.assertIn(done.returncode, statuses, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def assert_passes_every_check(self, project, scenario):
        self.lockstep(project, "accept")
        self.assertEqual(self.lockstep(project, "gate")["passed"], 1)
        report = self.lockstep(project, "check", f"scenarios/{scenario}.toml")
        self.assertEqual(report["passed"], 1)

    def gate_divergence(self, project):
        scenario, = self.lockstep(project, "gate", statuses=[1])["scenarios"]
        return scenario["first_divergence"]

    def assert_faster_bots_fail_the_gate(self, project):
        divergence = self.gate_divergence(project)
        self.assertEqual(divergence["tick"], 1)
        self.assertIn("bots[id=0].x", paths_in(divergence))

    def c_trace(self, seed):
        project = self.copy_of("c")
        build_c(project)
        trace = subprocess.check_output([project / "coins", seed])
        self.assertEqual(trace.count(b"\n"), 602)
        return trace


class C(Example):
    def test_passes_the_gate_until_its_speed_changes(self):
        project = self.copy_of("c")
        build_c(project)
        self.assert_passes_every_check(project, "race")
        build_c(project, "-DSPEED=0.4F")
        self.assert_faster_bots_fail_the_gate(project)

    def test_a_trace_that_a_misuse_stopped_is_refused(self):
        project = self.copy_of("c")
        replace_in(project / "coins.c", "    step();", "    if (tick == 9) lockstep_end(&trace);")
        build_c(project)
        subprocess.run(["./coins", "1", "a.jsonl"], cwd=project, capture_output=True)
        done = subprocess.run([LOCKSTEP, "diff", "a.jsonl", "a.jsonl"], cwd=project, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("a.jsonl:11", done.stderr)


class CSharp(Example):
    def test_passes_the_gate_until_its_speed_changes(self):
        project = self.copy_of("csharp")
        build_csharp(project)
        self.assert_passes_every_check(project, "race")
        replace_in(project / "Coins.cs", "Speed = 0.3F", "Speed = 0.4F")
        build_csharp(project)
        self.assert_faster_bots_fail_the_gate(project)

    def test_writes_the_trace_of_the_c_game(self):
        project = self.copy_of("csharp")
        build_csharp(project)
        subprocess.run(["mono", "Coins.exe", "7", "mono.jsonl"], cwd=project, check=True)
        (project / "c.jsonl").write_bytes(self.c_trace("7"))
        self.assertEqual(self.lockstep(project, "diff", "c.jsonl", "mono.jsonl")["verdict"],
                         "identical")
        self.assertEqual((project / "mono.jsonl").read_bytes(), (project / "c.jsonl").read_bytes())


class Mingw(Example):
    def test_the_c_game_writes_the_same_bytes_as_on_linux(self):
        project = self.copy_of("c")
        build_c(project, compiler="x86_64-w64-mingw32-gcc-posix")
        expected = self.c_trace("7")
        self.assertEqual(subprocess.check_output(["wine", "coins.exe", "7"], cwd=project), expected)
        subprocess.run(["wine", "coins.exe", "7", "wine.jsonl"], cwd=project, check=True)
        self.assertEqual((project / "wine.jsonl").read_bytes(), expected)


class Doom(Example):
    def test_a_faster_imp_fails_the_gate_at_tic_247_in_y(self):
        project = self.copy_of("doom")
        self.assert_passes_every_check(project, "demo1")
        replace_in(project / "mod.deh", "Speed = 8", "Speed = 9")
        divergence = self.gate_divergence(project)
        self.assertEqual((divergence["tick"], paths_in(divergence)), (247, ["players[id=1].y"]))


class Godot(Example):
    # The desync follows the layout of Godot's heap, and some lengths of the project's path hide it.
    NAMES = ["g" * length for length in (1, 21, 41, 61)]

    def project_named(self, name):
        project = self.copy_of("godot", name)
        shutil.copy(ROOT / "tools/emitters/lockstep_trace.gd", project)
        return project

    def test_check_finds_the_desync_that_file_logging_causes(self):
        found = []
        for project in map(self.project_named, self.NAMES):
            (project / "project.godot").unlink()
            file, = self.lockstep(project, "check", "scenarios/pile.toml", statuses=[0, 1])["files"]
            if file.get("first_divergence"):
                found += paths_in(file["first_divergence"])
        self.assertTrue(found)
        for path in found:
            self.assertRegex(path, r"^boxes\[id=\d+\]\.(x|y|angle)$")

    def test_passes_with_file_logging_off(self):
        for project in map(self.project_named, self.NAMES):
            self.assert_passes_every_check(project, "pile")

    def test_its_physics_depends_on_addresses_and_on_libm(self):
        project = self.project_named("godot")
        replace_in(project / "scenarios/pile.toml", "skip_audits", "# skip_audits")
        for skipped, found in (("libm", ("address-order", [])),
                               ("heap-order", ("libm", ["atan2f", "sincosf"]))):
            file, = self.lockstep(project, "check", "scenarios/pile.toml", "--skip", skipped,
                                  statuses=[1])["files"]
            self.assertEqual((file["kind"], file["functions"]), found)


if __name__ == "__main__":
    unittest.main()
