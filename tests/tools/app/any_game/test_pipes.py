"""A recording or a trace that comes through a pipe gives the result of its file."""

import contextlib
import json
import os
import shlex
import subprocess
import time
import unittest
from pathlib import Path

from command_case import Case

SCENARIO = "seconds = 3\nlevel = { grid = 3 }\ntraffic = { cars = 4, everywhere = true }\n"
TUNED = "--set drive.max_jerk=20"


def opened(process, name):
    count = 0
    for descriptor in Path(f"/proc/{process}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            count += descriptor.samefile(name)
    return count


class Pipes(Case):
    def setUp(self):
        super().setUp()
        Path("run.toml").write_text(SCENARIO)
        self.call(0, "record", "run.toml", "-o", "recording")
        ticks = [{"tick": tick, "entities": [{"id": 1, "x": tick * tick / 500, "z": 0}]}
                 for tick in range(60)]
        Path("trace").write_text("".join(json.dumps(tick) + "\n" for tick in ticks))

    def shell(self, script):
        script = script.replace("lockstep", shlex.quote(self.program))
        return subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=250,
                              check=False)

    def assert_same(self, status, file, command):
        """Both runs name /dev/stdin, which is the file itself in the first."""
        plain = self.shell(f"lockstep {command} <{file}")
        piped = self.shell(f"cat {file} | lockstep {command}")
        self.assertEqual((plain.returncode, piped.returncode), (status, status), piped.stderr)
        self.assertTrue(plain.stdout)
        self.assertEqual(piped.stdout, plain.stdout)

    def test_stored_runs_are_read(self):
        for file in ("recording", "trace"):
            for command in ("metrics", "inspect", "inspect --tick 5", "export -o /dev/stdout"):
                with self.subTest(file=file, command=command):
                    self.assert_same(0, file, f"{command} /dev/stdin")

    def test_a_recording_is_run_again(self):
        self.assert_same(1, "recording", f"blame /dev/stdin {TUNED}")
        self.assert_same(1, "recording", f"diff /dev/stdin {TUNED}")
        self.assert_same(0, "recording", "check /dev/stdin")

    def test_a_recording_is_recovered(self):
        Path("cut").write_bytes(Path("recording").read_bytes()[:-9])
        self.shell("lockstep recover cut -o plain; lockstep recover <(cat cut) -o piped")
        self.assertEqual(Path("piped").read_bytes(), Path("plain").read_bytes())

    def test_a_slow_writer_is_waited_for_on_a_non_blocking_pipe(self):
        reader, writer = os.pipe2(os.O_CLOEXEC)
        os.set_blocking(reader, False)
        with subprocess.Popen([self.program, "inspect", "/dev/stdin", "--json"], stdin=reader,
                              stdout=subprocess.PIPE) as child:
            os.close(reader)
            time.sleep(0.3)
            with open(writer, "wb") as pipe:
                pipe.write(Path("trace").read_bytes())
            self.assertEqual(json.load(child.stdout)["ticks"], 60)

    def test_other_input_keeps_its_first_byte(self):
        Path("speeds").write_text("time,speed\n0,0\n1,1\n2,3\n3,3\n")
        self.assert_same(0, "speeds", "metrics /dev/stdin")

    def test_other_input_is_refused_without_being_copied(self):
        for command in ("inspect", "metrics"):
            done = self.shell(f"yes | TMPDIR=/nowhere lockstep {command} /dev/stdin")
            self.assertEqual(done.returncode, 2)
            self.assertIn("A trace in a pipe must begin with {", done.stderr)
            self.assertNotIn("TMPDIR", done.stderr)

    def test_the_empty_side_of_a_diff_is_named(self):
        done = self.shell("true | lockstep diff <(cat trace) /dev/stdin")
        self.assertEqual((done.returncode, done.stderr), (2, "/dev/stdin: the pipe is empty\n"))

    def test_one_pass_needs_no_temporary_folder(self):
        done = self.shell("cat recording | TMPDIR=/nowhere lockstep inspect /dev/stdin --json")
        self.assertEqual(json.loads(done.stdout)["ticks"], 180)
        self.assertIn("TMPDIR says where", done.stderr)

    def test_a_named_pipe_is_opened_before_its_writer_leaves(self):
        os.mkfifo("named")
        reader = os.open("named", os.O_RDONLY | os.O_NONBLOCK)
        with open("named", "wb") as writer:
            child = subprocess.Popen([self.program, "inspect", "/dev/stdin", "--json"],
                                     stdin=reader, stdout=subprocess.PIPE)
            self.addCleanup(child.kill)
            os.close(reader)
            deadline = time.monotonic() + 60
            while opened(child.pid, "named") < 2:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.02)
            writer.write(Path("recording").read_bytes())
        self.assertEqual(json.loads(child.communicate(timeout=60)[0])["ticks"], 180)


if __name__ == "__main__":
    unittest.main()
