"""`diff --peers`, on traces and on recordings."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from command_case import Case, paths

NEVER = 10**9


def peer(first=0, last=50, fault=NEVER, error=1, late_input=NEVER, skip=()):
    return [{"tick": tick, "input": {"key": tick % 3 + (tick == late_input)},
             "units": [{"id": 7, "x": tick + 0.5 + (error if tick >= fault else 0), "y": 0}]}
            for tick in range(first, last + 1) if tick not in skip]


def write(*peers):
    names = [f"{letter}.jsonl" for letter in "abcdefgh"[:len(peers)]]
    for name, lines in zip(names, peers):
        Path(name).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return names


class PeersCase(Case):
    def peers(self, status, *peers, options=()):
        words = ["diff", "--peers", *write(*peers), *options]
        if status == 2:
            return self.refusal(*words)
        self.text = self.call(status, *words).stdout
        return self.report(status, *words)

    def assert_found(self, report, tick, odd, parted_first="state"):
        self.assertEqual((report["verdict"], report["first_divergence"]["tick"]),
                         ("diverged", tick))
        self.assertEqual((report["odd"], report["parted_first"]),
                         ([f"{letter}.jsonl" for letter in odd], parted_first))


class Votes(PeersCase):
    def test_files_that_start_and_end_apart_agree_on_what_they_share(self):
        report = self.peers(0, peer(0, 30), peer(10, 45), peer(40, 60))
        self.assertEqual([report[key] for key in ("verdict", "ticks", "odd", "first_divergence")],
                         ["identical", 21 + 6, [], None])

    def test_ticks_that_a_ring_dropped_leave_the_result_incomplete(self):
        dropped = {"ticks": 10, "first": 41, "last": 50}
        report = self.peers(3, peer(), [{"lockstep": 1, "dropped": dropped}, *peer(0, 40)])
        self.assertEqual((report["complete"], [each["dropped"] for each in report["files"]]),
                         (False, [None, dropped]))
        for bad in (3, {"ticks": 1}, {**dropped, "last": 40}):
            names = write(peer(), [{"lockstep": 1, "dropped": bad}, *peer()])
            self.assertIn('expected "dropped"', self.call(2, "diff", "--peers", *names).stderr)

    def test_names_the_odd_one_wherever_it_is_listed(self):
        for place, letter in enumerate("abc"):
            peers = [peer(5, 40), peer(0, 45)]
            peers.insert(place, peer(8, 50, fault=20))
            report = self.peers(1, *peers)
            self.assert_found(report, 20, letter)
            self.assertEqual(report["first_divergence"]["fields"],
                             [{"path": "units[id=7].x", "entity": 7, "base": 20.5, "head": 21.5}])
            self.assertIn(f"the odd one is {letter}.jsonl", self.text)
        self.assertIn("view --peers c.jsonl a.jsonl b.jsonl --tick 20", self.text)

    def test_two_peers_and_an_even_split_have_no_majority(self):
        for peers in ([peer(), peer(fault=20)],
                      [peer(), peer(fault=20), peer(fault=20, error=2)],
                      [peer(), peer(), peer(fault=20), peer(last=25, fault=20)]):
            report = self.peers(1, *peers)
            self.assert_found(report, 20, "")
            self.assertEqual(paths(report), ["units[id=7].x"])
            self.assertIn("there is no majority", self.text)

    def test_several_are_odd_at_once_or_in_turn(self):
        for later, error in ((20, 1), (20, 2), (30, 1)):
            report = self.peers(1, peer(fault=later, error=error), peer(), peer(), peer(fault=20),
                                peer())
            self.assert_found(report, 20, "ad")
        self.assertEqual([(split["tick"], split["differences"][0]["head"])
                          for split in report["splits"]], [(20, "d.jsonl"), (30, "a.jsonl")])

    def test_the_last_two_cannot_outvote_each_other(self):
        report = self.peers(1, peer(), peer(fault=30, error=2), peer(fault=20))
        self.assert_found(report, 20, "c")
        self.assertEqual([split["has_majority"] for split in report["splits"]], [True, False])

    def test_a_file_that_starts_after_the_split_votes_with_those_it_agrees_with(self):
        self.assert_found(self.peers(1, peer(), peer(fault=20), peer(first=30)), 20, "b")
        outnumbered = [peer(), peer(fault=20), peer(fault=20), peer(first=30), peer(first=35)]
        self.assert_found(self.peers(1, *outnumbered), 20, "bc")

    def test_a_file_that_ends_before_the_split_has_no_vote(self):
        report = self.peers(1, peer(), peer(fault=20), peer(last=19))
        self.assert_found(report, 20, "")
        self.assertEqual(report["splits"][0]["abstaining"], ["c.jsonl"])

    def test_nor_has_one_that_starts_after_a_difference_has_healed(self):
        healed = peer(last=22, fault=20) + peer(first=23)
        self.assert_found(self.peers(1, peer(), healed, peer(first=30)), 20, "")


class Causes(PeersCase):
    def test_says_whether_inputs_or_state_parted_first(self):
        for late_input, first in ((18, "inputs"), (20, "inputs"), (21, "state")):
            report = self.peers(1, peer(), peer(fault=20, late_input=late_input), peer())
            self.assert_found(report, 20, "b", first)
            self.assertIn(f"the {first} parted first", self.text)
            inputs = report["first_input_change"]
            self.assertEqual((inputs["tick"], inputs["groups"][1], inputs["fields"][0]["path"]),
                             (late_input, ["b.jsonl"], "input.key"))

    def test_inputs_alone_do_not_decide_the_verdict(self):
        report = self.peers(0, peer(), peer(late_input=9))
        self.assertEqual((report["parted_first"], report["first_input_change"]["tick"]),
                         ("inputs", 9))

    def test_a_difference_at_the_first_shared_tick_has_an_earlier_cause(self):
        self.assert_found(self.peers(1, peer(), peer(), peer(25, fault=20)), 25, "c", "unknown")
        self.assertIn("earlier than the files reach", self.text)
        self.assert_found(self.peers(1, peer(), peer(), peer(fault=0)), 0, "c")

    def test_a_gap_is_no_difference_but_may_hide_where_one_began(self):
        self.peers(0, peer(), peer(skip=range(18, 23)))
        report = self.peers(1, peer(), peer(), peer(fault=20, skip=range(18, 23)))
        self.assert_found(report, 23, "c")
        self.assertIn("they agree at tick 17", self.text)

    def test_only_a_ticks_last_line_counts(self):
        self.peers(0, peer(), peer(last=25, fault=20) + peer(first=20))

    def test_ignore_and_epsilon_apply_to_the_vote(self):
        peers = [peer(), peer(fault=10, error=0.001), peer(fault=20)]
        self.assert_found(self.peers(1, *peers), 10, "b")
        self.assert_found(self.peers(1, *peers, options=["--epsilon", 0.01]), 20, "c")
        self.assertIn("--epsilon 0.01 --tick 20", self.text)
        self.peers(0, *peers, options=["--ignore", "units[].x"])

    def test_two_that_are_each_close_to_a_third_may_still_differ(self):
        report = self.peers(1, peer(), peer(fault=9, error=0.25), peer(fault=9, error=-0.25),
                            options=["--epsilon", 0.3])
        self.assertEqual(paths(report), ["units[id=7].x"])


class BadInput(PeersCase):
    def test_a_file_that_shares_no_tick_is_never_a_pass(self):
        self.assertIn("share no tick: a.jsonl has 0 to 9, b.jsonl has 10 to 50",
                      self.peers(2, peer(last=9), peer(first=10)))
        self.assertIn("a.jsonl shares no tick", self.peers(2, peer(60, 70), peer(), peer()))
        self.peers(2, peer(), peer(), peer(60, 70), peer(60, 70))
        report = self.peers(1, peer(), peer(fault=20), peer(60, 70))
        self.assertIn("c.jsonl shares no tick", report["notes"][0])

    def test_a_cut_file_is_status_3_unless_it_differs(self):
        for status, fault in ((3, NEVER), (1, 20)):
            files = write(peer(), peer(), peer(fault=fault))
            os.truncate(files[2], os.path.getsize(files[2]) - 9)
            report = self.report(status, "diff", "--peers", *files)
            self.assertFalse(report["complete"])
            self.assertEqual(report["files"][2]["damage"], "cut short in line 51")

    def test_other_games_and_rates_are_refused_but_a_heading_may_be_missing(self):
        def headed(game, rate):
            return [{"lockstep": 1, "game": game, "rate": rate}, *peer()]

        self.assertIn("'go'", self.peers(2, peer(), headed("chess", 20), headed("go", 20)))
        self.assertIn("not of one match", self.peers(2, headed("go", 20), headed("go", 60)))
        self.peers(1, peer(fault=20), headed("go", 20))
        self.assertIn("tick 20 (1.00 s)", self.text)

    def test_bad_usage_is_refused(self):
        files = write(peer(), peer(), peer())
        Path("run.toml").write_text("seconds = 1\n")
        for words, message in [([], "two or more"), (files[:1], "two or more"),
                               ([*files, "./a.jsonl"], "vote twice"),
                               ([*files, "run.toml"], "neither a recording nor a trace"),
                               ([*files, "missing.jsonl"], "missing.jsonl"),
                               *(([*files, *option], f"{option[0]} does not go with --peers")
                                 for option in (["--base", "x"], ["--prove"], ["--html", "x"]))]:
            self.assertIn(message, self.refusal("diff", "--peers", *words))
        self.assertIn("add --peers", self.refusal("diff", *files))

    def test_pipes_are_read(self):
        write(peer(), peer(fault=20))
        done = subprocess.run(["bash", "-c", '"$0" diff --peers a.jsonl <(cat a.jsonl) '
                               "<(cat b.jsonl) --json", self.program], capture_output=True)
        self.assertEqual(paths(json.loads(done.stdout)), ["units[id=7].x"])


class Recordings(PeersCase):
    def record(self, name, seconds, *words):
        Path("run.toml").write_text("level = { grid = 2 }\nseconds = 1\n[traffic]\ncars = 4\n"
                                    "everywhere = true\n")
        self.call(0, "record", "run.toml", "-o", name, "--seconds", seconds, *words)
        return name

    def test_recordings_of_different_lengths_are_voted_on(self):
        files = [self.record("a.replay", 2), self.record("b.replay", 3)]
        self.assertEqual(self.report(0, "diff", "--peers", *files)["ticks"], 121)
        odd = self.record("c.replay", 2, "--set", "drive.max_accel=0.5")
        report = self.report(1, "diff", "--peers", odd, *files)
        self.assertEqual(report["odd"], [odd])
        self.assertEqual(report["first_divergence"],
                         self.report(1, "diff", files[0], odd)["first_divergence"])
        self.assertIn("drive.max_accel 2.5 -> 0.5",
                      self.call(1, "diff", "--peers", odd, *files).stdout)

    def test_what_only_traces_allow_is_refused(self):
        files = [self.record("a.replay", 1), self.record("b.replay", 1)]
        golden = Path(__file__).resolve().parents[4] / "goldens/traffic/junction-16.replay"
        for more, message in [(["--epsilon", 1], "only traces"),
                              (["--ignore", "x"], "only a trace"),
                              (write(peer()), "is a trace"), ([golden], "a golden")]:
            self.assertIn(message, self.refusal("diff", "--peers", *files, *more))


if __name__ == "__main__":
    unittest.main()
