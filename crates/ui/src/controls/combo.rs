//! A combo box.

use std::fmt::Display;

use runegrid_core::{Align, Key, text};

use super::{List, Side, cells, paint_capped, print_line};
use crate::{Response, Shape, Ui};

/// The width is taken from this many items, so that a long list costs no more than a short one.
const MEASURED_ITEMS: usize = 64;
const MAX_ROWS: usize = 10;

/// One choice from a list that drops down. Left and Right change it while that is closed.
#[derive(Debug)]
#[must_use = "a combo box does nothing until it is shown"]
pub struct ComboBox<'a, T> {
    label: &'a str,
    selected: &'a mut usize,
    items: &'a [T],
    side: Side,
}

impl<'a, T: Display> ComboBox<'a, T> {
    /// A box that shows the `selected` one of `items`.
    pub fn new(label: &'a str, selected: &'a mut usize, items: &'a [T]) -> Self {
        Self { label, selected, items, side: Side::Bottom }
    }

    /// The side at which the list opens, if there is room.
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Adds it.
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { label, selected, items, side } = self;
        let widest = items
            .iter()
            .take(MEASURED_ITEMS)
            .map(|item| text::width(&item.to_string()))
            .max()
            .unwrap_or(0)
            .min(60);
        let mut control = ui.control(Shape::new(label, (widest.max(7) + 5, 1)).captioned());
        let (last, mut cursor): (_, Option<usize>) = (items.len().saturating_sub(1), control.recall());
        let now = (*selected).min(last);
        let stepped = control.keys([
            (Key::Left, now.saturating_sub(1)),
            (Key::Right, last.min(now + 1)),
            (Key::Home, 0),
            (Key::End, last),
        ]);
        if control.activated() {
            cursor = Some(now);
            control.open_popup();
        }
        let size = (control.area().width.max(widest + 4) - 2, cells(items.len().clamp(1, MAX_ROWS)));
        let chosen = control.popup(side, |ui| {
            let list = List::new(label, items.len(), &mut cursor).single_click();
            let is_chosen = list
                .show_text(ui.plain().width(size.0).height(size.1), |row| items[row].to_string())
                .submitted();
            is_chosen.then(|| ui.close()).and(cursor)
        });
        if !items.is_empty() {
            control.set(selected, chosen.flatten().or(stepped).unwrap_or(now));
        }
        control.keep(cursor);
        let state = control.state();
        control.paint(|canvas, theme| {
            let (style, width) = (theme.button.of(state), canvas.width());
            paint_capped(canvas, theme.marks.caps(state), style);
            let text =
                items.get(*selected).map_or_else(super::choice::nothing, |item| item.to_string().into());
            print_line(canvas, (1, 0, width - 4, 1), &text, Align::Left, style);
            canvas.put((width - 2, 0), '▼', style);
        });
        control.response()
    }
}

impl Ui {
    /// A [`ComboBox`].
    pub fn combo_box(&mut self, label: &str, selected: &mut usize, items: &[impl Display]) -> Response {
        ComboBox::new(label, selected, items).show(self)
    }
}
