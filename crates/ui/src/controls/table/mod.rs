//! A table. Only the rows that show are touched.

mod column;
mod order;
mod paint;

use std::ops::Range;

use runegrid_core::{Key, Rect, Size};

use super::rows::{Content, MAX_ROW_HEIGHT, Rows, preferred_height};
use crate::{Control, Length, PerAxis, Response, Shape, Track, Ui};
pub use column::Column;
use order::Order;

const HEADER_HEIGHT: i32 = 1;
/// The minimum size of a table.
const MIN_SIZE: Size = Size::new(8, 3);

/// What is highlighted in a [`Table`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Select {
    /// The whole of the selected row.
    #[default]
    Row,
    /// The cell where the selected row and column cross.
    Cell,
    /// The whole of the selected column.
    Column,
}

/// Rows and [`Column`]s under a header, which the player can sort.
///
/// Like a [`List`](crate::List), a table takes a row count and reads only the visible rows. It has a list's keys, and Enter
/// or a double click [submits](Response::submitted) a row. Left and Right choose a column, and Space or a click on a title
/// sorts by that column, if it has [`sorted_by`](Column::sorted_by). With a gamepad, Up goes from the first row to the titles.
///
/// The table sorts its own list of indices and never the data, so every row number that it returns or takes is an index
/// into the data. It sorts again when the count changes, or the rows that show are out of order. To make it notice any
/// other change, give it a [`version`](Self::version).
///
/// ```
/// use runegrid::prelude::*;
///
/// struct Player {
///     name: &'static str,
///     score: u32,
/// }
///
/// let players = [Player { name: "Ada", score: 90 }, Player { name: "Brin", score: 7 }];
/// let mut selected = None;
/// let scene = with_ui(move |ui, _| {
///     let name = Column::new("Name", |row| players[row].name);
///     let score = Column::new("Score", |row| players[row].score.to_string())
///         .align(Align::Right)
///         .sorted_by(|row| players[row].score);
///     Table::new("Scores", players.len(), &mut selected).column(name).column(score).show(ui.plain());
/// });
/// let mut game = Harness::with_size(scene, (20, 3));
/// assert_eq!(game.click_on("Score").rows(), [" Name  Score ▲", " Brin        7", " Ada        90"]);
/// ```
#[must_use = "a table does nothing until it is shown"]
#[doc(alias = "DataGrid")]
pub struct Table<'a> {
    label: &'a str,
    count: usize,
    selected: &'a mut Option<usize>,
    columns: Vec<Column<'a>>,
    select: Select,
    selected_column: Option<&'a mut usize>,
    row_height: i32,
    version: u64,
}

#[derive(Default)]
struct Memory {
    /// The scrolling and the cursor. These count positions in the sorted order, not rows of the data.
    rows: Rows,
    order: Order,
    selected_column: usize,
    /// Whether a gamepad has moved the focus up from the rows to the titles.
    is_in_header: bool,
    /// The widest text that each column has shown.
    text_widths: Vec<i32>,
}

impl<'a> Table<'a> {
    /// A table of `count` rows. `selected` is an index into the caller's data, however the table is sorted.
    pub fn new(label: &'a str, count: usize, selected: &'a mut Option<usize>) -> Self {
        Self {
            label,
            count,
            selected,
            columns: Vec::new(),
            select: Select::Row,
            selected_column: None,
            row_height: 1,
            version: 0,
        }
    }

    /// Adds a column at the right of the table.
    pub fn column(mut self, column: Column<'a>) -> Self {
        self.columns.push(column);
        self
    }

    /// Sets whether a row, a cell or a column is highlighted, and where to keep the index of the selected column.
    pub fn select(self, select: Select, column: &'a mut usize) -> Self {
        Self { select, selected_column: Some(column), ..self }
    }

    /// Sets how many cells high each row of the table is. In rows of more than one, text wraps.
    pub fn row_height(self, rows: i32) -> Self {
        Self { row_height: rows.clamp(1, MAX_ROW_HEIGHT), ..self }
    }

    /// Gives the table a number that changes whenever the data does, so that it sorts again. Without one, it does so only
    /// when the count changes or the rows that show are out of order.
    pub fn version(self, version: u64) -> Self {
        Self { version, ..self }
    }

    /// Adds the table to `ui`. The response reports whether the selection [changed](Response::changed), or a row was
    /// [submitted](Response::submitted).
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let mut control = ui.control(Shape::new(self.label, (0, 0)).framed());
        let mut memory: Memory = control.recall();
        memory.text_widths.resize(self.columns.len(), 0);
        let spans = self.lay_out(&mut control, &mut memory);

        self.handle_pad(&mut control, &mut memory);
        self.handle_column_input(&mut control, &mut memory, &spans);
        memory.order.update(&self.columns, self.count, self.version, memory.rows.visible());
        self.handle_row_input(&mut control, &mut memory);

        let text_widths = self.paint(&mut control, &memory, &spans);
        if text_widths != memory.text_widths {
            memory.text_widths = text_widths;
            control.show_again();
        }
        control.keep(memory);
        control.response()
    }

    /// Requests the table's size and fits the rows to the area that it has. Returns each column's span before scrolling.
    fn lay_out(&self, control: &mut Control, memory: &mut Memory) -> Vec<Range<i32>> {
        let tracks: Vec<_> = self
            .columns
            .iter()
            .zip(&memory.text_widths)
            .map(|(column, &width)| column.track(width))
            .collect();

        // The width starts at 1, to leave room for the scroll bar.
        let mut width: i32 = 1;
        for track in &tracks {
            let cells = if let Length::Fixed(cells) = track.length { cells } else { track.preferred };
            width = width.saturating_add(cells);
        }
        let height = HEADER_HEIGHT + preferred_height(self.count, self.row_height);
        control.request_size(PerAxis::new(
            Track::share(width, MIN_SIZE.width),
            Track::share(height, MIN_SIZE.height),
        ));

        let area = control.area();
        let body = Rect { y: HEADER_HEIGHT, height: area.height - HEADER_HEIGHT, ..area };
        let squeezed_width = Track::divide(&tracks, 0, 0).last().map_or(0, |span| span.end);
        let content = Content { count: self.count, row_height: self.row_height, width: squeezed_width };
        memory.rows.fit(control, body, content);
        Track::divide(&tracks, memory.rows.view.width, 0)
    }

    /// A pad has no Space to sort with, so there Up goes on from the first row to the titles, and Down comes back.
    fn handle_pad(&self, control: &mut Control, memory: &mut Memory) {
        if !control.uses_pad() || !control.state().focused || !self.columns.iter().any(Column::is_sortable) {
            memory.is_in_header = false;
            return;
        }
        let is_at_top =
            self.selected.is_none_or(|row| row >= self.count || memory.order.position_of(row) == 0);
        if (memory.is_in_header || is_at_top) && control.key(Key::Up) {
            memory.is_in_header = true;
        } else if memory.is_in_header && control.key(Key::Down) {
            memory.is_in_header = false;
        }
    }

    /// Handles the keys and mouse presses that select a column or sort by it.
    fn handle_column_input(&mut self, control: &mut Control, memory: &mut Memory, spans: &[Range<i32>]) {
        let last = self.columns.len().saturating_sub(1);
        let mut column = self.selected_column.as_deref().copied().unwrap_or(memory.selected_column).min(last);
        let rows = &mut memory.rows;

        let mut is_title_pressed = false;
        if let Some(keyed) =
            control.keys([(Key::Left, column.saturating_sub(1)), (Key::Right, last.min(column + 1))])
        {
            column = keyed;
            if let Some(span) = spans.get(column) {
                rows.scroll.reveal_columns(span.start.into()..span.end.into());
            }
        } else if let Some(at) = control.pressed_at() {
            let is_on_bar = at.x >= rows.view.width || at.y >= rows.view.bottom();
            let x = at.x + rows.scroll.offset.x as i32;
            if !is_on_bar && let Some(pressed) = spans.iter().position(|span| span.contains(&x)) {
                column = pressed;
                is_title_pressed = at.y == 0;
            }
        }

        memory.selected_column = column;
        if let Some(selected_column) = self.selected_column.as_deref_mut() {
            control.set(selected_column, column);
        }
        let is_sortable = self.columns.get(column).is_some_and(Column::is_sortable);
        if memory.is_in_header && control.key(Key::Enter) {
            is_title_pressed = true;
        }
        if is_sortable && (is_title_pressed || control.key(Key::Space)) {
            memory.order.toggle(column);
        }
    }

    /// Handles the keys and mouse presses that select a row.
    fn handle_row_input(&mut self, control: &mut Control, memory: &mut Memory) {
        let Memory { rows, order, .. } = memory;
        let last = self.count.saturating_sub(1);
        let position = self.selected.map(|row| order.position_of(row.min(last)));
        let position = rows.move_cursor(control, position);
        control.set(self.selected, position.map(|position| order.row_at(position)));
        rows.reveal_cursor(position);
        rows.report_row(control, position, |position| order.row_at(position));
    }
}
