//! A row that tells the player which keys there are.

mod label;

use std::ops::Range;

use runegrid_core::{Canvas, Cell, Chord, Point, Rect, Style, text};

use crate::{Control, PerAxis, Response, Shape, Track, Ui};
use label::NamedKey;

/// The columns between a key and its meaning.
const KEY_GAP: i32 = 1;
/// The columns between one hint and the next.
const HINT_GAP: i32 = 2;

/// A row of keys, each with its meaning, such as `↑↓ choose  Enter play  Esc quit`. Each half is a `&str` or a `String`.
///
/// [`show`](Self::show) and [`show_at`](Self::show_at) add it to a GUI, where a click on a hint presses its key.
/// [`draw`](Self::draw) puts it on any canvas. A hint that does not fit is left out whole, and a shorter one after it may
/// still show, so put the most important first. Keys and meanings are shown literally, up to any newline. Drawing allocates
/// nothing, so the row can be made anew in each frame.
///
/// | A label such as | A click presses |
/// |---|---|
/// | `Esc`, `Q`, `F5`, `←`, `Ctrl+S`, `^S` | That key, from the label or the meaning |
/// | `↑↓`, `WASD`, `+/-`, `Shift+←→`, `PgUp/PgDn` | The key that was clicked. The meaning does nothing |
/// | `Arrows`, `Drag`, `Pad A` | Nothing |
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ui::KeyHints;
///
/// let scene = with_ui(|ui, cx| {
///     let keys = [("←→", "run"), ("Esc", "quit"), ("Space", "jump")];
///     KeyHints::new(&keys).key_style(Color::GOLD).show_at(ui, (1, 1), 23);
///     if ui.shortcut(Key::Escape) {
///         cx.quit();
///     }
/// });
/// let mut game = Harness::with_size(scene, (24, 2));
/// assert_eq!(game.rows(), ["", " ←→ run  Esc quit"]);
///
/// game.click_on("quit").advance(1);
/// assert!(game.game().is_over());
/// ```
#[derive(Debug)]
#[must_use = "key hints do nothing until they are drawn or shown"]
#[doc(alias("status_line", "help_bar", "legend"))]
pub struct KeyHints<'a, K = &'a str, M = &'a str> {
    hints: &'a [(K, M)],
    key_style: Style,
    meaning_style: Style,
}

// A derive would ask that the labels be `Copy` too.
impl<K, M> Copy for KeyHints<'_, K, M> {}

impl<K, M> Clone for KeyHints<'_, K, M> {
    fn clone(&self) -> Self {
        *self
    }
}

/// A hint that fits in the row.
struct Placed<'a> {
    key: &'a str,
    meaning: &'a str,
    columns: Range<i32>,
}

impl<'a, K: AsRef<str>, M: AsRef<str>> KeyHints<'a, K, M> {
    /// A row of `hints`, each of which is a key and its meaning.
    pub const fn new(hints: &'a [(K, M)]) -> Self {
        Self { hints, key_style: Style::new(), meaning_style: Style::new() }
    }

    /// Sets the style of the keys. Whatever `style` leaves unset comes from the theme, or on a canvas from the cells
    /// beneath.
    pub fn key_style(self, style: impl Into<Style>) -> Self {
        Self { key_style: style.into(), ..self }
    }

    /// Sets the style of the meanings. Whatever `style` leaves unset comes from the theme, or on a canvas from the cells
    /// beneath.
    pub fn meaning_style(self, style: impl Into<Style>) -> Self {
        Self { meaning_style: style.into(), ..self }
    }

    /// The columns that the row takes when every hint shows.
    pub fn width(self) -> i32 {
        self.width_within(i32::MAX)
    }

    /// The columns that the hints which fit in `max_width` take.
    pub fn width_within(self, max_width: i32) -> i32 {
        self.place(max_width).last().map_or(0, |hint| hint.columns.end)
    }

    /// The hints that fit in `max_width` columns.
    fn place(self, max_width: i32) -> impl Iterator<Item = Placed<'a>> {
        let mut next: i32 = 0;
        self.hints.iter().filter_map(move |(key, meaning)| {
            let key = first_line(key.as_ref());
            let meaning = first_line(meaning.as_ref());
            let width = text::width(key).saturating_add(KEY_GAP).saturating_add(text::width(meaning));
            let columns = next..next.saturating_add(width);
            if columns.end > max_width {
                return None;
            }
            next = columns.end.saturating_add(HINT_GAP);
            Some(Placed { key, meaning, columns })
        })
    }

    /// Draws the hints that fit in `max_width` columns from `at`, and before the canvas's right edge. The cells between
    /// the words are left as they are.
    ///
    /// Returns the position just after the last hint that it drew, or `at` if it drew none.
    pub fn draw(self, canvas: &mut Canvas, at: impl Into<Point>, max_width: i32) -> Point {
        let at = at.into();
        let mut end = at;
        for hint in self.place(max_width.min(canvas.width().saturating_sub(at.x))) {
            let after_key = canvas.print(at + (hint.columns.start, 0), hint.key, self.key_style);
            end = canvas.print(after_key + (KEY_GAP, 0), hint.meaning, self.meaning_style);
        }
        end
    }

    /// The chord that a click on `cell` stands for, in a row that was [drawn](Self::draw) from `at` in `max_width` columns.
    pub fn chord_at(self, at: impl Into<Point>, max_width: i32, cell: impl Into<Point>) -> Option<Chord> {
        let key = self.key_at(max_width, cell.into() - at.into())?;
        Some(key.chord)
    }

    /// The key at `cell` of the row, with the columns in which a click presses it.
    fn key_at(self, max_width: i32, cell: Point) -> Option<NamedKey> {
        if cell.y != 0 {
            return None;
        }
        let hint = self.place(max_width).find(|hint| hint.columns.contains(&cell.x))?;
        let keys = label::keys_in(hint.key);
        if let [only] = keys.as_slice() {
            return Some(NamedKey { chord: only.chord, columns: hint.columns });
        }
        let start = hint.columns.start;
        let key = keys.into_iter().find(|key| key.columns.contains(&(cell.x - start)))?;
        Some(NamedKey { columns: start + key.columns.start..start + key.columns.end, ..key })
    }

    /// Adds the row to `ui`, with the keys in the theme's `text` style and the meanings in its `muted` one. A click on a
    /// hint presses its key, and leaves the focus where it is.
    pub fn show(self, ui: &mut Ui) -> Response {
        let width = self.width();
        let mut control = ui.control(Shape::new("Key hints", (width, 1)).leaves_focus());
        // The row can be squeezed to nothing, so it never makes its container scroll.
        control.request_size(PerAxis::new(Track { min: 0, ..Track::content(width) }, Track::content(1)));

        let hovered = control.hovered_at().and_then(|at| self.key_at(control.area().width, at));
        self.handle_click(&mut control);
        self.paint(&mut control, hovered);
        control.response()
    }

    /// Adds the row to `ui` outside the flow, as a status line needs: at `at` of the screen or the container, with the hints
    /// that fit in `max_width` columns and before the right edge.
    pub fn show_at(self, ui: &mut Ui, at: impl Into<Point>, max_width: i32) -> Response {
        let at = at.into();
        let width = self.width_within(max_width.min(ui.area().width.saturating_sub(at.x)));
        self.show(ui.at(at).width(width))
    }

    /// Presses the key on which the mouse's button has both gone down and come up.
    fn handle_click(self, control: &mut Control) {
        let width = control.area().width;
        let mut held: Option<Chord> = control.recall();
        if let Some(at) = control.pressed_at() {
            held = self.chord_at((0, 0), width, at);
        }
        if let Some(at) = control.clicked_at()
            && let Some(chord) = held
            && self.chord_at((0, 0), width, at) == held
        {
            control.press_key(chord);
        }
        control.keep(held);
    }

    fn paint(self, control: &mut Control, hovered: Option<NamedKey>) {
        let state = control.state();
        control.paint(|canvas, theme| {
            let width = canvas.width();
            if state.disabled {
                let dimmed = self.key_style(theme.item.disabled).meaning_style(theme.item.disabled);
                dimmed.draw(canvas, (0, 0), width);
                return;
            }
            let themed = self
                .key_style(self.key_style.or(theme.text))
                .meaning_style(self.meaning_style.or(theme.muted));
            themed.draw(canvas, (0, 0), width);

            if let Some(NamedKey { columns, .. }) = hovered {
                let area = Rect::new(columns.start, 0, columns.end - columns.start, 1);
                let style = theme.button.of(state);
                canvas.update(area, |_, cell| *cell = Cell::new(cell.glyph, style));
            }
        });
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or("")
}

impl Ui {
    /// Adds a row of [`KeyHints`] in the theme's colours. Each hint is a key and its meaning, and a click on it presses the
    /// key.
    pub fn key_hints(&mut self, hints: &[(impl AsRef<str>, impl AsRef<str>)]) -> Response {
        KeyHints::new(hints).show(self)
    }
}
