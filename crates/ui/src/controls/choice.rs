//! Check boxes, toggles and radio groups.

use std::fmt::Display;

use runegrid_core::{Align, Canvas, Glyph, Key, Rect, text};

use super::paint::print_line;
use super::{next_wrapping, previous_wrapping, to_cells};
use crate::{Control, Response, Shape, State, Theme, Ui};

/// The columns before the label of a check box or a radio button: `[x]` and a space.
const MARK_WIDTH: i32 = 4;
/// The columns of a toggle's switch, and the space after it.
const SWITCH_WIDTH: i32 = 5;
const TOGGLE_WIDTH: i32 = SWITCH_WIDTH + "off".len() as i32;

impl Ui {
    /// Adds a box that a click, Space or Enter ticks and clears.
    #[doc(alias = "checkbox")]
    pub fn check_box(&mut self, label: &str, value: &mut bool) -> Response {
        let width = text::width(label).saturating_add(MARK_WIDTH);
        let mut control = self.control(Shape::new(label, (width, 1)));
        if control.activated() {
            control.set(value, !*value);
        }

        let state = State { selected: *value, ..control.state() };
        control.paint(|canvas, theme| paint_option(canvas, theme, state, "[ ]", theme.marks.check, label));
        control.response()
    }

    /// Adds a switch with a caption, which a click, Space or Enter turns on and off.
    #[doc(alias = "switch")]
    pub fn toggle(&mut self, label: &str, value: &mut bool) -> Response {
        let mut control = self.control(Shape::new(label, (TOGGLE_WIDTH, 1)).captioned());
        if control.activated() {
            control.set(value, !*value);
        }

        let state = State { selected: *value, ..control.state() };
        control.paint(|canvas, theme| {
            let switch_style = if state.disabled {
                theme.field.disabled
            } else if state.selected {
                theme.field.selected
            } else {
                theme.muted.or(theme.field.normal)
            };
            let switch = if state.selected { "  ██" } else { "██  " };
            let word = if state.selected { "on" } else { "off" };
            canvas.print((0, 0), switch, switch_style);
            canvas.print((SWITCH_WIDTH, 0), word, theme.item.of(state));
        });
        control.response()
    }

    /// Adds a choice of one among `options`, with a row for each. `selected` is an index, which Up and Down change.
    pub fn radio_group(&mut self, label: &str, selected: &mut usize, options: &[impl Display]) -> Response {
        let names: Vec<_> = options.iter().map(ToString::to_string).collect();
        let widest = names.iter().map(|name| text::width(name)).max().unwrap_or(0);
        let shape = Shape::new(label, (widest.saturating_add(MARK_WIDTH), to_cells(names.len()))).captioned();
        if names.is_empty() {
            return self.control(shape.inert()).response();
        }

        let mut control = self.control(shape);
        let chosen = choose_option(&mut control, *selected, names.len());
        control.set(selected, chosen);

        let area = control.area();
        for (index, name) in names.iter().enumerate() {
            let row = Rect::new(0, to_cells(index), area.width, 1).intersection(area);
            let state = control.item_state(row, index == *selected);
            control.paint_on(row, |canvas, theme| {
                paint_option(canvas, theme, state, "( )", theme.marks.dot, name);
            });
        }
        control.response()
    }
}

/// The index among `count` options that is selected after this pass's key or click.
fn choose_option(control: &mut Control, selected: usize, count: usize) -> usize {
    let last = count - 1;
    let current = selected.min(last);
    let keyed = control.keys([
        (Key::Up, previous_wrapping(current, count)),
        (Key::Down, next_wrapping(current, count)),
        (Key::Home, 0),
        (Key::End, last),
        // Space changes nothing, but must not reach the game.
        (Key::Space, current),
    ]);
    if let Some(index) = keyed {
        return index;
    }
    match control.clicked_at() {
        Some(at) if (0..to_cells(count)).contains(&at.y) => at.y as usize,
        _ => current,
    }
}

/// Draws a check box or a radio button: `mark` between `brackets` if it is selected, and then `label`.
fn paint_option(row: &mut Canvas, theme: &Theme, state: State, brackets: &str, mark: Glyph, label: &str) {
    // The mark already shows the selection, so the label keeps its normal colour.
    let style = theme.item.of(State { selected: false, ..state });
    row.fill(row.area(), ' ', style);
    row.print((0, 0), brackets, style);
    if state.selected {
        row.put((1, 0), mark, theme.item.of(state));
    }
    print_line(row, (MARK_WIDTH, 0, row.width() - MARK_WIDTH, 1), &label.into(), Align::Left, style);
}
