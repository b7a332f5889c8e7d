"""Plays games in headless Chromium, on loopback. Usage: browser.py RUNEGRID ENDINGS FOLDER [PICTURES]

FOLDER is what `runegrid web` made of the arcade, and has in `endings/` what it made of that program, whose native build is
ENDINGS. With PICTURES, screenshots are left in that folder.
"""

import functools
import io
import os
import pty
import select
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright

from chromium import launch, serve

RUNEGRID, ENDINGS, FOLDER = sys.argv[1:4]
PICTURES = Path(sys.argv[4]) if len(sys.argv) > 4 else None
PATIENCE = 90
CELL = (8, 16)


def wait_for(what, is_ready):
    deadline = time.monotonic() + PATIENCE
    while not (found := is_ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


def inks(picture):
    """Each cell's pixels that differ from its corner, row by row."""
    def ink(x, y):
        cell = picture.crop((x, y, x + CELL[0], y + CELL[1]))
        paper = Image.new("RGB", CELL, cell.getpixel((7, 15)))
        return ImageChops.difference(cell, paper).convert("L").point(lambda level: 255 * (level > 24)).tobytes()
    return [[ink(x, y) for x in range(0, picture.width, CELL[0])] for y in range(0, picture.height, CELL[1])]


@functools.cache
def lettering(text):
    """The ink of `text`, plain and bold."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.png"
        subprocess.run([RUNEGRID, "print", f"[c:r b:black]{text}\n[c:bold]{text}", "-o", path], check=True)
        return inks(Image.open(path).convert("RGB"))


class Tab:
    def __init__(self, context, address):
        self.page, self.faults = context.new_page(), []
        self.page.on("pageerror", self.faults.append)
        self.page.goto(address)

    def picture(self, name=None):
        note = self.page.locator("[role=alert]").all_inner_texts()
        assert not self.faults and not note, (self.faults, note)
        picture = Image.open(io.BytesIO(self.page.screenshot(scale="css"))).convert("RGB")
        if PICTURES:
            picture.save(PICTURES / f"{name or 'last'}.png")
        return picture

    def find(self, text):
        """The middle of the first cell of `text`, once that shows."""
        plain, bold = lettering(text)

        def look():
            for y, row in enumerate(inks(self.picture())):
                for x in range(len(row) - len(text) + 1):
                    if all(row[x + index] in (plain[index], bold[index]) for index in range(len(text))):
                        return CELL[0] * x + 4, CELL[1] * y + 8
        return wait_for(repr(text), look)

    def click(self, text):
        self.page.mouse.click(*self.find(text))


def hero(picture):
    """The mean column of the hero's red cap, which nothing else in the lower left has."""
    columns = [x for y in range(picture.height // 2, picture.height - 16, 2) for x in range(0, picture.width // 2, 2)
               if (pixel := picture.getpixel((x, y)))[0] > 200 and pixel[1] < 80 and pixel[2] < 90]
    return columns and sum(columns) / len(columns)


def platformer(context, address):
    tab = Tab(context, address)
    tab.click("Meadow Run")
    left = tab.find("Play")[0]
    tab.page.set_viewport_size({"width": 800, "height": 384})
    wait_for("the grid to follow the page", lambda: tab.find("Play")[0] == left + 80)
    tab.page.set_viewport_size({"width": 640, "height": 384})
    wait_for("the grid to follow it back", lambda: tab.find("Play")[0] == left)
    tab.page.touchscreen.tap(*tab.find("Play"))
    start = wait_for("the hero", lambda: hero(tab.picture("start")))
    tab.page.reload()
    tab.click("Meadow Run")
    tab.click("Continue")

    def has_moved():
        # On a slow machine the beetle may win meanwhile, and Enter tries again.
        tab.page.keyboard.press("Enter")
        tab.page.keyboard.press("ArrowRight", delay=300)
        return (hero(tab.picture("moved")) or start) > start + 16
    tab.page.evaluate("document.body.style.height = '3000px'")
    wait_for("the hero to move right", has_moved)
    for key in ("Space", "ArrowDown", "PageDown"):
        tab.page.keyboard.press(key)
    tab.picture()
    assert tab.page.evaluate("scrollY") == 0, "game keys scroll the page"
    tab.page.close()
    print("platformer: right")


def flight(context, address):
    server = subprocess.Popen([RUNEGRID, "serve", "--listen", "127.0.0.1:0", "--allow-origin", address], stdout=subprocess.PIPE, text=True)
    terminal, other_end = pty.openpty()
    native = None
    try:
        port = server.stdout.readline().split()[-1]
        native = subprocess.Popen([RUNEGRID, "demo", "flight", "--join", port, "--name", "Ada", "--size", "60x16"],
                                  stdin=other_end, stdout=other_end, env={**os.environ, "TERM": "xterm-256color"})
        shown = bytearray()

        def read():
            while native.poll() is None:
                if select.select([terminal], [], [], 0.1)[0]:
                    shown.extend(os.read(terminal, 1 << 16))
        threading.Thread(target=read, daemon=True).start()

        tab = Tab(context, address)
        tab.click("Flight")
        tab.click("Join")
        tab.find("Connect")
        tab.page.keyboard.press("End")
        for _ in "127.0.0.1:7777":
            tab.page.keyboard.press("Backspace")
        tab.page.keyboard.type(port + "\n")
        tab.find("2 flying")
        tab.page.keyboard.type("tgreetings\n")
        wait_for("the browser's chat in the terminal", lambda: b"greetings" in shown)
        os.write(terminal, b"twelcome\r")
        tab.page.keyboard.press("t")
        tab.find("Ada: welcome")
        tab.picture("chat")
        tab.page.close()
        print("chat: right")
    finally:
        for process in filter(None, (native, server)):
            process.kill()


def pixel_ratio(browser, address):
    page = browser.new_context(viewport={"width": 640, "height": 384}, device_scale_factor=2).new_page()
    page.goto(address)
    wait_for("a canvas with twice the pixels", lambda: page.evaluate("runegrid.width") == 1280)
    page.keyboard.press("q")
    wait_for("the game to end", lambda: "has ended" in "".join(page.locator("[role=alert]").all_inner_texts()))
    print("pixel ratio: right")


class Probe:
    """The game that can be ended in every way, on a page of its own, once it has scored twice."""

    SAVES = "Object.keys(localStorage).map(key => key.replace('runegrid/endings/', '')).filter(name => !name.endsWith('.previous')).sort()"

    def __init__(self, context, address, keys="xx"):
        self.page = context.new_page()
        self.page.goto(f"{address}/endings/?keys={keys}")
        wait_for("the score", lambda: self.page.title() == f"score {len(keys)}")

    def saves(self):
        return self.page.evaluate(self.SAVES)

    def ends_with(self, key, note):
        self.page.keyboard.press(key)
        wait_for(repr(note), lambda: note in "".join(self.page.locator("[role=alert]").all_inner_texts()))
        return self.saves()


def endings(browser, address):
    """The browser's column of the manual's table of endings."""
    both = ["autosave.save", "end.save"]

    def probe():
        for context in browser.contexts:
            context.close()
        return Probe(browser.new_context(viewport={"width": 320, "height": 96}), address)

    assert probe().ends_with("q", "The game has ended.") == both
    assert probe().ends_with("f", "the dragon has won") == both
    assert "end.save" not in probe().ends_with("p", "testing/pty/src/endings.rs:")

    game = probe()
    game.page.goto(f"{address}/endings/game.js")
    assert game.saves() == both, "leaving the page does not save"

    game = probe()
    wait_for("an autosave, which is what a kill would leave", lambda: game.saves() == ["autosave.save"])
    # All in one call, so that no timer can have saved meanwhile.
    hide = """() => {
        localStorage.clear();
        Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
        document.dispatchEvent(new Event('visibilitychange'));
        return %s;
    }""" % Probe.SAVES
    assert game.page.evaluate(hide) == ["autosave.save"], "hiding the page does not save at once"

    older = probe()
    wait_for("the first tab's save", lambda: older.saves() == ["autosave.save"])
    first = older.page.evaluate("localStorage['runegrid/endings/autosave.save']")
    newer = Probe(older.page.context, address, keys="xxxxx")
    second = wait_for("the second tab's save", lambda: (save := older.page.evaluate("localStorage['runegrid/endings/autosave.save']")) != first and save)
    older.page.keyboard.press("x")
    wait_for("the first tab to keep its progress beside the slot", lambda: "autosave.conflict-1" in older.saves())
    assert newer.page.evaluate("localStorage['runegrid/endings/autosave.save']") == second
    print("endings: right")


def options(browser, address):
    native = subprocess.run([ENDINGS, "--host", "headless", "--seed", "7", "--size", "60x5", "--keys", "n"], check=True, stdout=subprocess.PIPE, text=True)
    page = browser.new_page()
    page.goto(f"{address}/endings/?seed=7&size=60x5&keys=n&utm_source=elsewhere&host=example&frames=many")
    wait_for("the native run's size and random number", lambda: page.title() == native.stdout.splitlines()[0])
    print("options: right")


def main():
    address = serve(FOLDER)
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(viewport={"width": 640, "height": 384}, has_touch=True)
        platformer(context, address)
        flight(context, address)
        endings(context.browser, address)
        options(context.browser, address)
        # An emulated ratio does not change the pixels that an element is said to have.
        pixel_ratio(launch(playwright, "--force-device-scale-factor=2"), address)


main()
