//! The scenes of `runegrid view`.

pub mod art;
pub mod font;
pub mod model;
mod piece;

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

/// Where the mouse last was, while a button is down.
#[derive(Default)]
struct Dragging(Option<Point>);

impl Dragging {
    /// How far it has dragged in this tick, and the notches of its wheel.
    fn follow(&mut self, cx: &Context) -> (Point, Point) {
        let (mut dragged, mut wheel) = (Point::ZERO, Point::ZERO);
        for event in cx.input.events() {
            let Event::Mouse(mouse) = event else { continue };
            match (mouse.action, self.0) {
                (MouseAction::Press(_), _) => self.0 = Some(mouse.position),
                (MouseAction::Release(_), _) => self.0 = None,
                (MouseAction::Scroll(notches), _) => wheel += notches,
                (MouseAction::Move, Some(from)) => {
                    (dragged, self.0) = (dragged + (mouse.position - from), Some(mouse.position))
                }
                _ => {}
            }
        }
        (dragged, wheel)
    }
}
