//! The scenes of `runegrid view`, and what they have in common.

mod art;
mod font;
mod model;
mod sound;

use runegrid::prelude::*;
use runegrid::ui::KeyHints;
use runegrid::{Trigger, text};

pub use art::{ArtSettings, ArtViewer, Choice};
pub use font::FontViewer;
pub use model::ModelViewer;
pub use sound::SoundViewer;

const BAR: Style = Color::hex(0x9aa3c7).on(Color::hex(0x14162a));
const ACCENT: Color = Color::hex(0xf5c463);

/// Fills the bottom row: `hints` on the left, and as much of `status` as then fits on the right. A click on a hint presses its key.
fn show_status_bar(cx: &mut Context, hints: &[(&str, &str)], status: &str) {
    let screen = &mut cx.screen;
    let width = screen.width();
    let y = screen.height() - 1;
    screen.fill((0, y, width, 1), ' ', BAR);

    let hints = KeyHints::new(hints).key_style(ACCENT).meaning_style(BAR);
    let end_of_hints = hints.draw(screen, (1, y), width - 1);
    let right_aligned = width - 1 - text::width(status);
    screen.print((right_aligned.max(end_of_hints.x + 2), y), status, Color::WHITE);
    cx.input.press_clicked_hint(hints, (1, y), width - 1);
}

/// The size of the screen above the status bar.
fn content_size(screen: Size) -> Size {
    Size::new(screen.width, screen.height - 1)
}

fn wants_to_quit(cx: &Context) -> bool {
    cx.input.pressed('q') || cx.input.pressed(Key::Escape)
}

/// Returns the presses of `positive` in this tick, minus the presses of `negative`.
fn press_difference<'a, T: Into<Trigger<'a>>>(cx: &Context, negative: T, positive: T) -> i32 {
    cx.input.presses(positive) as i32 - cx.input.presses(negative) as i32
}

/// The cells that the mouse moved in this tick, with any of its buttons down.
fn mouse_drag(cx: &Context) -> Point {
    for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
        let offset = cx.input.drag(button);
        if offset != Point::ZERO {
            return offset;
        }
    }
    Point::ZERO
}
