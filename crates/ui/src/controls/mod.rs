//! The built-in controls. They use only what an author's own can.

mod button;
mod choice;
mod color;
mod combo;
mod containers;
mod dialog;
mod field;
mod files;
mod glyphs;
mod key_hints;
mod label;
mod list;
mod log;
mod menu;
mod number;
mod scroll;
mod slider;
mod table;
mod tabs;
mod text_box;
mod viewer;
mod window;

use runegrid_core::{Align, Canvas, Glyph, Letter, Rect, Side, Style, Text};

pub use button::Button;
pub use combo::ComboBox;
pub use dialog::Dialog;
pub use files::FilePicker;
pub use key_hints::KeyHints;
pub use list::List;
pub use number::{Number, NumberBox};
pub use scroll::{Bars, Scroll, ScrollBar};
pub use slider::{ProgressBar, Slider};
pub use table::{Column, Select, Table};
pub use text_box::TextBox;
pub use window::Window;

/// Prints the first line of `text` in the top row of `area`, and ends it with `…` if it is too long. What the text leaves
/// unstyled is in `style`, whose foreground wins if it has a background too, so that a lit row stays readable.
pub fn print_line(canvas: &mut Canvas, area: impl Into<Rect>, text: &Text, align: Align, style: Style) {
    let mut row = canvas.region(area);
    let (room, mut width) = (row.width(), 0);
    let fits = |letter: &&Letter| {
        width += letter.glyph.width();
        width <= room.saturating_add(2) && !letter.is_newline()
    };
    let restyled = |letter: &Letter| {
        let mut letter = letter.clone();
        letter.style =
            if style.background.is_some() { style.or(letter.style) } else { letter.style.or(style) };
        letter
    };
    let letters: Vec<_> = text.letters().iter().take_while(fits).map(restyled).collect();
    let width = Letter::total_width(&letters);
    row.print_letters((align.offset(width, room), 0), &letters);
    if width > room && room > 1 {
        row.put((room - 1, 0), '…', style);
    }
}

/// Fills `canvas` in `style`, with `caps` at the ends of its first row.
fn paint_capped(canvas: &mut Canvas, caps: [Glyph; 2], style: Style) {
    canvas.fill(canvas.area(), ' ', style);
    canvas.put((canvas.width() - 1, 0), caps[1], style);
    canvas.put((0, 0), caps[0], style);
}

/// `count` as a length in cells.
fn cells(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// Shows the focus in the corner of a control that has neither a frame nor a cursor to show it by.
fn mark_focus(control: &mut crate::Control) {
    if control.state().focused && !control.is_framed() {
        control.paint(|canvas, theme| canvas.put((0, 0), theme.marks.focus[0], theme.item.focused));
    }
}
