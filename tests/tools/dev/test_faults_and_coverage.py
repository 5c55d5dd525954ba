"""Planted faults do what their descriptions say, and coverage leaves out only refusals."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import fault_build
from changes import changed_lines
from report import refusal_lines

SOURCE = """#include <array>
#include <cstdio>
int pick(int a, int b) {
  std::array<int, 2> sum{1, 1};  // a < b
  if (a < b && b != 3) {
    sum[0] = 0;
  }
  if (a) {
    return sum[0] + 10;
  }
  if (a > 99) {
    throw "a && b";
  }
  return sum[0];
}
int main() { std::printf("%d %d %d %d", pick(1, 2), pick(1, 3), pick(2, 1), pick(0, 0)); }
"""


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def call(self, *words, **environment):
        return subprocess.check_output(words, cwd=self.folder, text=True,
                                       env={"PATH": os.environ["PATH"], **environment})


class Faults(InAFolder):
    def test_each_changes_its_own_line_and_none_is_on_by_default(self):
        faults = []
        (self.folder / "a.cpp").write_text(fault_build.with_faults("a.cpp", SOURCE, faults))
        fault_build.write_if_changed(self.folder / fault_build.SWITCH, Path(
            fault_build.__file__).with_name("fault_switch.h").read_bytes())
        self.call(os.environ["CXX"], "-std=c++20", "a.cpp")
        self.assertEqual(self.call("./a.out"), "10 11 11 1")
        found = {(each.line, each.change): self.call("./a.out", LOCKSTEP_FAULT=str(each.number))
                 for each in faults}
        self.assertEqual(found, {
            (5, "`a < b` is always true"): "10 11 10 0",
            (5, "`a < b` has >= for <"): "11 11 10 0",
            (5, "`b != 3` is always true"): "10 10 11 1",
            (5, "`b != 3` has == for !="): "11 10 11 1",
            (6, "`sum[0] = 0` is left out"): "11 11 11 1",
            (8, "`a` is always false"): "0 1 1 1",
        })


class Coverage(InAFolder):
    def test_a_refusal_is_a_throw_with_its_guard_or_a_marked_block(self):
        self.assertEqual(refusal_lines(SOURCE), {11, 12})
        self.assertEqual(refusal_lines("if (a) {\n  b();\n  throw c;\n}\n"), {3})
        marked = "a;\n// GCOVR_EXCL_START\nb;\n// GCOVR_EXCL_STOP\nc;\nd;  // GCOVR_EXCL_LINE\n"
        self.assertEqual(refusal_lines(marked), {2, 3, 4, 6})

    def test_changed_lines_are_those_of_the_branch_alone(self):
        git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        lines = [f"line {number}\n" for number in range(1, 21)]

        def commit(name, text):
            (self.folder / name).write_text("".join(text))
            self.call(*git, "add", "--all")
            self.call(*git, "commit", "--quiet", "--message", "Edit")

        self.call(*git, "init", "--quiet", "--initial-branch", "main")
        commit("old.cpp", lines)
        self.call(*git, "branch", "topic")
        commit("old.cpp", ["on main\n", *lines[1:]])
        self.call(*git, "checkout", "--quiet", "topic")
        self.call(*git, "mv", "old.cpp", "né w.cpp")
        commit("né w.cpp", [*lines[:4], "edited\n", *lines[5:]])
        with (self.folder / "né w.cpp").open("a") as file:
            file.write("not committed\n")
        (self.folder / "added.cpp").write_text("new\n")
        changed = changed_lines(self.folder, "main")
        self.assertEqual(changed[self.folder / "né w.cpp"], {5, 21})
        self.assertIn(1, changed[self.folder / "added.cpp"])


if __name__ == "__main__":
    unittest.main()
