"""Real keys and a real mouse, for the program `events`. A window and a browser must make the same events of them."""

import contextlib
import re
import subprocess
import time

from desktop import TIMEOUT, wait_for, xdotool

CELL = (8, 16)
# The X server's codes for keys, by what a US keyboard has on them. With a name, xdotool would look for it in the layout.
CODES = {"2": 11, "0": 19, "w": 25, "e": 26, "t": 28, "[": 34, "d": 40, "f": 41, "v": 55, "/": 61,
         "Keypad4": 83, "Keypad5": 84, "KeypadEnter": 104, "NumLock": 77, "CapsLock": 66,
         "LeftShift": 50, "RightShift": 62, "LeftControl": 37, "RightControl": 105, "LeftAlt": 64, "RightAlt": 108}
# This key follows each piece of input, so that its event shows that no more is to come.
END_KEY, END_EVENT = "F9", "Function(9)"


def keys(*chords):
    """The xdotool command that presses each of `chords`, such as "LeftShift+d", by the places of its keys."""
    commands = []
    for chord in chords:
        codes = [CODES.get(name, name) for name in chord.split("+")]
        commands += [f"keydown {code}" for code in codes] + [f"keyup {code}" for code in reversed(codes)]
    return " ".join(commands)


@contextlib.contextmanager
def layout(name):
    subprocess.run(["setxkbmap", name], check=True)
    try:
        yield
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


class Player:
    """Gives input to a game whose lines `read_log` returns, and whose first cell is at `corner` of the display."""

    def __init__(self, read_log, corner):
        self.read_log, self.corner = read_log, corner

    @contextlib.contextmanager
    def logging(self, only, is_complete):
        """Yields a list, which after the block has the lines that it caused and that begin with a match of `only`."""
        start, lines = len(self.read_log()), []
        yield lines

        def caused():
            return [line for line in self.read_log()[start:] if re.match(only, line) and END_EVENT not in line]
        deadline = time.monotonic() + TIMEOUT
        while not is_complete(caused()) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.finish(start)
        lines += caused()

    def finish(self, start):
        xdotool("key", END_KEY)
        wait_for("the end of the input", lambda: f"Release {END_EVENT}" in self.read_log()[start:])

    @contextlib.contextmanager
    def expecting(self, expected, only="Press|Release|Text"):
        with self.logging(only, lambda lines: len(lines) >= len(expected)) as lines:
            yield
        assert lines == expected, f"\nexpected {expected}\n but got {lines}"

    def expect(self, command, expected, only="Press|Release|Text"):
        with self.expecting(expected, only):
            xdotool(*command.split())

    def move_to(self, column, row):
        return f"mousemove {self.corner[0] + CELL[0] * column + 4} {self.corner[1] + CELL[1] * row + 8}"

    @contextlib.contextmanager
    def typing(self):
        self.expect("key F2 sleep 0.3", ["Press Function(2)"], only="Press|Focus")
        yield
        self.expect("key F2 sleep 0.3", ["Press Function(2)"], only="Press|Focus")


def texts(text):
    return [f"Text('{character}')" for character in text]


def check_letters(player):
    player.expect(keys("d"), ["Press Char('d') at Place('d')", "Text('d')", "Release Char('d') at Place('d')"])
    capital = ["Press SHIFT+Char('d') at Place('d')", "Text('D')"]
    player.expect(keys("LeftShift+d"), capital, only="Press.*Char|Text")
    player.expect(keys("CapsLock", "d", "CapsLock"), capital, only="Press|Text")
    player.expect(keys("LeftShift+/"), ["Press Char('?') at Place('/')", "Text('?')"], only="Press.*Char|Text")
    player.expect(keys("LeftControl+d"), ["Press CONTROL+Char('d') at Place('d')"], only="Press.*Char|Text")
    with layout("ru"):
        player.expect(keys("w"), ["Press Char('w') at Place('w')", "Text('ц')"], only="Press|Text")
    with layout("fr"):
        player.expect(keys("w"), ["Press Char('z') at Place('w')", "Text('z')"], only="Press|Text")
        player.expect(keys("RightAlt+0"), ["Press RightAlt at RightAlt", "Press Char('@') at Place('0')", "Text('@')"], only="Press|Text")


def check_dead_keys(player):
    with layout("fr"):
        with player.typing():
            player.expect(keys("f", "[", "e", "t", "e"), texts("fête"), only=r"Text|Press Place")
        player.expect(keys("["), ["Press Place('[') at Place('[')", "Release Place('[') at Place('[')"])
        player.expect(keys("Left", "f", "[", "e", "t", "e"), texts("fête"), only="Text")
        # Chromium reports no release while a dead key waits.
        player.expect(f"keydown {CODES['w']} {keys('[')} keyup {CODES['w']}", ["Release Char('z') at Place('w')"], only="Release Char")


def check_keypad(player):
    player.expect(keys("Keypad4", "Keypad5", "KeypadEnter"),
                  ["Press Left at Keypad('4')", "Press Keypad('5') at Keypad('5')", "Press Enter at KeypadEnter"], only="Press|Text")
    player.expect(keys("NumLock", "Keypad4", "Keypad5", "NumLock"),
                  ["Press Char('4') at Keypad('4')", "Text('4')", "Press Char('5') at Keypad('5')", "Text('5')"], only="Press|Text")


def check_modifiers(player):
    names = ["LeftShift", "RightShift", "LeftControl", "RightControl", "LeftAlt", "RightAlt"]
    with player.logging("Press", lambda lines: len(lines) >= len(names) + 2) as lines:
        xdotool(*keys(*names, "LeftShift+LeftAlt").split())
    assert [line.split()[-1] for line in lines] == [*names, "LeftShift", "LeftAlt"], lines


def check_paste(player):
    player.expect("key F4 sleep 0.5", ["Press Function(4)"], only="Press")
    pasted = ["Press CONTROL+Char('v') at Place('v')", 'Paste("copied text")']
    player.expect(keys("LeftControl+v"), pasted, only="Press.*Char|Paste|Text")
    with player.typing():
        player.expect(keys("LeftControl+v"), pasted, only="Press.*Char|Paste|Text")
        player.expect(keys("LeftShift+Insert"), ['Paste("copied text")'], only="Paste|Text")


def check_mouse(player):
    player.expect(player.move_to(20, 10), ["Mouse Move 20,10"], only="Mouse Move 20,10")
    for number, button in {1: "Left", 2: "Middle", 3: "Right", 8: "Back", 9: "Forward"}.items():
        player.expect(f"click {number}", [f"Mouse Press({button}) 20,10", f"Mouse Release({button}) 20,10"], only="Mouse [PR]|Focus|Paste")
    player.expect("keydown 50 click 1 keyup 50", ["Mouse SHIFT+Press(Left) 20,10"], only="Mouse.*Press")
    for number, notches in {5: "0,1", 4: "0,-1", 7: "1,0"}.items():
        player.expect(f"click {number}", [f"Scroll {notches}"], only="Scroll")


def total_motion(lines):
    moves = [line.removeprefix("Motion ").split(",") for line in lines if line.startswith("Motion")]
    return sum(int(x) for x, _ in moves), sum(int(y) for _, y in moves)


def check_pointer_lock(player):
    player.expect("key F3 sleep 0.3", ["PointerLock(true)"], only="PointerLock")
    # This is further than the display is wide.
    with player.logging("Motion|Mouse", lambda lines: total_motion(lines)[0] >= 1500) as lines:
        xdotool(*"mousemove_relative -- 50 -5 sleep 0.05".split() * 30)
    assert total_motion(lines) == (1500, -150), lines
    assert all(line.startswith("Motion") for line in lines), f"a locked pointer has moved: {lines}"
    player.expect("click 1", ["Mouse Press(Left) 20,10"], only="Mouse Press")
    player.expect("key F3 sleep 0.3", ["PointerLock(false)"], only="PointerLock")
    player.expect("mousemove_relative 8 0 click 1", ["Mouse Press(Left) 21,10"], only="Mouse Press|Motion|PointerLock")


def check_all(player):
    for check in (check_letters, check_keypad, check_modifiers, check_paste, check_mouse, check_pointer_lock, check_dead_keys):
        check(player)
