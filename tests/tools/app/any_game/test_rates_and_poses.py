"""A linked game with a tick rate of its own, and one that observes more than a plan."""

import json
import os
import unittest
from pathlib import Path

from command_case import Case, paths


def build(**switches):
    return {"TOY_BUILD": json.dumps(switches)}


class ToyCase(Case):
    program = os.environ["LOCKSTEP_TOY"]

    def setUp(self):
        super().setUp()
        Path("scenarios").mkdir()
        Path("scenarios/s.toml").write_text("seconds = 10\n")

    def record(self, name, **switches):
        return self.report(0, "record", "scenarios/s.toml", "-o", name, **build(**switches))


class Rates(ToyCase):
    def test_seconds_become_ticks_and_back(self):
        for rate, ticks in ((20, 200), (59.94, 599), (0.5, 5), (1000, 10_000)):
            self.assertEqual(self.record(f"{rate}.replay", rate=rate)["ticks"], ticks)
            header = self.report(0, "inspect", f"{rate}.replay")  # by a build with another rate
            self.assertEqual((header["rate"], header["seconds"]), (rate, ticks / rate))

    def test_reports_give_its_times(self):
        self.record("a.replay", rate=20)
        for fault in ("fault_at", "crash_at"):
            self.assertIn("tick 50 (2.50 s)",
                          self.call(1, "replay", "a.replay",
                                    **build(rate=20, **{fault: 50})).stdout)
        self.record("b.replay", rate=20, fault_at=50)
        self.assertIn("tick 50 (2.50 s)", self.call(1, "diff", "a.replay", "b.replay").stdout)
        swept = self.call(0, "sweep", "scenarios/s.toml", "--seeds", 6, **build(rate=20))
        self.assertIn("1.0 simulated minutes", swept.stdout)

    def test_metrics_and_rows_are_sampled_every_50_ms_or_as_near(self):
        # The toy gains 2/60 m/s a tick, whatever it declares.
        for rate, second_row in ((20, "0.05"), (120, "0.05"), (35, "0.05714"), (5, "0.20")):
            metrics = self.record(f"{rate}.replay", rate=rate)["metrics"]
            self.assertAlmostEqual(metrics["traffic"]["accel_max"], 2 * rate / 60, 3)
            self.assertEqual(self.exported(f"{rate}.replay", **build(rate=rate))[3]["time"],
                             second_row)

    def test_expectations_are_in_its_seconds(self):
        # The first crossings are at tick 119.
        rule = "seconds = 10\n[[expect.events]]\ntype = 'junction_crossing'\nby = {}".format
        Path("scenarios/s.toml").write_text(rule(5.9))
        self.assertIn("one did at 5.95 s", self.call(1, "accept", **build(rate=20)).stdout)
        Path("scenarios/s.toml").write_text(rule(6))
        self.call(0, "accept", **build(rate=20))
        self.assertEqual(self.report(0, "gate", **build(rate=20))["ticks"], 200)
        self.assertIn("10 s of seed 1", Path("goldens/s.txt").read_text())


class Poses(ToyCase):
    def test_a_rotation_is_observed_so_its_change_diverges(self):
        self.record("a.replay", roll=0.5)
        self.call(0, "replay", "a.replay", "--jobs", 2, **build(roll=0.5))
        base = f"env TOY_BUILD='{json.dumps({'roll': 0.5})}' {self.program}"
        report = self.report(1, "diff", "a.replay", "--base", base, **build(roll=0.25))
        self.assertEqual((report["verdict"], report["first_divergence"]["tick"]), ("diverged", 30))
        self.assertEqual(paths(report),
                         [f"observation.details[id=2].rotation.{part}" for part in "zw"])
        self.assertEqual(report["first_divergence"]["fields"][0]["entity"], 2)

    def test_details_that_appear_are_named(self):
        self.record("a.replay")
        self.assertEqual(paths(self.report(1, "replay", "a.replay", **build(roll=0.5))),
                         ["observation.details[id=2]"])

    def test_inspect_and_export_show_them(self):
        self.record("a.replay", roll=0.5)
        for tick in (60, 61):  # a keyframe, and a replay
            seen = self.report(0, "inspect", "a.replay", "--tick", tick, **build(roll=0.5))
            self.assertEqual(seen["observation"]["details"][0]["values"],
                             [{"name": "rpm", "value": 100 * tick}])
        row = self.exported("a.replay", "--details", **build(roll=0.5))[61]
        self.assertEqual([row[key] for key in ("time", "id", "height", "qz", "values")],
                         ["1.00", "2", "3", "0.5", "rpm=6000"])


if __name__ == "__main__":
    unittest.main()
