//! Choosing a glyph.

use runegrid_core::{Glyph, Key, Point, Rect, cp437};

use super::list::Rows;
use super::{Side, cells, paint_capped};
use crate::{Response, Shape, Ui};

/// Room for a wide glyph, or for a narrow one and a gap.
const STEP: i32 = 2;

impl Ui {
    /// A grid of `choices`, or with none of code page 437. Enter or a click [submits](Response::submitted) one.
    pub fn glyph_picker(&mut self, label: &str, glyph: &mut Glyph, choices: &[Glyph]) -> Response {
        let usual: Vec<_> =
            (0..=255).filter(|_| choices.is_empty()).map(|code| Glyph::from(cp437::to_char(code))).collect();
        let choices = if choices.is_empty() { &usual } else { choices };
        let mut control = self.control(
            Shape::new(label, (16 * STEP + 2, cells(choices.len().div_ceil(16)).min(8)))
                .wide()
                .tall()
                .framed(),
        );
        let ((mut rows, known), area): ((Rows, usize), _) = (control.recall(), control.area());
        let columns = ((area.width - 2) / STEP).max(1) as usize;
        // Its place is kept, since a glyph may be there twice and there may be very many.
        let now = Some(known)
            .filter(|&known| choices.get(known) == Some(glyph))
            .or_else(|| choices.iter().position(|choice| choice == glyph));
        rows.fit(&mut control, area, 0, choices.len().div_ceil(columns), 1);

        let (from, last) = (now.unwrap_or(0), choices.len() - 1);
        let index_at = |rows: &Rows, at: Point| {
            Some(rows.row_at(at)? * columns + ((at.x - 1).max(0) / STEP) as usize)
                .filter(|&index| index <= last && at.x <= STEP * columns as i32)
        };
        let keyed = control.keys([
            (Key::Left, from.saturating_sub(1)),
            (Key::Right, from + 1),
            (Key::Home, 0),
            (Key::End, last),
        ]);
        if control.clicked_at().is_some_and(|at| index_at(&rows, at).is_some()) && !rows.scroll.is_held() {
            control.submit();
        }
        let new = match control.pressed_at() {
            Some(at) => index_at(&rows, at),
            None => keyed.or(rows
                .steer(&mut control, now.map(|now| now / columns))
                .map(|row| row * columns + from % columns)),
        };
        let index = new.map(|index| index.min(last)).or(now);
        index.into_iter().for_each(|index| control.set(glyph, choices[index]));
        rows.follow(index.map(|index| index / columns));

        for (place, &choice) in
            choices.iter().enumerate().take(rows.shown().end * columns).skip(rows.shown().start * columns)
        {
            let cell =
                Rect::new(1 + STEP * (place % columns) as i32, rows.area_of(place / columns).y, STEP, 1);
            let state = control.part(cell, place == index.unwrap_or(0));
            control.paint_on(rows.view, |canvas, theme| {
                let style = if state.selected && !state.focused {
                    theme.button.of(state)
                } else {
                    theme.item.of(state)
                };
                canvas.fill(cell, ' ', style);
                canvas.put(cell.corner(), choice, style);
            });
        }
        rows.scroll.paint(&mut control);
        control.keep((rows, index.unwrap_or(0)));
        control.response()
    }

    /// A button that opens a [`glyph_picker`](Self::glyph_picker).
    pub fn glyph_button(&mut self, label: &str, glyph: &mut Glyph, choices: &[Glyph]) -> Response {
        let mut control = self.control(Shape::new(label, (4 + glyph.width(), 1)).captioned());
        if control.activated() {
            control.open_popup();
        }
        let picked = control.popup(Side::Bottom, |ui| {
            let response = ui.plain().glyph_picker(label, glyph, choices);
            response.submitted().then(|| ui.close());
            response.changed()
        });
        if picked == Some(true) {
            control.note_change();
        }
        let state = control.state();
        control.paint(|canvas, theme| {
            paint_capped(canvas, theme.marks.caps(state), theme.button.of(state));
            canvas.put((2, 0), *glyph, theme.button.of(state));
        });
        control.response()
    }
}
