//! The mouse's buttons and wheel, and a field of stars that its motion turns without end.

use runegrid::input::Wheel;
use runegrid::prelude::*;

use super::lamps::Lamps;
use crate::theme::{FAINT, MUTED, NIGHT, TEAL, TEXT, heading};

const SKY: Rect = Rect::new(0, 1, 24, 6);
/// The pixels of motion that move the stars by a cell.
const CELL_PIXELS: Point = Point::new(8, 16);
/// One cell in so many has a star.
const STAR_RARITY: i64 = 11;

pub struct Mouse {
    pub lamps: Lamps,
    pub wants_lock: bool,
    pub is_locked: bool,
    /// All the motion so far, in pixels.
    travel: Point,
}

impl Mouse {
    pub fn new() -> Self {
        let mut lamps = Lamps::new(TEAL);
        let y = SKY.bottom() + 1;
        lamps.add(MouseButton::Left, (0, y), "L");
        lamps.add(MouseButton::Middle, (4, y), "M");
        lamps.add(MouseButton::Right, (8, y), "R");
        lamps.add(Wheel::Up, (13, y), "Wheel↑");
        lamps.add(Wheel::Down, (21, y), "↓");
        Self { lamps, wants_lock: false, is_locked: false, travel: Point::ZERO }
    }

    /// `corner` is where this part of the page is on the screen.
    pub fn update(&mut self, cx: &mut Context, corner: Point) {
        self.lamps.update(&cx.input);
        self.travel += cx.input.motion();

        // The host may end the lock by itself, as a browser does for Escape.
        let is_locked = cx.input.is_pointer_locked();
        if self.is_locked && !is_locked {
            self.wants_lock = false;
        }
        self.is_locked = is_locked;

        let is_over_sky = cx.input.mouse().is_some_and(|at| SKY.contains(at - corner));
        if is_over_sky && cx.input.pressed(MouseButton::Left) {
            self.wants_lock = true;
        }
        if self.wants_lock {
            cx.lock_pointer();
        }
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        heading(canvas, (0, 0), SKY.width, if self.is_locked { "Mouse, locked" } else { "Mouse" });
        self.paint_sky(&mut canvas.region(SKY));
        self.lamps.paint(canvas);
    }

    fn paint_sky(&self, sky: &mut Canvas) {
        sky.fill(sky.area(), ' ', TEXT.on(NIGHT));
        let offset =
            Point::new(self.travel.x.div_euclid(CELL_PIXELS.x), self.travel.y.div_euclid(CELL_PIXELS.y));
        for at in sky.area().points() {
            let x = i64::from(at.x + offset.x);
            let y = i64::from(at.y + offset.y);
            // The primes scatter the stars.
            match ((x * 7919) ^ (y * 104_729)).rem_euclid(3 * STAR_RARITY) {
                0 => sky.put(at, '*', MUTED),
                1 | 2 => sky.put(at, '·', FAINT),
                _ => {}
            }
        }
        sky.put(sky.area().center(), '+', Style::from(TEAL).bold());

        let caption = if self.is_locked || self.travel != Point::ZERO {
            format!(" {}, {} ", self.travel.x, self.travel.y)
        } else {
            " Click or drag here ".to_owned()
        };
        sky.print_centered(SKY.height - 1, caption, MUTED);
    }
}
