"""Each mistake planted in refused_state.cpp gives one short error, which names it."""

import os
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MAX_LINES = 35

# For each macro, patterns that the compiler's output must hold.
MISTAKES = {
    "UNKNOWN_TYPE": ["Guard::LockstepField::culprit_", "Undeclared", "List its type's members"],
    "POINTER_WITHOUT_ID": ["Guard::LockstepField::culprit_", "FILE", "lists no member `id`"],
    "WIDE_NUMBER": ["Guard::LockstepField::culprit_", "long double"],
    "RECURSIVE": ["Guard::LockstepField::culprit_", "contains itself"],
    "NO_SUBCLASSES": ["Level::LockstepField::actors", "List them with LOCKSTEP_SUBCLASSES"],
    "POINTER_IN_INPUT": ["Order::LockstepField::whom", "cannot read this member back"],
    "TEXT_IN_TUNING": ["Numbers::LockstepField::pace", "Tuning holds numbers"],
    "FORGET_PRIVATE": ["Actor.* (decomposes into|binds to) 2 elements"],
    "FORGET_IN_TAIL": ["Guard has a base or a member that its LOCKSTEP_SUBCLASS lacks"],
    "FORGET_ADAPTED": ["Spot has a member that its LOCKSTEP_ADAPT_FIELDS lacks"],
}


class Refusals(unittest.TestCase):
    def test_each_mistake_gives_one_short_error_that_names_it(self):
        for macro, patterns in MISTAKES.items():
            with self.subTest(macro=macro):
                output = subprocess.run(
                    [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", f"-D{macro}",
                     f"-I{ROOT}", f"-I{ROOT}/tools/include", HERE / "refused_state.cpp"],
                    text=True, capture_output=True, env={**os.environ, "LC_ALL": "C"}).stderr
                self.assertEqual(output.count(" error: "), 1, output)
                self.assertLessEqual(len(output.splitlines()), MAX_LINES, output)
                for pattern in patterns:
                    self.assertRegex(output, pattern)


if __name__ == "__main__":
    unittest.main()
