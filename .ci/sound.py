"""Plays the platformer into a real PulseAudio with no speakers, and listens. Usage: sound.py RUNEGRID [FOLDER | --latency]

FOLDER is what `runegrid web` made of the arcade, which is then played in Chromium too. `--latency` checks nothing, and measures
the time from a tick to its sound instead.
"""

import contextlib
import json
import os
import pty
import random
import statistics
import subprocess
import sys
import tempfile
import termios
import threading
import time
import wave
from pathlib import Path

import numpy
from playwright.sync_api import sync_playwright

from chromium import launch, serve
from desktop import TIMEOUT, display, wait_for, xdotool
from pulse import RATE, Server, best_match, left_channel

RUNEGRID = Path(sys.argv[1]).resolve()
LEVEL = Path(__file__).resolve().parent.parent / "games/platformer/assets/meadow.tmx"
TICKS_PER_SECOND = 60
# A busy machine must not break the sound up.
SAFE_LATENCY = {"RUNEGRID_SOUND_LATENCY": "250"}
# The music is under the jump, so the two are never quite alike. The music alone comes to about 0.2.
MIN_LIKENESS = 0.7
JUMP_SECONDS = 0.1
NO_SOUND = "the game goes on without sound"


class Game:
    """The command, in a terminal of its own."""

    def __init__(self, server, *arguments, **variables):
        self.log_path = Path("game.log")
        self.log_path.unlink(missing_ok=True)
        self.terminal, child_end = pty.openpty()
        termios.tcsetwinsize(self.terminal, (24, 80))
        environment = {**server.environment, "TERM": "xterm-256color", "DISPLAY": "", **variables}
        self.process = subprocess.Popen([RUNEGRID, *arguments, "--log", self.log_path], env=environment,
                                        stdin=child_end, stdout=child_end, stderr=child_end, start_new_session=True)
        os.close(child_end)
        self.output = bytearray()
        # When the first output came since a key was last pressed.
        self.answer_time = None
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        # Reading fails once the game has ended.
        with contextlib.suppress(OSError):
            while piece := os.read(self.terminal, 1 << 16):
                self.answer_time = self.answer_time or time.monotonic()
                self.output += piece

    def press(self, key):
        self.answer_time = None
        os.write(self.terminal, key.encode())

    def log(self):
        return self.log_path.read_text() if self.log_path.exists() else ""

    def __enter__(self):
        wait_for("the game to draw", lambda: len(self.output) > 1000)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(TIMEOUT)


def platformer(server, *flags, **variables):
    return Game(server, "play", LEVEL, *flags, **SAFE_LATENCY, **variables)


def mix_of_replay(replay, *flags, environment=None):
    command = [RUNEGRID, "play", LEVEL, "--replay", replay, "--audio-out", "replayed.wav", *flags]
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL, timeout=TIMEOUT)
    return Path("replayed.wav").read_bytes()


def jump_alone():
    """The start of the jump's sound: what is left of the mix of a run with a jump, less that of a run without."""
    subprocess.run([RUNEGRID, "play", LEVEL, "--host", "headless", "--record", "still.replay"], check=True, stdout=subprocess.DEVNULL)
    tick = 30
    press = json.dumps([tick, {"key": {"key": "space", "state": "press"}}])
    Path("jump.replay").write_text(Path("still.replay").read_text() + press + "\n")
    still, jumping = (left_channel(mix_of_replay(name, "--host", "headless")[44:]) for name in ["still.replay", "jump.replay"])
    jump = (jumping - still)[tick * RATE // TICKS_PER_SECOND:][:int(JUMP_SECONDS * RATE)]
    assert numpy.abs(jump).max() > 0.1, "a jump adds no sound to the mix"
    assert best_match(jump, still)[0] < MIN_LIKENESS / 2, "the music alone is like the jump"
    return jump


def hear_jump(where, server, jump, press_space, attempts=8):
    """Jumps until that is found in the recording, at its own level."""
    for _ in range(attempts):
        server.recorder.clear()
        press_space()
        time.sleep(1.2)
        likeness, level = best_match(jump, server.recorder.samples())
        if likeness > MIN_LIKENESS and abs(level - 1) < 0.15:
            print(f"{where}: the jump is heard, with a likeness of {likeness:.2f} and a level of {level:.2f}")
            return
    raise AssertionError(f"{where}: the jump is not heard; the last likeness is {likeness:.2f}, and the level {level:.2f}")


def terminal(server, jump):
    with platformer(server, "--record", "run.replay", "--audio-out", "live.wav") as game:
        server.recorder.wait_for_sound("the music")
        hear_jump("a terminal", server, jump, lambda: game.press(" "))
    assert Path("live.wav").read_bytes() == mix_of_replay("run.replay", "--host", "headless"), "a replay has another mix"
    print("--audio-out: a terminal's is the same as its headless replay's")


def window(server, jump):
    with display():
        environment = {**server.environment, **SAFE_LATENCY, "DISPLAY": os.environ["DISPLAY"]}
        flags = ["--host", "window", "--size", "40x12"]
        game = subprocess.Popen([RUNEGRID, "play", LEVEL, *flags], env=environment)
        try:
            found = wait_for("the window", lambda: xdotool("search", "--onlyvisible", "--name", "Meadow"))
            xdotool("windowfocus", "--sync", found)
            hear_jump("a window", server, jump, lambda: xdotool("key", "space"))
        finally:
            game.terminate()
            game.wait()
        in_window = mix_of_replay("jump.replay", "--host", "window", environment=environment)
    assert in_window == mix_of_replay("jump.replay", "--host", "headless"), "a window has another mix"
    print("--audio-out: a window's is the same as a headless run's")


def alsa(server, jump):
    """The game finds no server, and ALSA's default device leads to ours."""
    settings = Path("asound.conf").resolve()
    settings.write_text(f'pcm.default {{ type pulse server "unix:{server.socket}" }}')
    with platformer(server, PULSE_SERVER="unix:/nonexistent", ALSA_CONFIG_PATH=str(settings)) as game:
        hear_jump("ALSA", server, jump, lambda: game.press(" "))


def unheard(server):
    ways = {
        "--mute": lambda: platformer(server, "--mute"),
        "RUNEGRID_SOUND=off": lambda: platformer(server, RUNEGRID_SOUND="off"),
        "an SSH login": lambda: platformer(server, SSH_CONNECTION="127.0.0.1 1 127.0.0.1 22"),
        "the arcade's preview": lambda: Game(server, "--seed", "1"),
    }
    for way, start in ways.items():
        with start():
            time.sleep(0.5)
            assert server.stream_count() == 0, f"{way} is heard"
    print(f"not heard: {', '.join(ways)}")


def run_unheard(server, fault, **variables):
    """Plays for five seconds with no working output, and checks that only the log tells."""
    start = time.monotonic()
    with platformer(server, "--frames", str(5 * TICKS_PER_SECOND), **variables) as game:
        assert game.process.wait(TIMEOUT) == 0
        seconds = time.monotonic() - start
    assert game.log().count(NO_SOUND) == 1, game.log()
    assert NO_SOUND.encode() not in game.output, "the fault is on the screen"
    assert b"ALSA" not in game.output, "ALSA prints on the screen"
    # One wait for a frozen server would take three seconds.
    assert seconds < 7.5, f"five seconds of the game took {seconds:.1f}"
    print(f"{fault}: five seconds took {seconds:.2f}, and the log says {game.log().strip()!r}")


def faults(server, jump):
    Path("broken.conf").write_text("pcm.default { type hw card 31 }")
    run_unheard(server, "no server", PULSE_SERVER="unix:/nonexistent", ALSA_CONFIG_PATH=str(Path("broken.conf").resolve()))
    server.freeze()
    run_unheard(server, "a frozen server")
    server.thaw()

    with platformer(server) as game:
        server.recorder.wait_for_sound("the music")
        server.freeze()
        wait_for("the log to tell of the frozen server", lambda: NO_SOUND in game.log())
        server.kill()
        time.sleep(1.5)
        server.start()
        hear_jump("a server that froze, died and came back", server, jump, lambda: game.press(" "))
        assert game.log().count(NO_SOUND) == 1, game.log()


def browser(server, jump, folder):
    def set_visibility(state):
        page.evaluate("""state => {
            Object.defineProperty(document, 'visibilityState', { value: state, configurable: true });
            document.dispatchEvent(new Event('visibilitychange'));
        }""", state)

    with sync_playwright() as playwright:
        chromium = launch(playwright, "--autoplay-policy=document-user-activation-required", sound_environment=server.environment)
        page = chromium.new_context(viewport={"width": 320, "height": 192}).new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.goto(serve(folder))
        # Running a script in the page would count as a gesture, so only keys are used until there has been sound.
        server.recorder.clear()
        for _ in range(90):
            page.keyboard.press("Enter")
            time.sleep(1)
            if server.recorder.first_sound_time:
                break
        assert server.recorder.first_sound_time, "Chromium makes no sound"
        page.keyboard.press("Enter")
        hear_jump("Chromium", server, jump, lambda: page.keyboard.press("Space"), attempts=30)

        set_visibility("hidden")
        wait_for("a hidden page to fall silent", lambda: server.recorder.is_silent_for(1.5))
        set_visibility("visible")
        server.recorder.wait_for_sound("a page that is shown again")
        assert not errors, errors
        chromium.close()
    print("Chromium: a hidden page is silent, and is heard again when it is shown")


def latency(server):
    """Plays a click again and again in `runegrid view`. The tick's time is when its frame arrives, which is a little later."""
    with wave.open("click.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"\x00\x40" * (RATE // 50))
    delays = []
    with Game(server, "view", "click.wav") as game:
        for _ in range(100):
            time.sleep(random.uniform(0.15, 0.25))
            server.recorder.clear()
            game.press(" ")
            wait_for("the click", lambda: server.recorder.first_sound_time)
            delays.append(1000 * (server.recorder.first_sound_time - game.answer_time))
    print(f"from the tick to the recorder: median {statistics.median(delays):.1f} ms, worst {max(delays):.1f} ms of {len(delays)}")


def main():
    last_argument = sys.argv[2] if len(sys.argv) > 2 else None
    folder = last_argument and Path(last_argument).resolve()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        server = Server(scratch)
        try:
            server.start()
            if last_argument == "--latency":
                latency(server)
                return
            jump = jump_alone()
            unheard(server)
            terminal(server, jump)
            window(server, jump)
            alsa(server, jump)
            faults(server, jump)
            if folder:
                browser(server, jump, folder)
            else:
                print("no folder was given, so Chromium is left out")
        finally:
            server.kill()


main()
