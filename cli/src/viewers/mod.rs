//! The scenes of `runegrid view`.

pub mod font;
pub mod model;

use runegrid::prelude::*;

const BAR: Style = Color::hex(0x9aa3c7).on(Color::hex(0x14162a));
const ACCENT: Color = Color::hex(0xf5c463);

/// The bottom row: keys on the left, and as much of `about` as then fits on the right.
fn status_line(screen: &mut Canvas, keys: &[(&str, &str)], about: &str) {
    let mut at = Point::new(1, screen.height() - 1);
    screen.fill((0, at.y, screen.width(), 1), ' ', BAR);
    for (key, meaning) in keys {
        at = screen.print(at, key, ACCENT) + (1, 0);
        at = screen.print(at, meaning, BAR) + (2, 0);
    }
    screen.print((at.x.max(screen.width() - 1 - runegrid::text::width(about)), at.y), about, Color::WHITE);
}

/// The screen above the status line.
fn stage_area(screen: Size) -> Size {
    Size::new(screen.width, screen.height - 1)
}
