"""Measure what the C emitter's ring costs a game."""

import json
import sys

from figure import Figure
from measure import BenchError, measure

REPETITIONS = 30


def measure_ring(benchmark: str) -> list[Figure]:
    """Take the best of many short runs, since other work on the machine only ever adds time."""
    print("Lockstep: the C emitter's ring", file=sys.stderr)
    options = ["format=json", "min_time=0.02", f"repetitions={REPETITIONS}",
               "enable_random_interleaving=true"]
    output = measure([benchmark, *(f"--benchmark_{each}" for each in options)]).output
    runs = json.loads(output)["benchmarks"]
    if any(run.get("error_occurred") for run in runs):
        raise BenchError("the ring did not keep its ticks")

    def best(name: str) -> float:
        return float(min(run["cpu_time"] for run in runs if run["name"] == name))

    return [
        *(Figure(f"An entity of ten fields in the ring, {count} a tick",
                 best(f"ring_entity/literal_names/{count}") / count, "ns", at_most=50)
          for count in (10, 100, 1000)),
        Figure("The same with names that are not literals, 100 a tick",
               best("ring_entity/variable_names/100") / 100, "ns"),
        Figure("Copying a ring of 8 MiB", best("ring_copy/100"), "ms"),
        Figure("Formatting the copy", best("ring_write/100"), "ms"),
    ]
