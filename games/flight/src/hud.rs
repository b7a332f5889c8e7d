//! The frame rate and the keys.

use runegrid::prelude::*;
use runegrid::ui::KeyHints;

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

/// The status line and the key hints, which are drawn over the 3D view.
pub struct Hud {
    pub status: String,
    pub moves_lamp: bool,
    /// Whether the player keeps flying with no key held, and so must be told how to stop.
    pub is_latched: bool,
    pub is_multiplayer: bool,
}

impl Hud {
    pub fn draw(&self, screen: &mut Canvas) {
        screen.print((1, 0), format!(" {} ", self.status), BAR.foreground(Color::WHITE));
        if self.moves_lamp {
            screen.print_centered(2, " You are the lamp ", Color::BLACK.on(KEY));
        }

        let keys = [
            if self.is_latched { ("Space", "stops") } else { ("WASD", "fly") },
            ("QE", "down, up"),
            ("←↑↓→", "look"),
            if self.is_multiplayer { ("T", "chat") } else { ("L", "lamp") },
            ("+-", "power"),
            ("G", "glyphs"),
            ("Esc", "leave"),
        ];
        let row = screen.height() - 1;
        let width = screen.width();
        screen.fill((0, row, width, 1), ' ', BAR);
        KeyHints::new(&keys).key_style(KEY).meaning_style(BAR).draw(screen, (1, row), width - 1);
    }
}
