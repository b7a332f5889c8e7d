//! A table. Only the rows that show are touched.

mod column;

use std::ops::Range;

use runegrid_core::{Key, Point, Rect, Text, text};

use super::list::Rows;
use super::{cells, print_line};
use crate::{Control, Length, Response, Shape, State, Track, Ui};
pub use column::Column;
use column::Order;

/// A column that fits its content grows no wider.
const MAX_CONTENT_WIDTH: i32 = 60;

/// What is lit in a [`Table`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Select {
    /// The whole row.
    #[default]
    Row,
    /// One cell.
    Cell,
    /// The whole column.
    Column,
}

/// Rows and columns under a header. Left and Right choose a column, and Space or a click on its title sorts by it.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let (scores, mut selected) = ([("Ada", 90), ("Brin", 7)], None);
/// let scene = with_ui(move |ui, _| {
///     Table::new("Scores", scores.len(), &mut selected)
///         .column(Column::new("Name", |row| scores[row].0))
///         .column(Column::new("Score", |row| scores[row].1.to_string()).align(Align::Right).sorted_by(|row| scores[row].1))
///         .show(ui.plain());
/// });
/// let mut game = Harness::with_size(scene, (20, 3));
/// assert_eq!(game.click_on("Score").rows(), [" Name  Score ▲", " Brin        7", " Ada        90"]);
/// ```
#[must_use = "a table does nothing until it is shown"]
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
    rows: Rows,
    order: Order,
    column: usize,
    /// The widest cell that each column has shown.
    widths: Vec<i32>,
}

impl<'a> Table<'a> {
    /// A table of `count` rows. `selected` is an index into the author's data, however the table is sorted.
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

    /// Adds a column.
    pub fn column(mut self, column: Column<'a>) -> Self {
        self.columns.push(column);
        self
    }

    /// What is lit, and where to keep the chosen column.
    pub fn select(self, select: Select, column: &'a mut usize) -> Self {
        Self { select, selected_column: Some(column), ..self }
    }

    /// How many cells high each row is. In rows of more than one, text wraps.
    pub fn row_height(self, rows: i32) -> Self {
        Self { row_height: rows.clamp(1, 1024), ..self }
    }

    /// A number that changes with the data, so that it is sorted again. Without one, it is when the count changes or the
    /// rows that show are out of order.
    pub fn version(self, version: u64) -> Self {
        Self { version, ..self }
    }

    /// Adds it.
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let mut control = ui.control(Shape::new(self.label, (0, 0)).framed());
        let (mut memory, area): (Memory, _) = (control.recall(), control.area());
        memory.widths.resize(self.columns.len(), 0);
        let tracks = self.tracks(&memory.widths);
        let extent = |spans: &[Range<i32>]| spans.last().map_or(0, |span| span.end);
        let wanted = tracks
            .iter()
            .map(|track| if let Length::Fixed(cells) = track.length { cells } else { track.wanted })
            .fold(1, i32::saturating_add);
        let height = 1 + cells(self.count).clamp(1, 8) * self.row_height;
        control.want([(wanted, 8), (height, 3)].map(|(wanted, least)| Track {
            length: Length::Share(1),
            wanted,
            least,
        }));

        let body = Rect { y: 1, height: area.height - 1, ..area };
        memory.rows.fit(
            &mut control,
            body,
            extent(&Track::divide(&tracks, 0, 0)),
            self.count,
            self.row_height,
        );
        let spans = Track::divide(&tracks, memory.rows.view.width, 0);
        self.steer(&mut control, &mut memory, &spans);
        let widths = memory.widths.clone();
        self.paint(&mut control, &mut memory, &spans);
        if widths != memory.widths {
            control.show_again();
        }
        control.keep(memory);
        control.response()
    }

    /// Each column has a cell of margin at each side.
    fn tracks(&self, widths: &[i32]) -> Vec<Track> {
        let track = |(column, widest): (&Column, &i32)| {
            let title = text::width(column.title).saturating_add(2 * i32::from(column.compare.is_some()));
            let wanted = title.max(*widest).saturating_add(2);
            match column.width {
                Length::Fixed(cells) => {
                    Track { length: Length::Fixed(cells.saturating_add(2)), wanted, least: 0 }
                }
                Length::Content => Track { length: Length::Content, wanted, least: wanted },
                length => Track { length, wanted, least: title.saturating_add(2) },
            }
        };
        self.columns.iter().zip(widths).map(track).collect()
    }

    fn steer(
        &mut self,
        control: &mut Control,
        Memory { rows, order, column, .. }: &mut Memory,
        spans: &[Range<i32>],
    ) {
        let last = self.columns.len().saturating_sub(1);
        let now = self.selected_column.as_deref().map_or(*column, |column| *column).min(last);
        let pressed = control.pressed_at().filter(|at| at.x < rows.view.width && at.y < rows.view.bottom());
        let pointed = pressed.and_then(|at| {
            spans.iter().position(|span| span.contains(&(at.x + rows.scroll.offset[0] as i32)))
        });
        let keyed = control.keys([(Key::Left, now.saturating_sub(1)), (Key::Right, last.min(now + 1))]);
        *column = keyed.or(pointed).unwrap_or(now);
        self.selected_column.iter_mut().for_each(|selected| control.set(*selected, *column));
        if let Some(span) = keyed.and(spans.get(*column)) {
            rows.scroll.reveal([span.start.into()..span.end.into(), 0..0]);
        }
        let sorts = self.columns.get(*column).is_some_and(|column| column.compare.is_some());
        if sorts && (control.key(Key::Space) || (pointed.is_some() && pressed.is_some_and(|at| at.y == 0))) {
            order.by = Some((*column, order.by == Some((*column, false))));
        }
        order.update(&self.columns, self.count, self.version, rows.shown());
        let cursor = self.selected.map(|row| order.place_of(row.min(self.count.saturating_sub(1))));
        let cursor = rows.steer(control, cursor);
        control.set(self.selected, cursor.map(|place| order.row_at(place)));
        rows.follow(cursor);
    }

    fn paint(
        &self,
        control: &mut Control,
        Memory { rows, order, column: current, widths }: &mut Memory,
        spans: &[Range<i32>],
    ) {
        let (view, state) = (rows.view, control.state());
        let across = |span: &Range<i32>, row: Rect| Rect {
            x: span.start - rows.scroll.offset[0] as i32,
            width: span.len() as i32,
            ..row
        };
        let padded = |area: Rect| Rect { x: area.x + 1, width: area.width - 2, ..area };
        let header = Rect::new(0, 0, control.area().width, 1).intersection(control.area());
        control.paint_on(header, |canvas, theme| {
            canvas.fill(header, ' ', theme.button.normal);
            for (index, (column, span)) in self.columns.iter().zip(spans).enumerate() {
                let arrow = order
                    .by
                    .filter(|(by, _)| *by == index)
                    .map_or("", |(_, descends)| if descends { " ▼" } else { " ▲" });
                let style = if state.focused && index == *current {
                    theme.button.selected.underline()
                } else {
                    theme.button.normal.bold()
                };
                print_line(
                    canvas,
                    padded(across(span, header)),
                    &Text::from(column.title.to_owned() + arrow),
                    column.align,
                    style,
                );
            }
        });

        let pointer = control.pointer().filter(|&at| rows.row_at(at).is_some()).map(|at| at - view.corner());
        for place in rows.shown() {
            let (row, line) = (order.row_at(place), rows.area_of(place));
            let is_cursor =
                *self.selected == Some(row) || (self.selected.is_none() && place == rows.shown().start);
            let state_of = |area: Rect, in_column: bool| {
                let is_lit = match self.select {
                    Select::Row => is_cursor,
                    Select::Cell => is_cursor && in_column,
                    Select::Column => in_column,
                };
                let is_over = |at: Point| {
                    area.contains((at.x, if self.select == Select::Column { area.y } else { at.y }))
                };
                let mouse_over = pointer.is_some_and(is_over);
                State {
                    mouse_over,
                    mouse_down: mouse_over && state.mouse_down,
                    focused: is_lit && state.focused,
                    selected: is_lit && self.selected.is_some(),
                    ..state
                }
            };
            control.paint_on(view, |canvas, theme| {
                if self.select == Select::Row {
                    canvas.fill(line, ' ', theme.item.of(state_of(line, true)));
                }
                for (index, (column, span)) in self.columns.iter().zip(spans).enumerate() {
                    let (area, text) = (across(span, line), (column.text)(row));
                    let state =
                        state_of(if self.select == Select::Row { line } else { area }, index == *current);
                    let style = theme.item.of(state);
                    widths[index] = widths[index].max(text.size().width.min(MAX_CONTENT_WIDTH));
                    canvas.fill(area, ' ', style);
                    if state.selected && (index == 0 || self.select != Select::Row) {
                        canvas.put(area.corner(), theme.marks.focus[0], style);
                    }
                    let width = padded(area).width;
                    let lines = if self.row_height > 1 {
                        text.wrap(width)
                    } else {
                        std::iter::once(0..text.letters().len()).collect()
                    };
                    for (y, letters) in area.rows().zip(lines) {
                        print_line(
                            canvas,
                            (area.x + 1, y, width, 1),
                            &text.letters()[letters].iter().cloned().collect(),
                            column.align,
                            style,
                        );
                    }
                }
            });
        }
        rows.paint_nothing(control);
        rows.scroll.paint(control);
    }
}
