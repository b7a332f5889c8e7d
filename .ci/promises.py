"""Checks the two promises to users, against the released commit. Usage: promises.py

1. The programs of its manual, its examples and its templates compile against today's engine, and their tests pass.
2. What it stored still opens.

The programs are compiled against the libraries that cargo has built already, so that no dependency is built twice.
The files in `released/` were written by the released command, which committed none of their kinds.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

RELEASE = "4e647fd"
ROOT = Path(__file__).resolve().parent.parent
STORED = ROOT / ".ci/released"

# Each released program, with the cargo features that it was promised to need.
PROGRAMS = {
    "crates/runegrid/examples/blocks.rs": "",
    "crates/runegrid/examples/events.rs": "",
    "crates/runegrid/examples/glowworm.rs": "saves",
    "crates/runegrid/examples/hello.rs": "",
    "crates/runegrid/examples/own_host.rs": "",
    "crates/runegrid/examples/platformer.rs": "tiles",
    "cli/templates/3d.rs": "ray",
    "cli/templates/blank.rs": "",
    "cli/templates/platformer.rs": "tiles",
    "cli/templates/roguelike.rs": "",
}

# How the released command's status line began at the end of each of the platformer's replays.
PLATFORMER_ENDINGS = {
    "1-releases": "♥ 3  ● 16  002800",
    "1-repeats": "♥ 3  ● 15  002900",
    "2-releases": "♥ 3  ● 13  002500",
    "2-repeats": "♥ 3  ● 12  002600",
    "3-releases": "♥ 3  ● 11  002300",
    "3-repeats": "♥ 3  ● 14  002400",
}


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], stdout=subprocess.PIPE, text=True, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}"
    return done.stdout


class Build:
    """What a cargo command has built."""

    def __init__(self, *arguments, environment=None):
        lines = run("cargo", *arguments, "--message-format", "json-render-diagnostics", cwd=ROOT, env=environment)
        self.messages = [json.loads(line) for line in lines.splitlines()]
        self.artifacts = [message for message in self.messages if message["reason"] == "compiler-artifact"]

    def library(self, name):
        found = [each for each in self.artifacts
                 if each["target"]["name"] == name and "lib" in each["target"]["kind"] and not each["profile"]["test"]]
        # A library that macros use too is built a second time, without optimisation.
        return max(found, key=lambda each: each["profile"]["opt_level"])["filenames"][0]

    def program(self, name):
        return next(each["executable"] for each in self.artifacts
                    if each["target"]["name"] == name and "bin" in each["target"]["kind"] and not each["profile"]["test"])

    def flags(self, *libraries):
        """What rustc needs to compile a program that names `libraries`."""
        folders = {Path(name).parent for each in self.artifacts for name in each["filenames"]}
        flags = ["--edition", "2024"]
        flags += [f"-Ldependency={folder}" for folder in folders if folder.name == "deps"]
        for message in self.messages:
            flags += [f"-L{path}" for path in message.get("linked_paths", [])]
        for name in libraries:
            flags += ["--extern", f"{name}={self.library(name)}"]
        return flags


def type_check(program, flags, scratch):
    run("rustc", program, *flags, "--crate-name", "released", "--emit", "metadata", "--out-dir", scratch)


def check_manual(released, workspace, scratch):
    pages = [released / "README.md", *sorted(released.glob("docs/*.md"))]
    modules = [f'#[doc = include_str!("{page}")] mod page_{re.sub(r"[^a-z0-9]", "_", page.stem.lower())} {{}}' for page in pages]
    manual = scratch / "manual.rs"
    manual.write_text("\n".join(modules))
    report = run("rustdoc", "--test", manual, *workspace.flags("runegrid", "serde"), cwd=released / "crates/runegrid")
    passed = sum(int(count) for count in re.findall(r"(\d+) passed", report))
    written = sum(page.read_text().count("```rust") for page in pages)
    assert passed == written, f"the manual has {written} programs, and {passed} passed"
    print(f"the released manual: {passed} programs pass")


def check_programs(released, workspace, scratch):
    found = [*released.glob("crates/runegrid/examples/*.rs"), *released.glob("cli/templates/*.rs")]
    assert {str(path.relative_to(released)) for path in found} == set(PROGRAMS)
    for name, features in PROGRAMS.items():
        program = released / name
        alone = Build("check", "--quiet", "-p", "runegrid", "--features", features, "--locked")
        type_check(program, alone.flags("runegrid"), scratch)
        if "#[test]" in program.read_text():
            tests = scratch / "tests"
            run("rustc", "--test", program, *workspace.flags("runegrid"), "--crate-name", "released", "-o", tests)
            assert " 0 passed" not in run(tests)
    print(f"the released examples and templates: {len(PROGRAMS)} pass")


def check_egui(released, scratch):
    """Checks today's example, and the released one against the same libraries."""
    # It starts from the workspace's versions, so that a new release of some crate cannot fail it.
    shutil.copy(ROOT / "Cargo.lock", ROOT / "examples/egui")
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "egui"
    environment = {**os.environ, "CARGO_TARGET_DIR": str(target), "CARGO_PROFILE_DEV_OPT_LEVEL": "0"}
    egui = Build("check", "--quiet", "--manifest-path", "examples/egui/Cargo.toml", environment=environment)
    type_check(released / "examples/egui/src/main.rs", egui.flags("runegrid", "runegrid_platformer", "eframe"), scratch)
    print("the egui example compiles, and so does the released one")


def check_fixtures(released, runegrid, scratch):
    fixtures = [*released.glob("**/*.save"), *released.glob("**/*.replay")]
    # The workspace's tests open these value by value, so they must still be the released ones.
    for fixture in [*released.glob("crates/**/format-1*"), *released.glob("games/**/*.save")]:
        name = fixture.relative_to(released)
        assert (ROOT / name).read_bytes() == fixture.read_bytes(), f"{name} has changed since the release"
    run(runegrid, "check", *fixtures)

    def play(sample, *flags):
        return run(runegrid, "demo", sample, "--host", "headless", *flags)

    for name, ending in PLATFORMER_ENDINGS.items():
        screen = play("platformer", "--replay", released / f"games/platformer/tests/suite/runs/{name}.replay")
        assert ending in screen, f"{name} ends on:\n{screen}"
    screen = play("dungeon", "--replay", STORED / "dungeon.replay")
    assert screen == (STORED / "dungeon.txt").read_text(), f"the dungeon's replay ends on:\n{screen}"

    saves = {
        "dungeon": (released / "games/dungeon/tests/suite/version-1.save", "run.save"),
        "platformer": (STORED / "progress.save", "progress.save"),
    }
    for sample, (save, slot) in saves.items():
        folder = scratch / f"saves/runegrid-{sample}"
        folder.mkdir(parents=True)
        shutil.copy(save, folder / slot)
        title = play(sample, "--saves", folder.parent)
        assert "Continue" in title and "Cannot" not in title, f"the save of the {sample} gives:\n{title}"
    print(f"the released saves and replays: {len(fixtures) + 2} open")


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        released = scratch / "released"
        released.mkdir()
        run("git", "archive", "--output", scratch / "released.tar", RELEASE, cwd=ROOT)
        run("tar", "-xf", scratch / "released.tar", "-C", released)

        # As `.ci/run` builds it, so that nothing is built again.
        workspace = Build("build", "--quiet", "--workspace", "--bin", "runegrid", "--bin", "window-tests", "--bin", "events", "--bin", "slopes", "--examples", "--tests", "--locked")
        check_manual(released, workspace, scratch)
        check_programs(released, workspace, scratch)
        check_fixtures(released, workspace.program("runegrid"), scratch)
        check_egui(released, scratch)


main()
