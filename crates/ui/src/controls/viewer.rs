//! Areas that show the caller's own cells.

use runegrid_core::{Canvas, Point, Rect, Size};

use super::paint::mark_focus;
use super::scroll::{Bars, Scroll};
use crate::{PerAxis, Response, Shape, Ui};

/// The largest size that a viewer requests. The layout may give it more.
const MAX_PREFERRED_SIZE: Size = Size::new(40, 12);

impl Ui {
    /// Adds an area of `size` for `paint` to draw on. `paint` also receives the cell on which the left button is down, if
    /// any.
    ///
    /// To get keys too, make a [`control`](Self::control).
    #[doc(alias = "canvas")]
    pub fn drawing(
        &mut self,
        label: &str,
        size: impl Into<Size>,
        paint: impl FnOnce(&mut Canvas, Option<Point>),
    ) -> Response {
        let mut control = self.control(Shape::new(label, size).mouse_only());
        let state = control.state();
        let pen = if state.mouse_down && !state.disabled { control.hovered_at() } else { None };
        control.paint(|canvas, _| paint(canvas, pen));
        control.response()
    }

    /// Adds a view of a part of `surface`, which the scroll bars, the wheel and the keys move.
    pub fn surface_viewer(&mut self, label: &str, surface: &Canvas, bars: Bars) -> Response {
        let Size { width, height } = surface.size();
        let size = (width.min(MAX_PREFERRED_SIZE.width), height.min(MAX_PREFERRED_SIZE.height));
        let mut control = self.control(Shape::new(label, size).wide().tall().framed());

        let mut scroll: Scroll = control.recall();
        let area = control.area();
        let view = scroll.fit(&mut control, area, PerAxis::new(width.into(), height.into()), bars);
        scroll.handle_keys(&mut control);

        let visible = Rect::at((scroll.offset.x as i32, scroll.offset.y as i32), view.size());
        control.paint_on(view, |canvas, _| canvas.blend_from(surface, visible, (0, 0)));
        scroll.paint(&mut control);
        // A scroll bar shows the focus, if there is one.
        if view == area {
            mark_focus(&mut control);
        }
        control.keep(scroll);
        control.response()
    }
}
