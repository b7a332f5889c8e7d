//! Drawing a table.

use std::ops::Range;

use runegrid_core::{Align, Canvas, Point, Rect, Style, Text};

use super::order::{Direction, Sort};
use super::{HEADER_HEIGHT, Memory, Select, Table};
use crate::controls::paint::{print_line, within_margins};
use crate::{Control, State, Theme};

/// The greatest width of a column that is sized by its content.
const MAX_TEXT_WIDTH: i32 = 60;

impl Table<'_> {
    /// Draws the table with its columns at `spans`, and returns the widest text that each column has shown by now.
    pub(super) fn paint(&self, control: &mut Control, memory: &Memory, spans: &[Range<i32>]) -> Vec<i32> {
        let rows = &memory.rows;
        let hovered = control.hovered_at().filter(|&at| rows.row_at(at).is_some());
        let mut painter = Painter {
            table: self,
            memory,
            spans,
            state: control.state(),
            mouse: hovered.map(|at| at - rows.view.corner()),
            text_widths: memory.text_widths.clone(),
        };

        let area = control.area();
        let header = Rect::new(0, 0, area.width, HEADER_HEIGHT).intersection(area);
        control.paint_on(header, |canvas, theme| painter.paint_header(canvas, theme));
        control.paint_on(rows.view, |canvas, theme| {
            for position in rows.visible() {
                painter.paint_row(canvas, theme, position);
            }
        });
        rows.paint_if_empty(control);
        rows.scroll.paint(control);
        painter.text_widths
    }
}

struct Painter<'a> {
    table: &'a Table<'a>,
    memory: &'a Memory,
    spans: &'a [Range<i32>],
    /// The state of the whole table.
    state: State,
    /// The cell of the view that the mouse is over, if a row is there.
    mouse: Option<Point>,
    text_widths: Vec<i32>,
}

impl Painter<'_> {
    /// The part of `row_area` that is in `column`.
    fn cell_area(&self, row_area: Rect, column: usize) -> Rect {
        let span = &self.spans[column];
        Rect { x: span.start - self.memory.rows.scroll.offset.x as i32, width: span.len() as i32, ..row_area }
    }

    fn paint_header(&self, canvas: &mut Canvas, theme: &Theme) {
        let header = canvas.area();
        canvas.fill(header, ' ', theme.button.normal);
        for (index, column) in self.table.columns.iter().enumerate() {
            let arrow = match self.memory.order.sort {
                Some(Sort { column, direction: Direction::Ascending }) if column == index => " ▲",
                Some(Sort { column, direction: Direction::Descending }) if column == index => " ▼",
                _ => "",
            };
            let is_selected = self.state.focused && index == self.memory.selected_column;
            let style = if is_selected && self.memory.is_in_header {
                canvas.fill(self.cell_area(header, index), ' ', theme.button.focused);
                theme.button.focused
            } else if is_selected {
                theme.button.selected.underline()
            } else {
                theme.button.normal.bold()
            };
            let title = Text::from(column.title.to_owned() + arrow);
            print_line(canvas, within_margins(self.cell_area(header, index)), &title, column.align, style);
        }
    }

    fn paint_row(&mut self, canvas: &mut Canvas, theme: &Theme, position: usize) {
        let row = self.memory.order.row_at(position);
        let row_area = self.memory.rows.area_of(position);
        let selects_rows = self.table.select == Select::Row;
        if selects_rows {
            // The highlight goes on past the last column.
            canvas.fill(row_area, ' ', theme.item.of(self.row_state(position)));
        }

        for (index, column) in self.table.columns.iter().enumerate() {
            let area = self.cell_area(row_area, index);
            let state = self.cell_state(position, index);
            let style = theme.item.of(state);
            canvas.fill(area, ' ', style);
            if state.selected && (index == 0 || !selects_rows) {
                canvas.put(area.corner(), theme.marks.cursor(), style);
            }

            let text = (column.text)(row);
            print_cell(canvas, within_margins(area), &text, column.align, style);
            let width = text.size().width.min(MAX_TEXT_WIDTH);
            self.text_widths[index] = self.text_widths[index].max(width);
        }
    }

    /// The state of the row at `position`, as a whole.
    fn row_state(&self, position: usize) -> State {
        let Memory { rows, order, .. } = self.memory;
        let is_selected = *self.table.selected == Some(order.row_at(position));
        // With nothing selected, the top row shows the focus.
        let shows_focus = is_selected || (self.table.selected.is_none() && position == rows.visible().start);
        let mouse_over = self.mouse.is_some_and(|at| rows.area_of(position).contains(at));
        State {
            disabled: self.state.disabled,
            mouse_down: mouse_over && self.state.mouse_down,
            mouse_over,
            focused: shows_focus && self.state.focused,
            selected: is_selected,
        }
    }

    /// The state of `column`, as a whole.
    fn column_state(&self, column: usize) -> State {
        let is_current = column == self.memory.selected_column;
        let columns = self.cell_area(self.memory.rows.view, column).columns();
        let mouse_over = self.mouse.is_some_and(|at| columns.contains(&at.x));
        State {
            disabled: self.state.disabled,
            mouse_down: mouse_over && self.state.mouse_down,
            mouse_over,
            focused: is_current && self.state.focused,
            selected: is_current && self.table.selected.is_some(),
        }
    }

    fn cell_state(&self, position: usize, column: usize) -> State {
        match self.table.select {
            Select::Row => self.row_state(position),
            Select::Column => self.column_state(column),
            Select::Cell => in_both(self.row_state(position), self.column_state(column)),
        }
    }
}

/// The state of the cell where a row and a column cross.
fn in_both(row: State, column: State) -> State {
    State {
        disabled: row.disabled && column.disabled,
        mouse_down: row.mouse_down && column.mouse_down,
        mouse_over: row.mouse_over && column.mouse_over,
        focused: row.focused && column.focused,
        selected: row.selected && column.selected,
    }
}

/// Prints `text` in `area`, wrapped if that has more than one row.
fn print_cell(canvas: &mut Canvas, area: Rect, text: &Text, align: Align, style: Style) {
    if area.height == 1 {
        print_line(canvas, area, text, align, style);
        return;
    }
    for (y, letters) in area.rows().zip(text.wrap(area.width)) {
        let line: Text = text.letters()[letters].iter().cloned().collect();
        print_line(canvas, (area.x, y, area.width, 1), &line, align, style);
    }
}
