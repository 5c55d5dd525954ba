"""Lockstep as its users get it: installed, as a .deb, and fetched into another project."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LOCKSTEP_BUILD", ROOT / "build"))
API_PAGE = ROOT / "docs/reference/api.md"


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="lockstep package "))
        self.addCleanup(shutil.rmtree, self.folder)

    def run_here(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def commit_all(self, folder):
        git = ("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        self.run_here(*git, "init", "--quiet")
        self.run_here(*git, "add", ".")
        self.run_here(*git, "commit", "--quiet", "--message", "All")
        return self.run_here(*git, "rev-parse", "HEAD").strip()

    def check_the_pond(self, source, *settings):
        """Builds the tutorial as a project with a commit of its own, and uses it."""
        shutil.copytree(source, self.folder, dirs_exist_ok=True)
        commit = self.commit_all(self.folder)
        self.run_here("cmake", "-B", "build", "-G", "Ninja", *settings)
        self.run_here("cmake", "--build", "build", "--parallel", str(os.cpu_count()))
        self.assertIn(commit[:12], self.run_here("build/pond", "--version"))
        self.run_here("build/pond", "accept")
        self.assertIn("1 passed", self.run_here("build/pond", "gate"))
        self.assertIn("duck 1", self.run_here("build/pond", "gate", "--set=drag=1", status=1))
        self.run_here("build/pond", "replay", ROOT / "tests/fixtures/version-1/pond.replay")


class Installed(InAFolder):
    def setUp(self):
        super().setUp()
        # Installed in one place and used in another, so that no path can be built in.
        self.run_here("cmake", "--install", BUILD, "--prefix", "first")
        self.prefix = (self.folder / "first").rename(self.folder / "prefix")
        self.program = self.prefix / "bin/lockstep"

    def lockstep(self, *arguments, status=0):
        return self.run_here(self.program, *arguments, status=status)

    def test_a_new_folder_records_replays_and_gates(self):
        self.assertIn(".github/workflows/lockstep.yml", self.lockstep("init"))
        self.lockstep("record", "scenarios/first.toml", "-o", "a.replay")
        self.assertIn("identical", self.lockstep("replay", "a.replay"))
        self.lockstep("accept")
        self.assertIn("1 passed", self.lockstep("gate"))
        self.lockstep("gate", "--set", "drive.max_accel=2", status=1)

    def test_init_replaces_nothing_unasked(self):
        own = self.folder / "city/scenarios/first.toml"
        own.parent.mkdir(parents=True)
        own.write_text("mine")
        self.assertIn("already exists", self.lockstep("init", "city", status=2))
        self.assertEqual([each for each in own.parents[1].rglob("*") if each.is_file()], [own])
        self.assertEqual(own.read_text(), "mine")
        self.assertIn("cannot make this folder", self.lockstep("init", own, status=2))
        written = json.loads(self.lockstep("init", "city", "--force", "--json"))["files"]
        self.assertIn("city/scenarios/first.toml", written)
        self.assertIn("seconds", own.read_text())

    def test_play_serves_its_page_and_leaves_a_recording(self):
        command = [self.program, "play", "-o", "a.replay", "--no-open", "--port", "0"]
        with subprocess.Popen(command, cwd=self.folder, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as play:
            try:
                address = re.search(r"http://127\.0\.0\.1:\S+", play.stdout.readline())[0]
                with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                        address) as page:
                    self.assertIn(b"<canvas", page.read())
            finally:
                play.send_signal(signal.SIGINT)
                play.communicate()
        self.assertIn("identical", self.lockstep("replay", "a.replay"))

    def test_the_version_names_the_build_and_the_format(self):
        self.assertRegex(self.lockstep("--version"),
                         r"^lockstep \d+\.\d+\.\d+ \(.+, \w+ \d+\..+\), format version \d+\n$")

    def test_every_commands_help_has_an_example_of_its_own_options(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.lockstep("--help"), re.MULTILINE)
        self.assertLessEqual({"init", "play", "gate", "serve"}, set(commands))
        for command in commands:
            with self.subTest(command=command):
                options, example = self.lockstep(command, "--help").split("Example:")
                self.assertIn(f"lockstep {command}", example)
                for flag in re.findall(r" (--?[a-z-]+)", example):
                    self.assertIn(flag, options)

    def test_the_public_headers_are_those_that_the_docs_list(self):
        installed = {each.name for each in (self.prefix / "include/lockstep").glob("*.h")}
        documented = re.findall(r"<lockstep/(\w+\.h)>", API_PAGE.read_text())
        self.assertEqual(installed, set(documented))
        for header in installed:
            self.run_here(os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-xc++",
                          "-Iprefix/include/lockstep/internal", f"prefix/include/lockstep/{header}")

    def test_every_name_that_the_docs_promise_is_in_the_public_headers(self):
        page = API_PAGE.read_text()
        cells = re.findall(r"^\| (`\w.*?) \|", page, re.MULTILINE)
        names = set(re.findall(r"`(\w+)", " ".join(cells)))
        self.assertGreater(len(names), 80)
        headers = set(re.findall(r"<lockstep/\w+\.h>", page))
        namespaces = ("event_type", "explanation_topic", "metric_source")
        (self.folder / "names.cpp").write_text(
            "".join(f"#include {header}\n" for header in headers)
            + "".join(f"#ifndef {name}\n#error {name}\n#endif\n" if name.isupper() else
                      f"namespace {name} = lockstep::{name};\n" if name in namespaces else
                      f"using lockstep::{name};\n" for name in names))
        self.run_here(os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "names.cpp",
                      "-Iprefix/include", "-Iprefix/include/lockstep/internal")

    def add_a_live_pond(self, project):
        """The loop of the API page in place of the pond's `main`, and the pond as a module."""
        loop = re.search(r"```cpp\n(.*?)```", API_PAGE.read_text(), re.DOTALL)[1]
        rules = (project / "pond.cpp").read_text().split("int main")[0]
        (project / "live.cpp").write_text(rules.replace("command_line.h", "recording.h") + """
            bool playing() { static int left = 90; return left-- > 0; }
            Pond::Input read_controls() { return {Vec2{1, 2}}; }
            void draw(const Observation&) {}
            int main() {""" + loop + "}")
        with (project / "CMakeLists.txt").open("a") as lists:
            lists.write("add_executable(live live.cpp)\n"
                        "target_link_libraries(live PRIVATE lockstep::recorder)\n"
                        "add_library(module SHARED pond.cpp)\n"
                        "target_link_libraries(module PRIVATE lockstep::cli)\n")

    def test_a_game_builds_by_find_package(self):
        project = self.prefix / "share/doc/lockstep/tests/examples/pond"
        self.add_a_live_pond(project)
        self.check_the_pond(project, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_here("build/live")
        replayed = self.run_here("build/pond", "replay", "session.replay")
        self.assertIn("identical, 90 ticks", replayed)
        self.assertIn("-ffp-contract=off", (self.folder / "build/build.ninja").read_text())
        self.check_coverage()

    def test_a_project_that_asks_for_release_0_2_finds_this_one(self):
        self.check_the_pond(ROOT / "tests/compat/release-0.2.0/pond",
                            f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_the_strategy_game_builds_by_find_package(self):
        shutil.copytree(self.prefix / "share/doc/lockstep/tests/examples/rts", self.folder,
                        dirs_exist_ok=True)
        self.run_here("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_here("cmake", "--build", "build")
        self.run_here("build/game")
        self.assertIn("identical", self.run_here("build/rts", "replay", "session.replay"))

    def check_coverage(self):
        """A new line that no scenario reaches is the only miss of the pull request."""
        source = self.folder / "pond.cpp"
        source.write_text(source.read_text() + "int never_called() { return 1; }\n")
        whole = self.run_here("build/pond-coverage", "--min-lines=80")
        self.assertRegex(whole, r"all +lines +\d\d+ of")
        changed = self.run_here("build/pond-coverage", "--since=HEAD", "--min-lines=80", status=1)
        self.assertRegex(changed, r"pond.cpp:\d+: never run: int never_called")
        self.assertRegex(changed, r"all +lines +0 of 1 ")


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "there is no dpkg-dev here")
class Debian(InAFolder):
    def test_the_package_holds_a_program_that_runs_and_names_its_libraries(self):
        self.run_here("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("lockstep_*.deb")
        self.assertIn("libcapnp", self.run_here("dpkg-deb", "--field", package, "Depends"))
        self.run_here("dpkg-deb", "--extract", package, "root")
        self.run_here("root/usr/bin/lockstep", "gate", "give-way", "--root", ROOT)
        self.assertTrue(list(self.folder.glob("root/usr/lib/**/lockstep-config.cmake")))


class Fetched(InAFolder):
    def test_a_game_builds_by_fetch_content_without_the_city(self):
        origin = Path(self.enterContext(tempfile.TemporaryDirectory()), "lockstep")
        shutil.copytree(ROOT, origin, ignore=lambda folder, names: (
            {".git", "build", "node_modules"} if folder == str(ROOT) else {"node_modules"}))
        self.check_the_pond(ROOT / "tests/examples/pond", f"-DLOCKSTEP_GIT={origin.as_uri()}",
                            f"-DLOCKSTEP_TAG={self.commit_all(origin)}")
        built = {each.stem for each in (self.folder / "build").rglob("liblockstep_*.a")}
        self.assertIn("liblockstep_cli", built)
        self.assertFalse(built & {f"liblockstep_{each}" for each in ("city", "sim", "import")})
        self.assertNotRegex((self.folder / "build/CMakeCache.txt").read_text(), "GTest|OSMIUM")


if __name__ == "__main__":
    unittest.main()
