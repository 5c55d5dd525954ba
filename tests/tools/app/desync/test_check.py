"""`check` provokes each kind of desync on one machine, and names it."""

import os
import shlex
import shutil
import unittest
from pathlib import Path

from ants_case import AntsCase

# The fault of ants.cpp, and its kind.
KINDS = {
    "uninitialised": "uninitialised-memory", "stack_garbage": "uninitialised-memory",
    "pointer_order": "address-order", "pointer_hash": "address-order",
    "global": "global-state", "global_draw": "global-state", "clock": "outside-input",
    "undeclared": "undeclared-state", "stale_cache": "undeclared-state",
    "draw_in_observe": "stray-draw", "draw_in_script": "stray-draw",
    "write_in_observe": "side-effect", "sine": "libm",
    "sort_ties": "sort-ties", "heap_ties": "sort-ties", "hash_order": "hash-order",
}
PROGRAM_KINDS = {
    "uninitialised": "uninitialised-memory", "address": "address-order", "sine": "libm",
    "order": "address-order", "qsort": "sort-ties", "forgotten": "undeclared-state",
    "draw": "outside-input",
}


class Checked(AntsCase):
    def check_all(self, files):
        report = self.report(1, "check", *files, "--jobs", len(files))
        return {Path(each["file"]).stem: each for each in report["files"]}


class Games(Checked):
    def test_each_fault_is_found_and_named(self):
        found = self.check_all([self.scenario(fault) for fault in ("none", *KINDS)])
        self.assertEqual(found.pop("none")["skipped"], {})
        self.assertEqual({fault: each["kind"] for fault, each in found.items()}, KINDS)
        self.assertEqual(found["sine"]["functions"], ["sinf"])
        self.assertEqual(found["stale_cache"]["audit"], "rollback")
        self.assertEqual(found["sort_ties"]["first_divergence"]["system"], "noise")
        for fault in ("draw_in_observe", "draw_in_script", "global_draw"):
            self.assertEqual(abs(found[fault]["first_divergence"]["fields"][0]["draws"]), 1)

    def test_its_blame_commands_repeat_the_fault(self):
        files = [self.scenario(fault, "[tuning]\nfaulty = false\n")
                 for fault in ("sine", "pointer_hash", "uninitialised", "hash_order")]
        text = self.call(1, "check", *files, "--set", "faulty=true", "--jobs", 4).stdout
        commands = [shlex.split(line)[2:] for line in text.splitlines() if "blame:" in line]
        self.assertEqual(len(commands), len(files))
        for words in commands:
            found = self.report(1, *words)
            self.assertEqual((found["system"], found["field"]), ("noise", "score"))
            self.assertTrue(found["head"]["stack"])

    def test_says_which_variants_it_lacks_or_distrusts(self):
        original, self.program = self.program, os.path.abspath(shutil.copy(self.program, "ants"))
        os.utime(shutil.copy(original + ".sort-ties", "ants.sort-ties"), (0, 0))
        text = self.call(0, "check", self.scenario("sort_ties")).stdout
        self.assertIn("not tried: sort-ties, since the variant is older", text)
        self.assertRegex(text, "not tried: hash-order, stack-fill, since .*lockstep_variants")

    def test_an_audit_can_be_skipped_by_its_name(self):
        self.call(0, "check", self.scenario("sine"), "--skip", "libm")
        self.assertIn("sort-ties", self.refusal("check", "sine.toml", "--skip", "sort-tie"))


class Programs(Checked):
    def scenario(self, fault, more='"{rollback}"'):
        Path(f"{fault}.toml").write_text(
            f'[run]\nprogram = "{os.environ["DRIFTER"]}"\nargs = ["{fault}", {more}]\n')
        return f"{fault}.toml"

    def test_each_fault_is_found_and_named(self):
        files = [self.scenario(fault) for fault in ("none", "deaf", *PROGRAM_KINDS)]
        found = self.check_all([*files, self.scenario("plain", "")])
        self.assertEqual({fault: each["kind"] for fault, each in found.items() if "kind" in each},
                         PROGRAM_KINDS)
        self.assertEqual(found["sine"]["functions"], ["sin"])
        self.assertIn("draws", found["draw"]["first_divergence"]["fields"][0])
        self.assertNotIn("rollback", found["none"]["skipped"])
        self.assertIn("did not roll back", found["deaf"]["skipped"]["rollback"])
        self.assertIn("{rollback}", found["plain"]["skipped"]["rollback"])

    def test_a_scenario_can_skip_an_audit_that_its_engine_fails(self):
        with open(self.scenario("sine"), "a") as file:
            file.write('skip_audits = ["libm", "heap-order"]\n')
        self.assertIn("not tried: heap-order, libm", self.call(0, "check", "sine.toml").stdout)


if __name__ == "__main__":
    unittest.main()
