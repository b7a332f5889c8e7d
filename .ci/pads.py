"""Plays the arcade in headless Chromium with a stub for a gamepad. Usage: pads.py FOLDER [PICTURES]

FOLDER is what `runegrid web` made of the arcade. With PICTURES, screenshots are left in that folder.
"""

import io
import sys
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from chromium import launch, serve

FOLDER = sys.argv[1]
PICTURES = Path(sys.argv[2]) if len(sys.argv) > 2 else None
TIMEOUT = 90
# In the standard mapping.
SOUTH, DOWN = 0, 13

# As in Chromium, each call gives a new object, and empty slots are null. As for a hidden page, every rumble is refused.
STUB = """
window.stub = { isPlugged: false, polls: 0, held: [], axes: [0, 0, 0, 0], effects: [], resets: 0 };
const vibrationActuator = {
    async playEffect(kind, parameters) {
        stub.effects.push({ kind, ...parameters });
        throw new DOMException('The page is hidden', 'InvalidStateError');
    },
    async reset() { stub.resets += 1; },
};
navigator.getGamepads = () => {
    stub.polls += 1;
    const button = (_, index) => ({ pressed: stub.held.includes(index), value: Number(stub.held.includes(index)) });
    const pad = { id: 'Stub', index: 2, connected: true, mapping: 'standard', axes: [...stub.axes],
                  buttons: Array.from({ length: 17 }, button), vibrationActuator };
    return [null, null, stub.isPlugged ? pad : null, null];
};
"""


class Arcade:
    def __init__(self, browser, address):
        self.page = browser.new_context(viewport={"width": 640, "height": 384}).new_page()
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.add_init_script(STUB)
        self.page.goto(address)
        self.wait_for("the game to look for pads", lambda: self.page.evaluate("stub.polls"))

    def wait_for(self, what, is_ready):
        deadline = time.monotonic() + TIMEOUT
        while not (found := is_ready()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.05)
        assert not self.faults, self.faults
        return found

    def wait_for_title(self, title):
        self.wait_for(repr(title), lambda: self.page.title() == title)

    def change(self, script):
        """Changes the stub, and waits until the game has seen that."""
        polls = self.page.evaluate(f"() => {{ {script}; return stub.polls; }}")
        self.wait_for("a poll", lambda: self.page.evaluate("stub.polls") > polls)

    def plug(self):
        self.change("stub.isPlugged = true; dispatchEvent(new Event('gamepadconnected'))")

    def tap(self, button):
        """Holds a button for one poll. A longer hold might repeat, on a slow machine."""
        self.change(f"""
            const poll = navigator.getGamepads;
            stub.held = [{button}];
            navigator.getGamepads = () => {{
                const pads = poll();
                stub.held = [];
                navigator.getGamepads = poll;
                return pads;
            }}""")
        self.change("")

    def is_polling(self):
        polls = self.page.evaluate("stub.polls")
        self.page.wait_for_timeout(500)
        return self.page.evaluate("stub.polls") > polls

    def hero(self, picture_name):
        """The leftmost column of the hero's red cap, which the camera keeps in the lower left or near the middle."""
        picture = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        if PICTURES:
            picture.save(PICTURES / f"{picture_name}.png")
        for x in range(2, picture.width * 5 // 8, 2):
            for y in range(picture.height // 2, picture.height - 16, 2):
                red, green, blue = picture.getpixel((x, y))
                if red > 200 and green < 80 and blue < 90:
                    return x
        return None


def plugging(arcade):
    assert not arcade.is_polling(), "the page polls with no pad"
    arcade.plug()
    arcade.change("stub.isPlugged = false")
    assert not arcade.is_polling(), "the page polls after the pad has gone"
    print("plugging: right")


def menu(arcade):
    arcade.plug()
    arcade.tap(DOWN)
    arcade.tap(SOUTH)
    arcade.wait_for_title("Ember Deep")
    print("menu: right")


def platformer(arcade):
    def after_tap(look):
        # South starts the level, jumps, and tries again after the last life.
        arcade.tap(SOUTH)
        return look()

    arcade.plug()
    arcade.tap(SOUTH)
    arcade.wait_for_title("Meadow Run")
    start = arcade.wait_for("the hero", lambda: after_tap(lambda: arcade.hero("start")))
    arcade.change("stub.axes[0] = 1")
    arcade.wait_for("the hero to move right", lambda: after_tap(lambda: (arcade.hero("moved") or 0) > start + 16))
    print("stick: right")


def rumble(arcade):
    """Goes on from `platformer`, whose hero runs on into harm."""
    effect = arcade.wait_for("a rumble", lambda: arcade.page.evaluate("stub.effects[0]"))
    assert effect["kind"] == "dual-rumble", effect
    assert 0 < effect["strongMagnitude"] <= 1 and 0 < effect["weakMagnitude"] <= 1, effect
    assert 100 <= effect["duration"] <= 1000, effect

    def has_ended():
        arcade.page.keyboard.press("q")
        return "has ended" in "".join(arcade.page.locator("[role=alert]").all_inner_texts())
    arcade.wait_for("the game to end", has_ended)
    assert arcade.page.evaluate("stub.resets") == 1, "the rumble outlasts the game"
    assert not arcade.is_polling(), "the page polls after the game has ended"
    print("rumble: right")


def main():
    address = serve(FOLDER)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        arcade = Arcade(browser, address)
        plugging(arcade)
        menu(arcade)
        arcade.page.close()

        arcade = Arcade(browser, address)
        platformer(arcade)
        rumble(arcade)


main()
