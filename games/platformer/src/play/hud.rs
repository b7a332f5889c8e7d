//! The status line, and notices over the level.

use std::fmt::Write;

use runegrid::input::TOUCH_CROSS;
use runegrid::prelude::*;
use runegrid::text;
use runegrid::ui::KeyHints;

use super::ending::{Ending, EndingKind};
use super::hero;
use super::visit::{Notice, Visit};
use crate::campaign::Campaign;
use crate::progress::Progress;

const PANEL: Color = Color::hex(0x1c1b2b);
const TEXT: Style = Color::hex(0x9aa3bd).on(PANEL);
const STRONG: Style = Color::WHITE.on(PANEL).bold();
const COIN: Style = Color::GOLD.on(PANEL).bold();
const HEART: Style = Color::hex(0xf2728c).on(PANEL).bold();
const ERROR: Style = Color::WHITE.on(Color::hex(0xa82836));
const NOTICE: Style = Color::hex(0x1c1b2b).on(Color::hex(0xf5d76e));
const HEART_SIGN: &str = "♥ ";
const COIN_SIGN: &str = "● ";
/// The gap between the parts of the status line.
const GAP: Point = Point::new(2, 0);
/// A screen with fewer rows than this has no status line.
const MIN_SCREEN_ROWS: i32 = 5;
/// A level's name that does not fit is cut short, if it has at least this much room.
const MIN_NAME_COLUMNS: i32 = 12;

/// A resource: the contents of the status line. The strings are reused in each tick, so that a frame allocates nothing.
#[derive(Default)]
pub struct Status {
    level_name: String,
    lives: String,
    coins: String,
    score: String,
    /// The keys that matter just now, each with its meaning.
    keys: Vec<(String, &'static str)>,
}

impl Status {
    pub fn new(level_name: String) -> Self {
        Self { level_name, ..Self::default() }
    }

    fn hints(&self) -> KeyHints<'_, String> {
        KeyHints::new(&self.keys).key_style(STRONG).meaning_style(TEXT)
    }

    /// The column at which the hints begin, after the lives, the coins and the score.
    fn hints_column(&self) -> i32 {
        let figures = text::width(&self.lives) + text::width(&self.coins) + text::width(&self.score);
        1 + text::width(HEART_SIGN) + text::width(COIN_SIGN) + figures + 3 * GAP.x
    }
}

fn status_rows(screen: Size) -> i32 {
    if screen.height < MIN_SCREEN_ROWS {
        return 0;
    }
    1
}

/// The rows beneath the level: the status line, and on an upright phone the room for its buttons.
pub fn rows_below_level(screen: Size, abilities: Abilities) -> i32 {
    // A cell is twice as tall as it is wide.
    let is_upright = 2 * screen.height > screen.width;
    if abilities.touch && is_upright { TOUCH_CROSS.height + 1 } else { status_rows(screen) }
}

/// A system: brings the [`Status`] up to date.
pub fn update(cx: &mut Context) -> runegrid::Result<()> {
    let progress = *Progress::of(cx);
    let is_at_ladder = is_hero_at_ladder(cx);
    // An author's level has the key for its ground in place of the one that everybody would try.
    let menu = if Visit::is_under_way(cx) { "ground" } else { "pause" };
    let status = cx.resources.get_or_default::<Status>();

    status.lives.clear();
    status.coins.clear();
    status.score.clear();
    write!(status.lives, "{}", progress.lives)?;
    write!(status.coins, "{:02}", progress.coins)?;
    write!(status.score, "{:06}", progress.score)?;

    let movement = if is_at_ladder { "climb" } else { "run" };
    let actions: &[&str] = if progress.powered {
        &[movement, "jump", "dash", menu, "quit"]
    } else {
        &[movement, "jump", menu, "quit"]
    };
    status.keys.resize_with(actions.len(), Default::default);
    for ((key, meaning), &action) in status.keys.iter_mut().zip(actions) {
        key.clear();
        write!(key, "{}", cx.input.label(action))?;
        *meaning = action;
    }
    Ok(())
}

/// A system: a click on a hint presses its key.
pub fn press_clicked_hint(cx: &mut Context) {
    let Some(status) = cx.resources.get::<Status>() else { return };
    let screen = cx.screen.size();
    let at = Point::new(status.hints_column(), screen.height - status_rows(screen));
    cx.input.press_clicked_hint(status.hints(), at, screen.width - at.x);
}

fn is_hero_at_ladder(cx: &Context) -> bool {
    let Some(level) = cx.resources.get::<Level>() else { return false };
    let Some((_, body)) = hero::find(&cx.world) else { return false };
    let waist = body.position - vec2(0.0, 0.5);
    let under_feet = body.position + vec2(0.0, 0.1);
    level.has_ladder(waist) || level.has_ladder(under_feet)
}

/// A draw system: draws the status line and the notices. Draw systems still run behind the pause menu, so the line follows a
/// resize there.
pub fn draw(cx: &mut DrawContext) {
    let screen = cx.size();
    let below_level = rows_below_level(screen, cx.abilities);
    cx.canvas.fill((0, screen.height - below_level, screen.width, below_level), ' ', TEXT);

    let row = screen.height - status_rows(screen);
    if let Some(status) = cx.resources.get::<Status>() {
        draw_status_line(cx.canvas, row, status);
    }
    if let Some(ending) = cx.resources.get::<Ending>()
        && ending.kind == EndingKind::Won
    {
        cx.canvas.print_centered(row / 6, "  Level clear!  ", COIN);
    }
    if let Some(campaign) = cx.services.get::<Campaign>()
        && let Some(error) = &campaign.error
    {
        draw_across_top(cx.canvas, error, ERROR, row / 2);
    } else if let Some(Notice(notice)) = cx.resources.get::<Notice>() {
        draw_across_top(cx.canvas, notice, NOTICE, row / 2);
    }
}

fn draw_status_line(canvas: &mut Canvas, row: i32, status: &Status) {
    let width = canvas.width();
    let mut at = canvas.print((1, row), HEART_SIGN, HEART);
    at = canvas.print(at, &status.lives, STRONG) + GAP;
    at = canvas.print(at, COIN_SIGN, COIN);
    at = canvas.print(at, &status.coins, STRONG) + GAP;
    at = canvas.print(at, &status.score, STRONG) + GAP;
    at = status.hints().draw(canvas, at, width - at.x) + GAP;

    let name_column = width - 1 - text::width(&status.level_name);
    if name_column >= at.x {
        canvas.print((name_column, row), &status.level_name, TEXT);
    } else if width - at.x > MIN_NAME_COLUMNS {
        canvas.print((at.x, row), &status.level_name, TEXT);
        canvas.print((width - 2, row), "… ", TEXT);
    }
}

fn draw_across_top(canvas: &mut Canvas, message: &str, style: Style, max_rows: i32) {
    let text = Text::new(message, style);
    let text_width = canvas.width() - 2;
    let rows = (text.wrap(text_width).len() as i32).min(max_rows);
    canvas.fill((0, 0, canvas.width(), rows), ' ', style);
    canvas.print_wrapped((1, 0, text_width, rows), text, Align::Left);
}
