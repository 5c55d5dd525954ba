"""The docs name what exists, and the commands of the guides do what they say."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LOCKSTEP_BUILD", ROOT / "build"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    titles = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def script_of(*guides):
    """The `sh` blocks of the guides. A line's comment says how its command is to end."""
    script = ""
    for guide in guides:
        text = (ROOT / "docs/guides" / f"{guide}.md").read_text()
        blocks = re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
        assert blocks, guide
        script += "".join(blocks)
    script = re.sub(r"^(.+?) +# exits (\d)$", r"s=0; \1 || s=$?; [[ $s == \2 ]]", script,
                    flags=re.MULTILINE)
    return re.sub(r"^(.+?) +# until Ctrl-C$", r"until_ctrl_c \1", script, flags=re.MULTILINE)


# The "browser" tells when the server is up. Job control lets a background command get SIGINT.
UNTIL_CTRL_C = """
until_ctrl_c() {
  rm -f "$HOME/opened"; set -m; "$@" & set +m
  until [[ -e $HOME/opened ]]; do kill -0 $!; sleep 0.1; done
  kill -INT $!; wait $!
}
"""


class Links(unittest.TestCase):
    def test_lead_to_a_file_and_a_heading(self):
        links = [(page, link) for page in PAGES
                 for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))]
        self.assertGreater(len(links), 100)
        for page, link in links:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors_of(target))

    def test_every_scenario_is_named(self):
        text = "".join(page.read_text() for page in PAGES)
        names = [each.stem for each in (ROOT / "scenarios").rglob("*.toml")
                 if "levels" not in each.relative_to(ROOT).parts]
        self.assertTrue(names)
        self.assertEqual([name for name in names if not re.search(f"[`/]{name}[`.]", text)], [])


class Readme(unittest.TestCase):
    def test_its_session_prints_those_lines_whatever_the_figures(self):
        def shape(text):
            return re.sub(r"\d+", "0", " ".join(text.split()))

        session = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
        steps = re.findall(r"^\$ lockstep (.*)\n([^$]*)", session, re.MULTILINE)
        self.assertEqual([words.split()[0] for words, _ in steps],
                         ["record", "replay", "diff", "blame", "gate"])
        with tempfile.TemporaryDirectory() as folder:
            for name in ("scenarios", "goldens"):
                Path(folder, name).symlink_to(ROOT / name)
            for words, shown in steps:
                done = subprocess.run([BUILD / "lockstep", *words.split()], cwd=folder, text=True,
                                      capture_output=True)
                printed = shape(done.stdout.replace(f"{ROOT}/", ""))
                for line in shown.splitlines():
                    self.assertIn(shape(line), printed)


class Guides(unittest.TestCase):
    def follow(self, *guides):
        with tempfile.TemporaryDirectory() as home:
            subprocess.run(["cmake", "--install", BUILD, "--prefix", f"{home}/.local"], check=True,
                           capture_output=True)
            browser = Path(home, ".local/bin/xdg-open")
            browser.write_text('#!/bin/sh\ntouch "$HOME/opened"\n')
            browser.chmod(0o755)
            path = f"{browser.parent}:{os.environ['PATH']}"
            done = subprocess.run(["bash", "-exc", UNTIL_CTRL_C + script_of(*guides)], cwd=home,
                                  env={**os.environ, "HOME": home, "PATH": path}, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
        self.assertEqual(done.returncode, 0, done.stdout[-4000:])
        return done.stdout

    def test_from_a_recording_to_a_gate(self):
        printed = self.follow("record", "replay", "diff", "gate")
        for verdict in ("identical", "DIVERGED", "within-noise", "no-worse", "REGRESSED", "STALE"):
            self.assertIn(verdict, printed)

    def test_a_game_of_ones_own_and_its_desyncs(self):
        printed = self.follow("your-game", "desync")
        for text in ("DIVERGED at tick 100 (5.00 s)", "REGRESSED", "bots[id=", "sim.ducks[id=",
                     "the odd one is peer-2.jsonl", "address order", "libm: sinf", "sort ties",
                     "duck->position.x += std::sin", "head draws from it here",
                     "in the system bread"):
            self.assertIn(text, printed)

    def test_the_patch_that_adds_a_behaviour_applies(self):
        patch = re.search(r"^git apply.*?^EOF$", script_of("add-a-behaviour"),
                          re.MULTILINE | re.DOTALL)[0]
        subprocess.run(["bash", "-c", patch.replace("git apply", "git apply --check")], cwd=ROOT,
                       check=True)


if __name__ == "__main__":
    unittest.main()
