//! A list box. Only the rows that show are touched.

use std::fmt::Display;

use runegrid_core::{Align, Canvas, Key, Style, Text};

use super::paint::print_line;
use super::rows::{Content, MAX_ROW_HEIGHT, Rows, preferred_height};
use crate::{Control, Response, Shape, State, Ui};

const PREFERRED_WIDTH: i32 = 22;

/// A list of rows, of which one can be selected. For a slice of things that can be displayed, [`Ui::list`] is shorter.
///
/// The list takes a row count and reads only the visible rows, so a million rows cost no more than a screenful.
/// [`show_text`](Self::show_text) asks for each row's text, and [`show`](Self::show) lets the caller draw each row.
///
/// The keys and a click move the selection, and the [`Response`] then reports that it [`changed`](Response::changed). Enter
/// or a double click [submits](Response::submitted) the selected row. When the game sets the selection, the list scrolls to
/// it. [`Ui::drag_rows`] lets its rows be dragged.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut selected = None;
/// let scene = with_ui(move |ui, _| {
///     List::new("Rooms", 1_000_000, &mut selected).show_text(ui.plain(), |row| format!("Room {row}"));
/// });
/// let mut game = Harness::with_size(scene, (15, 2));
/// assert_eq!(game.press(Key::End).rows(), [" Room 999998  │", "›Room 999999  █"]);
/// ```
#[derive(Debug)]
#[must_use = "a list does nothing until it is shown"]
#[doc(alias = "ListBox")]
pub struct List<'a> {
    label: &'a str,
    count: usize,
    selected: &'a mut Option<usize>,
    row_height: i32,
    is_single_click: bool,
}

impl<'a> List<'a> {
    /// A list of `count` rows. If `selected` is past the end, it becomes the last row, or `None` if the list is empty.
    pub fn new(label: &'a str, count: usize, selected: &'a mut Option<usize>) -> Self {
        Self { label, count, selected, row_height: 1, is_single_click: false }
    }

    /// Sets how many cells high each row of the list is. The default is 1.
    pub fn row_height(self, rows: i32) -> Self {
        Self { row_height: rows.clamp(1, MAX_ROW_HEIGHT), ..self }
    }

    /// Makes the list act like a menu: the selection follows the mouse, and a single click or Space
    /// [submits](Response::submitted) a row.
    pub fn single_click(self) -> Self {
        Self { is_single_click: true, ..self }
    }

    /// Adds the list to `ui`. For each row that shows, `paint` gets its canvas, its index, and the style that the canvas
    /// has been filled in.
    pub fn show(self, ui: &mut Ui, mut paint: impl FnMut(&mut Canvas, usize, Style)) -> Response {
        let size = (PREFERRED_WIDTH, preferred_height(self.count, self.row_height));
        let mut control = ui.control(Shape::new(self.label, size).wide().tall().framed());
        let mut rows: Rows = control.recall();
        let area = control.area();
        rows.fit(&mut control, area, Content { count: self.count, row_height: self.row_height, width: 0 });

        let mut cursor = *self.selected;
        if self.is_single_click {
            cursor = act_as_menu(&mut control, &rows, cursor);
        }
        cursor = rows.move_cursor(&mut control, cursor);
        control.set(self.selected, cursor);
        rows.reveal_cursor(cursor);
        rows.report_row(&mut control, cursor, |row| row);

        for row in rows.visible() {
            let area = rows.area_of(row);
            let state = self.row_state(&control, &rows, row);
            control.paint_on(rows.view, |view, theme| {
                let style = theme.item.of(state);
                let mut canvas = view.region(area);
                canvas.fill(area.size(), ' ', style);
                if state.selected {
                    canvas.put((0, (area.height - 1) / 2), theme.marks.cursor(), style);
                }
                paint(&mut canvas.region((1, 0, area.width - 1, area.height)), row, style);
            });
        }
        rows.paint_if_empty(&mut control);
        rows.scroll.paint(&mut control);
        control.keep(rows);
        control.response()
    }

    /// Adds the list to `ui`, calling `text` for the text of each visible row.
    pub fn show_text<T: Into<Text>>(self, ui: &mut Ui, mut text: impl FnMut(usize) -> T) -> Response {
        self.show(ui, |canvas, row, style| {
            print_line(canvas, canvas.area(), &text(row).into(), Align::Left, style);
        })
    }

    fn row_state(&self, control: &Control, rows: &Rows, row: usize) -> State {
        let area = rows.area_of(row).intersection(rows.view);
        let mut state = control.item_state(area, *self.selected == Some(row));
        // With nothing selected, the top row shows the focus.
        if self.selected.is_none() && row == rows.visible().start {
            state.focused = control.state().focused;
        }
        // The selection already shows where the mouse is.
        if self.is_single_click {
            state.mouse_over = false;
        }
        state
    }
}

/// Submits on Space or a click on a row, and returns `cursor` moved to follow the mouse.
fn act_as_menu(control: &mut Control, rows: &Rows, cursor: Option<usize>) -> Option<usize> {
    // A drag of the scroll bar that ends over a row is not a click on that row.
    if !rows.scroll.is_held()
        && let Some(clicked) = control.clicked_at().and_then(|at| rows.row_at(at))
    {
        control.submit();
        return Some(clicked);
    }
    if cursor.is_some() && control.key(Key::Space) {
        control.submit();
    }
    let hovered = control.moved_to().and_then(|at| rows.row_at(at));
    hovered.or(cursor)
}

impl Ui {
    /// Adds a [`List`] of `items`. `selected` is an index into them.
    pub fn list(&mut self, label: &str, selected: &mut Option<usize>, items: &[impl Display]) -> Response {
        List::new(label, items.len(), selected).show_text(self, |row| items[row].to_string())
    }
}
