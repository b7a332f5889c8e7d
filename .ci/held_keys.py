"""Held keys in real terminals, with real key events. Usage: held_keys.py RUNEGRID

Each terminal plays a flat level while the keys are pressed through Xvfb, and records the run. The recording is then replayed
with no screen, to see where the hero was at each tick. Kitty reports releases itself, so the others are compared with it.
"""

import contextlib
import ctypes
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from desktop import TIMEOUT, display, wait_for, xdotool

RUNEGRID = Path(sys.argv[1]).resolve()
# A busy machine can spoil a measurement.
ATTEMPTS = 8
TICKS_PER_SECOND = 60
TOLERANCE = 0.10
MAX_RELEASE_MS = 50

# X11's codes, which are the same in every layout.
CODES = {"w": 25, "a": 38, "s": 39, "d": 40, "c": 54, "control": 37, "space": 65, "up": 111, "left": 113, "right": 114}

LEVEL = """<map version="1.10" orientation="orthogonal" width="44" height="10" tilewidth="16" tileheight="16">
 <objectgroup name="Ground"><object id="1" x="0" y="144" width="704" height="16"/></objectgroup>
 <objectgroup name="Things"><object id="2" type="player" x="128" y="128" width="16" height="16"/></objectgroup>
</map>"""
# The whole level fits this screen, so the camera stands still.
REPLAY_SIZE = {"width": 400, "height": 60}


class Keyboard:
    """Presses keys by XTEST. Starting xdotool for each would take too uneven a time."""

    def __init__(self):
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xtest = ctypes.CDLL("libXtst.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.connection = ctypes.c_void_p(self.xlib.XOpenDisplay(None))
        self.sent = []
        # The first key changes the server's keyboard to XTEST's, which would undo a layout.
        self.hold("control", 0)

    def send(self, key, state, pause):
        self.xtest.XTestFakeKeyEvent(self.connection, CODES[key], state == "press", ctypes.c_ulong(0))
        self.sent.append((key, state, time.monotonic()))
        self.xlib.XSync(self.connection, False)
        time.sleep(pause)

    def hold(self, key, seconds, pause=0):
        self.send(key, "press", seconds)
        self.send(key, "release", pause)


@dataclass
class Position:
    """In tiles, to the right and up."""
    x: float
    y: float


class Run:
    """A recorded run, and the keys that were sent during it."""

    def __init__(self, folder, sent):
        self.folder = folder
        self.sent = sent
        header, *self.events = map(json.loads, (folder / "run.replay").read_text().splitlines())
        self.last_tick = header["ticks"]
        later_abilities = [event["abilities"] for _, event in self.events if "abilities" in event]
        all_abilities = [header["abilities"], *later_abilities]
        self.had_releases = any(abilities["key_releases"] for abilities in all_abilities)

        # With no colour, the hero is drawn as a tile of `@`.
        header["size"] = REPLAY_SIZE
        for abilities in all_abilities:
            abilities["colors"] = "none"
        kept = [line for line in self.events if "resize" not in line[1]]
        (folder / "wide.replay").write_text("\n".join(map(json.dumps, [header, *kept])))

    def keys(self, state):
        return [(tick, event["key"]) for tick, event in self.events if "key" in event and event["key"]["state"] == state]

    def ticks(self, key, state):
        return [tick for tick, event in self.keys(state) if event["key"] == key]

    def hero(self, tick):
        command = [RUNEGRID, "play", "level.tmx", "--host", "headless", "--replay", "wide.replay", "--frames", str(tick)]
        rows = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True).stdout.splitlines()
        hero_rows = [number for number, row in enumerate(rows) if "@" in row]
        assert hero_rows, f"there is no hero at tick {tick}"
        top = rows[hero_rows[0]]
        columns_per_tile = top.count("@")
        return Position(top.index("@") / columns_per_tile, -hero_rows[-1] / (columns_per_tile / 2))

    def distance(self, start, end):
        return abs(self.hero(end).x - self.hero(start).x)

    def overtime(self, key, index, seconds):
        """By what factor a hold of `key` outlasted the `seconds` that it was meant to take, as one does on a busy machine."""
        moments = [moment for sent_key, _, moment in self.sent if sent_key == key]
        return (moments[2 * index + 1] - moments[2 * index]) / seconds

    def jump_height(self, start):
        highest = max(self.hero(start + ticks).y for ticks in range(8, 29, 4))
        return highest - self.hero(start - 1).y

    def slowest_release_ms(self):
        """The game's clock is set against ours by the event that reached it soonest."""
        delays = {"press": [], "release": []}
        for key, state in {(key, state) for key, state, _ in self.sent}:
            times = [moment for *sent, moment in self.sent if sent == [key, state]]
            ticks = self.ticks(key, state)
            assert len(ticks) == len(times), f"{key}: {state} was sent {len(times)} times, and came {len(ticks)}"
            delays[state] += [tick / TICKS_PER_SECOND - moment for tick, moment in zip(ticks, times)]
        return (max(delays["release"]) - min(delays["press"] + delays["release"])) * 1000


@contextlib.contextmanager
def play(terminal, keyboard, press_keys, variables=()):
    """Plays the level in a new terminal, with `variables` set for the game alone."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "level.tmx").write_text(LEVEL)
        tmux = ["tmux", "-S", folder / "tmux", "-f", "/dev/null"]
        launcher = {
            "kitty": ["kitty", "--config", "NONE", "-o", "remember_window_size=no", "-o", "initial_window_width=40c",
                      "-o", "initial_window_height=12c", "-o", "repaint_delay=100"],
            "xterm": ["xterm", "-e"],
            "tmux in xterm": ["xterm", "-e", *tmux, "new-session"],
        }[terminal]
        game = ["env", *variables, RUNEGRID, "play", "level.tmx", "--record", "run.replay", "--saves", ".", "--log", "log"]
        process = subprocess.Popen(launcher + game, cwd=folder, stderr=subprocess.DEVNULL)
        try:
            # The recording is first written once the game has played for a second.
            wait_for(f"the game in {terminal}", (folder / "run.replay").exists)
            window = wait_for(f"the window of {terminal}", lambda: xdotool("search", "--onlyvisible", "--pid", process.pid))
            xdotool("windowfocus", "--sync", window)
            time.sleep(0.3)
            keyboard.sent = []
            press_keys(keyboard)
            sent = keyboard.sent
            keyboard.sent = []
            keyboard.send("control", "press", 0)
            keyboard.hold("c", 0.03)
            keyboard.send("control", "release", 0)
            process.wait(TIMEOUT)
        finally:
            process.kill()
            process.wait()
            subprocess.run([*tmux, "kill-server"], stderr=subprocess.DEVNULL)
        yield Run(folder, sent)


def retry(what, check):
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return check()
        except (AssertionError, subprocess.TimeoutExpired) as error:
            print(f"{what}, attempt {attempt}: {error}", flush=True)
    sys.exit(f"{what} is wrong")


def run_and_jump(keyboard):
    keyboard.hold("right", 0.4, pause=0.4)
    keyboard.hold("right", 1.5, pause=0.4)
    keyboard.hold("space", 0.06, pause=0.9)
    keyboard.hold("space", 0.4, pause=0.7)
    # A jump during a run ends the run key's repeats.
    keyboard.send("left", "press", 0.2)
    keyboard.hold("space", 0.2, pause=0.8)
    keyboard.send("left", "release", 0.4)
    # A diagonal.
    keyboard.send("up", "press", 0.1)
    keyboard.hold("right", 0.5, pause=0.1)
    keyboard.send("up", "release", 0.3)


def measure(terminal, keyboard):
    with play(terminal, keyboard, run_and_jump) as run:
        release_ms = run.slowest_release_ms()
        rights, jumps = run.ticks("right", "press"), run.ticks("space", "press")
        [left], [up] = run.ticks("left", "press"), run.ticks("up", "press")
        both_down_until = min(run.ticks("right", "release")[-1], *run.ticks("up", "release"))
        return {
            "0.4 s": run.distance(rights[0] - 1, rights[1] - 1) / run.overtime("right", 0, 0.4),
            "1.5 s": run.distance(rights[1] - 1, jumps[0] - 1) / run.overtime("right", 1, 1.5),
            "run and jump": run.distance(left - 1, up - 1) / run.overtime("left", 0, 1.2),
            "short jump": run.jump_height(jumps[0]),
            "long jump": run.jump_height(jumps[1]),
            "diagonal s": (both_down_until - rights[-1]) / TICKS_PER_SECOND,
            "release ms": release_ms,
        }


def is_near(value, expected):
    return abs(value - expected) <= TOLERANCE * expected


def check_figures(terminal, keyboard):
    figures = measure(terminal, keyboard)
    print(f"{terminal}: " + ", ".join(f"{name}: {value:.2f}" for name, value in figures.items()), flush=True)
    assert figures["long jump"] >= figures["short jump"] + 1, "jumps do not vary"
    assert is_near(figures["diagonal s"], 0.5), "two keys were not held together"
    return figures


def compare_with_kitty(terminal, keyboard, in_kitty):
    """Checks `terminal` against the median of the measurements `in_kitty`. After a miss it adds one, since kitty's may be the spoilt one."""
    figures = check_figures(terminal, keyboard)
    assert figures["release ms"] <= MAX_RELEASE_MS, "a release was late"
    for name in ["0.4 s", "1.5 s", "run and jump"]:
        if not is_near(figures[name], statistics.median(measured[name] for measured in in_kitty)):
            in_kitty.append(check_figures("kitty", keyboard))
            raise AssertionError(f"{name} is unlike kitty's")


def press_wasd(keyboard):
    for place in "wsd":
        keyboard.hold(place, 0.1, pause=0.05)
    keyboard.hold("a", 0.4, pause=0.2)


def check_places(terminal, keyboard):
    with play(terminal, keyboard, press_wasd) as run:
        for state in ["press", "release"]:
            places = [event.get("physical") for _, event in run.keys(state)][:4]
            assert places == [{"place": place} for place in "wsda"], f"the places at each {state} were {places}"
        assert run.hero(run.last_tick).x < run.hero(1).x - 2, "the hero did not run left"


def check_fallback(keyboard, variable):
    with play("tmux in xterm", keyboard, lambda keyboard: keyboard.hold("right", 0.3, pause=0.2), [variable]) as run:
        assert not run.had_releases, "the system was trusted"
        assert run.distance(1, run.last_tick) > 0.5, "the hero did not move"


def main():
    for name in ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY", "TMUX", "RUNEGRID_HELD_KEYS"]:
        os.environ.pop(name, None)
    os.environ["LC_ALL"] = "C.UTF-8"

    with display() as other_server:
        stale_display = "DISPLAY=" + os.environ["DISPLAY"]
        with display():
            keyboard = Keyboard()
            print("Distances and heights are in tiles.")
            in_kitty = [retry("kitty", lambda: check_figures("kitty", keyboard))]
            for terminal in ["xterm", "tmux in xterm"]:
                retry(terminal, lambda: compare_with_kitty(terminal, keyboard, in_kitty))

            def falls_back(what, variable):
                retry(what, lambda: check_fallback(keyboard, variable))
                print(f"{what}: falls back", flush=True)

            falls_back("an SSH login", "SSH_TTY=/dev/pts/0")
            # The game itself has no sign of the login, as in a pane that was opened before it.
            os.environ["SSH_CONNECTION"] = "127.0.0.1 2222 127.0.0.1 22"
            falls_back("tmux attached over SSH", "--unset=SSH_CONNECTION")
            del os.environ["SSH_CONNECTION"]
            falls_back("a stale display", stale_display)
            other_server.send_signal(signal.SIGSTOP)
            try:
                falls_back("a hung display", stale_display)
            finally:
                other_server.send_signal(signal.SIGCONT)

            for layout in ["fr", "ru"]:
                # A second layout of Latin letters is what lets xterm send Ctrl-C.
                subprocess.run(["setxkbmap", f"{layout},us"], check=True)
                for terminal in ["kitty", "xterm"]:
                    retry(f"WASD on {layout} in {terminal}", lambda: check_places(terminal, keyboard))
                    print(f"WASD on {layout} in {terminal}: by place", flush=True)
            keyboard.xlib.XCloseDisplay(keyboard.connection)


main()
