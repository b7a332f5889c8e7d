"""Plays a game in a real window under Xvfb, on the GPU's path and on the CPU's. Usage: window.py GAME

The program `events` must be beside GAME.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

import real_input
from desktop import TIMEOUT, display, wait_for, xdotool

GAME = sys.argv[1]


def difference(one, other):
    return max(high for _, high in ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getextrema())


def grab(box):
    return ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"])


def painted(folder, size):
    """What the CPU rasteriser makes of the game."""
    path = folder / f"{size}.png"
    subprocess.run([GAME, "--host", "headless", "--pixels", "--size", size, "--screenshot", path], check=True)
    return Image.open(path)


def play(folder, name, environment):
    log = folder / "log.txt"
    with log.open("w") as output:
        # No host is named: with no terminal and a display, it is the window.
        game = subprocess.Popen([GAME], stdin=subprocess.DEVNULL, stdout=output, env={**os.environ, **environment})
    try:
        def says(text):
            wait_for(f"{name}: {text!r}", lambda: text in log.read_text())

        def shows(what, picture, corner=(0, 0)):
            box = (*corner, corner[0] + picture.width, corner[1] + picture.height)
            wait_for(f"{name}: {what}", lambda: difference(grab(box), picture) <= 2)

        window = wait_for("the window", lambda: xdotool("search", "--name", "^Sampler$"))
        xdotool("windowmove", window, 0, 0, "windowfocus", window)
        shows("the first frame", painted(folder, "80x24"))

        says("Focus(true)")
        xdotool("key", "shift+a", "key", "Left")
        says("Press Shift\nPress A\nText('A')\n")
        says("Press Left\nRelease Left\n")
        xdotool("key", "c", "sleep", 0.5, "key", "ctrl+v")
        says('Paste("copied text")')
        xdotool("mousemove", 140, 140, "click", 1)
        says("click on cell 2,1 at pixel Some((140, 140))")

        xdotool("windowsize", window, 1, 1, "sleep", 0.3, "windowunmap", window, "sleep", 0.3, "windowmap", window)
        xdotool("sleep", 0.3, "windowsize", window, 804, 486, "windowmove", window, 0, 0)
        shows("a grid that follows the window", painted(folder, "100x30"), corner=(2, 3))
        xdotool("windowfocus", window, "sleep", 0.3, "key", "z")
        shows("a size set from code", painted(folder, "50x20"))
        xdotool("key", "f", "sleep", 0.5, "windowsize", window, 1000, 640)
        # Glyphs are drawn more finely at twice the size, so only the mean of each cell is compared.
        means = painted(folder, "50x20").reduce((8, 16))
        wait_for(f"{name}: the grid fitted", lambda: difference(grab((100, 0, 900, 640)).reduce((16, 32)), means) <= 48)

        xdotool("keydown", "w")
        says("Press W")
        xdotool("windowunmap", window)
        says("w is up")
        xdotool("keyup", "w", "windowmap", window, "sleep", 0.5, "windowfocus", window, "sleep", 0.3, "key", "q")
        assert game.wait(TIMEOUT) == 0
        print(f"{name}: right")
    finally:
        game.kill()


def give_input(folder):
    log = folder / "events.txt"
    with log.open("w") as output:
        game = subprocess.Popen([Path(GAME).with_name("events")], stdin=subprocess.DEVNULL, stdout=output,
                                env={**os.environ, "LC_ALL": "C.UTF-8", "RUNEGRID_RENDERER": "cpu"})
    try:
        window = wait_for("the window", lambda: xdotool("search", "--name", "^Events$"))
        xdotool("windowmove", window, 0, 0, "windowfocus", window)
        player = real_input.Player(lambda: log.read_text().split("\n")[:-1], corner=(0, 0))
        wait_for("the focus", lambda: "Focus(true)" in player.read_log())
        real_input.check_all(player)

        root = xdotool("search", "--maxdepth", 0, "--name", "")
        player.expect("key F3", ["PointerLock(true)"], only="PointerLock")
        with player.expecting(["Focus(false)", "PointerLock(false)", "Focus(true)"], only="PointerLock|Focus"):
            xdotool("windowfocus", root, "sleep", 0.3, "windowfocus", window)
        player.expect("click 1", ["PointerLock(true)"], only="PointerLock")
        print("input: right")
    finally:
        game.kill()


def count():
    lines = subprocess.run([GAME, "count"], check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    first, same, changed = ([int(number) for number in line.split()] for line in lines)
    assert first[1] == first[2] == first[3], f"each layer is one upload and one draw call: {first}"
    assert same[:2] == [0, 0], f"an unchanged frame uploads nothing: {same}"
    assert changed[1] == 1, f"only the layer that changed is uploaded: {changed}"
    print("counters: right")


def main():
    with display(), tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_RUNTIME_DIR"] = folder
        count()
        play(Path(folder), "GPU", {"RUNEGRID_RENDERER": "gpu"})
        # wgpu has no such backend here, so it finds no GPU.
        play(Path(folder), "fallback", {"WGPU_BACKEND": "metal"})
        give_input(Path(folder))


main()
