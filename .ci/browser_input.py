"""Gives real keys, a real mouse and several fingers to a game in a windowed Chromium under Xvfb. Usage: browser_input.py FOLDER

FOLDER is what `runegrid web` made of the program `events`. A headless browser has no layouts, input method or shortcuts of its own.
"""

import sys

from playwright.sync_api import sync_playwright

import real_input
from chromium import launch, serve
from desktop import display, wait_for, xdotool
from real_input import CELL, keys, layout, texts

IS_TYPING = "document.activeElement.tagName == 'TEXTAREA'"
IS_TYPING_SECRET = "document.activeElement.type == 'password'"


class Tab(real_input.Player):
    def __init__(self, context, address):
        self.page, self.lines, self.faults = context.new_page(), [], []
        self.page.on("console", lambda message: message.type == "log" and self.lines.append(message.text))
        self.page.on("pageerror", self.faults.append)
        self.devtools = context.new_cdp_session(self.page)
        self.page.goto(address)
        super().__init__(self.read_console, corner=(0, 0))
        wait_for("the game", lambda: "Focus(true)" in self.read_console())

    def read_console(self):
        # Playwright hands messages over only during a call.
        self.page.wait_for_timeout(1)
        assert not self.faults, self.faults
        return self.lines

    def wait_until(self, condition):
        wait_for(condition, lambda: self.page.evaluate(condition))

    def compose(self, text):
        self.devtools.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})


class Window(Tab):
    """A tab that has the display's keys and mouse."""

    def __init__(self, browser, address):
        super().__init__(browser.new_context(no_viewport=True), address)
        self.window = wait_for("the window", lambda: xdotool("search", "--onlyvisible", "--name", "^Events"))
        xdotool("windowfocus", self.window)
        self.page.evaluate("addEventListener('mousemove', event => window.corner = [event.screenX - event.clientX, event.screenY - event.clientY])")
        self.corner = wait_for("the mouse", lambda: xdotool("mousemove", 299, 400, "mousemove", 300, 400) or self.page.evaluate("window.corner"))


class Phone(Tab):
    """A tab the size of a phone, which is touched through the developer tools."""

    def __init__(self, browser, address):
        context = browser.new_context(viewport={"width": 384, "height": 640}, device_scale_factor=3, is_mobile=True, has_touch=True)
        super().__init__(context, address)

    def finish(self, start):
        self.page.keyboard.press(real_input.END_KEY)
        wait_for("the end of the input", lambda: f"Release {real_input.END_EVENT}" in self.read_log()[start:])

    def touch(self, kind, fingers):
        """`fingers` has the cell of each finger, by its number."""
        points = [{"id": number, "x": CELL[0] * column + 4, "y": CELL[1] * row + 8} for number, (column, row) in fingers.items()]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(self, cell):
        self.touch("touchStart", {0: cell})
        self.touch("touchEnd", {})

    def edit(self, command, text=""):
        """Changes the focused field as Android's keyboards do, with a key code that says nothing."""
        self.devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Unidentified", "windowsVirtualKeyCode": 229})
        self.page.evaluate("([command, text]) => document.execCommand(command, false, text)", [command, text])
        self.devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": "Unidentified", "windowsVirtualKeyCode": 229})


def check_chords_of_the_game(tab):
    chords = {"ctrl+s": "CONTROL+Char('s') at Place('s')", "ctrl+a": "CONTROL+Char('a') at Place('a')",
              "ctrl+z": "CONTROL+Char('z') at Place('z')", "ctrl+p": "CONTROL+Char('p') at Place('p')",
              "ctrl+Left": "CONTROL+Left", "shift+Right": "SHIFT+Right", "Tab": "Tab", "F1": "Function(1)"}
    tab.expect("key " + " ".join(chords), [f"Press {event}" for event in chords.values()], only="Focus|Press (?!.*at Left)")
    assert len(tab.page.context.pages) == 1, "the browser has acted on a key of the game"


def check_shortcuts_of_the_browser(tab):
    not_a_modifier = "Scroll|Text|Press (?!.*at Left)"
    tab.page.evaluate("history.pushState(null, '', '#second')")
    with tab.expecting([], only=not_a_modifier):
        xdotool("key", "alt+Left")
        tab.wait_until("location.hash == ''")
        xdotool("key", "alt+Right")
        tab.wait_until("location.hash == '#second'")
        xdotool("key", *["ctrl+minus"] * 5)
        tab.wait_until("devicePixelRatio == 0.5")
    tab.expect("click 5", ["Scroll 0,1"], only="Scroll")
    with tab.expecting([], only=not_a_modifier):
        xdotool("key", "ctrl+0")
        tab.wait_until("devicePixelRatio == 1")

    tab.page.evaluate("window.left = []; addEventListener('keydown', event => event.defaultPrevented || left.push(event.code))")
    with layout("fr"):
        tab.expect(keys("LeftControl+2"), [], only=not_a_modifier)
    assert tab.page.evaluate("left") == ["Digit2"]

    xdotool("key", "F5")
    wait_for("the page to load again", lambda: tab.read_log().count("Start touch=false") == 2)


def check_escape_from_pointer_lock(tab):
    tab.expect("key F3 sleep 0.3", ["PointerLock(true)"], only="PointerLock")
    tab.expect("key Escape", ["PointerLock(false)"], only="PointerLock")
    # Chromium refuses the lock for a while after Escape, and that must be no error.
    tab.expect("click 1", [], only="Focus")
    with tab.logging("PointerLock", bool):
        xdotool("sleep", 2, "click", 1)
    assert tab.page.evaluate("document.pointerLockElement == runegrid")
    tab.expect("key F3", ["PointerLock(false)"], only="PointerLock")


def check_input_method(tab):
    with tab.typing():
        with tab.expecting(texts("日本"), only="Text|Press"):
            tab.compose("に")
            tab.compose("にほん")
            assert tab.page.inner_text("body") == "にほん", "what is being composed does not show"
            tab.page.keyboard.insert_text("日本")
        with tab.expecting([*texts("ka"), "Mouse Press(Left) 20,10"], only="Text|Focus|Mouse Press"):
            tab.compose("ka")
            xdotool(*tab.move_to(20, 10).split(), "click", 1)
    assert not tab.page.evaluate(IS_TYPING), "the input method stays on"


def check_masked_box(tab):
    with tab.expecting(['Form "a" "fête"', 'Form "a" "fête"'], only="Form|Focus"):
        xdotool("key", "F7")
        tab.wait_until(IS_TYPING)
        xdotool("key", "a", "Tab")
        tab.wait_until(IS_TYPING_SECRET)
        with layout("fr"):
            xdotool(*keys("f", "[", "e").split())
            tab.finish(len(tab.read_log()))
        tab.compose("te")
        assert tab.page.inner_text("body") == "", "a secret shows while it is composed"
        tab.page.keyboard.insert_text("te")
        assert tab.page.evaluate("document.activeElement.value.trim()") == "", "a secret stays in the page"
        tab.page.keyboard.press("Enter")

        # The word that is unfinished when the focus moves on must not reach the plain box.
        tab.compose("more")
        tab.page.evaluate("runegrid.dispatchEvent(new KeyboardEvent('keydown', { key: 'Tab', code: 'Tab', shiftKey: true }))")
        tab.wait_until(IS_TYPING)
        xdotool("key", "Tab")
        tab.wait_until(IS_TYPING_SECRET)
        xdotool("key", "Return", "F7")
    tab.wait_until("document.activeElement == runegrid && !document.querySelector('input')")


def check_touchpad(tab):
    with tab.expecting(["Scroll 0,1"], only="Scroll"):
        tab.page.evaluate("for (let step = 0; step < 9; step++) runegrid.dispatchEvent(new WheelEvent('wheel', { deltaY: 6 }))")


def check_fingers(phone):
    assert "Start touch=true" in phone.read_log()
    wait_for("cells of a readable size", lambda: "Resize 48x40" in phone.read_log())
    phone.page.evaluate("document.body.style.height = '3000px'")
    with phone.logging("Touch", lambda lines: len(lines) >= 6) as lines:
        phone.touch("touchStart", {0: (20, 30)})
        phone.touch("touchStart", {0: (20, 30), 1: (24, 30)})
        phone.touch("touchMove", {0: (5, 10), 1: (24, 30)})
        phone.touch("touchMove", {0: (5, 10), 1: (40, 20)})
        phone.touch("touchEnd", {})
    paths = {}
    for line in lines:
        step, finger = line.removeprefix("Touch ").split(" by ")
        paths.setdefault(finger, []).append(step)
    assert list(paths.values()) == [["Start 20,30", "Move 5,10", "End 5,10"], ["Start 24,30", "Move 40,20", "End 40,20"]], lines
    assert phone.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1], "fingers scroll or zoom the page"


def check_masked_box_on_a_phone(phone):
    phone.page.keyboard.press("F7")
    phone.wait_until(IS_TYPING)
    phone.page.evaluate("window.focused = []; addEventListener('focusout', event => focused.push(event.relatedTarget?.type))")
    phone.tap((20, 2))
    phone.wait_until(IS_TYPING_SECRET)
    assert phone.page.evaluate("focused") == ["password"], "the keyboard goes away between two boxes"
    with phone.expecting(['Form "" "p n"'], only="Form|Focus"):
        phone.edit("insertText", "pin")
        phone.edit("delete")
        phone.edit("delete")
        phone.edit("insertText", " ")
        phone.edit("insertText", "n")
        phone.page.keyboard.press("Enter")
    phone.page.keyboard.press("F7")
    phone.wait_until("document.activeElement == runegrid")


def check_keyboard_of_a_phone(phone):
    phone.tap((5, 0))
    phone.wait_until(IS_TYPING)
    with phone.expecting(["Press Backspace", *texts("hi"), "Press Backspace", *texts("ey"), "Press Enter"], only="Text|Press|Focus"):
        phone.edit("delete")
        phone.edit("insertText", "hi")
        phone.edit("delete")
        phone.compose("e")
        phone.page.keyboard.insert_text("ey")
        phone.edit("insertLineBreak")

    # An iPhone opens its keyboard only for a focus within the tap.
    phone.page.evaluate("() => { document.activeElement.focus = () => window.focusedIn = window.event?.type }")
    phone.tap((20, 3))
    phone.wait_until("window.focusedIn == 'touchend'")
    phone.tap((5, 0))
    phone.wait_until("document.activeElement == runegrid")


def main():
    with display(), sync_playwright() as playwright:
        address = serve(sys.argv[1])
        browser = launch(playwright, "--window-position=0,0", "--window-size=900,700", headless=False)
        tab = Window(browser, address)
        real_input.check_all(tab)
        for check in (check_chords_of_the_game, check_escape_from_pointer_lock, check_input_method, check_masked_box, check_touchpad,
                      check_shortcuts_of_the_browser):
            check(tab)
        print("keys and mouse: right")
        tab.page.context.close()

        phone = Phone(browser, address)
        check_fingers(phone)
        check_masked_box_on_a_phone(phone)
        check_keyboard_of_a_phone(phone)
        print("touch: right")


if __name__ == "__main__":
    main()
