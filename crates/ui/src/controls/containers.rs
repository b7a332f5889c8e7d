//! Rows, columns, grids, panels and scroll areas.

use runegrid_core::{Align, Key, Rect, Size};

use super::scroll::{Bars, Scroll};
use crate::{Control, Flow, Inside, Layout, Length, PerAxis, Shape, Track, Ui, VerticalAlign};

const PANEL_LAYOUT: Layout = Layout { flow: Flow::Column, gap: 1, padding: Size::new(1, 0) };
/// The minimum size of a scroll area.
const MIN_SCROLL_AREA: Size = Size::new(8, 2);

/// What a container that scrolls keeps between passes.
#[derive(Default)]
struct Memory {
    scroll: Scroll,
    /// The smallest size that the content fits in.
    content_size: Size,
}

impl Control<'_> {
    /// Like [`inside`](Self::inside), but content that does not fit in `area` scrolls: with scroll bars, the wheel, Page Up
    /// and Page Down, and to follow the focus.
    pub fn scrolled<R>(&mut self, area: Rect, layout: Layout, body: impl FnOnce(&mut Ui) -> R) -> Inside<R> {
        let Memory { mut scroll, content_size } = self.recall();
        let distances = PerAxis::new(content_size.width, content_size.height).map(i64::from);
        let view = scroll.fit(self, area, distances, Bars::AsNeeded);
        let drawn_offset = scroll.offset;

        let content = Rect::at(
            view.corner() - (drawn_offset.x as i32, drawn_offset.y as i32),
            (content_size.width.max(view.width), content_size.height.max(view.height)),
        );
        let inside = self.inside(content, view, layout, body);

        if let Some(focused) = inside.reveal {
            let focused = Rect::at(focused.corner() - content.corner(), focused.size());
            scroll.reveal_columns(focused.x.into()..focused.right().into());
            scroll.reveal_rows(focused.y.into()..focused.bottom().into());
        }
        if scroll.overflows() {
            if self.state().focused {
                scroll.handle_keys(self);
            } else {
                scroll.handle_page_keys(self);
                scroll_for_pad(self, &mut scroll, content, view);
            }
            if !inside.has_controls {
                self.accept_focus();
            }
        }
        scroll.paint(self);

        let new_content_size = Size::new(inside.tracks.x.min, inside.tracks.y.min);
        if new_content_size != content_size || scroll.offset != drawn_offset {
            self.show_again();
        }
        self.keep(Memory { scroll, content_size: new_content_size });
        inside
    }
}

/// A pad has no Page Down, so there Up and Down scroll through whatever lies between one control and the next.
fn scroll_for_pad(control: &mut Control, scroll: &mut Scroll, content: Rect, view: Rect) {
    if !control.uses_pad() {
        return;
    }
    let Some(focused) = control.focused_area() else { return };
    // A control that is one row out of view is as good as in it.
    let above = Rect { y: view.y - 1, height: focused.y - view.y + 1, ..content };
    let below = Rect { y: focused.bottom(), height: view.bottom() - focused.bottom() + 1, ..content };
    if content.y < view.y && !control.has_other_control_in(above) && control.key(Key::Up) {
        scroll.offset.y -= 1;
    }
    if content.bottom() > view.bottom() && !control.has_other_control_in(below) && control.key(Key::Down) {
        scroll.offset.y += 1;
    }
}

impl Ui {
    /// Adds a container in which `body` adds controls from left to right, and returns the result of `body`.
    #[doc(alias = "horizontal")]
    pub fn row<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        self.control(Shape::container("")).contain(Flow::Row, body)
    }

    /// Adds a container in which `body` adds controls from top to bottom, and returns the result of `body`.
    #[doc(alias = "vertical")]
    pub fn column<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        self.control(Shape::container("")).contain(Flow::Column, body)
    }

    /// Adds a container in which `body` adds controls row by row, in `columns` of these widths.
    pub fn grid<R>(&mut self, columns: &[Length], body: impl FnOnce(&mut Self) -> R) -> R {
        self.control(Shape::container("")).contain(Flow::Grid(columns), body)
    }

    /// Adds a column in the middle of all the room that is left.
    pub fn centered<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control = self.control(Shape::container(""));
        let gap = control.gap().unwrap_or(1);
        let inside = control.inside(control.area(), control.area(), Flow::Row, |ui| {
            // An empty column at each side pushes the content to the middle.
            ui.width(Length::Share(1)).column(|_| ());
            let value = ui.gap(gap).align(Align::Center).align_vertically(VerticalAlign::Middle).column(body);
            ui.width(Length::Share(1)).column(|_| ());
            value
        });
        control.request_size(inside.tracks.map(|track| Track::share(track.preferred, track.min)));
        inside.value
    }

    /// Adds a column on a background of its own, in a frame with `title`. It scrolls if it must, and the mouse does not
    /// reach the game through it.
    pub fn panel<R>(&mut self, title: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        let shape = Shape::container(title).mouse_only().framed().background(|theme| theme.panel);
        let mut control = self.control(shape);
        let inside = control.scrolled(control.area(), PANEL_LAYOUT, body);
        control.request_size(inside.tracks);
        inside.value
    }

    /// Adds a framed column that takes a share of the height, and scrolls if its content needs more.
    pub fn scroll_area<R>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> R) -> R {
        let mut control = self.control(Shape::container(label).mouse_only().framed());
        let inside = control.scrolled(control.area(), PANEL_LAYOUT, body);

        let content = inside.tracks;
        let width = Track {
            length: content.x.length,
            // The extra column is for the scroll bar.
            preferred: content.x.preferred.saturating_add(1),
            min: content.x.min.min(MIN_SCROLL_AREA.width),
        };
        let height = Track::share(content.y.preferred, MIN_SCROLL_AREA.height);
        control.request_size(PerAxis::new(width, height));
        inside.value
    }
}
