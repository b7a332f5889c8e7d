//! Areas that show the author's own cells.

use runegrid_core::{Canvas, Point, Rect, Size};

use super::{Bars, Scroll};
use crate::{Response, Shape, Ui};

impl Ui {
    /// An area of `size` for `paint` to draw on. It is told which cell the left button is down on, if any. For keys too,
    /// make a [control](Self::control).
    pub fn drawing(
        &mut self,
        label: &str,
        size: impl Into<Size>,
        paint: impl FnOnce(&mut Canvas, Option<Point>),
    ) -> Response {
        let mut control = self.control(Shape::new(label, size).mouse_only());
        let pen = control.pointer().filter(|_| control.state().mouse_down && !control.state().disabled);
        control.paint(|canvas, _| paint(canvas, pen));
        control.response()
    }

    /// Shows a part of `surface`, which the bars, the wheel and the keys choose.
    pub fn surface_viewer(&mut self, label: &str, surface: &Canvas, bars: Bars) -> Response {
        let mut control = self.control(
            Shape::new(label, (surface.width().min(40), surface.height().min(12))).wide().tall().framed(),
        );
        let (mut scroll, area): (Scroll, _) = (control.recall(), control.area());
        let view = scroll.fit(&mut control, area, [surface.width(), surface.height()].map(i64::from), bars);
        scroll.keys(&mut control);
        let [x, y] = scroll.offset.map(|offset| offset as i32);
        control.paint_on(view, |canvas, _| canvas.blend_from(surface, Rect::at((x, y), view.size()), (0, 0)));
        scroll.paint(&mut control);
        if view == area {
            super::mark_focus(&mut control);
        }
        control.keep(scroll);
        control.response()
    }
}
