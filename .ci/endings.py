"""The window's column of the manual's table of endings, under Xvfb. Usage: endings.py GAME"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import TIMEOUT, close_window, display, wait_for, xdotool

GAME = sys.argv[1]
ALL = {"autosave", "end", "recording"}


class Game:
    """A game in a window that has scored twice."""

    def __init__(self, folder, renderer):
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        flags = ["--host", "window", "--saves", self.folder, "--record", self.folder / "run.replay", "--log", self.folder / "log"]
        self.process = subprocess.Popen([GAME, *flags], stderr=subprocess.PIPE, text=True, env={**os.environ, "RUNEGRID_RENDERER": renderer})

    def __enter__(self):
        self.window = self.find("score 0")
        xdotool("windowfocus", "--sync", self.window, "sleep", 0.2, "key", "x", "x")
        self.find("score 2")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def find(self, title):
        return wait_for(title, lambda: xdotool("search", "--name", f"^{title}$"))

    def typed(self):
        """The text in its recording."""
        replay = self.folder / "run.replay"
        events = [json.loads(line)[1] for line in replay.read_text().splitlines()[1:]] if replay.exists() else []
        return "".join(event["text"] for event in events if isinstance(event, dict) and "text" in event)

    def left(self):
        saves = {save.stem for save in self.folder.glob("endings/*.save")}
        return saves | ({"recording"} if self.typed().startswith("xx") else set())

    def ends(self, way, code, left, message=""):
        errors = self.process.communicate(timeout=TIMEOUT)[1]
        assert self.process.returncode == code and message in errors, f"{way}: {self.process.returncode}, {errors}"
        # A game that lay idle for a moment may have an autosave besides.
        assert left <= self.left() <= left | {"autosave"}, f"{way} left {self.left()}"
        print(f"{way}: right")


def end_in_each_way(folder):
    with Game(folder, "cpu") as game:
        xdotool("key", "q")
        game.ends("quitting", 0, ALL)
    with Game(folder, "cpu") as game:
        xdotool("key", "f")
        game.ends("failing", 1, ALL, "the dragon has won")
    with Game(folder, "cpu") as game:
        close_window(game.window)
        game.ends("closing the window", 0, ALL)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        with Game(folder, "cpu") as game:
            game.process.send_signal(number)
            game.ends(number.name, 1, ALL, f"ended by signal {number.value}")
    with Game(folder, "cpu") as game:
        xdotool("key", "p")
        game.ends("a panic", 101, {"recording"})
        assert "panic: at testing/pty/src/endings.rs:" in (game.folder / "log").read_text()
    with Game(folder, "cpu") as game:
        xdotool("key", "h")
        wait_for("the recording of a hang", lambda: game.typed() == "xxh")
        game.process.terminate()
        game.ends("a hang", 143, {"recording"})
    with Game(folder, "cpu") as game:
        xdotool("key", "e")
        game.ends("exiting the process", 7, {"recording"})
    with Game(folder, "cpu") as game:
        wait_for("an autosave", lambda: game.left() == {"autosave", "recording"})
        game.process.kill()
        game.ends("a kill", -signal.SIGKILL, {"autosave", "recording"})


def lose_the_display(folder, renderer, keys):
    with display() as server, Game(folder, renderer) as game:
        xdotool("key", keys, "sleep", 0.3)
        server.kill()
        # winit and wgpu panic if the display goes in the midst of some calls. The game ends well even then.
        code = 101 if game.process.wait(TIMEOUT) == 101 else 1
        game.ends(f"a lost display, on the {renderer}, after {keys}", code, ALL)


def main():
    # Under `nohup` the games would inherit an ignored one.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_RUNTIME_DIR"] = folder
        with display():
            end_in_each_way(folder)
        for renderer in ("cpu", "gpu"):
            # Asleep, and then drawing in every tick.
            for keys in ("x", "b"):
                lose_the_display(folder, renderer, keys)


main()
