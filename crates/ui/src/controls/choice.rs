//! Check boxes, toggles and radio groups.

use std::fmt::Display;

use runegrid_core::{Align, Canvas, Glyph, Key, Rect, Text, text};

use super::{cells, print_line};
use crate::{Response, Shape, State, Theme, Ui};

fn paint_marked(row: &mut Canvas, theme: &Theme, state: State, brackets: &str, mark: Glyph, label: &str) {
    // The mark tells that it is on, so the words keep their colour.
    let style = theme.item.of(State { selected: false, ..state });
    row.fill(row.area(), ' ', style);
    row.print((0, 0), brackets, style);
    if state.selected {
        row.put((1, 0), mark, theme.item.of(state));
    }
    print_line(row, (4, 0, row.width() - 4, 1), &label.into(), Align::Left, style);
}

impl Ui {
    /// A box that a click, Space or Enter ticks and clears.
    pub fn check_box(&mut self, label: &str, value: &mut bool) -> Response {
        let mut control = self.control(Shape::new(label, (text::width(label).saturating_add(4), 1)));
        if control.activated() {
            control.set(value, !*value);
        }
        let state = State { selected: *value, ..control.state() };
        control.paint(|canvas, theme| paint_marked(canvas, theme, state, "[ ]", theme.marks.check, label));
        control.response()
    }

    /// A switch with a caption, which works as a check box does.
    pub fn toggle(&mut self, label: &str, value: &mut bool) -> Response {
        let mut control = self.control(Shape::new(label, (8, 1)).captioned());
        if control.activated() {
            control.set(value, !*value);
        }
        let state = State { selected: *value, ..control.state() };
        control.paint(|canvas, theme| {
            let rail = if state.disabled {
                theme.field.disabled
            } else if *value {
                theme.field.selected
            } else {
                theme.muted.or(theme.field.normal)
            };
            canvas.print((0, 0), if *value { "  ██" } else { "██  " }, rail);
            canvas.print((5, 0), if *value { "on" } else { "off" }, theme.item.of(state));
        });
        control.response()
    }

    /// One choice among `options`, a row each. Up and Down change it.
    pub fn radio_group(&mut self, label: &str, selected: &mut usize, options: &[impl Display]) -> Response {
        let names: Vec<_> = options.iter().map(ToString::to_string).collect();
        let width = names.iter().map(|name| text::width(name)).max().unwrap_or(0);
        let shape = Shape::new(label, (width.saturating_add(4), cells(names.len()))).captioned();
        let mut control = self.control(if names.is_empty() { shape.inert() } else { shape });
        let Some(last) = names.len().checked_sub(1) else { return control.response() };
        let now = (*selected).min(last);
        let keyed = control.keys([
            (Key::Up, now.checked_sub(1).unwrap_or(last)),
            (Key::Down, (now + 1) % names.len()),
            (Key::Home, 0),
            (Key::End, last),
            (Key::Space, now),
        ]);
        let clicked =
            control.clicked_at().and_then(|at| usize::try_from(at.y).ok()).filter(|&row| row <= last);
        control.set(selected, keyed.or(clicked).unwrap_or(now));
        for (index, name) in names.iter().enumerate() {
            let row = Rect::new(0, cells(index), control.area().width, 1).intersection(control.area());
            let state = control.part(row, index == *selected);
            control.paint_on(row, |canvas, theme| {
                paint_marked(canvas, theme, state, "( )", theme.marks.dot, name)
            });
        }
        control.response()
    }
}

/// The text of a row that is not there.
pub(super) fn nothing() -> Text {
    "(empty)".into()
}
