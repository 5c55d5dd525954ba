"""A divergence leads to its system, its first differing write and the line that makes it."""

import os
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from ants_case import SOURCE, AntsCase, line_of

CLEAN = "[tuning]\nfaulty = false\n"
FAULTY = ("--set", "faulty=true")


def lines(side):
    return [frame["line"] for frame in side["stack"] if frame["file"] == str(SOURCE)]


class Writes(AntsCase):
    def blame(self, fault, more="", **variables):
        return self.report(1, "blame", self.scenario(fault, more + CLEAN), *FAULTY, **variables)

    def test_gives_both_values_and_stacks_of_the_write_that_differs(self):
        found = self.blame("wrong_value", "at = 41\n")
        self.assertEqual((found["tick"], found["system"]), (41, "move"))
        self.assertRegex(found["field"], r"^ants\[id=\d+\]\.x$")
        self.assertAlmostEqual(found["head"]["value"] - found["base"]["value"], 1, 4)
        for side in (found["base"], found["head"]):
            self.assertEqual(side["stack"][0], {
                "function": "walk", "file": str(SOURCE), "line": line_of("the wrong value"),
                "source": "ant.x += step;  // the wrong value"})
            self.assertEqual([frame["function"] for frame in side["stack"]], ["walk", "advance"])

    def test_follows_an_item_whose_list_grows_and_is_sorted_around_the_write(self):
        found = self.blame("moved")
        self.assertEqual(found["head"]["value"] - found["base"]["value"], 1)
        self.assertEqual(lines(found["head"])[0], line_of("the write between two moves"))

    def test_a_write_of_one_side_is_told_from_those_that_both_make(self):
        found = self.blame("one_sided")
        self.assertEqual((found["base"]["written"], found["base"]["stack"]), (False, []))
        self.assertEqual(found["head"]["value"] - found["base"]["value"], 1000)
        self.assertEqual(lines(found["head"])[0], line_of("the write of one side"))

    def test_the_base_may_be_the_side_that_writes(self):
        found = self.report(1, "blame", self.scenario("one_sided"), "--set", "faulty=false")
        self.assertEqual(lines(found["base"])[0], line_of("the write of one side"))
        self.assertFalse(found["head"]["written"])

    def test_a_stray_draw_is_found_among_the_others_by_its_stack(self):
        for fault, field, comment in (("stray_draw", "random.position", "the stray draw"),
                                      ("stray_roll", "dice", "the stray roll")):
            found = self.blame(fault)
            self.assertEqual((found["field"], found["draws"]), (field, 1))
            self.assertEqual(lines(found["head"])[0], line_of(comment))

    def test_the_field_that_is_written_first_wins_over_those_that_are_listed_first(self):
        found = self.blame("chain")
        self.assertGreater(len(found["fields"]), 5)
        self.assertEqual(found["fields"][-1]["path"], "score")
        self.assertEqual((found["field"], lines(found["head"])[0]), ("score", line_of("the cause")))

    def test_transient_data_maps_and_the_observation_are_watched_too(self):
        for fault, system, field, function in (
                ("wrong_order", "plan", r"orders\[id=\d+\]\.step", "plan"),
                ("in_map", "tally", r"food\[id=2\]\.value", "store"),
                ("wrong_view", "observe", r"observation\.counters\[0\]\.value", "observe")):
            found = self.blame(fault)
            self.assertEqual((found["system"], found["head"]["stack"][0]["function"]),
                             (system, function))
            self.assertRegex(found["field"], field)

    def test_a_write_within_a_container_is_told_from_later_changes_of_its_size(self):
        for fault, comment in (("in_text", "the letter"), ("in_flags", "the flag"),
                               ("in_queue", "the item that shifts")):
            found = self.blame(fault)
            self.assertEqual(lines(found["head"])[0], line_of(comment))
            self.assertNotEqual(found["base"]["value"], found["head"]["value"])

    def test_draws_that_are_stored_at_once_get_the_right_side_and_a_warning(self):
        found = self.blame("merged_draw")
        self.assertEqual((found["draws"], found["head"]["written"]), (-1, False))
        self.assertEqual(found["base"]["stack"][-2]["function"], "remember")
        self.assertIn("-O0", found["notes"][0])

    def test_a_game_with_threads_is_watched_in_place(self):
        found = self.blame("chain", "has_thread = true\n")
        self.assertEqual(lines(found["head"])[0], line_of("the cause"))

    def test_the_city_names_a_director_and_a_line_of_its_brain(self):
        self.program = os.environ["CITY"]
        golden = SOURCE.parents[4] / "goldens/traffic/junction-16.replay"
        text = self.call(1, "blame", golden, "--set", "drive.max_accel=3").stdout
        self.assertIn("in the system traffic", text)
        self.assertRegex(text, r"head writes .*\n +\S+ +\S+speed\.cpp:\d+ +self\.plan = ")
        self.assertRegex(text, r"\n +lockstep::traffic::decide +\S+decision\.cpp:\d+")


class WhatIsMissing(AntsCase):
    def test_without_gdb_it_says_what_to_install_and_names_the_system(self):
        found = self.report(1, "blame", self.scenario("one_sided", CLEAN), *FAULTY, PATH="/nowhere")
        self.assertEqual((found["tick"], found["system"]), (30, "tally"))
        self.assertEqual(found["head"]["value"] - found["base"]["value"], 1000)
        self.assertIn("install gdb", found["notes"][0])

    def test_without_symbols_it_says_what_to_rebuild(self):
        subprocess.run(["strip", shutil.copy(self.program, "bare")], check=True)
        found = self.report(1, "blame", self.scenario("one_sided", CLEAN), "--head", "./bare",
                            *FAULTY)
        self.assertEqual((found["system"], found["head"]["written"]), ("tally", True))
        self.assertIn("rebuild it with -g", found["notes"][0])

    def test_it_says_why_a_source_newer_than_the_build_is_not_quoted(self):
        os.utime(shutil.copy(self.program, "old"), (0, 0))
        scenario = self.scenario("one_sided", CLEAN)
        found = self.report(1, "blame", scenario, "--head", "./old", *FAULTY)
        self.assertEqual(lines(found["head"])[0], line_of("the write of one side"))
        self.assertIsNone(found["head"]["stack"][0]["source"])
        self.assertIn(f"{SOURCE} is not quoted: it is newer than `./old`", found["notes"][0])
        self.assertEqual(self.report(1, "blame", scenario, *FAULTY)["notes"], [])

    def test_equal_builds_give_status_0(self):
        found = self.report(0, "blame", self.scenario("none"), "--base", self.program)
        self.assertEqual((found["tick"], found["field"], found["head"]), (None, None, None))

    def test_a_crash_is_a_difference_with_its_tick_and_system(self):
        found = self.report(1, "blame", self.scenario("crash", CLEAN), *FAULTY)
        self.assertEqual((found["tick"], found["system"], found["field"]), (30, "noise", None))
        self.assertIn("killed by signal 11", found["error"])
        self.assertEqual(found["head"]["stack"][0]["function"], "noise")

    def test_a_build_that_cannot_start_differs_in_the_start(self):
        found = self.report(1, "blame", self.scenario("crash", "at = 0\n" + CLEAN), *FAULTY)
        self.assertEqual((found["tick"], found["system"]), (0, "start"))
        self.assertIn("killed by signal 11", found["error"])

    def test_an_exception_is_shown_where_it_is_thrown(self):
        found = self.report(1, "blame", self.scenario("exception", CLEAN), *FAULTY)
        self.assertEqual((found["system"], found["base"]["stack"]), ("noise", []))
        self.assertIn("colony.ants.at(", found["head"]["stack"][0]["source"])

    def test_a_write_is_found_though_a_later_system_crashes_on_it(self):
        found = self.report(1, "blame", self.scenario("late_crash", CLEAN), *FAULTY)
        self.assertEqual((found["tick"], found["system"]), (30, "tally"))
        self.assertEqual(lines(found["head"])[0], line_of("the write of one side"))

    def test_refuses_what_it_cannot_run(self):
        self.assertIn("--base", self.refusal("blame", self.scenario("none")))
        self.assertIn("libm", self.refusal("blame", "none.toml", "--provoke", "libn"))
        Path("program.toml").write_text('[run]\nprogram = "true"\n')
        self.assertIn("links Lockstep", self.refusal("blame", "program.toml", "--base", "true"))
        Path("run.jsonl").write_text('{"tick": 0}\n')
        self.assertIn("trace", self.refusal("blame", "run.jsonl", "--base", self.program))


class Reports(AntsCase):
    def follow_last_line(self, text):
        label, *words = shlex.split([line for line in text.splitlines() if "blame:" in line][-1])
        self.assertEqual((label, words[0]), ("blame:", self.program))
        return self.call(1, *words[1:]).stdout

    def test_diff_lists_the_first_system_and_its_fields_before_the_symptoms(self):
        words = ("diff", self.scenario("stray_draw", CLEAN), *FAULTY, "--seeds", 2)
        found = self.report(0, *words)["first_divergence"]
        self.assertEqual((found["tick"], found["system"]), (30, "plan"))
        self.assertEqual((found["fields"][0]["path"], found["fields"][0]["draws"]),
                         ("random.position", 1))
        self.assertEqual({each["path"].split("[")[0] for each in found["system_fields"]},
                         {"random.position", "orders"})
        text = self.call(0, *words).stdout
        self.assertRegex(text, r"system +plan.*\n +field +random.position 1 draw more\n")
        self.assertIn("the stray draw", self.follow_last_line(text))

    def test_replay_and_gate_end_with_the_command(self):
        Path("scenarios").mkdir()
        file = shutil.move(self.scenario("stray_roll", "at = 7\n"), "scenarios")
        self.call(0, "accept")
        self.call(0, "record", file, "-o", "run.replay")
        text = self.call(1, "replay", "run.replay", "--set", "faulty=false").stdout
        self.assertRegex(text, r"system +plan.*\n +field +dice 1 draw fewer\n")
        self.assertIn("blame:", text.splitlines()[-1])
        self.assertIn("base draws from it here", self.follow_last_line(text))
        text = self.call(1, "gate", "--set", "faulty=false").stdout
        self.assertIn("the stray roll", self.follow_last_line(text))


if __name__ == "__main__":
    unittest.main()
