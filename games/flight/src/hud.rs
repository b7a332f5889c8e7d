//! The frame rate and the keys.

use runegrid::prelude::*;

const BAR: Style = Color::hex(0x9aa3c7).on(Color::hex(0x14162a));
const KEY: Color = Color::hex(0xf5c463);

/// Counts the pictures that were really drawn, which on a slow terminal are fewer than the ticks.
#[derive(Default)]
pub struct FrameRate {
    /// The count and the time at which this measurement began.
    since: (u64, f64),
    rate: f64,
}

impl FrameRate {
    pub fn measure(&mut self, frames: u64, seconds: f64) -> f64 {
        if seconds - self.since.1 >= 0.5 {
            self.rate = (frames - self.since.0) as f64 / (seconds - self.since.1);
            self.since = (frames, seconds);
        }
        self.rate
    }
}

pub fn show(screen: &mut Canvas, status: &str, moves_lamp: bool, is_latched: bool, has_company: bool) {
    screen.print((1, 0), format!(" {status} "), BAR.foreground(Color::WHITE));
    if moves_lamp {
        screen.print_centered(2, " You are the lamp ", Color::BLACK.on(KEY));
    }
    let first = if is_latched { ("Space", "stops") } else { ("WASD", "fly") };
    let keys = [
        first,
        ("QE", "down, up"),
        ("←↑↓→", "look"),
        if has_company { ("T", "chat") } else { ("L", "lamp") },
        ("+-", "power"),
        ("G", "glyphs"),
        ("Esc", "leave"),
    ];
    let mut at = Point::new(1, screen.height() - 1);
    screen.fill((0, at.y, screen.width(), 1), ' ', BAR);
    for (key, meaning) in keys {
        at = screen.print(at, key, KEY) + (1, 0);
        at = screen.print(at, meaning, BAR) + (2, 0);
    }
}
