"""Lists what scripts can rely on: a program's flags, JSON keys, tuning keys and wire schemas.

A release's folder holds what it added. To freeze a new one, write its api.cpp, its city/ and its
session below, give its digest in test_compat.py, and write its lists:

    python3 tests/compat/surface.py build/lockstep SOURCE_TREE tests/compat/release-X.Y.Z
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Run in this order in a copy of a release's city/ folder. "> FILE" keeps the output.
CHANGE = "--set drive.max_accel=1"
SESSION_0_2 = [
    "init starter",
    "import street.osm -o street.toml",
    "reach scenarios/cross.toml --from 0,0 --to 20,0",
    "record scenarios/cross.toml -o a.replay",
    f"record scenarios/cross.toml -o b.replay {CHANGE}",
    "replay a.replay --profile",
    f"replay a.replay {CHANGE}",
    "replay a.replay missing.replay",
    "metrics a.replay",
    "metrics speeds.csv",
    "export a.replay -o a.csv",
    "inspect a.replay",
    "inspect a.replay --tick 60",
    "recover a.replay -o c.replay",
    "diff a.replay b.replay",
    f"diff a.replay {CHANGE}",
    f"diff scenarios/cross.toml fails.toml --seeds 3 {CHANGE}",
    f"diff scenarios/cross.toml --seeds 3 {CHANGE}",
    "accept",
    "gate",
    f"gate {CHANGE}",
    "gate --mutate --keys drive.max_accel --keys dogs.lead",
    "check a.replay",
    "sweep fails.toml --seeds 1 -o failures",
    "shrink failures/fails-1.replay -o small.replay",
    "sweep fails.toml --seeds 1 -o failures --shard 1/1 > shard.json",
    "merge shard.json",
]
SESSION_0_3 = [
    "init starter --run cat",
    "record scenarios/cross.toml -o a.replay",
    "replay a.replay --profile",
    f"replay a.replay {CHANGE}",
    "metrics a.replay",
    "inspect a.replay",
    "inspect a.replay --tick 60 --entity 1",
    f"diff scenarios/cross.toml --seeds 3 --prove --max-seeds 4 {CHANGE}",
    "diff scenarios/cross.toml --seeds 3 --random --cost",
    f"blame scenarios/cross.toml {CHANGE}",
    "accept",
    "accept --force",
    "accept played --from a.replay",
    "gate",
    f"gate cross {CHANGE}",
    "check a.replay",
    "diff a.jsonl b.jsonl",
    "diff a.jsonl b.jsonl --ignore units[].hp --epsilon 0.1",
    "diff --peers a.jsonl b.jsonl c.jsonl",
    "inspect a.jsonl",
    "metrics a.jsonl",
    "record scenarios/program.toml -o program.replay",
    "sweep scenarios/program.toml --seeds 2",
]
SESSIONS = {"release-0.2.0": SESSION_0_2, "release-0.3.0": SESSION_0_3}


def output_of(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, text=True, capture_output=True).stdout


def flags(program):
    commands = re.findall(r"^  ([a-z]+)  ", output_of(program, "--help"), re.MULTILINE)
    found = []
    for command in ["", *commands]:
        text = output_of(program, *command.split(), "--help")
        names = ",".join(re.findall(r"^  (-[-\w,]+)", text, re.MULTILINE))
        found += [f"{command} {name}".strip() for name in names.split(",")]
    return found


def key_paths(value, path=""):
    if isinstance(value, list):
        return {each for item in value for each in key_paths(item, f"{path}[]")}
    if isinstance(value, dict):
        return {each for key, item in value.items()
                for each in {f"{path}.{key}", *key_paths(item, f"{path}.{key}")}}
    return set()


# Below these paths the keys are a run's data, such as its state or its kinds of vehicle.
DATA = re.compile(r"\.(state|observation|setup|tuning|result|classes)\..*"
                  r"|(?<=fields\[\]\.(base|head))[.\[].*")


def json_keys(program, release):
    """Each command's exit status, and the path of every key in its JSON."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(release / "city", folder, dirs_exist_ok=True)
        for line in SESSIONS[release.name]:
            command, _, file = line.partition(" > ")
            done = subprocess.run([program, *command.split(), "--json"], cwd=folder, text=True,
                                  capture_output=True)
            assert done.stdout, f"{command}: {done.stderr}"
            if file:
                Path(folder, file).write_text(done.stdout)
            paths = [each for each in key_paths(json.loads(done.stdout)) if not DATA.search(each)]
            found += [f"{command.split()[0]} {each}" for each in paths]
            if "--seeds 3" not in command:  # that verdict depends on how the city drives
                found.append(f"{command}: exits {done.returncode}")
    return found


def tuning_keys(program):
    tuning = json.loads(output_of(program, "tuning", "--json"))
    return [f"{key} {number['kind']}" for key, number in tuning.items()] + [
        f"* .{field}" for number in tuning.values() for field in number]


def schemas(source):
    """Each Cap'n Proto declaration with its id, and each field with its place in the message."""
    found = []
    for schema in [*source.glob("recorder/**/*.capnp"), *source.glob("replayer/**/*.capnp")]:
        listing = output_of("capnp", "compile", "-ocapnp", f"-I{source}", schema, cwd=source)
        scope = []
        for line in listing.splitlines():
            text = re.sub(r'import "[^"]+"\.|\{.*', "", line).strip()
            if line.strip() == "}":
                scope.pop()
            elif "{" in line:
                scope.append(text)
            elif scope:
                found.append(f"{scope[-1]}: {text}")
    return found


def lists(program, source, release):
    made = {"flags.txt": flags(program), "json-keys.txt": json_keys(program, release),
            "tuning-keys.txt": tuning_keys(program), "schemas.txt": schemas(source)}
    return {name: sorted(set(lines)) for name, lines in made.items()}


if __name__ == "__main__":
    paths = [Path(each).resolve() for each in sys.argv[1:]]
    for name, lines in lists(*paths).items():
        earlier = {line for file in paths[2].parent.glob(f"release-*/{name}")
                   if file.parent != paths[2] for line in file.read_text().splitlines()}
        (paths[2] / name).write_text("".join(f"{line}\n" for line in lines if line not in earlier))
