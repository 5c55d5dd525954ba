"""The verdicts of `diff` and `gate` on a game's own metrics, as a user gets them."""

import json
import os
import shlex
import unittest
from pathlib import Path

from test_diff import CITY, JUNCTION, ROOT, Case, toy

DUEL = shlex.quote(os.environ["LOCKSTEP_DUEL"])
LOST = 'lost = { counter = "blue_lost", better = "lower" }'
LOOKS = ["--set", "sway=1.5"]


class DuelCase(Case):
    program = DUEL

    def scenario(self, *rows, keys="", name="s.toml"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(f"seconds = 9\n{keys}\n[metrics]\n" + "\n".join(rows))
        return name


class OwnMetrics(DuelCase):
    def test_counters_are_metrics_without_a_direction(self):
        report = self.diff(0, self.scenario(), "--set", "blue_skill=1")
        self.assertEqual(report["verdict"], "changed")
        verdicts = {name: each["verdict"] for name, each in report["metrics"].items()}
        self.assertEqual(verdicts, {"counter.blue_lost": "changed", "counter.blue_won": "changed",
                                    "counter.falls": "within-noise"})
        self.assertEqual(report["metrics"]["counter.falls"]["head"], 9, "summed over its owners")
        self.assertEqual(self.diff(1, "s.toml", "--set", "blue_skill=1", "--prove")["verdict"],
                         "changed")

    def test_a_direction_decides_and_passes_to_the_counter(self):
        self.scenario(LOST, 'counter.blue_won = { better = "higher" }')
        for skill, status, verdict in [(1, 0, "improved"), (0, 1, "regressed")]:
            report = self.diff(status, "s.toml", "--set", f"blue_skill={skill}")
            self.assertEqual(report["verdict"], verdict)
            self.assertEqual(report["metrics"]["counter.blue_lost"], report["metrics"]["lost"])

    def test_any_shift_of_a_balance_is_worse(self):
        self.scenario('won = { counter = "blue_won", better = "same", margin = 0.1 }')
        for skill in (0, 1):
            report = self.diff(1, "s.toml", "--set", f"blue_skill={skill}", "--prove")
            self.assertEqual(report["verdict"], "regressed")

    def test_runs_that_differ_with_no_metric_fail(self):
        self.scenario(keys="scored = false")
        self.assertEqual(self.diff(1, "s.toml", *LOOKS)["verdict"], "unmeasured")
        self.assertEqual(self.diff(0, "s.toml", "--base", DUEL)["verdict"], "identical")

    def test_a_counter_that_runs_away_or_vanishes_is_no_gain(self):
        self.scenario(LOST)
        runaway = self.diff(1, "s.toml", "--set", "glitch=1")
        self.assertEqual(runaway["metrics"]["lost"]["verdict"], "regressed")
        vanished = self.diff(1, "s.toml", "--set", "glitch=2", "--prove")
        self.assertEqual(vanished["metrics"]["lost"]["verdict"], "changed")
        self.assertIn("lost is missing from runs of the head, and taken as 0", vanished["notes"])

    def test_a_counters_own_row_decides_over_a_metric_that_reads_it(self):
        lenient = 'lost = { counter = "blue_lost", better = "lower", margin = 99 }'
        self.scenario(lenient, 'counter.blue_lost = { margin = 1 }')
        metrics = self.diff(1, "s.toml", "--set", "blue_skill=0")["metrics"]
        self.assertEqual([metrics[name]["verdict"] for name in ("lost", "counter.blue_lost")],
                         ["within-noise", "regressed"])

    def test_a_misspelt_counter_cannot_pass(self):
        self.scenario('lost = { counter = "blue_lots", better = "lower" }')
        self.assertIn("counter.blue_lots", self.call(1, "diff", "s.toml", *LOOKS).stdout)

    def test_every_source_reaches_the_recording_its_summary_and_its_expectations(self):
        self.scenario(
            LOST, 'falls = { event = "fall", kind = "blue" }',
            'weight = { event = "fall", sum = true, unit = "kg" }',
            'first = { time_to = "fall" }', 'never = { time_to = "foul" }',
            'blue.bowing = { mode = "bow", kind = "blue" }', '"*.fights" = { mode = "fight" }',
            "[expect]", "lost = 9", "blue.bowing = 2", "counter.blue_won = 0",
            keys="tuning.blue_skill = 0", name="scenarios/s.toml")
        self.call(0, "accept")
        self.assertRegex(Path("goldens/s.txt").read_text(), r"weight +4\.50 kg")
        expected = {"game": {"lost": 9, "falls": 9, "weight": 4.5, "first": 1, "never": 9},
                    "blue": {"bowing": 2, "fights": 7}, "red": {"fights": 7},
                    "counter": {"blue_lost": 9, "blue_won": 0, "falls": 9}}
        for again in ([], ["--set", "sway=2"]):
            shown = self.call(0, "metrics", "goldens/s.replay", "--json", *again).stdout
            self.assertEqual(json.loads(shown), expected)

    def test_a_failure_on_a_scenarios_metric_shrinks_without_the_scenario(self):
        self.scenario(LOST, "[expect]", "lost = { below = 2 }", keys="tuning.blue_skill = 0")
        self.call(1, "sweep", "s.toml", "--seeds", 1)
        done = self.call(0, "shrink", "failures/s-1.replay", "-o", "small.replay", "--json")
        self.assertEqual(json.loads(done.stdout)["ticks"], 120)

    def test_bad_rows_are_refused_with_their_place(self):
        for row, message in [
            ('a = { counter = "x", event = "y" }', "only one of"),
            ('a = { counter = "x", better = "up" }', "lower"),
            ('a = { counter = "x", margin = "-5%" }', "such as"),
            ('a = { countr = "x" }', "did you mean 'counter'"),
            ('mean_sped = { margin = "5%" }', "did you mean 'mean_speed'"),
            ('a = { speed = "accel_p99" }', "needs the kind"),
            ('cost.tick = { counter = "x" }', "reserved"),
            ('game.a = { counter = "x" }', "reserved"),
            ('a = { counter = "x", unit = "k\\ng" }', "one line"),
            ("a = 3", "expected a table"),
            ("a = {}", "give a source"),
        ]:
            with self.subTest(row=row):
                error = self.call(2, "diff", self.scenario(row)).stderr
                self.assertRegex(error, rf"s\.toml:4:\d+: .*{message}")


class Proofs(DuelCase):
    def test_it_adds_seeds_until_noise_is_shown_to_be_harmless(self):
        words = [self.scenario(LOST), "--reseed", "--prove", "--margin", "lost=0.5"]
        report = self.diff(0, *words, "--jobs", 3)
        self.assertEqual(report["verdict"], "no-worse")
        self.assertGreater(report["seeds"], 50)
        for metric in report["metrics"].values():
            self.assertLessEqual(metric["could_hide"], metric["margin"])
        self.assertEqual(report, self.diff(0, *words, "--jobs", 1))
        short = self.diff(1, *words, "--max-seeds", 30)
        self.assertEqual((short["verdict"], short["seeds"]), ("inconclusive", 30))

    def test_a_rare_harm_that_twenty_seeds_cannot_show_is_named_and_then_proven(self):
        words = [self.scenario(), "--set", "foul_chance=0.25"]
        self.assertRegex(self.call(0, "diff", *words).stdout, r"only in head +blue\.fouls on \d of")
        report = self.diff(1, *words, "--prove")
        self.assertEqual(report["metrics"]["blue.fouls"]["verdict"], "regressed")

    def test_expectations_that_hold_less_often_are_a_regression(self):
        self.scenario(keys='scored = false\nexpect.events = [{ type = "fall" }]')
        report = self.diff(1, "s.toml", "--set", "blue_skill=1")
        self.assertEqual(report["metrics"]["expectations.held"]["verdict"], "regressed")
        self.assertIn("none occurred", report["broken_expectations"][0]["failure"])

    def test_an_expectation_that_fails_too_seldom_for_a_verdict_is_named(self):
        self.scenario(keys='expect.events = [{ type = "foul", never = true }]')
        words = ["s.toml", "--set", "foul_chance=0.1"]
        self.assertIn("foul", self.diff(0, *words)["suspect_expectations"][0]["failure"])
        self.assertRegex(self.call(0, "diff", *words).stdout, r"suspect +on \d seeds? .*s.toml:2")

    def test_every_verdict_says_what_could_hide(self):
        self.scenario()
        for words, text in [
            ([*LOOKS], "0.16 a run"), ([*LOOKS, "--seeds", 1], "any size"),
            (["--base", DUEL], "14% of seeds"), (["--base", DUEL, "--prove"], "5% of seeds"),
        ]:
            self.assertIn(text, self.diff(0, "s.toml", *words)["could_hide"])

    def test_what_a_proof_cannot_do_is_refused_with_the_reason(self):
        self.call(0, "record", self.scenario(), "-o", "a.replay")
        for words, message in [
            (["s.toml", "--prove", "--shard", "1/2"], "cannot be sharded"),
            (["s.toml", "--cost", "--seeds", 1], "at least 2"),
            (["s.toml", "."], "not both"),
            (["s.toml", "--max-seeds", 50], "add --prove"),
            (["a.replay", "--prove", *LOOKS], "is for scenarios"),
        ]:
            self.assertIn(message, self.call(2, "diff", *words).stderr)


class Suites(DuelCase):
    def setUp(self):
        super().setUp()
        self.scenario(keys='tuning.blue_skill = 0\nscored = false\n'
                      'expect.events = [{ type = "foul", never = true }]', name="scenarios/z.toml")
        self.scenario(LOST, name="scenarios/m.toml")
        self.scenario(keys="tuning.foul_chance = 1", name="scenarios/a.toml")

    def test_seeds_go_to_the_scenarios_that_differ_and_the_worst_come_first(self):
        words = ["--set", "foul_chance=1", "--markdown", "r.md"]
        report = self.diff(1, *words)
        self.assertEqual([(Path(each["file"]).stem, each["seeds"]) for each in report["files"]],
                         [("a", 3), ("m", 20), ("z", 20)])
        text = Path("r.md").read_text()
        self.assertRegex(text, r"^## ✗ .*1 broken, 1 regressed and 1 identical\.\n\n### What chan")
        self.assertRegex(text, r"(?s)`blue\.fouls` \| 0 \| 1\.000.*broken.*z\.toml.*m\.toml")
        self.assertNotIn("a.toml", text)

    def test_scenarios_with_nothing_to_tell_share_a_line(self):
        words = [*LOOKS, "--markdown", "r.md"]
        printed = self.call(0, "diff", *words).stdout
        self.assertIn("3 scenarios  within-noise: within every", printed)
        self.assertEqual(Path("r.md").read_text().count("| • undecided"), 1)

    def test_a_folder_selects_its_scenarios_however_it_is_written(self):
        self.scenario(LOST, name="scenarios/deep/b.toml")
        for folder in ("scenarios/deep", "./scenarios/deep/", Path("scenarios/deep").resolve()):
            files = self.diff(0, folder, *LOOKS)["files"]
            self.assertEqual([each["file"] for each in files], ["scenarios/deep/b.toml"])
        self.assertIn("1 golden written", self.call(0, "accept", "scenarios/deep").stdout)

    def test_mending_a_rare_crash_hides_no_regression(self):
        self.scenario(LOST, keys="tuning.crash_chance = 0.2", name="scenarios/m.toml")
        words = ["--set", "crash_chance=0", "--set", "blue_skill=0"]
        report = self.diff(1, *words, "--jobs", 3)
        mended = report["files"][1]
        self.assertEqual(mended["verdict"], "regressed")
        self.assertIn(f"cannot run {20 - mended['seeds']} of the seeds", mended["notes"][0])
        self.assertEqual(report, self.diff(1, *words, "--jobs", 1))
        self.assertRegex(self.call(2, "diff", "scenarios/m.toml", *words).stderr,
                         r"m.toml, seed \d+, in the base: .*slipped")

    def test_shards_merge_to_the_whole(self):
        words = ["diff", "--set", "foul_chance=1", "--json"]
        for index in (1, 2, 3, 4):
            status = 1 if index in (2, 3) else 0
            shard = self.call(status, *words, "--shard", f"{index}/4").stdout
            Path(f"{index}.json").write_text(shard)
        merged = self.call(1, "merge", "1.json", "2.json", "3.json", "4.json", "--json").stdout
        self.assertEqual(json.loads(merged), json.loads(self.call(1, *words).stdout))

    def test_a_scenario_that_a_build_cannot_run_spares_the_others(self):
        for name, keys in {"a": "seconds = 1", "m": "seconds = 9", "z": "seconds = 1"}.items():
            Path(f"scenarios/{name}.toml").write_text(keys)
        self.program = toy(crash_at=300)
        report = self.diff(1, "--base", toy())
        self.assertEqual([each["verdict"] for each in report["files"]],
                         ["identical", "regressed", "identical"])
        self.assertIn("killed by signal 9", report["files"][1]["error"])

        Path("scenarios/m.toml").write_text("seconds = 1\nrain = true")
        self.program = toy(extra_setup=True)
        report = self.diff(0, "--base", toy())
        self.assertIn("the base cannot run it", report["files"][1]["error"])
        for name in "az":
            os.remove(f"scenarios/{name}.toml")
        self.assertIn("cannot run any", self.call(2, "diff", "--base", toy()).stderr)


class CostAndRandomPlayers(DuelCase):
    def test_a_system_that_does_far_more_work_is_named(self):
        self.scenario(keys="tuning.work = 100")
        words = ["--set", "work=10000"]
        self.assertEqual(self.diff(0, "s.toml", *words)["verdict"], "identical")
        self.call(0, "record", "s.toml", "-o", "a.replay")
        for file in ("s.toml", "a.replay"):
            report = self.diff(1, file, *words, "--cost")
            judged = [report, report["metrics"]["cost.tick"], report["metrics"]["cost.thinking"]]
            self.assertEqual([each["verdict"] for each in judged], ["regressed"] * 3)

    def test_random_players_find_what_no_script_does_and_can_be_recorded(self):
        words = [self.scenario(), "--base", DUEL, "--set", "feint_reach=2"]
        self.assertEqual(self.diff(0, *words)["verdict"], "identical")
        report = self.diff(0, *words, "--random", "--seconds", 60)
        self.assertEqual((report["verdict"], report["ticks"]), ("within-noise", 3600))
        self.call(0, "record", "s.toml", "--random", "--seconds", 60, "-o", "a.replay")
        self.assertEqual(self.diff(1, "a.replay", *words[1:])["first_divergence"],
                         report["first_divergence"])
        self.assertEqual(self.diff(0, "s.toml", "--base", DUEL, "--random")["verdict"], "identical")

    def test_a_game_without_random_players_says_so(self):
        Path("s.toml").write_text("seconds = 1")
        Path("scenarios").mkdir()
        Path("scenarios/s.toml").write_text("seconds = 1")
        for files in (["s.toml"], []):
            done = self.call(2, "diff", *files, "--random", program=toy(extra_input=True))
            self.assertIn("has no random players", done.stderr)


class Gates(DuelCase):
    def gate(self, *words):
        return json.loads(self.call(1, "gate", "--json", *words).stdout)["scenarios"][0]

    def test_it_runs_on_to_tell_broken_from_changed(self):
        keys = 'expect.events = [{ type = "fall", from = 5 }]\ntuning.blue_skill = 0'
        self.scenario(LOST, keys=keys, name="scenarios/s.toml")
        self.call(0, "accept")
        changed = self.gate(*LOOKS)
        self.assertEqual((changed["verdict"], changed["failed_expectations"]), ("diverged", []))
        broken = self.gate("--set", "blue_skill=1", "--markdown", "r.md")
        self.assertEqual((broken["verdict"], broken["broken"]), ("diverged", True))
        self.assertIn("none occurred", broken["failed_expectations"][0])
        self.assertIn("| `lost` | 9.000 | 0 |", Path("r.md").read_text())

        self.scenario(LOST, keys=keys[:-1] + "1", name="scenarios/s.toml")
        for verdict in ("stale", "no-golden"):
            result = self.gate()
            self.assertEqual((result["verdict"], len(result["failed_expectations"])), (verdict, 1))
            Path("goldens/s.replay").unlink(missing_ok=True)

    def test_a_redefined_metric_is_not_compared_until_accept_renews_it(self):
        self.scenario(LOST, name="scenarios/s.toml")
        self.call(0, "accept")
        self.scenario(LOST.replace("blue_lost", "falls"), name="scenarios/s.toml")
        self.call(0, "gate")
        self.assertEqual(self.gate(*LOOKS)["metrics"]["lost"]["verdict"], "unpaired")
        self.assertIn("had other metrics", self.call(0, "accept").stdout)
        self.assertEqual(self.gate(*LOOKS)["metrics"]["lost"]["base"], 9)


class CityCases(Case):
    program = shlex.quote(CITY)
    blind = [f"--set=yield.{key}=0" for key in ("foresight", "margin", "spare")]

    def test_cars_that_stop_braking_for_people_are_never_improved(self):
        Path("s.toml").write_text("""seconds = 10
            players = [{ on_foot = true, at = [460, 72], script = [{ at = 1.6, throttle = 0.5 }] }]
            vehicles = [{ at = [400, 78], heading = 90, speed = 12, driver = "traffic" }]
            level.nodes = [{ id = "w", at = [0, 0] }, { id = "e", at = [900, 0] }]
            level.roads = [{ from = "w", to = "e", lanes = 2, lane_width = 4 },
                           { from = "w", to = "e", via = [[0, 80], [900, 80]], lane_width = 4 }]""")
        report = self.diff(0, "s.toml", *self.blind)
        self.assertEqual(report["verdict"], "within-noise")
        self.assertGreater(report["metrics"]["traffic.people_hit"]["head"], 0)
        self.assertEqual(self.diff(1, "s.toml", *self.blind, "--prove")["verdict"], "regressed")

    def test_the_suite_has_a_scenario_that_shows_it_in_twenty_seeds(self):
        report = self.diff(1, ROOT / "scenarios/traffic/jaywalkers.toml", *self.blind)
        self.assertEqual(report["metrics"]["traffic.people_hit"]["verdict"], "regressed")

    def test_people_on_foot_are_measured(self):
        Path("s.toml").write_text(
            "level = { grid = 2 }\nseconds = 10\ncrowd = { people = 10, everywhere = true }")
        report = self.diff(0, "s.toml", "--set", "bodies.person.walk=0.5")
        self.assertEqual(report["metrics"]["pedestrian.walk_speed"]["verdict"], "changed")

    def test_fewer_abandoned_cars_is_no_regression(self):
        Path("s.toml").write_text("""level = { grid = 3 }
            seconds = 14
            traffic = { cars = 16, everywhere = true }
            commands = [{ at = 10, do.blast = { at = [0, 0], radius = 0.5, damage = 0 } }]
            tuning.scare = { reach = 100, bail_slow = 1, bail_moving = 1 }""")
        report = self.diff(0, "s.toml", "--set", "scare.reach=0", "--seeds", 40)
        present = report["metrics"]["parked.present"]
        self.assertEqual((present["base"] > 0, present["head"]), (True, 0))

    def test_slower_cars_are_smoother_and_not_improved(self):
        report = self.diff(1, JUNCTION, "--set", "traffic.fastest_share=0.83", "--first-seed", 9100)
        self.assertEqual(report["metrics"]["traffic.accel_p50"]["verdict"], "improved")
        self.assertEqual(report["metrics"]["traffic.mean_speed"]["verdict"], "regressed")

    def test_every_scenario_is_measured_by_what_its_system_is_for(self):
        kinds = {"alife": "soldier monster", "bots": "bot", "chasers": "chaser", "roles": "actor",
                 "crowd": "pedestrian dog", "navigation": "chaser", "police": "police counter",
                 "stealth": "sentry", "traffic": "traffic", "sim": "player dummy parked",
                 "world": "pedestrian traffic player dummy actor", "players": "player",
                 "fixtures": "player dummy parked"}
        # Their rule is that nobody of the system appears, which only an expectation can measure.
        of_absence = {"tag-alone", "far-from-town", "police-off", "no-roads"}
        report = self.diff(0, "--root", ROOT, "--base", CITY, "--seeds", 1)
        self.assertGreater(len(report["files"]), 130)
        for each in report["files"]:
            own = kinds[Path(each["file"]).relative_to(ROOT / "scenarios").parts[0]].split()
            own = ["expectations"] if Path(each["file"]).stem in of_absence else own
            judged = [name for name, metric in each["metrics"].items()
                      if metric["better"] != "ignore" and name.split(".")[0] in own]
            self.assertTrue(judged, each["file"])


if __name__ == "__main__":
    unittest.main()
