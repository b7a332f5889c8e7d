//! Drawing a field.

use std::ops::Range;

use runegrid_core::{Align, Attributes, Canvas, Point, Style};
use unicode_segmentation::UnicodeSegmentation;

use super::{Field, is_active};
use crate::controls::paint::{fill_with_caps, print_line};
use crate::{Control, State};

/// Whether a field's text is valid. Invalid text is drawn in the error style.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::controls) enum Validity {
    Valid,
    Invalid,
}

/// The styles of the text outside and inside the selection.
#[derive(Clone, Copy)]
struct TextStyles {
    normal: Style,
    selected: Style,
}

impl Field {
    /// Draws the field, with `hint` if it is empty, and tells the host where the player is typing.
    pub(in crate::controls) fn paint(&self, control: &mut Control, hint: &str, validity: Validity) {
        let state = State { focused: is_active(control), ..control.state() };
        let mut caret = None;
        if state.focused {
            caret = self.caret_cell();
            self.report_to_host(control, caret.unwrap_or_default());
        }

        let text_area = self.view.text_area;
        control.paint_on(self.view.area, |canvas, theme| {
            let base = theme.field.of(State { mouse_down: false, ..state });
            let cap_style = if state.focused { theme.accent.or(base) } else { base };
            fill_with_caps(canvas, theme.marks.caps(state), cap_style);
            canvas.fill(text_area, ' ', base);

            if self.text.is_empty() {
                print_line(canvas, text_area, &hint.into(), Align::Left, theme.muted.or(base));
            } else {
                let shows_error = validity == Validity::Invalid && !state.disabled;
                let normal = if shows_error { theme.error.or(base) } else { base };
                let selected = if state.focused { theme.selection } else { normal };
                self.paint_text(&mut canvas.region(text_area), TextStyles { normal, selected });
            }

            if let Some(at) = caret
                && self.selection().is_empty()
            {
                canvas.update(at, |_, cell| cell.attributes.toggle(Attributes::REVERSE));
            }
        });
        if self.view.is_wrapped() {
            self.view.scroll.paint(control);
        }
    }

    /// The cell of the caret, unless it is scrolled out of view.
    fn caret_cell(&self) -> Option<Point> {
        let text_area = self.view.text_area;
        let position = self.view.position_of(&self.text, self.caret);
        let Ok(y) = i32::try_from(position.row - self.view.scroll.offset.y) else { return None };
        let cell = Point::new(text_area.x + position.column, y);
        text_area.contains(cell).then_some(cell)
    }

    fn report_to_host(&self, control: &mut Control, caret: Point) {
        control.report_caret(caret);
        if !self.selection().is_empty() {
            control.report_selection();
        }
        if self.is_masked() {
            control.report_secret();
        }
    }

    fn paint_text(&self, canvas: &mut Canvas, styles: TextStyles) {
        for y in 0..canvas.height() {
            let row = self.view.scroll.offset.y + i64::from(y);
            let Some(bytes) = self.view.row_bytes(&self.text, row) else { break };
            self.paint_row(canvas, y, bytes, styles);
        }
    }

    fn paint_row(&self, canvas: &mut Canvas, y: i32, bytes: Range<usize>, styles: TextStyles) {
        let selection = self.selection();
        let row_start = bytes.start;
        let mut x = 0;
        for (offset, grapheme) in self.text[bytes].grapheme_indices(true) {
            if x >= canvas.width() {
                break;
            }
            let Some(glyph) = self.view.glyph_of(grapheme) else { continue };
            let style =
                if selection.contains(&(row_start + offset)) { styles.selected } else { styles.normal };
            canvas.put((x, y), glyph, style);
            x += glyph.width();
        }
    }
}
