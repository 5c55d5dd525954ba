"""The commands that take JSON Lines."""

import gzip
import json
import random
import subprocess
import unittest
from pathlib import Path

from command_case import Case, paths


def match(ticks=30):
    return [{"tick": tick, "rng": 2**63 + tick,
             "units": [{"id": 7, "x": tick / 4, "y": 1.5, "hp": 40},
                       {"id": 9, "x": -1.25, "y": tick, "hp": 9}],
             "players": [{"id": 7, "gold": 5}], "counters": {"lost": tick // 10}}
            for tick in range(ticks)]


def text_of(lines):
    return "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in lines)


def shuffled(value, draw):
    """The same content, with its keys and its items in another order."""
    if isinstance(value, dict):
        return {key: shuffled(value[key], draw) for key in draw.sample(list(value), len(value))}
    if isinstance(value, list):
        return [shuffled(item, draw) for item in draw.sample(value, len(value))]
    return value


class TraceCase(Case):
    def diff(self, status, base, head, *words):
        for name, lines in (("a.jsonl", base), ("b.jsonl", head)):
            Path(name).write_bytes(lines if isinstance(lines, bytes) else text_of(lines).encode())
        if status == 2:
            return self.refusal("diff", "a.jsonl", "b.jsonl", *words)
        return self.report(status, "diff", "a.jsonl", "b.jsonl", *words)

    def differences(self, base, head, *words):
        """The paths in which two states of one tick differ."""
        Path("a.jsonl").write_text(f'{{"tick": 0, {base}}}\n')
        Path("b.jsonl").write_text(f'{{"tick": 0, {head}}}\n')
        done = subprocess.run([self.program, "diff", "a.jsonl", "b.jsonl", "--json", *words],
                              capture_output=True, text=True, check=False)
        report = json.loads(done.stdout)
        self.assertEqual(done.returncode, int(report["verdict"] == "diverged"))
        return paths(report) if report["first_divergence"] else None


class Divergence(TraceCase):
    def test_names_the_tick_the_fields_and_only_real_entities(self):
        head = match()
        head[12]["units"][0]["x"] = 3.5
        head[12]["players"][0]["gold"] = 6
        head[20]["rng"] = 0
        found = self.diff(1, match(), head)["first_divergence"]
        self.assertEqual((found["tick"], found["sections"]), (12, ["players", "units"]))
        self.assertEqual(found["fields"], [
            {"path": "players[id=7].gold", "entity": None, "base": 5, "head": 6},
            {"path": "units[id=7].x", "entity": 7, "base": 3, "head": 3.5}])

    def test_the_order_of_keys_and_of_items_with_ids_does_not_matter(self):
        wide = [{**line, "wide": {f"key{n}": n for n in range(40)}} for line in match()]
        draw = random.Random(1)
        report = self.diff(0, wide, [shuffled(line, draw) for line in wide])
        self.assertEqual((report["verdict"], report["ticks"]), ("identical", 30))

    def test_values_are_compared_by_what_they_mean(self):
        for base, head, expected in [
            ('"n": 9007199254740993', '"n": 9007199254740992', ["n"]),
            ('"n": 18446744073709551615', '"n": 18446744073709551614', ["n"]),
            ('"n": 9007199254740993', '"n": 9007199254740992.0', ["n"]),
            ('"n": 3, "m": 1e15, "z": -0.0', '"n": 3.0, "m": 1000000000000000, "z": 0', None),
            ('"n": 3, "k": 1', '"n": 3.0, "k": 2', ["k"]),
            ('"n": 1', '"n": "1"', ["n"]),
            ('"n": 1', '"n": true', ["n"]),
            ('"n": null', '"m": 1', ["m", "n"]),
            ('"s": "\\u00e9"', '"s": "é"', None),
            ('"l": [1, 2]', '"l": [2, 1]', ["l[0]", "l[1]"]),
            ('"l": []', '"l": {}', ["l"]),
            ('"l": [{"id": "a", "v": 1}, {"id": "b"}]', '"l": [{"id": "b"}, {"id": "a", "v": 2}]',
             ["l[id=a].v"]),
            ('"l": [{"id": 1}, {"id": 2}]', '"l": [{"id": 2.0}]', ["l[id=1]"]),
            ('"l": [{"id": 18446744073709551615, "v": 1}]',
             '"l": [{"id": 18446744073709551615, "v": 2}]', ["l[id=18446744073709551615].v"]),
            ('"n": 1, "events": [], "counters": {}', '"n": 1', None),
            ('"events": [{"type": "hit"}]', '"events": [{"type": "miss"}]', ["events[0].type"]),
        ]:
            with self.subTest(base=base, head=head):
                self.assertEqual(self.differences(base, head), expected)

    def test_a_tolerance_is_for_reals_alone(self):
        for base, head, expected in [
            ('"x": 1.0, "y": 2.5', '"x": 1.4, "y": 2.1', None),
            ('"x": 1', '"x": 1.4', None),
            ('"x": 100.0', '"x": 101.0', None),
            ('"x": 100', '"x": 101', ["x"]),
            ('"x": 1.0, "y": 2.5', '"x": 1.4, "y": 4.5', ["y"]),
            ('"x": 1.5', '"x": 1.5, "y": 0.0', ["y"]),
        ]:
            with self.subTest(base=base, head=head):
                self.assertEqual(self.differences(base, head, "--epsilon", "1.5"), expected)

    def test_ignored_paths_hide_what_they_name_and_no_more(self):
        base = '"t": 1, "time": 1, "u": [{"id": 7, "x": 1, "y": 1}, {"id": 8, "x": 1}], "a.b": 1'
        head = base.replace(": 1", ": 2")
        every = {"t", "time", "u[id=7].x", "u[id=7].y", "u[id=8].x", "a.b"}
        both = {"u[id=7].x", "u[id=8].x"}
        for path, hidden in [
            ("t", {"t"}), ("a.b", {"a.b"}), ("u.x", both), ("u[].x", both), ("u[*].x", both),
            ("*.x", both), ("u[id=7].x", {"u[id=7].x"}), ("u[id=7]", {"u[id=7].x", "u[id=7].y"}),
            ("u", both | {"u[id=7].y"}), ("x", set()),
        ]:
            with self.subTest(path=path):
                self.assertEqual(set(self.differences(base, head, "--ignore", path)),
                                 every - hidden)

    def test_an_ignored_id_does_not_pair_and_an_unused_path_is_noted(self):
        self.assertIsNone(self.differences('"u": [{"id": 1, "v": 5}, {"id": 2, "v": 6}]',
                                           '"u": [{"id": 9, "v": 5}, {"id": 3, "v": 6}]',
                                           "--ignore", "u[].id"))
        self.assertIn("no 'unit' to ignore",
                      self.diff(0, match(), match(), "--ignore", "unit")["notes"][0])
        self.assertIn("nothing would be compared", self.diff(2, match(), match(), "--ignore", "*"))

    def test_a_tick_that_one_lacks_is_a_divergence(self):
        for head, tick in ((match(20), 20), (match()[1:], 0), (match()[:5] + match()[6:], 5)):
            self.assertEqual(self.diff(1, match(), head)["first_divergence"]["tick"], tick)
            self.assertEqual(self.diff(1, head, match())["first_divergence"]["tick"], tick)

    def test_inputs_are_reported_apart_from_the_state(self):
        head = match()
        head[3]["input"] = {"fire": True}
        head[4]["rng"] = 0
        report = self.diff(1, match(), head)
        self.assertEqual((report["first_input_change"]["tick"], report["first_divergence"]["tick"]),
                         (3, 4))

    def test_random_rollbacks_leave_what_was_written_last(self):
        for seed in range(20):
            draw = random.Random(seed)
            written, kept, tick = [], [], draw.randrange(5)
            for number in range(300):
                written.append({"tick": tick, "line": number})
                kept = [line for line in kept if line["tick"] < tick] + written[-1:]
                tick = max(0, tick + draw.choice([1] * 12 + [2, 3, 0, -1, -4]))
            self.assertEqual(self.diff(0, kept, written)["ticks"], len(kept))

    def test_a_difference_is_found_far_into_a_large_file(self):
        head = match(60_000)
        head[59_000]["units"][1]["hp"] = 8
        report = self.diff(1, match(60_000), head, "--html", "d.html")
        self.assertEqual((report["first_divergence"]["tick"], paths(report)),
                         (59_000, ["units[id=9].hp"]))
        self.assertIn("the first divergence", Path("d.html").read_text())


class Files(TraceCase):
    def test_as_users_save_them(self):
        text = text_of(match())
        for name, data in {
            "CRLF": text.replace("\n", "\r\n").encode(),
            "a mark": text.encode("utf-8-sig"),
            "PowerShell": text.replace("\n", "\r\n").encode("utf-16"),
            "no last newline": text.encode()[:-1],
            "gzip": gzip.compress(text.encode()),
            "chatter": b"Engine \xe9 1.0\n\n" + text.replace("\n", "\n[log] {x}\n").encode(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.diff(0, match(), data)["ticks"], 30)
        self.assertEqual(self.report(0, "inspect", "b.jsonl")["skipped_lines"], 31)

    def test_any_name_and_pipes_will_do(self):
        Path("game.log").write_text("Starting\n" + text_of(match()))
        self.assertEqual(self.report(0, "inspect", "game.log")["ticks"], 30)
        script = '"$0" diff <(cat game.log) <(head -n 9 game.log) --json'
        done = subprocess.run(["bash", "-c", script, self.program], capture_output=True)
        self.assertEqual(json.loads(done.stdout)["first_divergence"]["tick"], 8)

    def test_a_file_cut_anywhere_is_damaged_and_never_diverged(self):
        data = text_of(match(3)).encode()
        last = data.rindex(b'{"tick"')
        for size in range(last + 1, len(data) - 1, 3):
            self.assertFalse(self.diff(3, match(3), data[:size])["complete"])
        self.diff(3, match(3), data[:last + 20] + b"Segmentation fault\nBye\n")
        self.diff(3, match(3000), gzip.compress(text_of(match(3000)).encode())[:-2000])
        self.assertEqual(self.diff(1, match(3), data.replace(b"40", b"41")[:-9])["verdict"],
                         "diverged")

    def test_a_bad_line_is_named_with_its_cause(self):
        for line, cause in [
            ('{"tick": 5, "x": }', "not JSON at column 18"),
            ('{"tick": 5, "x": NaN}', "no NaN or infinity"),
            ('{"tick": 5, "x": -inf}', "no NaN or infinity"),
            ('{"tick": 5, "x": 1,5}', "decimal comma"),
            ('{"tick": 5, "x": [1', "ends before its object does"),
            ('{"tick": 5, "x": 18446744073709551616}', "does not fit 64 bits"),
            ('{"tick": 5, "x": 1, "x": 2}', "'x' is given twice"),
            ('{"tick": 5, "x": ' + "[" * 200 + "]" * 200 + "}", "100 deep"),
            ('{"level": "info"}', 'no "tick"'),
            ('{"tick": -1}', "found -1"),
            ('{"tick": 1.5}', "found 1.5"),
            ('{"tick": "5"}', 'found "5"'),
            ('{"tick": 5, "events": [1]}', 'with a "type"'),
            ('{"tick": 5, "counters": [1]}', "object of numbers"),
            ('{"lockstep": 1}', "second trace"),
        ]:
            with self.subTest(line):
                message = self.diff(2, match(), [*match()[:5], line, *match()[5:]])
                self.assertRegex(message, "^b.jsonl:6: .*" + cause)

    def test_what_cannot_be_compared_is_refused(self):
        for head, cause in [
            ([], "no tick"), (["hello"], "no tick"), (['{"lockstep": 1}'], "no tick"),
            (['{"lockstep": 2}', *match()], "version 2"),
            (['{"lockstep": 1, "rate": 0}', *match()], '"rate"'),
            (['{"lockstep": 1, "game": "b"}', *match()], "of the game 'a'"),
        ]:
            self.assertIn(cause, self.diff(2, ['{"lockstep": 1, "game": "a"}', *match()], head))

    def test_what_needs_inputs_says_so(self):
        Path("a.jsonl").write_text(text_of(match()))
        for words in (["replay"], ["check"], ["shrink", "-o", "s.replay"], ["diff", "--base", "x"]):
            self.assertIn("a trace has no inputs", self.refusal(*words, "a.jsonl"))

    def test_no_output_replaces_a_trace(self):
        self.diff(0, match(), match())
        self.assertIn("is a trace", self.refusal("export", "a.jsonl", "-o", "b.jsonl", "--force"))


class OtherCommands(Case):
    def write(self, *lines):
        Path("a.jsonl").write_text(text_of(lines))
        return "a.jsonl"

    def test_inspect_shows_the_range_and_any_tick(self):
        self.write({"lockstep": 1, "game": "g", "rate": 20}, *match()[10::2])
        header = self.report(0, "inspect", "a.jsonl")
        keys = ("game", "rate", "first_tick", "last_tick", "ticks")
        self.assertEqual([header[key] for key in keys],
                         ["g", 20, 10, 28, 10])
        state = self.report(0, "inspect", "a.jsonl", "--tick", 12)["state"]
        self.assertEqual({**state, "tick": 12}, match()[12])
        self.assertIn("next that it has is tick 14 (0.70 s)",
                      self.refusal("inspect", "a.jsonl", "--tick", 13))

    def test_metrics_are_its_counters_and_its_vehicles_at_its_rate(self):
        long = "units_destroyed_by_the_first_player"
        self.write({"lockstep": 1, "rate": 10}, *(
            {"tick": tick, "counters": {long + "s": 1, long: tick, "blue": {"won": True}},
             "cars": [{"id": 1, "form": "vehicle", "x": 0, "z": 0, "speed": tick / 4}]}
            for tick in range(20)))
        metrics = self.report(0, "metrics", "a.jsonl")
        self.assertEqual([metrics["counter"][name] for name in (long, long + "s", "blue.won")],
                         [19, 1, 1])
        self.assertAlmostEqual(metrics["cars"]["accel_max"], 2.5)

    def test_export_finds_entities_however_their_positions_are_written(self):
        self.write({"tick": 3, "plan": [{"id": 0, "x": 1, "y": 2}],
                    "space": {"deep": [{"id": "=hero", "x": 1, "y": 5, "z": 3, "kind": "elf"}]},
                    "listed": [{"id": 2**48 + 1, "position": [1, 6, 4], "rotation": [0, 1, 0, 0]}],
                    "nested": [{"id": 0, "position": {"x": 1, "z": 5}}],
                    "nowhere": [{"id": 4, "x": 1}]})
        rows = {(row["kind"], row["id"]): row for row in self.exported("a.jsonl", "--details")}
        self.assertEqual({key: (row["time"], row["z"], row["y"]) for key, row in rows.items()}, {
            ("plan", "0"): ("0.05", "2", "0"), ("elf", "'=hero"): ("0.05", "3", "5"),
            ("listed", str(2**48 + 1)): ("0.05", "4", "6"), ("nested", "0"): ("0.05", "5", "0")})
        self.assertAlmostEqual(abs(float(rows["listed", str(2**48 + 1)]["heading"])), 3.1416, 3)

    def test_a_heading_can_say_that_z_is_up(self):
        self.write({"lockstep": 1, "up": "z"}, {"tick": 0, "me": {"id": 1, "x": 1, "y": 2, "z": 9}})
        row, = self.exported("a.jsonl", "--details")
        self.assertEqual((row["z"], row["y"]), ("2", "9"))


if __name__ == "__main__":
    unittest.main()
