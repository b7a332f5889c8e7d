//! A cursor on rows that scroll: what a list, a table and a glyph picker share.

use std::ops::Range;

use runegrid_core::{Align, Key, Point, Rect};

use super::paint::print_line;
use super::scroll::{Bars, Scroll};
use super::{EMPTY_TEXT, to_cells, to_distance};
use crate::{Control, PerAxis};

/// The greatest height of a row. The limit keeps products with a row count from overflowing.
pub(super) const MAX_ROW_HEIGHT: i32 = 1024;
/// The most rows that a control requests room for. The layout may give it more.
const MAX_PREFERRED_ROWS: i32 = 8;

/// The height that a control with `count` rows asks for.
pub(super) fn preferred_height(count: usize, row_height: i32) -> i32 {
    to_cells(count).clamp(1, MAX_PREFERRED_ROWS) * row_height
}

/// How much there is to scroll through.
#[derive(Clone, Copy)]
pub(super) struct Content {
    pub(super) count: usize,
    pub(super) row_height: i32,
    /// The width of the rows, or 0 if they never scroll sideways.
    pub(super) width: i32,
}

/// Rows of one height, with a cursor that the keys and the mouse move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rows {
    pub(super) scroll: Scroll,
    /// The cells of the control that the scroll bars leave.
    pub(super) view: Rect,
    count: usize,
    row_height: i32,
    /// The cursor's row when it was last scrolled into view.
    revealed_cursor: Option<usize>,
}

impl Rows {
    /// Fits `content` to `area` of the control, and handles the wheel and the scroll bars.
    pub(super) fn fit(&mut self, control: &mut Control, area: Rect, content: Content) {
        let row_height = i64::from(content.row_height);
        let height = to_distance(content.count).saturating_mul(row_height);
        // If the height saturated, the rows beyond it cannot be scrolled to, so they are left out.
        self.count = content.count.min((height / row_height) as usize);
        self.row_height = content.row_height;

        let view = self.scroll.fit(control, area, PerAxis::new(content.width.into(), height), Bars::AsNeeded);
        // A change of height may have hidden the cursor, so it must be scrolled to again.
        if view.height != self.view.height {
            self.revealed_cursor = None;
        }
        self.view = view;
    }

    /// The row at the control's cell `at`.
    pub(super) fn row_at(&self, at: Point) -> Option<usize> {
        if !self.view.contains(at) {
            return None;
        }
        let y = self.scroll.offset.y.saturating_add((at.y - self.view.y).into());
        match usize::try_from(y / i64::from(self.row_height)) {
            Ok(row) if row < self.count => Some(row),
            _ => None,
        }
    }

    /// Moves `cursor` according to this pass's key or mouse press, and returns it clamped to the rows. Enter or a double
    /// click also submits the control.
    pub(super) fn move_cursor(&mut self, control: &mut Control, cursor: Option<usize>) -> Option<usize> {
        let last = self.count.checked_sub(1)?;
        let cursor = cursor.map(|row| row.min(last));
        let current = cursor.unwrap_or(0);
        let page = (self.view.height / self.row_height - 1).max(1) as usize;

        let mut keyed = control.keys([
            (Key::Up, current.saturating_sub(1)),
            (Key::Down, if cursor.is_some() { current + 1 } else { 0 }),
            (Key::PageUp, current.saturating_sub(page)),
            (Key::PageDown, current.saturating_add(page)),
            (Key::Home, 0),
            (Key::End, last),
            (Key::Space, current),
        ]);
        if control.key(Key::Enter) {
            control.submit();
            keyed = Some(current);
        }
        if let Some(row) = keyed {
            // A key brings the cursor back into view, even if it does not move it.
            self.revealed_cursor = None;
            return Some(row.min(last));
        }

        let pressed = control.pressed_at().and_then(|at| self.row_at(at));
        if pressed.is_some() && control.is_double_click() {
            control.submit();
        }
        pressed.or(cursor)
    }

    /// Tells drag and drop which row the mouse is on, or else the cursor. `index_of` gives the caller's index for a row.
    pub(super) fn report_row(
        &self,
        control: &mut Control,
        cursor: Option<usize>,
        index_of: impl Fn(usize) -> usize,
    ) {
        let row = match control.pointed_at() {
            Some(at) => self.row_at(at),
            None => cursor,
        };
        if let Some(row) = row {
            let is_visible = self.visible().contains(&row);
            let area = if is_visible { self.area_of(row).moved(self.view.corner()) } else { Rect::default() };
            control.report_row(index_of(row), area.intersection(self.view));
        }
    }

    /// Scrolls to `cursor` if it has moved, whether the player or the game moved it.
    pub(super) fn reveal_cursor(&mut self, cursor: Option<usize>) {
        if self.view.is_empty() || cursor == self.revealed_cursor {
            return;
        }
        self.revealed_cursor = cursor;
        if let Some(row) = cursor {
            let top = self.top_of(row);
            self.scroll.reveal_rows(top..top + i64::from(self.row_height));
        }
    }

    fn top_of(&self, row: usize) -> i64 {
        row as i64 * i64::from(self.row_height)
    }

    /// The rows that show, wholly or in part.
    pub(super) fn visible(&self) -> Range<usize> {
        if self.view.is_empty() {
            return 0..0;
        }
        let row_height = self.row_height as u64;
        let top = self.scroll.offset.y.max(0) as u64;
        let bottom = top + self.view.height as u64;
        let first = (top / row_height) as usize;
        let end = bottom.div_ceil(row_height) as usize;
        first..end.min(self.count)
    }

    /// The cells of `row`, from the corner of the view.
    pub(super) fn area_of(&self, row: usize) -> Rect {
        let y = self.top_of(row) - self.scroll.offset.y;
        Rect::new(0, y as i32, self.view.width, self.row_height)
    }

    /// Draws `(empty)` if there are no rows. The text is highlighted when focused, since nothing else may show the focus.
    pub(super) fn paint_if_empty(&self, control: &mut Control) {
        if self.count > 0 {
            return;
        }
        let is_focused = control.state().focused;
        control.paint_on(self.view, |canvas, theme| {
            let style = if is_focused { theme.item.focused } else { theme.muted };
            print_line(canvas, (1, 0, canvas.width() - 1, 1), &EMPTY_TEXT.into(), Align::Left, style);
        });
    }
}
