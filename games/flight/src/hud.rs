//! The frame rate and the keys.

use runegrid::prelude::*;
use runegrid::text;
use runegrid::ui::KeyHints;

use crate::keys;

const BAR: Style = Color::hex(0x9aa3c7).on(Color::hex(0x14162a));
const KEY: Color = Color::hex(0xf5c463);
const MEASURING_SECONDS: f64 = 0.5;

/// Counts the pictures that were really drawn, which on a slow terminal are fewer than the ticks.
#[derive(Default)]
pub struct FrameRate {
    /// The count of frames when this measurement began.
    start_frames: u64,
    start_seconds: f64,
    /// The last measured rate, in frames a second.
    rate: f64,
}

impl FrameRate {
    pub fn measure(&mut self, frames: u64, seconds: f64) -> f64 {
        let elapsed = seconds - self.start_seconds;
        if elapsed >= MEASURING_SECONDS {
            self.rate = (frames - self.start_frames) as f64 / elapsed;
            self.start_frames = frames;
            self.start_seconds = seconds;
        }
        self.rate
    }
}

/// The status line and the bar for the key hints, which are drawn over the 3D view.
pub struct Hud<'a> {
    pub status: &'a str,
    pub moves_lamp: bool,
}

impl Hud<'_> {
    pub fn draw(&self, screen: &mut Canvas) {
        screen.print((1, 0), format!(" {} ", self.status), BAR.foreground(Color::WHITE));
        if self.moves_lamp {
            screen.print_centered(2, " You are the lamp ", Color::BLACK.on(KEY));
        }
        screen.fill((0, screen.height() - 1, screen.width(), 1), ' ', BAR);
    }
}

#[derive(Clone, Copy)]
pub enum Company {
    Alone,
    Others,
}

/// The hint for the key that opens the volume menu.
pub fn sound_hint(cx: &Context) -> [(String, &'static str); 1] {
    [(cx.input.label("sound").to_string(), "sound")]
}

/// Adds the [`sound_hint`] at the top right, since the row of keys is full. It moves down a row to make way for a long status.
pub fn show_sound_hint(ui: &mut Ui, cx: &Context, status: &str) {
    let hint = sound_hint(cx);
    let hints = KeyHints::new(&hint).key_style(BAR.foreground(KEY)).meaning_style(BAR);
    let width = hints.width();
    let bar = Size::new(width + 2, 1);
    let mut corner = Point::new(cx.screen.width() - bar.width - 1, 0);
    let status_end = text::width(status) + 3;
    if corner.x < status_end {
        corner.y += 1;
    }
    ui.at(corner).control(Shape::new("", bar).inert()).paint(|canvas, _| canvas.fill(bar, ' ', BAR));
    hints.show_at(ui, corner + (1, 0), width);
}

/// Adds the row of keys, which can be clicked.
pub fn show_hints(ui: &mut Ui, cx: &Context, company: Company) {
    let input = &cx.input;
    let hint = |actions: &[&str], meaning| (input.label_of_all(actions).to_string(), meaning);
    let mut hints = vec![
        if keys::is_latched(input) {
            ("Space".to_owned(), "stops")
        } else {
            hint(&["ahead", "aside"], "fly")
        },
        hint(&["rise"], "down, up"),
        hint(&["turn", "tilt"], "look"),
        match company {
            Company::Alone => hint(&["lamp"], "lamp"),
            Company::Others => hint(&["chat"], "chat"),
        },
        hint(&["brighter", "dimmer"], "power"),
        hint(&["glyphs"], "glyphs"),
        hint(&["leave"], if input.is_pointer_locked() { "mouse" } else { "leave" }),
    ];
    let mouse = if cx.abilities.cell_size.is_some() { "Click" } else { "Drag" };
    hints.push((mouse.to_owned(), "look"));

    let screen = cx.screen.size();
    KeyHints::new(&hints).key_style(KEY).meaning_style(BAR).show_at(
        ui,
        (1, screen.height - 1),
        screen.width - 1,
    );
}
