"""Plant one-line faults in core/, and count how often `blame` finds those that the gate catches.

The system that it names is right if the fault, turned on in that system alone, makes the same field
differ at the same tick. See docs/reference/blame.md.
"""

import argparse
import json
import os
import shlex
import sys
import time
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fault_build import Fault, build
from fault_sites import Node, parse
from fault_trials import NO_EFFECT, Bench
from measure import BenchError
from mutate import FOLDER, ROOT, in_order

BEFORE_A_BODY = {"(", "const", "override", "noexcept"}


@dataclass(frozen=True)
class Verdict:
    """How `blame` did on one fault."""

    system: str
    is_system_right: bool
    is_on_stack: bool
    seconds: float


def bodies(nodes: list[Node]) -> Iterator[tuple[int, int]]:
    """Yield the offsets of each outermost function, from its parameters to its end."""
    for index, node in enumerate(nodes):
        if node.text != "{":
            continue
        head = nodes[:index]
        while head and head[-1].text in BEFORE_A_BODY - {"("}:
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

    def blame(self, words: list[str], fault: Fault, system: str = "") -> dict[str, Any]:
        spans = sum(1 << index for index, name in enumerate(self.systems) if name == system)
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
        is_right = system == "start" and found["tick"] == 0
        if system in self.systems:
            alone = self.blame(words, fault, system)
            is_right = all(alone.get(key) == found[key] for key in ("tick", "field"))
        lines = lines_of_function(fault)
        frames = [frame for side in ("base", "head") for frame in (found.get(side) or {}).get("stack", [])]
        is_on_stack = any((frame["file"] or "").endswith(fault.file) and frame["line"] in lines
                          for frame in frames)
        return Verdict(system or "none", is_right, is_on_stack, seconds)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev/blame-trials", description=__doc__)
    add = parser.add_argument
    add("seed", type=int, help="orders the faults, as for tools/dev/mutate")
    add("--faults", metavar="N", type=int, default=20, help="that the gate catches (default: 20)")
    add("--min-system", metavar="N", type=int, default=0, help="exit 1 with fewer right systems")
    add("--min-stack", metavar="N", type=int, default=0, help="or fewer functions on a stack")
    return parser.parse_args()


def measure(options: argparse.Namespace) -> bool:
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
              f"{verdict.system}, {'right' if verdict.is_system_right else 'WRONG'}, "
              f"{'on' if verdict.is_on_stack else 'NOT on'} the stack, {verdict.seconds:.1f} s",
              flush=True)
    systems = sum(each.is_system_right for each in verdicts)
    stacks = sum(each.is_on_stack for each in verdicts)
    print(f"Of {len(verdicts)} faults, {systems} have the right system and {stacks} their function "
          f"on a stack. The slowest took {max(each.seconds for each in verdicts):.1f} s.")
    return bool(systems >= options.min_system and stacks >= options.min_stack)


def main() -> int:
    try:
        return 0 if measure(parse_arguments()) else 1
    except BenchError as error:
        print(f"tools/dev/blame-trials: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
