"""Scenarios that run a program."""

import shutil
import unittest
from pathlib import Path

from command_case import Case, paths

GAME = Path(__file__).with_name("game.sh").resolve()
SIEGE = "scenarios/siege.toml"
LOSSES = '[metrics]\nlosses = { counter = "lost", better = "lower" }\n'


class ProgramCase(Case):
    def setUp(self):
        super().setUp()
        Path("scenarios").mkdir()
        shutil.copy(GAME, "scenarios/my game.sh")
        self.scenario()

    def scenario(self, run="", top="", args='"{seed}"', name=SIEGE):
        Path(name).write_text(
            f'{top}\n[run]\nprogram = "./my game.sh"\nargs = [{args}]\nignore = ["process"]\n{run}')

    def gate(self, status, *words, **variables):
        return self.report(status, "gate", *words, **variables)["scenarios"][-1]


class Gate(ProgramCase):
    def test_passes_and_then_names_the_tick_and_the_field(self):
        for args in ('"{seed}"', '"{seed}", "{trace}"'):
            self.scenario(args=args)
            self.call(0, "accept")
            self.assertEqual(self.gate(0)["ticks"], 60)
            found = self.gate(1, "--html", "gate.html", DAMAGE="2")
            self.assertEqual((found["verdict"], found["first_divergence"]["tick"], paths(found)),
                             ("diverged", 21, ["counters.lost"]))
            self.assertIn("tick 21 (1.05 s)", found["message"])
            self.assertIn("the first divergence", Path("gate.html").read_text())
        self.assertEqual(sorted(each.name for each in Path("goldens").iterdir()),
                         ["siege.replay", "siege.txt"])
        self.assertEqual(self.report(0, "accept")["written"], 0)

    def test_a_shorter_or_longer_run_diverges_unless_seconds_cut_it(self):
        self.call(0, "accept")
        for ticks, tick in (("50", 51), ("70", 61)):
            self.assertEqual(self.gate(1, TICKS=ticks)["first_divergence"]["tick"], tick)
        self.scenario(top="seconds = 2")
        self.call(0, "accept")
        self.assertEqual(self.gate(0, TICKS="70")["ticks"], 40)

    def test_an_edited_scenario_does_not_pass(self):
        self.call(0, "accept")
        self.scenario(top="seed = 2")
        self.assertEqual(self.gate(1)["reasons"], ["seed 1 -> 2"])
        self.scenario("env = { UNUSED = 1 }")
        self.assertEqual(self.gate(1)["verdict"], "stale")
        self.gate(0, "--allow", "state-only")
        self.scenario("env = { DAMAGE = 2 }")
        self.assertEqual(self.gate(1, "--allow", "state-only")["verdict"], "diverged")

    def test_a_tolerance_passes_noise_in_every_command(self):
        self.call(0, "accept")
        self.assertEqual(paths(self.gate(1, NOISE="001")), ["units[id=7].x"])
        self.scenario("epsilon = 0.001")
        self.gate(0, NOISE="001")
        self.gate(1, NOISE="1")
        report = self.report(0, "diff", "--head", "env NOISE=001 'scenarios/my game.sh'")
        self.assertEqual(report["verdict"], "identical")

    def test_expectations_go_by_the_traces_rate(self):
        rule = "[expect]\ncounters = [{{ name = 'lost', value = 0, at = {} }}]".format
        self.scenario(rule(1))
        self.call(0, "accept")
        for seconds, cause in ((1.05, "at 1.05 s it was"), (9, "no tick at that time")):
            self.scenario(rule(seconds))
            self.assertIn(cause, self.gate(1)["failed_expectations"][0])
            self.call(1, "accept", "--force")
        self.scenario(rule(1), top="seeds = 3")
        shutil.rmtree("goldens")
        self.assertEqual(self.gate(0)["ticks"], 180)

    def test_a_failure_is_that_scenarios_alone_and_shows_its_stderr(self):
        self.scenario('env = { FAULT = "" }', name="scenarios/calm.toml")
        self.call(0, "accept")
        before = Path("goldens/siege.replay").read_bytes()
        for fault, kind, cause in [
            ("crash", "crash", "signal 6.*assertion <failed>"),
            ("status", "crash", "status 3"),
            ("hang", "hang", "nothing to its trace.*waiting for a peer"),
            ("silence", "trace", "wrote nothing.*no licence"),
            ("bad", "trace", "trace:33: it is not JSON"),
            ("cut", "trace", "cut short in line 33"),
        ]:
            with self.subTest(fault):
                report = self.report(1, "gate", "--timeout", 2, "--junit", "g.xml", FAULT=fault)
                self.assertEqual((report["passed"], report["failed"]), (1, 1))
                crash = report["scenarios"][1]["crash"]
                self.assertEqual(crash["kind"], kind)
                self.assertRegex(crash["cause"], "(?s)" + cause)
        self.assertIn("assertion <failed>", self.call(1, "accept", "--force", FAULT="crash").stdout)
        self.assertEqual(Path("goldens/siege.replay").read_bytes(), before)

    def test_a_program_that_keeps_printing_is_stopped_and_leaves_nothing(self):
        self.scenario("timeout = 1", args='"{seed}", "{trace}"')
        Path("tmp").mkdir()
        found = self.call(1, "accept", FAULT="chatter", TMPDIR=str(Path("tmp").resolve())).stdout
        self.assertIn("did not end within 1 s", found)
        self.assertEqual(list(Path("tmp").iterdir()), [])


class Commands(ProgramCase):
    def test_a_recording_opens_without_its_program(self):
        self.call(0, "record", SIEGE, "-o", "a.replay")
        self.call(0, "record", SIEGE, "-o", "b.replay", "--seed", 2)
        Path("scenarios/my game.sh").write_text("#!/bin/sh\ntouch ../ran\n")
        self.assertEqual(self.report(0, "inspect", "b.replay")["seed"], 2)
        self.assertGreater(self.report(0, "metrics", "a.replay")["counter"]["lost"], 39)
        self.assertEqual(len(self.exported("a.replay")), 60)
        self.assertIn("units[id=7].x", paths(self.report(1, "diff", "a.replay", "b.replay")))
        for words in (["replay"], ["check"], ["diff", "--set", "drive.time_gap=1"]):
            self.assertIn("recording of a program", self.refusal(*words, "a.replay"))
        self.assertFalse(Path("ran").exists())

    def test_a_crash_keeps_the_run_before_it_and_a_cut_recording_is_recovered(self):
        self.assertIn("assertion <failed>",
                      self.refusal("record", SIEGE, "-o", "a.replay", FAULT="crash"))
        self.assertEqual(self.report(0, "inspect", "a.replay")["last_tick"], 30)
        self.call(0, "record", SIEGE, "-o", "b.replay", TICKS="1000")
        Path("cut.replay").write_bytes(Path("b.replay").read_bytes()[:-1000])
        self.report(3, "diff", "b.replay", "cut.replay")
        self.call(0, "recover", "cut.replay", "-o", "whole.replay")
        self.assertEqual(self.report(0, "inspect", "whole.replay")["last_tick"], 599)

    def test_check_finds_a_run_that_differs_and_says_what_it_skips(self):
        self.assertIn("restore audit", self.call(0, "check", SIEGE).stdout)
        self.assertIn("restore_skipped", self.call(0, "check", SIEGE, "--json").stdout)
        found, = self.report(1, "check", SIEGE, FAULT="clock")["files"]
        self.assertEqual((found["first_divergence"]["tick"], paths(found)), (31, ["counters.lost"]))
        self.assertIn("assertion <failed>", self.call(1, "check", SIEGE, FAULT="crash").stdout)

    def test_sweep_saves_the_seeds_that_fail(self):
        report = self.report(1, "sweep", SIEGE, "--seeds", 4, FAULT="odd")
        self.assertEqual([(each["seed"], each["tick"]) for each in report["failures"]],
                         [(1, 30), (3, 30)])
        self.assertIn("signal 6",
                      self.report(0, "inspect", report["failures"][1]["file"])["failure"])
        self.scenario("[expect]\ncounter.lost = { below = 5 }")
        self.assertEqual(self.report(1, "sweep", SIEGE, "--seeds", 2)["failed"], 2)

    def test_diff_judges_its_counters_over_seeds(self):
        Path("worse.sh").write_text(GAME.read_text().replace("DAMAGE:-1", "DAMAGE:-2"))
        Path("worse.sh").chmod(0o755)
        self.assertEqual(self.report(0, "diff", SIEGE, "--head", "worse.sh")["verdict"], "changed")
        self.scenario(LOSSES)
        report = self.report(1, "diff", SIEGE, "--head", "./worse.sh", "--html", "d.html")
        losses = report["metrics"]["losses"]
        self.assertEqual((report["verdict"], losses["head"] / losses["base"]), ("regressed", 2))
        self.assertEqual(report["first_divergence"]["tick"], 21)
        self.assertEqual(self.report(0, "diff", "--base", "sh worse.sh")["verdict"], "improved")
        self.assertEqual(self.report(0, "diff", "--base", GAME)["verdict"], "identical")

    def test_diff_blames_a_crash_on_its_side(self):
        broken = f"env FAULT=odd {GAME}"
        report = self.report(1, "diff", SIEGE, "--head", broken)
        self.assertEqual(report["verdict"], "regressed")
        self.assertIn("assertion <failed>", report["error"])
        self.assertEqual(self.report(0, "diff", SIEGE, "--base", broken)["seeds"], 10)
        self.assertIn("cannot start", self.refusal("diff", SIEGE, "--base", "./missing"))

    def test_what_needs_a_linked_game_says_so(self):
        self.call(0, "accept")
        for words in (["gate", "--mutate"], ["gate", "--set", "a=1"], ["diff", "--random"],
                      ["diff", SIEGE, "--cost"], ["diff", SIEGE, "--set", "a=1"],
                      ["sweep", SIEGE, "--seeds", 1, "--random"], ["play", SIEGE, "-o", "p.replay"],
                      ["record", SIEGE, "-o", "a.replay", "--random"]):
            self.assertRegex(self.refusal(*words), "needs a game that (links|takes inputs)")

    def test_arguments_reach_the_program_without_a_shell(self):
        Path("scenarios/echo.toml").write_text(
            "[run]\nprogram = 'printf'\n"
            "args = ['{\"tick\": %s, \"s\": \"%s\"}', 4, '$(id) * ;{seed}']")
        self.call(0, "record", "scenarios/echo.toml", "-o", "a.replay", "--seed", 2**64 - 1)
        self.assertEqual(self.report(0, "inspect", "a.replay", "--tick", 4)["state"],
                         {"s": f"$(id) * ;{2**64 - 1}"})

    def test_a_bad_scenario_is_named_with_its_cause(self):
        Path("scenarios/data.txt").write_text("hello")
        for text, cause in [
            ("[run]\nargs = []", "'program' is missing"),
            ("[run]\nprogramm = 'a'", ":2:1: .*did you mean 'program'"),
            ("level = { grid = 2 }\n[run]\nprogram = 'a'", ":1:1: .*links Lockstep"),
            ("[run]\nprogram = 'a'\nargs = ['{seconds}']", "'seconds', which is missing"),
            ("[run]\nprogram = 'a'\nignore = ['u[']", "cannot ignore"),
            ("[run]\nprogram = 'no-such-game'", "nor on the PATH"),
            ("[run]\nprogram = 'data.txt'", "make it executable"),
        ]:
            Path(SIEGE).write_text(text)
            self.assertRegex(self.refusal("record", SIEGE, "-o", "a.replay"), cause)

    def test_init_starts_a_project_for_a_program(self):
        Path("game").write_text(f'#!/bin/sh\nexec "{GAME}" "$2" "$4"\n')
        Path("game").chmod(0o755)
        self.call(0, "init", "checks", "--run", "./game")
        self.assertEqual(self.report(0, "accept", "--root", "checks")["written"], 1)
        self.assertEqual(paths(self.gate(1, "--root", "checks")), ["process"])


if __name__ == "__main__":
    unittest.main()
