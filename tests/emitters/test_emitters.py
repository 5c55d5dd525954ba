"""Runs emitter_tests.py on each emitter, as each of its compilers builds it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest

from emitter_tests import HEADER, HERE, OPEN, ROOT, STOPPED, EmitterTests, call, tick
from ring_tests import RingTests

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow",
            "-Werror"]
AS_C = ["-std=c99"]
AS_CPP = ["-xc++", "-std=c++11", "-fno-exceptions", "-fno-rtti"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


class CTests(EmitterTests, RingTests):
    runner = []

    @classmethod
    def build(cls):
        program = cls.folder / "drive.exe"
        subprocess.run([*cls.compiler, *WARNINGS, f"-I{ROOT}/tools/include", HERE / "drive.c",
                        HERE / "drive_scopes.c", HERE / "drive_ring.c", "-o", program], check=True)
        return [*cls.runner, program]

    def test_bytes_that_are_not_utf_8_are_read_as_latin_1(self):
        texts = [b"caf\xe9", b"\x80", b"\xc0\xaf", b"\xe0\x80\xaf", b"\xed\xa0\x80", b"\xe2\x82",
                 b"\xf4\x90\x80\x80", b"\xf8\x88\x80\x80\x80", b'\xc3"', b"\xff"]
        self.assertEqual(self.values_of("text", texts), [each.decode("latin-1") for each in texts])

    def test_null_is_text_but_no_block(self):
        self.assertEqual(self.values_of("text", [None]), [None])
        self.assert_fails(self.drive(OPEN + tick(0, call("hash", "map", None))), "is null: map")
        self.assertEqual(self.written(), HEADER + STOPPED)

    def test_a_trace_that_was_never_opened_is_off(self):
        done = self.drive(tick(0, call("int", "a"), call("end")))
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, b"", b""))


class Gcc(CTests, unittest.TestCase):
    compiler = ["gcc", *AS_C, *SANITIZERS]


class GccAsCpp(CTests, unittest.TestCase):
    compiler = ["g++", *AS_CPP, "-O2", "-ffast-math"]


class Clang(CTests, unittest.TestCase):
    compiler = ["clang", *AS_C, "-O2"]


class ClangAsCpp(CTests, unittest.TestCase):
    compiler = ["clang++", *AS_CPP, "-std=c++20"]


class Mingw(CTests, unittest.TestCase):
    compiler = ["x86_64-w64-mingw32-gcc-posix", *AS_C, "-O2"]
    runner = ["wine"]

    def test_compiles_as_cpp(self):
        subprocess.run(["x86_64-w64-mingw32-g++-posix", *AS_CPP, *WARNINGS, "-fsyntax-only",
                        f"-I{ROOT}/tools/include", HERE / "drive.c"], check=True)

    def test_a_failed_write_is_reported_at_its_tick(self):
        """A limit on the size of files would also bind Wine's server."""
        self.assert_fails(self.drive(OPEN + tick(0), path="Z:/dev/full"), "cannot write")


class RingAllocations(unittest.TestCase):
    def test_a_ring_allocates_once_to_open_and_once_for_a_copy(self):
        program = self.enterContext(tempfile.TemporaryDirectory()) + "/count"
        subprocess.run(["gcc", *AS_C, "-O2", "-fno-builtin-malloc", *WARNINGS,
                        f"-I{ROOT}/tools/include", HERE / "ring_allocations.c", "-o", program],
                       check=True)
        counts = json.loads(subprocess.check_output([program]))
        self.assertGreater(counts.pop("dropped"), 0)
        self.assertEqual(counts, {"open": 1, "ticks": 0, "copy": 1, "hashes": 4998})


class Mono(EmitterTests, unittest.TestCase):
    @classmethod
    def build(cls):
        program = cls.folder / "Drive.exe"
        subprocess.run(["mcs", "-langversion:4", "-checked", "-warn:4", "-warnaserror",
                        f"-out:{program}", HERE / "Drive.cs",
                        ROOT / "tools/emitters/LockstepTrace.cs"], check=True)
        cls.environment = {"MONO_DISABLE_SHARED_AREA": "1"}  # a file that a size limit would cut
        return ["mono", program]

    def test_half_a_surrogate_pair_is_replaced(self):
        self.assertEqual(self.values_of("code", [0xD800, 0xDFFF, 0]), ["\ufffd", "\ufffd", "\0"])

    def test_null_is_text_but_no_block(self):
        CTests.test_null_is_text_but_no_block(self)


class Godot(EmitterTests, unittest.TestCase):
    @classmethod
    def build(cls):
        shutil.copy(HERE / "drive.gd", cls.folder)
        shutil.copy(ROOT / "tools/emitters/lockstep_trace.gd", cls.folder)
        cls.environment = {"HOME": os.fspath(cls.folder)}
        return ["godot3-server", "-s", "drive.gd"]

    def test_a_code_that_is_no_character_is_replaced(self):
        self.assertEqual(self.values_of("code", [0xD800, 0xDFFF, 0x110000]), ["\ufffd"] * 3)


if __name__ == "__main__":
    unittest.main()
