"""Scenarios of ants.cpp."""

from pathlib import Path

from command_case import Case

SOURCE = Path(__file__).with_name("ants.cpp")


def line_of(comment):
    lines = SOURCE.read_text().splitlines()
    return 1 + next(index for index, line in enumerate(lines) if line.endswith(f"// {comment}"))


class AntsCase(Case):
    def scenario(self, fault, more=""):
        Path(f"{fault}.toml").write_text(f'seconds = 1\nfault = "{fault}"\n{more}')
        return f"{fault}.toml"
