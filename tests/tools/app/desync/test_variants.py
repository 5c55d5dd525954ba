"""`lockstep_variants` reaches a project's libraries however they are linked, or refuses."""

import subprocess
import tempfile
import unittest
from pathlib import Path

MODULE = Path(__file__).resolve().parents[4] / "tools/cmake/variants.cmake"
LIBRARY = """
#include <algorithm>
#include <cstdlib>
#include <queue>
int NAME() {
  auto less = [](int a, int b) { return a / 10 < b / 10; };
  int sorted[] = {11, 12}, c_sorted[] = {11, 12}, ranged[] = {11, 12};
  std::priority_queue heap(sorted, sorted + 2, less);
  std::sort(sorted, sorted + 2, less);
  std::ranges::sort(ranged, less);
  std::qsort(c_sorted, 2, sizeof(int), [](const void*, const void*) { return 0; });
  return sorted[0] + ranged[0] + c_sorted[0] + (12 - heap.top());
}
"""
MAIN = """
#include <cstdio>
int inner(), shared();
int main() { std::printf("%d %d", inner(), shared()); }
"""
LIBRARIES = """
add_library(inner STATIC library.cpp)
target_compile_definitions(inner PRIVATE NAME=inner)
add_library(outer INTERFACE)
target_link_libraries(outer INTERFACE $<$<PLATFORM_ID:Linux>:inner> m)
add_library(game::outer ALIAS outer)
add_library(shared SHARED library.cpp)
target_compile_definitions(shared PRIVATE NAME=shared)
"""
PROGRAM = """
add_executable(game main.cpp)
lockstep_variants(game sort-ties)
target_link_libraries(game PRIVATE game::outer shared)
"""


class Variants(unittest.TestCase):
    def configure(self, *folders):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(" project")))
        top = ("cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n"
               f'set(CMAKE_CXX_STANDARD 20)\ninclude("{MODULE}")\n')
        files = {"CMakeLists.txt": top + "".join(f"add_subdirectory({x})\n" for x in folders),
                 "lib/CMakeLists.txt": LIBRARIES, "lib/library.cpp": LIBRARY,
                 "app/CMakeLists.txt": PROGRAM, "app/main.cpp": MAIN}
        for name, text in files.items():
            (self.root / name).parent.mkdir(exist_ok=True)
            (self.root / name).write_text(text)
        return subprocess.run(["cmake", "-B", "build", "-G", "Ninja"], cwd=self.root, text=True,
                              capture_output=True)

    def test_every_kind_of_sort_in_every_library_breaks_ties_otherwise(self):
        done = self.configure("lib", "app")
        self.assertEqual(done.returncode, 0, done.stderr)
        subprocess.run(["cmake", "--build", "build"], cwd=self.root, check=True)
        outputs = [subprocess.check_output(self.root / "build/app" / name, text=True).split()
                   for name in ("game", "game.sort-ties")]
        self.assertEqual([int(varied) - int(plain) for plain, varied in zip(*outputs)], [4, 4])

    def test_a_library_that_comes_too_late_is_refused(self):
        done = self.configure("app", "lib")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("defined after the folder", " ".join(done.stderr.split()))


if __name__ == "__main__":
    unittest.main()
