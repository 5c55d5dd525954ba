"""Runs the program in an empty folder, as a user does."""

import csv
import json
import os
import subprocess
import tempfile
import unittest


def paths(report):
    return [field["path"] for field in report["first_divergence"]["fields"]]


class Case(unittest.TestCase):
    program = os.environ["LOCKSTEP"]

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def call(self, status, *words, **variables):
        done = subprocess.run([self.program, *map(str, words)], capture_output=True, text=True,
                              timeout=250, check=False, env={**os.environ, **variables})
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def report(self, status, *words, **variables):
        return json.loads(self.call(status, *words, "--json", **variables).stdout)

    def refusal(self, *words, **variables):
        return self.call(2, *words, **variables).stderr

    def exported(self, file, *words, **variables):
        self.call(0, "export", file, "-o", "rows.csv", "--force", *words, **variables)
        with open("rows.csv", newline="") as rows:
            return list(csv.DictReader(rows))
