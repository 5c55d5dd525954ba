"""Plant one-line faults in core/, and count how often `blame` finds those that the gate catches.

The system that it names is right if the fault, turned on in that system alone, makes the same field
differ at the same tick. A fault in building the level belongs to no system, and is counted apart.
See docs/reference/blame.md.
"""

import argparse
import json
import os
import shlex
import sys
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fault_build import Fault, build
from fault_sites import Node, parse
from fault_trials import NO_EFFECT, Bench
from measure import BenchError
from mutate import FOLDER, ROOT, in_order

QUALIFIERS = {"const", "override", "noexcept"}
START = 1 << 63  # as in fault_switch.h
RIGHT, IN_LEVEL, WRONG = "right", "the first to read a changed level", "WRONG"


@dataclass(frozen=True)
class Verdict:
    """How `blame` did on one fault."""

    system: str
    judgement: str  # RIGHT, IN_LEVEL or WRONG
    is_on_stack: bool
    seconds: float


def bodies(nodes: list[Node]) -> Iterator[tuple[int, int]]:
    """Yield the offsets of each outermost function, from its parameters to its end."""
    for index, node in enumerate(nodes):
        if node.text != "{":
            continue
        head = nodes[:index]
        while head and head[-1].text in QUALIFIERS:
            head.pop()
        if head and head[-1].text == "(":
            yield head[-1].start, node.end
        else:
            yield from bodies(node.children)


def lines_of_function(fault: Fault) -> range:
    source = (ROOT / fault.file).read_text()
    for offsets in bodies(parse(source)):
        first, last = (1 + source.count("\n", 0, offset) for offset in offsets)
        if first <= fault.line <= last:
            return range(first, last + 1)
    return range(fault.line, fault.line + 1)


class Trials:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        first = ["record", f"scenarios/{bench.scenarios[0].name}.toml", "-o", "/dev/null"]
        lines = bench.run(first, LOCKSTEP_FAULT_NAMES="1").stderr.splitlines()
        marks = [line.removeprefix("mark ") for line in lines if line.startswith("mark ")]
        self.systems = marks[1:[*marks, "read"].index("read", 1)]  # by the mark that each follows

    def blame(self, words: list[str], fault: Fault, spans: int = 0) -> dict[str, Any]:
        head = (f"LOCKSTEP_FAULT={fault.number} LOCKSTEP_FAULT_SPANS={spans} "
                f"{shlex.quote(str(self.bench.program))}")
        done = self.bench.run(["blame", *words, "--head", head, "--timeout", "15", "--json"])
        return dict(json.loads(done.stdout or "{}"))

    def judge(self, fault: Fault, scenario: str) -> Verdict:
        file = f"scenarios/{scenario}.toml"
        keys = tomllib.loads((ROOT / file).read_text())
        seeds = keys.get("seeds", 1)
        first = keys.get("seed", 1)
        for seed in range(first, first + (seeds if isinstance(seeds, int) else seeds["count"])):
            words = [file, "--seed", str(seed)]
            began = time.monotonic()
            found = self.blame(words, fault)
            if found.get("tick") is not None:
                break
        seconds = time.monotonic() - began
        system = found.get("system") or ""

        def repeats(spans: int) -> bool:
            alone = self.blame(words, fault, spans) if system and spans else {}
            return all(alone.get(key, "") == found.get(key) for key in ("tick", "system", "field"))

        own = sum(1 << index for index, name in enumerate(self.systems) if name == system)
        is_right = repeats(START if system == "start" else own)
        judgement = RIGHT if is_right else IN_LEVEL if repeats(START) else WRONG
        lines = lines_of_function(fault)
        frames = [frame for side in ("base", "head") if found.get(side)
                  for frame in found[side]["stack"]]
        is_on_stack = any((frame["file"] or "").endswith(fault.file) and frame["line"] in lines
                          for frame in frames)
        return Verdict(system or "none", judgement, is_on_stack, seconds)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev/blame-trials", description=__doc__)
    add = parser.add_argument
    add("seed", type=int, help="orders the faults, as for tools/dev/mutate")
    add("--faults", metavar="N", type=int, default=20, help="that the gate catches (default: 20)")
    return parser.parse_args()


def measure(options: argparse.Namespace) -> bool:
    """Print the report, and return whether no system is wrong."""
    built = build(ROOT, FOLDER / "tree")
    bench = Bench(built, ROOT, FOLDER, os.cpu_count() or 1)
    bench.prepare([], with_probes=False)
    trials = Trials(bench)
    verdicts: list[Verdict] = []
    for fault in in_order(built.faults, options.seed, ["core"]):
        if len(verdicts) >= options.faults:
            break
        if (caught := bench.gate(fault.number)).outcome == NO_EFFECT:
            continue
        verdicts.append(verdict := trials.judge(fault, caught.shown_by))
        print(f"{fault.file}:{fault.line} (fault {fault.number}, in {caught.shown_by}): "
              f"{verdict.system}, {verdict.judgement}, "
              f"{'on' if verdict.is_on_stack else 'NOT on'} the stack, {verdict.seconds:.1f} s",
              flush=True)
    counts = Counter(each.judgement for each in verdicts)
    stacks = sum(each.is_on_stack for each in verdicts)
    print(f"Of {len(verdicts)} faults, {counts[RIGHT]} get the right system, {counts[IN_LEVEL]} "
          f"{IN_LEVEL} and {counts[WRONG]} a wrong one or none.\n"
          f"The function of {stacks} is on a stack. "
          f"The slowest took {max(each.seconds for each in verdicts):.1f} s.")
    return counts[WRONG] == 0


def main() -> int:
    try:
        return 0 if measure(parse_arguments()) else 1
    except BenchError as error:
        print(f"tools/dev/blame-trials: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
