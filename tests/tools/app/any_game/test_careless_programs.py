"""What a program writes carelessly must not pass in silence."""

import json
import unittest
from pathlib import Path

from command_case import Case

LOWER = '[metrics]\nerror = { counter = "error", better = "lower" }\n'
SCENARIO = "scenarios/a.toml"


def write_trace(name, lines):
    texts = (each if isinstance(each, str) else json.dumps(each) for each in lines)
    Path(name).write_text("\n".join(texts) + "\n")


def ticks(count, first=0, **state):
    return [{"tick": tick, **state} for tick in range(first, first + count)]


class Careless(Case):
    def scenario(self, lines, rest="", top=""):
        Path("scenarios").mkdir(exist_ok=True)
        write_trace("scenarios/base.jsonl", lines)
        self.script("scenarios/game", "cat base.jsonl")
        Path(SCENARIO).write_text(f'{top}\n[run]\nprogram = "game"\nargs = ["{{seed}}"]\n{rest}')

    def script(self, name, body):
        Path(name).write_text(f"#!/bin/sh\n{body}\n")
        Path(name).chmod(0o755)

    def diff(self, status, head_lines):
        write_trace("scenarios/head.jsonl", head_lines)
        self.script("head", "cat head.jsonl")
        return self.call(status, "diff", SCENARIO, "--head", "./head").stdout

    def test_every_command_warns_of_ticks_that_do_not_count(self):
        for lines, warning in ((ticks(2) + ['Saving...{"tick": 2}'], "line 3 holds a tick"),
                               (ticks(5) + ticks(3), "rollbacks replaced 5 lines"),
                               (ticks(2, u={"x": "nan"}), "at tick 0, u.x is not finite")):
            self.scenario(lines)
            for words in (["accept"], ["gate"], ["check", SCENARIO],
                          ["record", SCENARIO, "-o", "a.replay", "--force"],
                          ["diff", SCENARIO, "--head", "scenarios/game", "--seeds", 2]):
                done = self.call(0, *words)
                self.assertIn(warning, done.stdout + done.stderr, words)

    def test_a_counter_that_stops_being_finite_is_no_improvement(self):
        start = ticks(1, counters={"error": 1})
        self.scenario(start + ticks(1, 1, counters={"error": 2}), LOWER)
        for value in ("inf", "nan"):
            self.assertIn("REGRESSED", self.diff(1, start + ticks(1, 1, counters={"error": value})))
        self.diff(0, ticks(1, counters={"error": "nan"}) + ticks(1, 1, counters={"error": 2}))

    def test_a_sweep_finds_what_is_not_finite(self):
        for value in ("nan", "-inf"):
            self.scenario(ticks(3, x=1) + ticks(1, 3, x=value))
            self.assertIn("x is not finite", self.call(1, "sweep", SCENARIO, "--seeds", 1).stdout)
        self.scenario(ticks(3, name="Conan"))
        self.call(0, "sweep", SCENARIO, "--seeds", 1)

    def test_seconds_that_end_before_the_first_tick_fail(self):
        self.scenario(ticks(100, 1000), top="seconds = 3")
        self.assertIn("its first tick, 1000", self.refusal("record", SCENARIO, "-o", "a.replay"))

    def test_rules_see_a_counter_that_is_written_once(self):
        lines = ticks(1, counters={"deaths": 5}) + ticks(200, 1)
        for rule, holds in (("value = { above = 0 }, from = 2, never = true", False),
                            ("value = 5, at = 3", True)):
            self.scenario(lines, f'[expect]\ncounters = [{{ name = "deaths", {rule} }}]')
            report = self.report(0, "record", SCENARIO, "-o", "a.replay", "--force")
            self.assertEqual(not report["failed_expectations"], holds, report)

    def test_rules_name_entities_as_the_trace_does(self):
        units = [{"id": "hero", "x": 0, "y": 0, "hp": 9}, {"id": 0, "x": 0, "y": 0, "hp": 7}]
        lines = ticks(2, units=units, events=[{"type": "hit", "subject": "hero"}])
        for rule, holds in (('entities = [{ id = "hero", health = 9, always = true }]', True),
                            ('entities = [{ id = "hero", health = 7 }]', False),
                            ('entities = [{ id = "hreo", health = 7, never = true }]', False),
                            ("entities = [{ id = 0, health = 7 }]", True),
                            ('events = [{ type = "hit", subject = "hero", count = 2 }]', True)):
            self.scenario(lines, f"[expect]\n{rule}")
            report = self.report(0, "record", SCENARIO, "-o", "a.replay", "--force")
            self.assertEqual(not report["failed_expectations"], holds, report)
        self.assertEqual(self.exported("a.replay", "--events")[0]["subject"], "hero")

    def test_a_diff_names_the_seed_that_fails(self):
        self.scenario(ticks(2))
        self.script("head", '[ "$1" != 3 ] && cat base.jsonl')
        words = ("diff", SCENARIO, "--head", "./head")
        self.assertIn("on seed 3, `", self.call(1, *words).stdout)
        self.assertEqual(self.report(1, *words)["seed"], 3)
        self.assertIn("the base fails too", self.call(1, *words, "--base", "./head").stdout)

    def test_a_diff_notes_another_rate_or_length(self):
        self.scenario(ticks(9))
        self.assertIn("from 60 to 10", self.diff(0, [{"lockstep": 1, "rate": 10}] + ticks(9)))
        self.assertIn("ends at tick 8 and the head at 2", self.diff(1, ticks(3)))

    def test_an_object_of_ignored_keys_alone_is_ignored(self):
        write_trace("a.jsonl", ticks(2, counters={"fps": 60}, debug={"ms": 1}))
        write_trace("b.jsonl", ticks(2))
        self.call(0, "diff", "a.jsonl", "b.jsonl", "--ignore=counters.fps", "--ignore=debug.ms")
        self.call(1, "diff", "a.jsonl", "b.jsonl", "--ignore=counters.fps", "--ignore=debug.s")


if __name__ == "__main__":
    unittest.main()
