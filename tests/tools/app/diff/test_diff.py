"""`lockstep diff` and tools/diff-against, as a user runs them."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
CITY, PLANTED, TOY = (os.environ["LOCKSTEP" + name] for name in ("", "_PLANTED", "_TOY"))
JUNCTION = ROOT / "scenarios/traffic/junction-16.toml"
WANTED = "ai.drivers[id=2].wanted"


def toy(**build):
    """The shell command of another build of the toy game."""
    return f"env TOY_BUILD={shlex.quote(json.dumps(build))} {shlex.quote(TOY)}"


def paths(report):
    return [field["path"] for field in report["first_divergence"]["fields"]]


class Case(unittest.TestCase):
    program = toy()

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        Path("s.toml").write_text("seconds = 20\nplayer = true\n")

    def call(self, status, *words, program=None):
        command = [*shlex.split(program or self.program), *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def diff(self, status, *words):
        return json.loads(self.call(status, "diff", *words, "--json").stdout)

    def record(self, name, *words, **build):
        self.call(0, "record", "s.toml", "-o", name, *words, program=toy(**build))
        return name


class TwoBuilds(Case):
    def test_a_game_that_prints_behind_a_login_script_and_pipes_is_identical(self):
        base = f"relay() {{ echo Welcome; cat | {toy(chatty=True)} $1 | cat; }}; relay"
        done = self.call(0, "diff", "s.toml", "--base", base, "--seeds", 2, "--json")
        report = json.loads(done.stdout)
        self.assertEqual((report["verdict"], report["first_divergence"]), ("identical", None))
        self.assertIn("stepping", done.stderr)

    def test_a_path_with_spaces_and_quotes_is_taken_as_it_is(self):
        os.symlink(TOY, "Zoë's old build")
        self.assertEqual(self.diff(0, "s.toml", "--base", "Zoë's old build")["seeds"], 20)

    def test_each_build_has_its_own_defaults_and_set_is_for_the_head(self):
        words = ["s.toml", "--base", toy(other_default=True)]
        self.assertEqual(
            self.diff(0, *words, "--tolerance", "1000%", "--tolerance", "jerk_p99=99")["tuning"],
            [{"key": "drive.accel", "base": 2.5, "head": 2}],
        )
        self.assertEqual(self.diff(0, *words, "--set", "drive.accel=2.5")["verdict"], "identical")

    def test_the_interval_bounds_head_minus_base_whatever_the_threads(self):
        words = ["s.toml", "--head", toy(other_default=True), "--first-seed", 7]
        report = self.diff(1, *words, "--jobs", 3)
        self.assertEqual(report, self.diff(1, *words, "--jobs", 1))
        metric = report["metrics"]["traffic.accel_p99"]
        self.assertEqual((report["verdict"], metric["verdict"]), ("regressed", "regressed"))
        for key, value in {"base": 2, "head": 2.5, "low": 0.5, "high": 0.5}.items():
            self.assertAlmostEqual(metric[key], value, places=2)

    def test_a_new_field_is_identical_in_a_scenario_and_state_only_in_a_recording(self):
        head = ["--head", toy(extra_state=True)]
        report = self.diff(0, "s.toml", *head)
        self.assertEqual(report["verdict"], "identical")
        self.assertEqual(report["first_divergence"]["new_fields"], ["ai.drivers[].mood"])
        self.assertEqual(self.diff(1, self.record("a.replay"), *head)["verdict"], "state-only")

    def test_a_recording_gives_its_inputs_to_both_builds(self):
        head = toy(other_script=True, fault_at=412)
        report = self.diff(1, self.record("a.replay"), "--head", head)
        self.assertEqual((report["first_divergence"]["tick"], paths(report)), (412, [WANTED]))

    def test_a_scenario_with_recorded_inputs_says_that_they_cannot_react(self):
        Path("r.toml").write_text(f'inputs = "{self.record("a.replay")}"\nplayer = true\n')
        report = self.diff(1, "s.toml", "r.toml", "--set", "drive.accel=3")
        self.assertEqual(report["verdict"], "regressed")
        notes = ["cannot react" in " ".join(each["notes"]) for each in report["files"]]
        self.assertEqual(notes, [False, True])

    def test_bad_options_are_refused_by_name(self):
        for option, value in [
            ("--seeds", "0"), ("--tolerance", "2"), ("--tolerance", "jerk_p9=1"), ("--base", ""),
            ("--tolerance", "jerk_p99=-1"), ("--confidence", "95"), ("--timeout", "0"),
        ]:
            with self.subTest(option=option, value=value):
                self.assertIn(option, self.call(2, "diff", "s.toml", option, value).stderr)


class TheCity(Case):
    program = shlex.quote(CITY)

    def test_a_planted_line_is_named_by_its_very_tick_car_and_field(self):
        self.call(0, "record", JUNCTION, "--seconds", 30, "-o", "a.replay")
        report = self.diff(1, "a.replay", "--head", PLANTED)

        # The line turns the wheels of a car above 11 m/s: find the first by other means.
        self.call(0, "export", "a.replay", "-o", "a.csv")
        rows = [line.split(",") for line in Path("a.csv").read_text().splitlines()[1:]]
        sampled = next(round(float(row[0]) * 60) for row in rows if float(row[8]) > 11)
        for tick in range(sampled - 2, sampled + 1):
            shown = self.call(0, "inspect", "a.replay", "--tick", tick, "--json").stdout
            cars = json.loads(shown)["observation"]["entities"]
            if fast := [car["id"] for car in cars if car["speed"] > 11]:
                break

        first = report["first_divergence"]
        self.assertEqual((first["tick"], first["sections"]), (tick, ["sim.vehicles"]))
        self.assertEqual(paths(report), [f"sim.vehicles[id={car}].steer" for car in fast])
        field = first["fields"][0]
        self.assertAlmostEqual(field["head"] - field["base"], 0.001, places=6)
        Path("c.toml").write_text(f'inputs = "a.replay"\nlevel = "{ROOT}/scenarios/levels/'
                                  'junction.toml"\ntraffic = { cars = 16, everywhere = true }\n')
        text = self.call(0, "diff", "c.toml", "--base", PLANTED, "--seeds", 1).stdout
        self.assertRegex(text, rf"tick {tick} .*\n.*\n +system +sim,.*\n"
                               rf" +traffic \w+ {fast[0]} +sim\.vehicles")

    def test_one_part_in_ten_thousand_is_noise(self):
        report = self.diff(0, JUNCTION, "--set", "drive.time_gap=0.9001")
        self.assertEqual(report["verdict"], "within-noise")
        self.assertTrue(paths(report))

    def test_cars_that_barely_move_are_smoother_and_still_regressed(self):
        report = self.diff(1, JUNCTION, "--set", "drive.max_accel=0.05", "--seeds", 8)
        self.assertEqual(report["verdict"], "regressed")
        self.assertEqual(report["metrics"]["traffic.accel_p99"]["verdict"], "improved")
        self.assertEqual(report["metrics"]["traffic.mean_speed"]["verdict"], "regressed")


class BadChildren(Case):
    def test_each_gets_a_message_of_its_own(self):
        for base, message in [
            ("true", "exited with status 0 without sending the RPC handshake"),
            ("cat", "exited with status 1 without sending the RPC handshake"),
            ("sleep 1000", "exited with status 1 without sending the RPC handshake"),
            ("./missing", "exited with status 127"),
            ("yes", "kept printing"),
            ("echo lockstep-rpc 2; cat #", "speaks version 2"),
            ("echo lockstep-rpc 1; yes", "malformed answer"),
            (toy(other_name=True), "runs the game 'other toy'"),
            (toy(crash_at=300), "killed by signal 9 .* between ticks 240 and 480 of seed"),
            (toy(nan_at=300), r"at tick 300: sim\.world\.cars\[id=2\]\.z: is NaN"),
        ]:
            with self.subTest(base=base):
                self.assertRegex(self.call(2, "diff", "s.toml", "--base", base).stderr, message)

    def test_check_says_how_to_name_the_command_that_starts_it(self):
        words = [CITY, "check", ROOT / "scenarios/sim/crash.toml"]
        done = self.call(2, "LOCKSTEP_SELF=false", *words, program="env")
        self.assertIn("set LOCKSTEP_SELF", done.stderr)
        self.call(0, f"LOCKSTEP_SELF=env {shlex.quote(CITY)}", *words, program="env")

    def test_a_hang_ends_at_the_timeout(self):
        for base, when in [
            ("cat #", "without sending the RPC handshake"),
            ("echo lockstep-rpc 1; sleep 1000 #", "while describing itself"),
        ]:
            error = self.call(2, "diff", "s.toml", "--base", base, "--timeout", 1).stderr
            self.assertIn("was silent for 1 s (see --timeout) " + when, error)

    def test_nothing_that_a_child_starts_outlives_us(self):
        base = "sleep 1000 & touch started; sleep 1000 #"
        for killed in (True, False):
            command = [TOY, "diff", "s.toml", "--base", base, "--timeout", "600" if killed else "1"]
            with subprocess.Popen(command, stderr=subprocess.PIPE) as parent:
                while killed and not Path("started").exists() and parent.poll() is None:
                    time.sleep(0.01)
                if killed:
                    parent.kill()
                parent.communicate(timeout=300)  # until all that share its stderr have ended
            self.assertEqual(parent.returncode, -9 if killed else 2)


class TwoRecordings(Case):
    def against(self, status, *words, **build):
        return self.diff(status, self.record("a.replay"), self.record("b.replay", *words, **build))

    def test_the_same_run_is_identical(self):
        report = self.against(0)
        self.assertEqual((report["verdict"], report["ticks"]), ("identical", 1200))
        self.assertEqual(report["metrics"]["traffic.accel_p99"]["verdict"], "identical")

    def test_fields_are_exact_where_this_build_reproduces_both(self):
        report = self.against(1, other_default=True)
        first = report["first_divergence"]
        self.assertEqual(report["verdict"], "diverged")
        self.assertEqual((first["tick"], first["fields_tick"]), (2, 2))
        self.assertIn("sim.world.cars[id=2].speed", paths(report))
        self.assertAlmostEqual(report["metrics"]["traffic.accel_p99"]["head"], 2.5, places=2)

    def test_otherwise_they_are_those_of_the_next_keyframe_and_it_says_so(self):
        first = self.against(1, fault_at=412)["first_divergence"]
        self.assertEqual((first["tick"], first["fields_tick"]), (412, 600))
        text = self.call(1, "diff", "a.replay", "b.replay").stdout
        self.assertIn("188 ticks after the divergence", text)

    def test_inputs_are_compared(self):
        self.assertEqual(
            self.against(1, other_script=True)["first_input_change"],
            {"tick": 1, "fields": [{"path": "input.pedal", "entity": None, "base": 1, "head": 2}]},
        )

    def test_other_layouts_are_state_only(self):
        report = self.against(1, extra_state=True, extra_input=True, extra_setup=True)
        self.assertEqual((report["verdict"], report["first_input_change"]), ("state-only", None))

    def test_a_shorter_run_differs_and_a_cut_file_is_incomplete(self):
        self.assertEqual(self.against(1, "--seconds", 10)["first_divergence"]["tick"], 601)
        Path("cut.replay").write_bytes(Path("a.replay").read_bytes()[:-2000])
        report = self.diff(3, "a.replay", "cut.replay")
        self.assertEqual((report["verdict"], report["complete"]), ("identical", False))
        self.diff(3, "cut.replay", "--base", TOY)

    def test_more_than_two_are_refused_and_not_each_compared_with_itself(self):
        self.against(1, "--seed", 2)
        error = self.call(2, "diff", "a.replay", "b.replay", "a.replay").stderr
        self.assertIn("give two recordings", error)

    def test_another_game_is_refused(self):
        files = [self.record("a.replay"), self.record("b.replay", other_name=True)]
        self.assertIn("'other toy'", self.call(2, "diff", *files).stderr)


class Bisect(Case):
    """A repository of the toy game, whose tools/build makes the build that its commit names."""

    def git(self, *words):
        identity = "git -c user.name=Test -c user.email=t@example.invalid -c commit.gpgsign=false"
        return self.call(0, *words, program=identity).stdout.strip()

    def commit(self, subject, program):
        Path("program").write_text(f'#!/bin/sh\n# {subject}\nexec {program} "$@"\n')
        self.git("add", "--all")
        self.git("commit", "--message", subject)

    def setUp(self):
        super().setUp()
        for folder in ("tools", "scenarios", "scenarios/traffic"):
            os.mkdir(folder)
        os.rename("s.toml", "scenarios/traffic/junction-16.toml")
        shutil.copy(ROOT / "tools/diff-against", "tools")
        Path(".gitignore").write_text("/build\n")
        Path("tools/build").write_text(
            '#!/bin/sh\ncd "$(dirname "$0")/.." && ! grep -q Broken program &&\n'
            "install -D program build/lockstep\n"
        )
        Path("tools/build").chmod(0o755)
        self.git("init", "--quiet")
        self.commit("Begin", toy())
        self.git("tag", "v0.1.0")

    def test_the_recipe_of_the_docs_finds_the_commit(self):
        for subject in ("One", "Two", "Broken", "Add a field"):
            self.commit(subject, toy(extra_state=subject == "Add a field"))
        for subject in ("Accelerate harder", "Three"):
            self.commit(subject, toy(other_default=True))
        page = (ROOT / "docs/reference/diff.md").read_text()
        recipe = re.search(r"(git bisect start.*?)```", page, re.S)
        found = self.call(0, recipe[1], program="bash -ec").stdout
        self.assertIn(self.git("rev-parse", "HEAD~") + " is the first bad commit", found)

    def test_without_a_file_it_runs_the_scenarios_of_the_gate(self):
        self.program = "tools/diff-against"
        for name in ("work/a b.toml", "levels/town.toml", ".draft.toml"):
            Path("scenarios", name).parent.mkdir(exist_ok=True)
            shutil.copy("scenarios/traffic/junction-16.toml", Path("scenarios", name))
        done = self.call(0, "v0.1.0", "--head", TOY, "--seeds", 2, "--json")
        names = [Path(each["file"]).name for each in json.loads(done.stdout)["files"]]
        self.assertEqual(names, ["junction-16.toml", "a b.toml"])

    def test_a_ref_is_built_once_and_a_bad_one_is_refused(self):
        self.program = "tools/diff-against"
        self.assertIn("Building", self.call(0, "v0.1.0").stderr)
        again = self.call(0, "v0.1.0", "--seeds", 2, "--json")
        self.assertEqual((again.stderr, json.loads(again.stdout)["seeds"]), ("", 2))
        self.assertIn("is no commit", self.call(2, "nothing").stderr)
        self.commit("Broken", toy())
        self.assertIn("HEAD does not build", self.call(2, "HEAD").stderr)
        shutil.rmtree("build")
        self.assertIn("the working tree does not build", self.call(2, "v0.1.0").stderr)


if __name__ == "__main__":
    unittest.main()
