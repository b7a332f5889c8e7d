//! A row that tells the player which keys there are.

use runegrid_core::{Canvas, Point, Style, text};

use crate::{PerAxis, Response, Shape, Track, Ui};

/// The columns between a key and its meaning.
const KEY_GAP: i32 = 1;
/// The columns between one hint and the next.
const HINT_GAP: i32 = 2;

/// A row of keys, each with its meaning, such as `↑↓ choose  Enter play  Esc quit`.
///
/// [`draw`](Self::draw) puts it on any canvas, and [`show`](Self::show) adds it to a GUI. A hint that does not fit is
/// left out whole, and a shorter one after it may still show, so put the most important first. Keys and meanings are
/// shown literally, up to any newline. It allocates nothing, so it can be made anew in each frame.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ui::KeyHints;
///
/// let keys = [("←→", "run"), ("Space", "jump"), ("Esc", "pause")];
/// let hints = KeyHints::new(&keys).key_style(Color::GOLD).meaning_style(Color::GRAY);
/// assert_eq!(hints.width(), 29);
///
/// let mut screen = Surface::new((24, 1));
/// hints.draw(&mut screen, (1, 0), 23);
/// assert_eq!(screen.text_rows(), [" ←→ run  Space jump"]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "key hints do nothing until they are drawn or shown"]
#[doc(alias("status_line", "help_bar", "legend"))]
pub struct KeyHints<'a> {
    hints: &'a [(&'a str, &'a str)],
    key_style: Style,
    meaning_style: Style,
}

impl<'a> KeyHints<'a> {
    /// A row of `hints`, each of which is a key and its meaning.
    pub const fn new(hints: &'a [(&'a str, &'a str)]) -> Self {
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
        let mut width: i32 = 0;
        for &(key, meaning) in self.hints {
            if width > 0 {
                width = width.saturating_add(HINT_GAP);
            }
            width = width.saturating_add(hint_width(key, meaning));
        }
        width
    }

    /// Draws the hints that fit in `max_width` columns from `at`, and before the canvas's right edge. The cells between
    /// the words are left as they are.
    ///
    /// Returns the position just after the last hint that it drew, or `at` if it drew none.
    pub fn draw(self, canvas: &mut Canvas, at: impl Into<Point>, max_width: i32) -> Point {
        let mut next = at.into();
        let mut end = next;
        let right = next.x.saturating_add(max_width).min(canvas.width());
        for &(key, meaning) in self.hints {
            if next.x.saturating_add(hint_width(key, meaning)) > right {
                continue;
            }
            let after_key = canvas.print(next, first_line(key), self.key_style);
            end = canvas.print(after_key + (KEY_GAP, 0), first_line(meaning), self.meaning_style);
            next = end + (HINT_GAP, 0);
        }
        end
    }

    /// Adds the row to `ui`, with the keys in the theme's `text` style and the meanings in its `muted` one.
    pub fn show(self, ui: &mut Ui) -> Response {
        let width = self.width();
        let mut control = ui.control(Shape::new("", (width, 1)).inert());
        // The row can be squeezed to nothing, so it never makes its container scroll.
        control.request_size(PerAxis::new(Track { min: 0, ..Track::content(width) }, Track::content(1)));

        let is_disabled = control.state().disabled;
        control.paint(|canvas, theme| {
            let themed = if is_disabled {
                self.key_style(theme.item.disabled).meaning_style(theme.item.disabled)
            } else {
                self.key_style(self.key_style.or(theme.text))
                    .meaning_style(self.meaning_style.or(theme.muted))
            };
            themed.draw(canvas, (0, 0), width);
        });
        control.response()
    }
}

fn hint_width(key: &str, meaning: &str) -> i32 {
    let key_width = text::width(first_line(key));
    let meaning_width = text::width(first_line(meaning));
    key_width.saturating_add(KEY_GAP).saturating_add(meaning_width)
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or("")
}

impl Ui {
    /// Adds a row of [`KeyHints`] in the theme's colours. Each hint is a key and its meaning.
    pub fn key_hints(&mut self, hints: &[(&str, &str)]) -> Response {
        KeyHints::new(hints).show(self)
    }
}
