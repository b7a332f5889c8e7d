//! The built-in controls. Each is made with [`Ui::control`](crate::Ui::control), just as a custom control is.

mod button;
mod choice;
mod color_picker;
mod combo_box;
mod containers;
mod dialog;
mod field;
mod file_picker;
mod glyph_picker;
mod key_hints;
mod label;
mod list;
mod log;
mod menu;
mod number;
mod number_box;
mod paint;
mod popup;
mod progress_bar;
mod rows;
mod scroll;
mod slider;
mod table;
mod tabs;
mod text_box;
mod viewer;
mod window;

pub use button::Button;
pub use combo_box::ComboBox;
pub use dialog::Dialog;
pub use file_picker::FilePicker;
pub use key_hints::KeyHints;
pub use list::List;
pub use number::Number;
pub use number_box::NumberBox;
pub use paint::print_line;
pub use progress_bar::ProgressBar;
pub use scroll::{Bars, Scroll, ScrollBar};
pub use slider::Slider;
pub use table::{Column, Select, Table};
pub use text_box::TextBox;
pub use window::Window;

/// The text shown in a list that has no items.
const EMPTY_TEXT: &str = "(empty)";
/// The most characters of a text that a note quotes.
const MAX_QUOTED_CHARACTERS: usize = 20;

/// What the player typed, in quotes and cut short if it is long.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Converts `count` to a length in cells, saturating at `i32::MAX`.
fn to_cells(count: usize) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// Converts `count` to a scroll distance, saturating at `i64::MAX`.
fn to_distance(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// The index after `index` among `count`, wrapping round from the last to the first.
fn next_wrapping(index: usize, count: usize) -> usize {
    (index + 1) % count
}

/// The index before `index` among `count`, wrapping round from the first to the last.
fn previous_wrapping(index: usize, count: usize) -> usize {
    (index + count - 1) % count
}
