//! Rows, columns, grids, panels and scroll areas.

use runegrid_core::{Align, Rect, Size};

use super::{Bars, Scroll};
use crate::{Control, Flow, Inside, Layout, Length, Shape, Track, Ui};

const PANEL: Layout = Layout { flow: Flow::Column, gap: 1, padding: Size::new(1, 0) };

impl Control<'_> {
    /// As [`inside`](Self::inside), but what does not fit in `area` is scrolled to: by bars, the wheel, Page Up and
    /// Page Down, and the focus.
    pub fn scrolled<R>(&mut self, area: Rect, layout: Layout, body: impl FnOnce(&mut Ui) -> R) -> Inside<R> {
        let (mut scroll, least): (Scroll, Size) = self.recall();
        let view = scroll.fit(self, area, [least.width, least.height].map(i64::from), Bars::AsNeeded);
        let (before, [x, y]) = (scroll.offset, scroll.offset.map(|offset| offset as i32));
        let content =
            Rect::at(view.corner() - (x, y), (least.width.max(view.width), least.height.max(view.height)));
        let inside = self.inside(content, view, layout, body);
        if let Some(area) = inside.reveal {
            let area = Rect::at(area.corner() - content.corner(), area.size());
            scroll.reveal([area.columns(), area.rows()].map(|span| span.start.into()..span.end.into()));
        }
        if scroll.overflows() {
            if self.state().focused {
                scroll.keys(self)
            } else {
                scroll.page_keys(self)
            }
            if !inside.has_controls {
                self.accept_focus();
            }
        }
        scroll.paint(self);

        let now = Size::new(inside.tracks[0].least, inside.tracks[1].least);
        if (now, scroll.offset) != (least, before) {
            self.show_again();
        }
        self.keep((scroll, now));
        inside
    }
}

impl Ui {
    fn container<R>(&mut self, shape: Shape, layout: Layout, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control = self.control(shape);
        let inside = control.inside(control.area(), control.area(), layout, body);
        control.want(inside.tracks);
        inside.value
    }

    /// Lets `body` add things from left to right.
    pub fn row<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        self.container(Shape::container(""), Flow::Row.into(), body)
    }

    /// Lets `body` add things from top to bottom.
    pub fn column<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        self.container(Shape::container(""), Flow::Column.into(), body)
    }

    /// Lets `body` add things row by row, in `columns` of these widths.
    pub fn grid<R>(&mut self, columns: &[Length], body: impl FnOnce(&mut Self) -> R) -> R {
        self.container(Shape::container(""), Flow::Grid(columns).into(), body)
    }

    /// A column in the middle of all the room that is left.
    pub fn centered<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control = self.control(Shape::container(""));
        let gap = control.gap().unwrap_or(1);
        let inside = control.inside(control.area(), control.area(), Flow::Row, |ui| {
            ui.width(Length::Share(1)).column(|_| ());
            let value =
                ui.gap(gap).align(Align::Center).align_vertically(crate::VerticalAlign::Middle).column(body);
            ui.width(Length::Share(1)).column(|_| ());
            value
        });
        control.want(inside.tracks.map(|track| Track { length: Length::Share(1), ..track }));
        inside.value
    }

    /// A column on a ground of its own, in a frame with `title`. The mouse does not reach the game through it.
    pub fn panel<R>(&mut self, title: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control =
            self.control(Shape::container(title).mouse_only().framed().ground(|theme| theme.panel));
        let inside = control.scrolled(control.area(), PANEL, body);
        control.want(inside.tracks);
        inside.value
    }

    /// A column that takes a share of the height, and scrolls if its content needs more.
    pub fn scroll_area<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control = self.control(Shape::container(label).mouse_only().framed());
        let inside = control.scrolled(control.area(), PANEL, body);
        let [across, down] = inside.tracks;
        control.want([
            Track { wanted: across.wanted.saturating_add(1), least: across.least.min(8), ..across },
            Track { length: Length::Share(1), least: 2, ..down },
        ]);
        inside.value
    }
}
