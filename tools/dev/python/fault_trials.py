"""Try one fault on the gate, and on probes that show whether it changes behaviour at all."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

from fault_build import MAX_FAULTS, Build
from measure import BenchError

MEMORY_LIMIT = f"--as={4 << 30}"  # a fault may allocate without end
MAX_CRASHES = 8  # after so many, no more scenarios are searched for a broken expectation

# The probes: each scenario on another seed and with random players, and some crowded levels.
OTHER_RUNS = (["--seed", "7919"], ["--seed", "7919", "--random"])
BUSY = ["sweeps/town.toml", "sweeps/yard.toml"] + [
    f"benchmarks/{name}.toml" for name in ("bots", "chasers", "soldiers", "three-stars")
]
BUSY_RUNS = [["--seed", seed, "--random", "--seconds", "60"] for seed in "123"]

# What comes of a fault, from best to worst.
EXPECTATION = "expectation"  # an expectation fails
CRASH = "crash"  # no expectation fails, but a run crashes, hangs or does not start
HASH_ONLY = "hash-only"  # the gate fails, and `accept` would bless the change
STATE_ONLY = "state-only"  # it becomes hash-only if a probe behaves differently, else no-effect
MISSED = "missed"  # the gate passes, and a probe behaves differently
NO_EFFECT = "no-effect"  # no observation changes in any scenario or probe


@dataclass(frozen=True)
class Workload:
    """A scenario of the gate or a recorded probe."""

    name: str
    stem: Path  # of the files that keep what is known of it
    seconds: float
    marks: bytes  # by fault: whether it could change this run
    outcomes: dict[int, str]  # by fault, as far as they have been tried

    def remember(self, fault: int, outcome: str) -> None:
        self.outcomes[fault] = outcome
        with self.stem.with_suffix(".outcomes").open("a") as file:
            file.write(f"{fault} {outcome}\n")


@dataclass(frozen=True)
class Trial:
    """What came of a fault, and the scenario or probe that showed it."""

    outcome: str
    shown_by: str = ""


def outcome_of(result: dict[str, Any]) -> str:
    """Read one scenario of the gate's JSON."""
    if any(": expected " in line for line in result["failed_expectations"]):
        return EXPECTATION
    if result["broken"] or result["verdict"] in ("crashed", "error"):
        return CRASH
    if result["passed"] or result["verdict"] == "stale-summary":
        return NO_EFFECT
    return STATE_ONLY if result["verdict"] == "state-only" else HASH_ONLY


class Bench:
    """The program with faults, and goldens and probes that it has recorded with none turned on."""

    def __init__(self, built: Build, root: Path, folder: Path, jobs: int) -> None:
        self.program, self.root, self.jobs = built.program, root, jobs
        self.project = folder / "project"
        self.cache = folder / "runs" / built.digest
        for old in set(self.cache.parent.glob("*")) - {self.cache}:
            shutil.rmtree(old)
        self.cache.mkdir(parents=True, exist_ok=True)
        self.project.mkdir(exist_ok=True)
        if not (self.project / "scenarios").is_symlink():
            (self.project / "scenarios").symlink_to(root / "scenarios")
        self.scenarios: list[Workload] = []
        self.probes: list[Workload] = []

    def run(self, words: Sequence[str], **environment: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["prlimit", MEMORY_LIMIT, "--core=0", self.program, *words],
            cwd=self.project,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )

    def stem_for(self, scenario: Path, options: Sequence[str]) -> Path:
        """Return where results are kept, while the scenario, its level and its inputs stay."""
        keys = tomllib.loads(scenario.read_text())
        named = [keys[key] for key in ("level", "inputs") if isinstance(keys.get(key), str)]
        content = b"".join((scenario.parent / name).read_bytes() for name in (scenario, *named))
        digest = hashlib.sha256(content + repr(options).encode()).hexdigest()
        return self.cache / f"{scenario.stem}-{digest[:12]}"

    def mark(self, name: str, stem: Path, words: Sequence[str]) -> Workload:
        """Run a command with no fault on, and note the faults that could have changed it."""
        marks, cost, known = (stem.with_suffix(end) for end in (".marks", ".seconds", ".outcomes"))
        if not cost.exists():
            marks.write_bytes(bytes(MAX_FAULTS))
            known.write_text("")
            began = time.monotonic()
            self.run(words, LOCKSTEP_FAULT_MARKS=str(marks))
            cost.write_text(str(time.monotonic() - began))
        pairs = (line.split() for line in known.read_text().splitlines())
        outcomes = {int(fault): outcome for fault, outcome in pairs}
        return Workload(name, stem, float(cost.read_text()), marks.read_bytes(), outcomes)

    def prepare(self, names: Sequence[str], with_probes: bool = True) -> None:
        """Record the goldens of the scenarios that `names` pick, or of all, and the probes."""
        print("Recording goldens and probes with no fault on", file=sys.stderr)
        if (done := self.run(["accept", *names])).returncode != 0:
            raise BenchError(f"{done.stdout}{done.stderr}the scenarios fail without any fault")
        picked = json.loads(self.run(["accept", "--json", *names]).stdout)["scenarios"]
        files = {each["name"]: self.root / f"scenarios/{each['name']}.toml" for each in picked}

        def mark(name: str) -> Workload:
            return self.mark(name, self.stem_for(files[name], ()), ["gate", name])

        def record(run: tuple[Path, list[str]]) -> Workload:
            stem = self.stem_for(*run)
            words = ["record", str(run[0]), *run[1], "--force", "-o", f"{stem}.replay"]
            return self.mark(" ".join([os.path.relpath(run[0], self.root), *run[1]]), stem, words)

        runs = [(file, options) for file in files.values() for options in OTHER_RUNS]
        busy = [] if names else [self.root / "tools/dev" / name for name in BUSY]
        runs += [(file, options) for file in busy for options in BUSY_RUNS]
        with ThreadPoolExecutor(self.jobs) as pool:
            self.scenarios = sorted(pool.map(mark, files), key=attrgetter("seconds"))
            runs = runs if with_probes else []
            probes = sorted(pool.map(record, runs), key=attrgetter("seconds"))
        self.probes = [each for each in probes if each.stem.with_suffix(".replay").exists()]

    def gate(self, fault: int) -> Trial:
        """Run the scenarios that the fault could change, quickest first, until one settles it."""
        reached = [each for each in self.scenarios if each.marks[fault]]
        size = 2
        while True:
            found = [each.outcomes.get(fault) for each in reached]
            batch = {each.name: each for each in reached if fault not in each.outcomes}
            if not batch or EXPECTATION in found or found.count(CRASH) >= MAX_CRASHES:
                break
            names, size = list(batch)[:size], min(2 * size, 8)
            words = ["gate", "--json", "--jobs", "1", "--timeout", "3", *names]
            output = self.run(words, LOCKSTEP_FAULT=str(fault)).stdout
            results = json.loads(output)["scenarios"] if output else []
            outcomes = {each["name"]: outcome_of(each) for each in results}
            for name in names:
                batch[name].remember(fault, outcomes.get(name, CRASH))
        for outcome in (EXPECTATION, CRASH, HASH_ONLY, STATE_ONLY):
            if outcome in found:
                return Trial(outcome, reached[found.index(outcome)].name)
        return Trial(NO_EFFECT)

    def changes(self, probe: Workload, fault: int) -> bool:
        if fault not in probe.outcomes:
            words = ["replay", "--json", "--jobs", "1", "--timeout", "10", f"{probe.stem}.replay"]
            output = self.run(words, LOCKSTEP_FAULT=str(fault)).stdout
            is_same = json.loads(output or "{}").get("verdict") in ("identical", "state-only")
            probe.remember(fault, NO_EFFECT if is_same else MISSED)
        return probe.outcomes[fault] == MISSED

    def try_fault(self, fault: int) -> Trial:
        trial = self.gate(fault)
        if trial.outcome not in (STATE_ONLY, NO_EFFECT):
            return trial
        for probe in self.probes:
            if probe.marks[fault] and self.changes(probe, fault):
                return Trial(MISSED if trial.outcome == NO_EFFECT else HASH_ONLY, probe.name)
        return Trial(NO_EFFECT)
