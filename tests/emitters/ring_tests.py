"""What the C emitter's ring must do. drive_ring.c has its calls."""

import json
import math
import os
import random
import subprocess

from emitter_tests import END, HEADER, MISUSES, OPEN, ROOT, call, single_bits, tick

LOCKSTEP = os.environ.get("LOCKSTEP", ROOT / "build/lockstep")
WRITE = call("copy", None, 2**62) + call("write")


def ring(ticks=1000, size=1 << 20):
    return call("ring_bytes", None, size) + call("ring", "test", ticks)


def number(name, value):
    return call("int", name, value)


def single(name, value):
    return call("float", name, single_bits(value))


def scope(verb, name, *calls):
    return call(verb, name) + "".join(calls) + END


def entity(identity, *calls):
    return call("entity", None, identity) + "".join(calls) + END


def units(*entities):
    return scope("list", "units", *entities)


EVERY_CALL = "".join([
    scope("input", None, call("bool", "fire", 1)),
    number("a", -2**63), call("uint", "b", 2**64 - 1),
    single("c", 0.1), call("double", "a_name_of_over_sixteen_bytes", -0.0), call("bool", "e", 0),
    call("text", "", 'caf\u00e9 "x"'), call("text", "g", None), call("hash", "h", b"block"),
    call("counter", "kills", 4), call("counter", "time", 5), call("counter", "kills", 8),
    units(entity(7, single("x", math.nan), scope("event", "hit", number("value", 3))), entity(2)),
    scope("list", "path", number(None, 1), scope("list", None), call("text", None, "end")),
])

A, B = number("a", 1), number("b", 2)
HIT, MISS = scope("event", "hit"), scope("event", "miss")
# The states of a group are the same to `diff`, and those of two groups are not.
STATES = [
    ["", scope("input", None, A), scope("object", "input", B), number("input", 3)],
    [A + B, B + A],
    [number("a", 2) + number("b", 1)],
    [scope("object", "o", A) + B],
    [scope("object", "o", B) + A],
    [scope("object", "o", scope("object", "input", A))],
    [scope("object", "o", scope("object", "input", B))],
    [scope("object", "o")],
    [scope("list", "o")],
    [single("x", 0.0), single("x", -0.0)],
    [call("double", "y", 0.0), call("double", "y", -0.0)],
    [call("float", "x", bits) for bits in (0x7FC00000, 0xFFC00000, 0x7F800001)],
    [call("double", "y", bits) for bits in (0x7FF8 << 48, 0xFFF8 << 48, (0x7FF << 52) + 1)],
    *([single("x", value)] for value in (math.inf, -math.inf, 1.0, -1.0, 1e-45, 0.1)),
    [call("double", "x", 0.10000000149011612)],
    [number("x", -1 << 62)],
    [call("uint", "x", 3 << 62)],
    *([call("text", "x", text)] for text in (None, "", "a", "12345678", "123456789", "123456780")),
    *([number(name, 1)] for name in ("ab", "ba", "abc", "acc", "abcde", "abcdf", "position_x",
                                     "position_y")),
    [units(entity(1, A), entity(2, B)), units(entity(2, B), entity(1, A)),
     units(scope("object", None, B, call("uint", "id", 2)), entity(1, A))],
    [units(entity(1, B), entity(2, A))],
    [units(scope("object", None, A), scope("object", None, B))],
    [units(scope("object", None, B), scope("object", None, A))],
    [units(number(None, 1), number(None, 2))],
    [units(number(None, 2), number(None, 1))],
    [HIT + MISS, HIT + scope("input", None, MISS)],
    [MISS + HIT],
    [call("counter", "a", 4) + call("counter", "b", 0),
     call("counter", "b", 0) + call("counter", "a", 9) + call("counter", "a", 4)],
    [call("counter", "a", 9) + call("counter", "b", 0)],
]


class RingTests:
    """It is mixed into an EmitterTests whose driver is the C one."""

    def answers(self, script, status=0):
        done = self.drive(script)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.decode().splitlines()

    def kept(self):
        return [json.loads(line) for line in self.written().splitlines()[1:]]

    def test_a_ring_writes_the_same_bytes_as_a_file_does(self):
        script = tick(5, EVERY_CALL) + HIT + call("counter", "early", 1) + tick(9, EVERY_CALL)
        expected = HEADER.decode() + self.lines_of(script)
        answers = self.answers(ring() + script + WRITE + call("write_memory"))
        self.assertEqual(self.written().decode(), expected)
        self.assertEqual(answers, ["ok", *expected.splitlines()])

    def test_a_hash_is_the_same_on_every_platform(self):
        self.assertEqual(self.answers(ring() + tick(5, EVERY_CALL) + call("tick_hash", None, 5)),
                         ["ec586bd0247de5c8"])

    def test_hashes_are_equal_exactly_when_diff_finds_no_difference(self):
        states = [(group, state) for group, each in enumerate(STATES) for state in each]
        hashes = self.answers(ring() + "".join(tick(0, state) + call("tick_hash")
                                               for _, state in states))
        self.assertEqual(len(set(hashes)), len(STATES))
        self.assertEqual(len(set(zip(hashes, (group for group, _ in states)))), len(STATES))

        def diff_status(pairs):
            for side in (0, 1):
                script = "".join(tick(at, pair[side]) for at, pair in enumerate(pairs))
                script += call("copy", None, 999) + call("write", f"{side}.jsonl")
                self.answers(ring() + script)
            return subprocess.run([LOCKSTEP, "diff", "0.jsonl", "1.jsonl"], cwd=self.folder,
                                  capture_output=True).returncode

        self.assertEqual(diff_status([(STATES[group][0], state) for group, state in states]), 0)
        for before, after in zip(STATES, STATES[1:]):
            self.assertEqual(diff_status([(before[0], after[0])]), 1, after[0])

    def test_a_ring_keeps_the_last_ticks_up_to_the_confirmed_one(self):
        script = ring(4) + "".join(tick(at, number("a", at)) for at in range(10))
        asked = "".join(call("tick_hash", None, at) for at in (5, 6, 9, 10))
        answers = self.answers(script + asked + call("copy", None, 8) + tick(7) + call("close") +
                               call("write"))
        self.assertEqual(["unknown" in each for each in answers[:4]], [True, False, False, True])
        self.assertEqual(self.kept(), [{"tick": at, "a": at} for at in (6, 7, 8)])

    def test_rollbacks_and_wrapping_keep_a_suffix_of_the_true_history(self):
        generator = random.Random(1)
        at, history, script, expected = 0, [], ring(12, 1000), []
        for step in range(1500):
            at = max(at + generator.choice([1, 1, 1, 2, 3, 3, 0, -1, -generator.randrange(12)]), 0)
            history = [each for each in history if each["tick"] < at]
            history.append({"tick": at, "text": str(step).ljust(generator.randrange(200), "x")})
            script += tick(at, call("text", "text", history[-1]["text"]))
            script += call("copy", None, at) + call("write_memory")
            expected.append(history[-12:])
        copies = "\n".join(self.answers(script)).split(HEADER.decode())[1:]
        self.assertEqual(len(copies), len(expected))
        lengths = []
        for text, ticks in zip(copies, expected):
            kept = [json.loads(line) for line in text.splitlines()]
            self.assertEqual(kept, ticks[-len(kept):])
            lengths.append(len(kept))
        self.assertGreater(sum(lengths) / len(lengths), 4)

    def test_a_tick_that_is_too_large_loses_its_fields_but_not_its_hash(self):
        script = tick(0, A) + tick(1, call("text", "t", "x" * 300), A) + tick(2, B)
        script += call("tick_hash", None, 1) + call("dropped") + WRITE
        whole = self.answers(ring() + script)
        self.assertEqual(self.answers(ring(10, 1000) + script), [whole[0], "1", "ok"])
        self.assertEqual(self.kept(), [{"tick": 0, "a": 1}, {"tick": 2, "b": 2}])

    def test_a_trace_that_lacks_ticks_for_their_size_is_incomplete(self):
        def write(name, large=(), last=9, fault=None):
            script = "".join(tick(at, call("text", "t", "x" * (600 if at in large else 1)),
                                  B if at == fault else A) for at in range(10))
            return self.answers(ring(10, 2000) + script + call("copy", None, last) +
                                call("write", name) + call("write_memory"))

        def expect(status, text):
            for words in (["a.jsonl", "b.jsonl"], ["b.jsonl", "a.jsonl"],
                          ["--peers", "a.jsonl", "b.jsonl"]):
                done = subprocess.run([LOCKSTEP, "diff", *words], cwd=self.folder,
                                      capture_output=True, text=True)
                self.assertEqual(done.returncode, status, done.stdout + done.stderr)
                self.assertIn(text, done.stdout)

        write("a.jsonl")
        for large in ([7, 8, 9], [0, 1], [2, 5]):
            heading = json.loads(write("b.jsonl", large)[1])
            self.assertEqual(heading["dropped"],
                             {"ticks": len(large), "first": large[0], "last": large[-1]})
            expect(3, f"a ring that dropped {len(large)} ticks from {large[0]} to {large[-1]}")
        write("b.jsonl", [2], fault=6)
        expect(1, "at tick 6")
        write("a.jsonl", last=6)
        write("b.jsonl", [7], last=6)
        expect(0, "identical")
        self.assertIn("every tick was too large", write("b.jsonl", range(10))[0])

    def test_a_failed_write_is_reported_and_the_ring_goes_on(self):
        script = ring() + tick(0, A) + call("copy") + call("write", "missing/ring.jsonl")
        failed, *others = self.answers(script + call("write") + tick(1, B) + WRITE)
        self.assertIn("cannot open the file", failed)
        self.assertEqual((others, len(self.kept())), (["ok", "ok"], 2))

    def test_a_copy_of_no_tick_is_a_failure(self):
        for script, message in [(ring() + tick(5), "holds no tick"), (OPEN, "not an open ring"),
                                ("", "not an open ring")]:
            answers = self.answers(script + call("copy", None, 4) + call("write") +
                                   call("write_memory") + call("tick_hash", None, 4))
            self.assertIn(message, answers[0])
            self.assertEqual(answers[1:], ["no text", "unknown 0"])

    def test_a_ring_of_an_impossible_size_is_refused(self):
        for ticks, size in [(0, 1000), (10, 255), (-1, 1000), (10, -1)]:
            error, = self.answers(ring(ticks, size) + tick(0, A) + call("error"), status=1)
            self.assertIn("a ring", error)

    def test_a_misuse_stops_a_ring_in_silence_and_spares_its_ticks(self):
        counters = "".join(call("counter", f"c{each}") for each in range(257))
        for message, misuse in [*MISUSES, ("at most 256 counters a tick: c256", tick(2, counters))]:
            with self.subTest(message):
                done = self.drive(ring() + tick(1, A) + call("copy", None, 9) + misuse + tick(3) +
                                  call("error") + ("" if "closed" in message else
                                                   call("copy", None, 9)) + call("write"))
                error, written = done.stdout.decode().splitlines()
                if "repeated" in message:  # only the write looks for that
                    self.assertIn(message, written)
                else:
                    self.assertIn(message, error)
                    self.assertEqual((done.stderr, self.kept()), (b"", [{"tick": 1, "a": 1}]))
