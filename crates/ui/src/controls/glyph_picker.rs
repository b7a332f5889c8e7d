//! Choosing a glyph.

use runegrid_core::{Glyph, Key, Point, Rect, Side, cp437};

use super::paint::fill_with_caps;
use super::rows::{Content, Rows, preferred_height};
use crate::{Control, Response, Shape, Ui};

/// The columns of each choice: room for a wide glyph, or for a narrow one and a gap.
const CELL_WIDTH: i32 = 2;
const PREFERRED_COLUMNS: usize = 16;
/// The columns that a picker has besides its choices: a margin at the left, and one for a scroll bar.
const MARGINS: i32 = 2;

impl Ui {
    /// Adds a grid of `choices` that edits `glyph`. With no choices, it offers code page 437. Enter or a click
    /// [submits](Response::submitted) one.
    pub fn glyph_picker(&mut self, label: &str, glyph: &mut Glyph, choices: &[Glyph]) -> Response {
        if choices.is_empty() {
            let code_page: Vec<_> = (0..=u8::MAX).map(|code| Glyph::from(cp437::to_char(code))).collect();
            return self.glyph_picker(label, glyph, &code_page);
        }
        let width = PREFERRED_COLUMNS as i32 * CELL_WIDTH + MARGINS;
        let height = preferred_height(choices.len().div_ceil(PREFERRED_COLUMNS), 1);
        let mut control = self.control(Shape::new(label, (width, height)).wide().tall().framed());
        let memory: Memory = control.recall();

        let area = control.area();
        let columns = ((area.width - MARGINS) / CELL_WIDTH).max(1) as usize;
        let mut grid = Grid { choices, columns, rows: memory.rows };
        grid.rows.fit(
            &mut control,
            area,
            Content { count: choices.len().div_ceil(columns), row_height: 1, width: 0 },
        );

        let current = if choices.get(memory.index) == Some(glyph) {
            Some(memory.index)
        } else {
            choices.iter().position(|choice| choice == glyph)
        };
        let selected = grid.handle_input(&mut control, current).or(current);
        if let Some(index) = selected {
            control.set(glyph, choices[index]);
        }
        grid.rows.reveal_cursor(selected.map(|index| index / columns));

        let index = selected.unwrap_or(0);
        grid.paint(&mut control, index);
        control.keep(Memory { rows: grid.rows, index });
        control.response()
    }

    /// Adds a button that shows `glyph`, and opens a [`glyph_picker`](Self::glyph_picker) of `choices`.
    pub fn glyph_button(&mut self, label: &str, glyph: &mut Glyph, choices: &[Glyph]) -> Response {
        // A cap and a space stand at each side of the glyph.
        let mut control = self.control(Shape::new(label, (glyph.width() + 4, 1)).captioned());
        if control.activated() {
            control.open_popup();
        }
        let picker = control.popup(Side::Bottom, |ui| {
            let response = ui.plain().glyph_picker(label, glyph, choices);
            if response.submitted() {
                ui.close();
            }
            response
        });
        if picker.is_some_and(Response::changed) {
            control.mark_changed();
        }

        let state = control.state();
        control.paint(|canvas, theme| {
            let style = theme.button.of(state);
            fill_with_caps(canvas, theme.marks.caps(state), style);
            canvas.put((2, 0), *glyph, style);
        });
        control.response()
    }
}

#[derive(Default)]
struct Memory {
    rows: Rows,
    /// The index of the selected choice. It is kept, since a glyph may be among the choices twice, and searching a long
    /// list in every pass would be slow.
    index: usize,
}

/// The choices, laid out row by row. There is at least one.
struct Grid<'a> {
    choices: &'a [Glyph],
    columns: usize,
    rows: Rows,
}

impl Grid<'_> {
    /// The index of the choice at the control's cell `at`. The margin counts as a part of the first column.
    fn index_at(&self, at: Point) -> Option<usize> {
        let row = self.rows.row_at(at)?;
        let column = ((at.x - 1).max(0) / CELL_WIDTH) as usize;
        let index = row * self.columns + column;
        if column < self.columns && index < self.choices.len() { Some(index) } else { None }
    }

    /// The index that this pass's key or press selects, if any.
    fn handle_input(&mut self, control: &mut Control, current: Option<usize>) -> Option<usize> {
        let is_choice_clicked = control.clicked_at().is_some_and(|at| self.index_at(at).is_some());
        if is_choice_clicked && !self.rows.scroll.is_held() {
            control.submit();
        }
        if let Some(at) = control.pressed_at() {
            return self.index_at(at);
        }

        let from = current.unwrap_or(0);
        let last = self.choices.len() - 1;
        let keyed = control.keys([
            (Key::Left, from.saturating_sub(1)),
            (Key::Right, from + 1),
            (Key::Home, 0),
            (Key::End, last),
        ]);
        let index = if let Some(index) = keyed {
            index
        } else {
            let row = self.rows.move_cursor(control, current.map(|index| index / self.columns))?;
            row * self.columns + from % self.columns
        };
        Some(index.min(last))
    }

    fn paint(&self, control: &mut Control, selected: usize) {
        let visible_rows = self.rows.visible();
        let first = visible_rows.start * self.columns;
        let end = (visible_rows.end * self.columns).min(self.choices.len());
        for index in first..end {
            let x = 1 + CELL_WIDTH * (index % self.columns) as i32;
            let y = self.rows.area_of(index / self.columns).y;
            let cell = Rect::new(x, y, CELL_WIDTH, 1);
            let state = control.item_state(cell, index == selected);
            control.paint_on(self.rows.view, |canvas, theme| {
                // No cursor marks the selected glyph, so without the focus it needs a background.
                let styles = if state.selected && !state.focused { &theme.button } else { &theme.item };
                canvas.fill(cell, ' ', styles.of(state));
                canvas.put(cell.corner(), self.choices[index], styles.of(state));
            });
        }
        self.rows.scroll.paint(control);
    }
}
