"""Includes follow the arrows of docs/architecture.md, and the core calls nothing it should not."""

import os
import posixpath
import re
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIRECTORS = [f"core/ai/{each.name}" for each in (ROOT / "core/ai").iterdir() if each.is_dir()]

# Each layer with those directly below it. A folder belongs to the longest name that it starts with.
ARROWS = {
    "core/base": [],
    "core/contract": ["core/base"],
    "core/world": ["core/base"],
    "core/sim": ["core/world"],
    "core/ai/toolkit": ["core/sim"],
    # A director that is not listed here may include the toolkit, and no other director.
    "core/ai/police": ["core/ai/chasers"],  # an officer is a chaser
    # An actor at the wheel drives as the traffic does, and a target fears guards on alert.
    "core/ai/roles": ["core/ai/traffic", "core/ai/stealth"],
    "core/city": [*DIRECTORS, "core/contract"],
    "recorder": ["core/contract"],
    "replayer": ["recorder"],
    "tools/app/scenario": ["replayer"],
    "tools/app/traces": ["tools/app/scenario"],
    "tools/app/report": ["tools/app/scenario"],
    "tools/app/viewer": ["tools/app/report"],
    "tools/city/import": ["core/world", "core/contract"],
    "tools/app/cli": ["tools/app/viewer", "tools/app/traces"],
    "tools/include": ["tools/app/cli"],
    "tools/city": ["tools/app/cli", "tools/city/import", "core/city"],
    "tools/dev": [],
    "tools/cmake": [],
}

# The core does no I/O, reads no clock, starts no thread and uses no library but xxHash.
CORE_HEADERS = re.compile(r"(xxhash|xxh_x86dispatch|immintrin|xmmintrin)\.h|[a-z_]+")
IMPURE_HEADERS = re.compile(
    r"chrono|ctime|cstdio|filesystem|[fs]stream|iostream|locale|random|thread|mutex|future|atomic"
)

# The C functions that the core may call; libm's are those with one right answer.
PURE_FUNCTIONS = re.compile(
    r"(__)?(mem(cpy|move|set|cmp|chr)|bcmp|strlen|strcmp)(_chk)?"
    r"|(sqrt|floor|ceil|trunc|fabs|copysign)f?"
    r"|XXH\w+|__cxa_\w+|_Unwind_\w+|__gxx_personality_v0|__dynamic_cast|__dso_handle"
    r"|__stack_chk_\w+|_GLOBAL_OFFSET_TABLE_|__libc_single_threaded|__popcount\w+|__aarch64_\w+"
    r"|__cpu_model|__(asan|ubsan|gcov|sanitizer|sancov|start___sancov|stop___sancov)_\w+"
)
IMPURE_CPP = re.compile(
    r"chrono|thread|mutex|random_device|filesystem|locale|stream|filebuf|ios_base|_Hash_bytes"
    r"|std::(cin|cout|cerr|clog)"
)


def layer_of(path):
    if director := re.match(r"core/ai/[^/]+(?=/)", path):
        return director[0]
    return max((layer for layer in ARROWS if path.startswith(layer + "/")), key=len, default=None)


def layers_under(layer):
    lower_layers = ARROWS.get(layer, ["core/ai/toolkit"])
    return {layer}.union(*(layers_under(lower) for lower in lower_layers))


def fault_in(path, bracket, header):
    layer = layer_of(path)
    header = posixpath.normpath(header)
    if bracket == '"' or layer_of(header):
        if layer_of(header) not in layers_under(layer):
            return f"{layer} may not include {header}"
    elif layer.startswith("core/"):
        if IMPURE_HEADERS.fullmatch(header) or not CORE_HEADERS.fullmatch(header):
            return f"the core may not include <{header}>"
    return None


def bad_includes(root):
    faults = []
    for top in ("core", "recorder", "replayer", "tools"):
        for file in sorted((root / top).rglob("*")):
            path = file.relative_to(root).as_posix()
            if file.suffix not in (".h", ".cpp") or "node_modules" in file.parts:
                continue
            if layer_of(path) is None:
                faults.append(f"{path}: in no layer; add its folder to ARROWS")
                continue
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                include = re.match(r'\s*#\s*include\s*(["<])([^">]+)', line)
                if include and (fault := fault_in(path, *include.groups())):
                    faults.append(f"{path}:{number}: {fault}")
    return faults


def impure_symbols(library):
    def undefined(*options):
        command = ["nm", "--undefined-only", "--no-sort", *options, library]
        listing = subprocess.run(command, check=True, text=True, capture_output=True).stdout
        return re.findall(r"^\s+[Uw] (.+)$", listing, re.MULTILINE)

    return {
        name
        for symbol, name in zip(undefined(), undefined("--demangle"))
        if (
            "lockstep::" not in name and IMPURE_CPP.search(name)
            if symbol.startswith("_Z")
            else not PURE_FUNCTIONS.fullmatch(symbol)
        )
    }


def clashing_types(root):
    """Types that two headers define in one namespace: the linker would silently pick one."""
    homes = {}
    for file in sorted(root.rglob("*.h")):
        path = file.relative_to(root).as_posix()
        if layer_of(path) and "node_modules" not in file.parts:
            text = file.read_text(encoding="utf-8")
            space = re.search(r"^namespace ([\w:]+)", text, re.MULTILINE)
            pattern = r"^(?:struct |class |enum class |LOCKSTEP_ENUM\()(\w+)(?: [{:f]|,)"
            for name in re.findall(pattern, text, re.MULTILINE):
                homes.setdefault(f"{space[1] if space else ''}::{name}", set()).add(path)
    return {name: sorted(paths) for name, paths in homes.items() if len(paths) > 1}


class Names(unittest.TestCase):
    def test_no_two_headers_define_the_same_type(self):
        self.assertEqual(clashing_types(ROOT), {})

    def test_a_planted_clash_is_caught(self):
        with tempfile.TemporaryDirectory() as folder:
            for path in ("recorder/a.h", "replayer/b.h"):
                Path(folder, path).parent.mkdir()
                Path(folder, path).write_text("namespace lockstep {\nstruct Span {};\n}\n")
            self.assertEqual(list(clashing_types(Path(folder))), ["lockstep::Span"])


class Includes(unittest.TestCase):
    def planted(self, path, line):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, path)
            file.parent.mkdir(parents=True)
            file.write_text(f"#pragma once\n{line}\n")
            return bad_includes(Path(folder))

    def test_follow_the_arrows(self):
        for layer in {*ARROWS, *DIRECTORS}:
            self.assertTrue(list((ROOT / layer).rglob("*.h")), f"{layer} has no header")
        self.assertEqual(bad_includes(ROOT), [])

    def test_a_planted_include_is_named_with_its_line(self):
        self.assertEqual(
            self.planted("replayer/a.h", '#include "core/sim/sim.h"'),
            ["replayer/a.h:2: replayer may not include core/sim/sim.h"],
        )

    def test_every_kind_of_bad_include_is_caught(self):
        for path, line in [
            ("core/sim/a.h", '#include "core/ai/toolkit/driver.h"'),
            ("core/ai/toolkit/a.h", '#include "core/ai/traffic/traffic.h"'),
            ("core/ai/crowd/a.h", '#include "core/ai/traffic/traffic.h"'),
            ("core/ai/chasers/a.h", '#include "core/ai/police/police.h"'),
            ("core/ai/new/a.h", '#include "core/ai/chasers/chasers.h"'),
            ("core/world/a.h", '#include "core/contract/game.h"'),
            ("core/base/a.h", "#include <chrono>"),
            ("core/base/a.h", "#include <fmt/format.h>"),
            ("recorder/a.h", '#include "../core/world/level/level.h"'),
            ("recorder/a.h", "# include <core/world/level/level.h>"),
            ("tools/app/cli/a.h", '#include "core/city/city_game.h"'),
            ("tools/app/viewer/a.h", '#include "core/world/level/level.h"'),
            ("core/new/a.h", ""),
        ]:
            with self.subTest(path=path, line=line):
                self.assertEqual(len(self.planted(path, line)), 1)


class Layout(unittest.TestCase):
    def test_the_viewers_page_names_none_of_the_citys_kinds(self):
        kinds = re.compile(r"\b(chaser|police|sentry|soldier|monster|pedestrian|bot|dog)s?\b", re.I)
        for folder, expected in (("tools/app/viewer/page", False), ("tools/city/skin", True)):
            texts = [each.read_text() for each in (ROOT / folder).rglob("*.*")]
            self.assertTrue(texts)
            self.assertEqual(any(map(kinds.search, texts)), expected, folder)

    def test_no_folder_is_crowded(self):
        for top in ("core", "recorder", "replayer", "scenarios", "tests", "tools"):
            files = [each for each in (ROOT / top).rglob("*")
                     if each.is_file() and "node_modules" not in each.parts]
            (folder, count), = Counter(each.parent for each in files).most_common(1)
            self.assertLessEqual(count, 40, f"split {folder} by subject")


class Goldens(unittest.TestCase):
    def test_cost_few_bytes_for_each_simulated_second(self):
        summaries = list((ROOT / "goldens").rglob("*.txt"))
        self.assertTrue(summaries)
        for summary in summaries:
            seconds = float(re.match(r"Written by `accept`: (\S+) s", summary.read_text())[1])
            size = summary.stat().st_size + summary.with_suffix(".replay").stat().st_size
            with self.subTest(golden=summary.stem):
                self.assertLess(size, 6000 + 300 * seconds, "its setup or its inputs are large")


class Symbols(unittest.TestCase):
    def test_the_core_calls_only_pure_functions(self):
        libraries = list(Path(os.environ["LOCKSTEP_BUILD"], "core").rglob("*.a"))
        self.assertTrue(libraries)
        for library in libraries:
            with self.subTest(library=library.name):
                self.assertEqual(impure_symbols(library), set())

    def test_planted_calls_are_caught(self):
        found = impure_symbols(os.environ["LOCKSTEP_IMPURE_LIBRARY"])
        self.assertLessEqual({"sinf", "rand", "std::chrono::_V2::steady_clock::now()"}, found)
        self.assertNotIn("sqrtf", found)


if __name__ == "__main__":
    unittest.main()
