//! The keyboard, the mouse and a gamepad, as the game sees them.

mod keyboard;
mod lamps;
mod mouse;
mod pad;

use runegrid::prelude::*;

use crate::theme::{PAGE, PANEL, TEXT, card};
use keyboard::Keyboard;
use mouse::Mouse;
use pad::Gamepad;

const KEYBOARD_AREA: Rect = Rect::new(2, 1, 60, 8);
const MOUSE_AREA: Rect = Rect::new(2, 10, 24, 9);
const PAD_AREA: Rect = Rect::new(29, 10, 33, 9);

pub struct Devices {
    keyboard: Keyboard,
    mouse: Mouse,
    pad: Gamepad,
}

impl Default for Devices {
    fn default() -> Self {
        Self { keyboard: Keyboard::new(), mouse: Mouse::new(), pad: Gamepad::new() }
    }
}

impl Scene for Devices {
    fn update(&mut self, cx: &mut Context) {
        let page = card(cx.screen.size()).corner() + PAGE.corner();
        self.keyboard.update(cx);
        self.mouse.update(cx, page + MOUSE_AREA.corner());
        self.pad.update(&mut cx.input);

        if !self.keyboard.lamps.any_lit() && !self.mouse.lamps.any_lit() && !self.pad.lamps.any_lit() {
            cx.wait();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        // As a shortcut, this Escape does not also reach the gallery.
        if self.mouse.is_locked && ui.shortcut(Key::Escape) {
            self.mouse.wants_lock = false;
        }
    }

    fn draw(&self, cx: &mut DrawContext) {
        let area = PAGE.moved(card(cx.size()).corner());
        let mut page = cx.canvas.region(area);
        page.fill(PAGE.size(), ' ', TEXT.on(PANEL));
        self.keyboard.paint(&mut page.region(KEYBOARD_AREA));
        self.mouse.paint(&mut page.region(MOUSE_AREA));
        self.pad.paint(&mut page.region(PAD_AREA));
    }
}
