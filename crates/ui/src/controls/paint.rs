//! Drawing that several controls share.

use runegrid_core::{Align, Canvas, Color, Glyph, Letter, Rect, Style, Text};

use crate::Control;

/// The columns of a wide glyph.
const MAX_GLYPH_WIDTH: i32 = 2;

/// Prints the first line of `text` in the top row of `area`, and ends it with `…` if it is too long.
///
/// What the text leaves unstyled is in `style`. If `style` has a background, its foreground also overrides the text's, so
/// that a highlighted row stays readable.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::ui::print_line;
///
/// let mut row = Surface::new((8, 1));
/// print_line(&mut row, (0, 0, 8, 1), &Text::from("Potion of healing"), Align::Left, Style::new());
/// assert_eq!(row.text_rows(), ["Potion …"]);
/// ```
#[doc(alias("ellipsis", "truncate"))]
pub fn print_line(canvas: &mut Canvas, area: impl Into<Rect>, text: &Text, align: Align, style: Style) {
    let mut row = canvas.region(area);
    let room = row.width();

    // One glyph past the edge is enough to tell that the text is too long.
    let max_width = room.saturating_add(MAX_GLYPH_WIDTH);
    let mut letters: Vec<Letter> = Vec::with_capacity(text.letters().len().min(max_width.max(0) as usize));
    let mut width = 0;
    for letter in text.letters() {
        if letter.is_newline() || width + letter.glyph.width() > max_width {
            break;
        }
        width += letter.glyph.width();
        let mut letter = letter.clone();
        letter.style =
            if style.background.is_some() { style.or(letter.style) } else { letter.style.or(style) };
        letters.push(letter);
    }

    row.print_letters((align.offset(width, room), 0), &letters);
    if width > room && room > 1 {
        row.put((room - 1, 0), '…', style);
    }
}

/// `area` without its first and its last column.
pub(super) fn within_margins(area: Rect) -> Rect {
    Rect { x: area.x + 1, width: area.width - 2, ..area }
}

/// Fills `canvas` in `style`, with a cap at each end of its first row.
pub(super) fn fill_with_caps(canvas: &mut Canvas, [left, right]: [Glyph; 2], style: Style) {
    canvas.fill(canvas.area(), ' ', style);
    canvas.put((canvas.width() - 1, 0), right, style);
    canvas.put((0, 0), left, style);
}

/// Shows the focus in the corner of a control that has neither a frame nor a cursor to show it by.
pub(super) fn mark_focus(control: &mut Control) {
    if control.state().focused && !control.is_framed() {
        control.paint(|canvas, theme| canvas.put((0, 0), theme.marks.cursor(), theme.item.focused));
    }
}

/// Black or white, whichever shows better, on `background`.
pub(super) fn readable_on(background: Color) -> Style {
    let foreground = if background.brightness() > 127 { Color::BLACK } else { Color::WHITE };
    foreground.on(background)
}
