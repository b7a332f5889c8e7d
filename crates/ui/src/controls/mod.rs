//! The built-in controls. Each is made with [`Ui::control`](crate::Ui::control), as an author's own is.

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

/// What stands in place of the items of a list that has none.
const EMPTY_TEXT: &str = "(empty)";

/// `count` as a length in cells, or the longest length if it is more than that.
fn to_cells(count: usize) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// `count` as a distance to scroll, or the longest distance if it is more than that.
fn to_distance(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// The index after `index` among `count`, which after the last is the first.
fn next_wrapping(index: usize, count: usize) -> usize {
    (index + 1) % count
}

/// The index before `index` among `count`, which before the first is the last.
fn previous_wrapping(index: usize, count: usize) -> usize {
    (index + count - 1) % count
}
