"""Ctrl+C in a Windows console ends a game well on each host, and its keys are read, under Wine. Usage: windows.py GAME.exe

Wine delivers no other event of a console.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import display

GAME = Path(sys.argv[1]).resolve()
TIMEOUT = 180

# Rust's standard library needs this DLL, which Wine has only from version 9.
RANDOM_NUMBERS = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
"""


def compile_c(source, output, *flags):
    subprocess.run(["x86_64-w64-mingw32-gcc", "-x", "c", "-", "-o", output, *flags], input=source, text=True, check=True)


def interrupt(scratch, name, flags):
    folder = scratch / name
    folder.mkdir()
    # B keeps it busy, or a headless run would skip to its end.
    command = f'"{GAME}" {flags} --keys xxb --saves . --record run.replay'
    # The recording is first written once the game has played for a second.
    done = subprocess.run(["wine", scratch / "ctrl_c.exe", "run.replay", command], cwd=folder, timeout=TIMEOUT,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 1 and "ended by signal 2" in done.stderr, f"{name}: {done.returncode}, {done.stderr}"
    saves = {save.stem for save in folder.glob("endings/*.save")}
    assert saves == {"autosave", "end"}, f"{name} left {saves}"
    print(f"{name}: right")


def as_records(text):
    """The records in which a console delivers a terminal's bytes."""
    data = text.encode("utf-16-le")
    return " ".join(f"0,0,{int.from_bytes(data[at:at + 2], 'little')},1,0" for at in range(0, len(data), 2))


def type_keys(scratch, name, writes, expected):
    folder = scratch / name
    folder.mkdir()
    command = f'"{GAME}" --host terminal --keys x --saves . --record run.replay'
    done = subprocess.run(["wine", scratch / "ctrl_c.exe", "run.replay", command, *writes], cwd=folder, timeout=TIMEOUT,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, f"{name}: {done.returncode}, {done.stderr}"
    seen = []
    for line in (folder / "run.replay").read_text(encoding="utf-8").splitlines()[1:]:
        match json.loads(line)[1]:
            case {"key": {"key": {"char": key} | key, "state": state}}:
                seen.append(f"{state} {key}")
            case {"text": character}:
                seen.append(character)
            case {"abilities": {"key_releases": True}}:
                seen.append("releases")
    assert seen == expected, f"{name} gave {seen}"
    print(f"{name}: right")


def check_keys(scratch):
    alt_keys = ["\x1b]", "\x1bP", "\x03"]
    type_keys(scratch, "alt", map(as_records, alt_keys), ["press ]", "press p"])

    cyrillic_ctrl_c = "\x1b[1089::99;5u"
    kitty_keys = ["\x1b[?31u", "\x1b[97;65;65u", "\x1b[61:43;2;43u\x1b[61;1:3u", "😀", cyrillic_ctrl_c]
    type_keys(scratch, "kitty", map(as_records, kitty_keys), ["releases", "press a", "A", "press +", "+", "release +", "😀"])

    left_down, left_up, ctrl_c = "37,75,0,1,256", "37,75,0,0,256", "67,46,3,1,8"
    type_keys(scratch, "hold", [left_down, left_down, left_up, ctrl_c], ["releases", "press left", "repeat left", "release left"])


def main():
    with tempfile.TemporaryDirectory() as folder, display():
        scratch = Path(folder)
        os.environ.update(WINEPREFIX=str(scratch / "wine"), WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d",
                          WINEDEBUG="-all", LC_ALL="C.UTF-8", RUNEGRID_RENDERER="cpu")
        try:
            subprocess.run(["wineboot", "--init"], check=True, timeout=TIMEOUT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            compile_c(RANDOM_NUMBERS, scratch / "wine/drive_c/windows/system32/bcryptprimitives.dll", "-shared", "-ladvapi32")
            compile_c(Path(__file__).with_name("ctrl_c.c").read_text(), scratch / "ctrl_c.exe")
            interrupt(scratch, "terminal", "--host terminal")
            interrupt(scratch, "window", "--host window")
            interrupt(scratch, "headless", "--host headless --frames 1000000000")
            interrupt(scratch, "embedded", "--embedded")
            check_keys(scratch)
        finally:
            # It ends only the programs of this prefix.
            subprocess.run(["wineserver", "--kill"])
            subprocess.run(["wineserver", "--wait"])


main()
