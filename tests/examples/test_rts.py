"""An ordinary strategy game records, replays, diffs and gates with at most 50 added lines."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "rts"
MAX_ADDED_LINES = 50


def split_off_lockstep(path: Path) -> tuple[list[str], list[str]]:
    """Returns the lines of the game itself, and those that were added for Lockstep.

    An added file has "lockstep" in its name. An added statement names it, or the capture."""
    own: list[str] = []
    added: list[str] = []
    depth = 0
    for line in path.read_text().splitlines():
        if depth > 0 or re.search(r"(?i)lockstep|\bcapture\b", path.name + " " + line):
            added.append(line)
            depth += line.count("(") - line.count(")")
        else:
            own.append(line)
    return own, added


class Rts(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="lockstep-rts-"))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(SOURCE / "scenarios", self.folder / "scenarios")

    def run_here(self, *command: str, status: int = 0) -> str:
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def tool(self, arguments: str, status: int = 0) -> str:
        return self.run_here(os.environ["RTS_TOOL"], *arguments.split(), status=status)

    def test_without_the_added_lines_it_is_the_same_game_and_needs_no_lockstep(self) -> None:
        added: list[str] = []
        for path in SOURCE.iterdir():
            if path.is_file():
                own, more = split_off_lockstep(path)
                added += filter(str.strip, more)
                (self.folder / path.name).write_text("\n".join(own) + "\n")
                self.assertNotRegex("\n".join(own), r"friend (struct|class) (?!World;)")
        print(f"{len(added)} lines were added")
        self.assertLessEqual(len(added), MAX_ADDED_LINES, "\n".join(added))
        self.assertLessEqual(max(map(len, added)), 100)
        self.run_here("cmake", "-B", "build", "-DCMAKE_CXX_FLAGS=-O1 -ffp-contract=off")
        self.run_here("cmake", "--build", "build")
        self.assertEqual(self.run_here("build/game"), self.run_here(os.environ["RTS_GAME"]))

    def test_a_recording_from_its_own_loop_replays_in_its_tool(self) -> None:
        frames = re.findall(r"frames=(\d+)", self.run_here(os.environ["RTS_GAME"], "7"))[0]
        for jobs in (1, 2):
            report = json.loads(self.tool(f"replay session.replay --jobs {jobs} --json"))
            self.assertEqual((report["verdict"], report["ticks"]), ("identical", int(frames)))
        self.tool("replay session.replay --set soldierDamage=7", status=1)
        for command in ("inspect session.replay --tick 100", "metrics session.replay",
                        "export session.replay -o session.csv"):
            self.tool(command)

    def test_doubling_one_sides_damage_is_regressed(self) -> None:
        report = self.tool("diff scenarios/skirmish.toml --set firstPlayerBonus=6 --json", status=1)
        self.assertEqual(json.loads(report)["verdict"], "regressed")
        self.assertRegex(report, r"units\[id=\d{15}\]\.Soldier\.hp")

    def test_the_gate_passes_until_a_number_changes(self) -> None:
        self.tool("accept")
        self.assertIn("1 passed", self.tool("gate"))
        self.tool("gate --set soldierSpeed=3.5", status=1)

    def test_check_and_sweep_skip_only_what_needs_a_restore(self) -> None:
        report = self.tool("check scenarios/skirmish.toml")
        self.assertRegex(report, r"deterministic.*\n +skipped +the restore audit")
        self.assertIn("units: Worker has no default constructor", report)
        self.tool("sweep scenarios/skirmish.toml --seeds 2")


if __name__ == "__main__":
    unittest.main()
