"""Ctrl+C in a Windows console ends a game well on each host, under Wine. Usage: windows.py GAME.exe

Wine delivers no other event of a console.
"""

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
        finally:
            # It ends only the programs of this prefix.
            subprocess.run(["wineserver", "--kill"])
            subprocess.run(["wineserver", "--wait"])


main()
