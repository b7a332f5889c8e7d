//! The status line, and notices over the level.

use std::fmt::Write;

use runegrid::prelude::*;
use runegrid::text;

use super::hero::Ending;
use crate::campaign::{Campaign, Progress};

const PANEL: Color = Color::hex(0x1c1b2b);
const TEXT: Style = Color::hex(0x9aa3bd).on(PANEL);
const STRONG: Style = Color::WHITE.on(PANEL).bold();
const COIN: Style = Color::GOLD.on(PANEL).bold();
const HEART: Style = Color::hex(0xf2728c).on(PANEL).bold();
const FAULT: Style = Color::WHITE.on(Color::hex(0xa82836));

/// A tiny screen does without a status line.
pub fn rows(screen: Size) -> i32 {
    i32::from(screen.height > 4)
}

/// A system, for the level called `name`.
pub fn show(name: String) -> impl FnMut(&mut Context) {
    // Kept, so that a frame allocates nothing.
    let mut number = String::new();
    move |cx| {
        let (progress, screen) = (*Progress::of(cx), &mut cx.screen);
        let (width, row) = (screen.width(), screen.height() - rows(screen.size()));
        screen.fill((0, row, width, 1), ' ', TEXT);
        let mut at = Point::new(1, row);
        for (sign, style, value, digits) in
            [("♥ ", HEART, progress.lives, 1), ("● ", COIN, progress.coins, 2), ("", TEXT, progress.score, 6)]
        {
            number.clear();
            _ = write!(number, "{value:0digits$}");
            at = screen.print(at, sign, style);
            at = screen.print(at, &number, STRONG) + (2, 0);
        }

        // The player runs on where a terminal cannot tell that the key was let go.
        if cx.input.is_latched("run") {
            at = screen.print(at, " Running on: ↓ stops ", COIN.with(Attributes::REVERSE)) + (2, 0);
        }
        let is_at_ladder = |body: &Body| {
            cx.resources.get::<Level>().is_some_and(|level| {
                [-0.5, 0.1].into_iter().any(|down| level.has_ladder(body.position + Vec2::Y * down))
            })
        };
        let climbs = cx.world.query_mut::<&Body>().with::<&Player>().into_iter().any(is_at_ladder);
        let keys = [
            ("←→", "run", !climbs),
            ("↑↓", "climb", climbs),
            ("Space", "jump", true),
            ("X", "dash", progress.powered),
            ("Esc", "pause", true),
            ("Q", "quit", true),
        ];
        for (key, action, _) in keys.into_iter().filter(|(.., applies)| *applies) {
            if at.x + text::width(key) + text::width(action) < width {
                at = screen.print(at, key, STRONG);
                at = screen.print(at + (1, 0), action, TEXT) + (2, 0);
            }
        }
        if width - text::width(&name) > at.x {
            screen.print((width - text::width(&name) - 1, row), &name, TEXT);
        }

        if cx.resources.get::<Ending>().is_some_and(|ending| ending.is_won) {
            screen.print_centered(row / 6, "  Level clear!  ", COIN);
        }
        if let Some(fault) = cx.services.get::<Campaign>().and_then(|campaign| campaign.fault.as_ref()) {
            let text = Text::new(fault, FAULT);
            let area = Rect::new(0, 0, width, (text.wrap(width - 2).len() as i32).min(row / 2));
            screen.fill(area, ' ', FAULT);
            screen.print_wrapped(Rect { x: 1, width: width - 2, ..area }, text, Align::Left);
        }
    }
}
