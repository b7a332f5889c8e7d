//! A list box. Only the rows that show are touched.

use std::fmt::Display;
use std::ops::Range;

use runegrid_core::{Align, Canvas, Key, Point, Rect, Style, Text};

use super::{Bars, Scroll, cells, choice, print_line};
use crate::{Control, Response, Shape, State, Ui};

/// A cursor on rows of one height, which the keys and the mouse move: what a list and a table share.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rows {
    pub(super) scroll: Scroll,
    pub(super) view: Rect,
    count: usize,
    height: i32,
    /// The cursor when it was last scrolled to.
    revealed: Option<usize>,
}

impl Rows {
    pub(super) fn fit(&mut self, control: &mut Control, area: Rect, width: i32, count: usize, height: i32) {
        let lines = i64::try_from(count).unwrap_or(i64::MAX).saturating_mul(height.into());
        (self.count, self.height) = (count.min((lines / i64::from(height)) as usize), height);
        let view = self.scroll.fit(control, area, [width.into(), lines], Bars::AsNeeded);
        if std::mem::replace(&mut self.view, view).height != view.height {
            self.revealed = None;
        }
    }

    /// The row at the cell `at`.
    pub(super) fn row_at(&self, at: Point) -> Option<usize> {
        let line = self
            .view
            .contains(at)
            .then(|| self.scroll.offset[1].saturating_add((at.y - self.view.y).into()))?;
        usize::try_from(line / i64::from(self.height)).ok().filter(|&row| row < self.count)
    }

    /// Where the player puts `cursor`, which comes back within the rows. Enter and a double click submit.
    pub(super) fn steer(&mut self, control: &mut Control, cursor: Option<usize>) -> Option<usize> {
        let last = self.count.checked_sub(1)?;
        let (cursor, page) =
            (cursor.map(|row| row.min(last)), (self.view.height / self.height - 1).max(1) as usize);
        let (now, down) = (cursor.unwrap_or(0), cursor.map_or(0, |row| row + 1));
        let keys = [
            (Key::Up, now.saturating_sub(1)),
            (Key::Down, down),
            (Key::PageUp, now.saturating_sub(page)),
            (Key::PageDown, now.saturating_add(page)),
            (Key::Home, 0),
            (Key::End, last),
            (Key::Space, now),
        ];
        let (is_entered, pressed) =
            (control.key(Key::Enter), control.pressed_at().and_then(|at| self.row_at(at)));
        if is_entered || (pressed.is_some() && control.is_double_click()) {
            control.submit();
        }
        let keyed = control.keys(keys).or(is_entered.then_some(now));
        self.revealed.take_if(|_| keyed.is_some());
        keyed.or(pressed).or(cursor).map(|row| row.min(last))
    }

    /// Scrolls to `cursor` if it has moved, whoever moved it.
    pub(super) fn follow(&mut self, cursor: Option<usize>) {
        if !self.view.is_empty()
            && std::mem::replace(&mut self.revealed, cursor) != cursor
            && let Some(row) = cursor
        {
            let top = row as i64 * i64::from(self.height);
            self.scroll.reveal([0..0, top..top + i64::from(self.height)]);
        }
    }

    /// The rows that show.
    pub(super) fn shown(&self) -> Range<usize> {
        let (top, height) = (self.scroll.offset[1].max(0) as u64, self.height as u64);
        let end = ((top + self.view.height as u64).div_ceil(height) as usize).min(self.count);
        if self.view.is_empty() { 0..0 } else { (top / height) as usize..end }
    }

    /// The cells of `row`, from the corner of the view.
    pub(super) fn area_of(&self, row: usize) -> Rect {
        Rect::new(
            0,
            (row as i64 * i64::from(self.height) - self.scroll.offset[1]) as i32,
            self.view.width,
            self.height,
        )
    }

    /// Says that there are no rows, if so. It shows the focus, which otherwise nothing might.
    pub(super) fn paint_nothing(&self, control: &mut Control) {
        let state = control.state();
        if self.count == 0 {
            control.paint_on(self.view, |canvas, theme| {
                print_line(
                    canvas,
                    (1, 0, canvas.width() - 1, 1),
                    &choice::nothing(),
                    Align::Left,
                    if state.focused { theme.item.focused } else { theme.muted },
                );
            });
        }
    }
}

/// A list whose rows the author draws. A million rows cost no more than a screenful.
///
/// ```
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let mut selected = Some(999_999);
/// let scene = with_ui(move |ui, _| {
///     List::new("Squares", 1_000_000, &mut selected).show(ui.plain(), |canvas, row, style| {
///         canvas.print((0, 0), format!("{}", row * row), style);
///     });
/// });
/// assert_eq!(Harness::with_size(scene, (15, 2)).rows(), [" 999996000004 │", "›999998000001 █"]);
/// ```
#[derive(Debug)]
#[must_use = "a list does nothing until it is shown"]
pub struct List<'a> {
    label: &'a str,
    count: usize,
    selected: &'a mut Option<usize>,
    row_height: i32,
    single_click: bool,
}

impl<'a> List<'a> {
    /// A list of `count` rows. If it shrinks under `selected`, that becomes the last row, or none.
    pub fn new(label: &'a str, count: usize, selected: &'a mut Option<usize>) -> Self {
        Self { label, count, selected, row_height: 1, single_click: false }
    }

    /// How many cells high each row is.
    pub fn row_height(self, rows: i32) -> Self {
        Self { row_height: rows.clamp(1, 1024), ..self }
    }

    /// Lets one click, or Space, [submit](Response::submitted) a row, and the selection follow the mouse, as in a menu.
    pub fn single_click(self) -> Self {
        Self { single_click: true, ..self }
    }

    /// Adds it. `paint` gets the canvas, the index and the style of each row that shows.
    pub fn show(self, ui: &mut Ui, mut paint: impl FnMut(&mut Canvas, usize, Style)) -> Response {
        let height = cells(self.count).clamp(1, 8) * self.row_height;
        let mut control = ui.control(Shape::new(self.label, (22, height)).wide().tall().framed());
        let (mut rows, area): (Rows, _) = (control.recall(), control.area());
        rows.fit(&mut control, area, 0, self.count, self.row_height);
        let mut cursor = *self.selected;
        if self.single_click {
            let clicked =
                control.clicked_at().and_then(|at| rows.row_at(at)).filter(|_| !rows.scroll.is_held());
            if clicked.is_some() || (cursor.is_some() && control.key(Key::Space)) {
                control.submit();
            }
            cursor = clicked.or(control.moved_to().and_then(|at| rows.row_at(at))).or(cursor);
        }
        let cursor = rows.steer(&mut control, cursor);
        control.set(self.selected, cursor);
        rows.follow(cursor);

        for row in rows.shown() {
            let area = rows.area_of(row);
            let mut state = control.part(area.intersection(rows.view), Some(row) == cursor);
            state.focused |= control.state().focused && cursor.is_none() && row == rows.shown().start;
            let state = State { mouse_over: state.mouse_over && !self.single_click, ..state };
            control.paint_on(rows.view, |canvas, theme| {
                let (style, mut canvas) = (theme.item.of(state), canvas.region(area));
                canvas.fill(area.size(), ' ', style);
                if state.selected {
                    canvas.put((0, (area.height - 1) / 2), theme.marks.focus[0], style);
                }
                paint(&mut canvas.region((1, 0, area.width - 1, area.height)), row, style);
            });
        }
        rows.paint_nothing(&mut control);
        rows.scroll.paint(&mut control);
        control.keep(rows);
        control.response()
    }

    /// Adds it, with `text` giving the words of each row that shows.
    pub fn show_text<T: Into<Text>>(self, ui: &mut Ui, mut text: impl FnMut(usize) -> T) -> Response {
        self.show(ui, |canvas, row, style| {
            print_line(canvas, canvas.area(), &text(row).into(), Align::Left, style)
        })
    }
}

impl Ui {
    /// A [`List`] of `items`.
    pub fn list(&mut self, label: &str, selected: &mut Option<usize>, items: &[impl Display]) -> Response {
        List::new(label, items.len(), selected).show_text(self, |row| items[row].to_string())
    }
}
