"""What every emitter must do.

Each language has a driver that makes the calls of a script. A script's line is a call, a name and a
value. Text is "=" and its bytes in hex, or "-" for none. A float is its bits, as an integer.
A counter is given in quarters.
"""

import json
import math
import os
import random
import resource
import signal
import struct
import subprocess
import tempfile
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
HEADER = b'{"lockstep":1,"game":"test","rate":20.0}\n'
STOPPED = b'{"error":"the trace stopped early; see the game\'s stderr"}\n'


def word_of(value):
    if value is None:
        return "-"
    if isinstance(value, float):
        return str(struct.unpack("<q", struct.pack("<d", value))[0])
    if isinstance(value, int):
        return str(value - 2**64 if value >= 2**63 else value)
    return "=" + (value.encode() if isinstance(value, str) else value).hex()


def call(verb, name=None, value=0):
    return f"{verb} {word_of(name)} {word_of(value)}\n"


OPEN = call("open", "test", 20.0)
END = call("end")


def tick(number, *calls):
    return call("tick", None, number) + "".join(calls) + call("end_tick")


def single_bits(value):
    return struct.unpack("<I", struct.pack("<f", value))[0]


def single_of(bits):
    return Fraction(struct.unpack("<f", struct.pack("<I", bits))[0])


def reads_back_as_single(text, bits):
    """Exact: going through a double would round twice."""
    value = single_of(bits)
    above = single_of(bits + 1) if bits < 0x7F7FFFFF else Fraction(2**128)
    low, high = (single_of(bits - 1) + value) / 2, (value + above) / 2
    return low < Fraction(text) < high or (bits % 2 == 0 and Fraction(text) in (low, high))


def edges(exponents, fraction_bits):
    """The bits of each power of two and of its neighbours."""
    return [(biased << fraction_bits) + step for biased in range(exponents + 1)
            for step in (-1, 0, 1)][2:-2]


def limit_files_to_a_kilobyte():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))


MISUSES = [
    ("after tick 1: a value is outside any tick: x", call("int", "x", 1)),
    ("the tick ends, but none has begun", call("end_tick")),
    ("there is no object, list or event to end", END),
    ("the input is not directly in a tick", call("input")),
    ("a tick begins before the end of a tick or an event", call("event", "a") + tick(2)),
    ("the trace is closed before the end of a tick or an event", call("tick") + call("close")),
    ("a tick begins before the end of a tick or an event", tick(2, tick(3))),
    ("tick 2: there is no object, list or event to end", tick(2, END)),
    ("tick 2: the tick ends, but an object, list or event is open", tick(2, call("list", "a"))),
    ("tick 2: the tick ends, but an object, list or event is open", tick(2, call("event", "a"))),
    ("tick 2: a value in a list has a name: x", tick(2, call("list", "a"), call("int", "x"), END)),
    ("tick 2: an entity, or a value with no name, is outside a list", tick(2, call("entity"), END)),
    ("tick 2: this name is repeated or reserved: x",
     tick(2, call("int", "x"), call("object", "y"), END, call("bool", "x"))),
    *((f"tick 2: this name is repeated or reserved: {name}", tick(2, call("int", name)))
      for name in ("tick", "events", "counters")),
    ("tick 2: an event begins in another: b",
     tick(2, call("event", "a"), call("list", "x"), call("event", "b"), END * 3)),
    ("tick 2: an event has no type", tick(2, call("event"), END)),
    ("tick 2: a counter has no name", tick(2, call("counter"))),
    ("tick 2: the input is not directly in a tick",
     tick(2, call("object", "a"), call("input"), END * 2)),
    ("tick 2: the nesting is too deep", tick(2, call("object", "a") * 64, END * 64)),
]


class EmitterTests:
    """A subclass is a TestCase whose `build` returns the driver's command."""

    environment = {}

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.command = cls.build()

    def drive(self, script, path="trace.jsonl", environment=None, **options):
        (self.folder / "script.txt").write_text(script)
        (self.folder / "trace.jsonl").unlink(missing_ok=True)
        return subprocess.run([*self.command, "script.txt", path], cwd=self.folder, timeout=120,
                              env={**os.environ, **self.environment, **(environment or {})},
                              capture_output=True, **options)

    def written(self):
        return (self.folder / "trace.jsonl").read_bytes()

    def lines_of(self, script, **options):
        done = self.drive(OPEN + script, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.written()[:len(HEADER)], HEADER)
        return self.written()[len(HEADER):].decode()

    def values_of(self, verb, values, **options):
        """Floats are returned as they were written."""
        calls = "".join(call(verb, None, each) for each in values)
        line = self.lines_of(tick(0, call("list", "all"), calls, END), **options)
        return json.loads(line, parse_float=str)["all"]

    def assert_fails(self, done, message):
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertEqual(done.stderr.count(b"lockstep trace: "), 1, done.stderr)
        self.assertIn(message, done.stderr.decode())

    def test_writes_nested_state_entities_and_input(self):
        units = call("list", "units") + call("entity", None, 7) + call("double", "x", 1.5) + END
        units += call("entity", None, 2**64 - 1) + call("bool", "x", 1) + END + END
        grid = call("list", "grid") + call("list") + END + call("object") + END + END
        self.assertEqual(
            self.lines_of(tick(3, call("input"), call("bool", "fire", 0), END, units, grid,
                               call("int", "x", -4)) + tick(5)),
            '{"tick":3,"input":{"fire":false},"units":[{"id":7,"x":1.5},'
            '{"id":18446744073709551615,"x":true}],"grid":[[],{}],"x":-4}\n{"tick":5}\n')

    def test_events_and_counters_may_come_anywhere_and_last_one_tick(self):
        early = call("event", "spawn") + END + call("counter", "kills", 1)
        hit = call("event", "hit") + call("list", "at") + call("int", None, 2) + END + END
        counters = call("counter", "kill", 5) + call("counter", "kills", -8)
        self.assertEqual(
            self.lines_of(early + tick(0, call("list", "a"), hit, counters, call("int"), END)
                          + tick(1)),
            '{"tick":0,"a":[0],"events":[{"type":"spawn"},{"type":"hit","at":[2]}],'
            '"counters":{"kill":1.25,"kills":-2}}\n{"tick":1}\n')

    def test_integers_are_exact_to_64_bits(self):
        signed, unsigned = [0, -1, 2**53 + 1, 2**63 - 1, -2**63], [0, 2**63, 10**19, 2**64 - 1]
        self.assertEqual(self.values_of("int", signed), signed)
        self.assertEqual(self.values_of("uint", unsigned), unsigned)

    def test_floats_have_a_plain_form(self):
        texts = ["0.1", "0.0", "-0.0", "-20.0", "123.456", "0.0001", "1e-5", "-1.5e-7", "1e16",
                 "1000000000000000.0", "1.25e30", "inf", "-inf", "nan"]
        self.assertEqual(self.values_of("double", map(float, texts)), texts)
        self.assertEqual(self.values_of("float", [single_bits(float(x)) for x in texts]), texts)

    def test_a_double_is_the_shortest_decimal_that_reads_back(self):
        draw = random.Random(1)
        bits = edges(2047, 52)[::5] + [draw.randrange(1, 2047 << 52) for _ in range(500)]
        values = [struct.unpack("<d", struct.pack("<Q", each))[0] for each in bits]
        values += [draw.uniform(-1000, 1000) for _ in range(2000)] + [2.0**n for n in range(80)]
        values += [10.0**n for n in range(-30, 30)] + [math.nextafter(math.inf, 0), 5e-324]
        for text, value in zip(self.values_of("double", values), values, strict=True):
            self.assertEqual(Decimal(text), Decimal(repr(value)))

    def test_a_float_is_the_shortest_decimal_that_reads_back(self):
        draw = random.Random(2)
        values = edges(255, 23) + [draw.randrange(1, 255 << 23) for _ in range(3000)]
        for text, bits in zip(self.values_of("float", values), values, strict=True):
            self.assertTrue(reads_back_as_single(text, bits), (text, bits))
            unit = Fraction(10) ** (Decimal(text).normalize().as_tuple().exponent + 1)
            for shorter in (Fraction(text) // unit * unit, (Fraction(text) // unit + 1) * unit):
                self.assertFalse(reads_back_as_single(shorter, bits), (text, bits))

    def test_a_decimal_comma_locale_changes_nothing(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"],
                       check=True)
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8", "LANG": "de_DE.UTF-8"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        self.assertEqual(self.values_of("double", [-1234.5], environment=german), ["-1234.5"])

    def test_text_and_names_are_escaped(self):
        texts = ["", "plain", '"\\/%s', "".join(map(chr, range(1, 128))), "é€😀\U0010ffff",
                 "a" * 3000]
        self.assertEqual(self.values_of("text", texts), texts)
        name = 'a"\n,é'
        line = self.lines_of(tick(0, call("int", name, 1), call("counter", name, 8) * 2))
        self.assertEqual(json.loads(line), {"tick": 0, name: 1, "counters": {name: 2}})

    def test_a_hash_is_fnv_1a(self):
        self.assertEqual(self.values_of("hash", [b"", b"foobar", b"\0\xff"]),
                         ["cbf29ce484222325", "85944171f73967e8", "0831c907b4ea2b60"])

    def test_writes_to_stdout(self):
        done = self.drive(OPEN + tick(0, call("text", "a", "é")), path="-")
        self.assertEqual(done.returncode, 0)
        self.assertIn(HEADER + '{"tick":0,"a":"é"}\n'.encode(), done.stdout)

    def test_a_crash_loses_only_the_open_tick(self):
        done = self.drive(OPEN + tick(0) + tick(1, call("crash")))
        self.assertNotEqual(done.returncode, 0)
        self.assertEqual(self.written(), HEADER + b'{"tick":0}\n')

    def test_calls_after_closing_do_nothing(self):
        self.assertEqual(self.lines_of(tick(0) + call("close") + tick(1) + END), '{"tick":0}\n')

    def test_a_misuse_is_reported_once_and_marks_the_end_of_the_trace(self):
        for message, calls in MISUSES:
            with self.subTest(message):
                self.assert_fails(self.drive(OPEN + tick(1) + calls + tick(9) + END), message)
                self.assertEqual(self.written(), HEADER + b'{"tick":1}\n' + STOPPED)

    def test_a_bad_rate_is_reported(self):
        for rate in (0.0, -1.0, math.inf, math.nan):
            self.assert_fails(self.drive(call("open", "test", rate) + tick(0)), "a rate above 0")

    def test_a_file_that_cannot_be_opened_is_named(self):
        done = self.drive(OPEN + tick(0), path="missing/trace.jsonl")
        self.assert_fails(done, "cannot open the file")
        self.assertIn(b"missing/trace.jsonl", done.stderr)

    def test_a_failed_write_is_reported_at_its_tick(self):
        script = OPEN + "".join(tick(each, call("text", "a", "b" * 400)) for each in range(5))
        self.assert_fails(self.drive(script, preexec_fn=limit_files_to_a_kilobyte),
                          "trace: tick 2: cannot write")
