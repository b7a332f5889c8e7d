//! Pop-ups, and the frame that they share with windows.

use runegrid_core::{Color, Key, Point, Rect, Side, Size};

use crate::{Control, Flow, Layout, Length, PerAxis, Shape, Track, Ui};

/// The cells that a frame takes along each axis.
const FRAME_CELLS: i32 = 2;
/// The offset of a shadow. A column is half as wide as a row is high, so this looks even.
const SHADOW_OFFSET: Point = Point::new(2, 1);

impl Control<'_> {
    /// If the control's pop-up [is open](Self::open_popup), calls `body` to fill it and returns the result.
    ///
    /// The pop-up is a framed column at `side` of the control, or at the other side if only that has room. Escape, a
    /// click outside and [`Ui::close`] close it.
    pub fn popup<R>(&mut self, side: Side, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        let anchor = self.area_on_site();
        self.float_popup(|ui| {
            let mut popup = ui.control(Shape::container("").mouse_only());
            let content: PerAxis<Track> = popup.recall();
            let size = framed_size(&popup, content);
            popup.move_to(place_beside(anchor, side, size, popup.site_size()));

            paint_shadow(&mut popup);
            popup.paint(|canvas, theme| {
                canvas.fill(canvas.area(), ' ', theme.window);
                canvas.border(canvas.area(), theme.lines, theme.border);
            });

            let inside = popup.scrolled(popup.area().inset(1), Layout::packed(Flow::Column), body);
            if !inside.has_controls {
                popup.accept_focus();
            }
            if inside.tracks != content {
                popup.show_again();
            }
            popup.keep(inside.tracks);
            if popup.key(Key::Escape) {
                ui.close();
            }
            inside.value
        })
    }
}

/// The size of a frame round `content`, with room for a bar if it will scroll. A width or height set on the control
/// overrides it.
pub(super) fn framed_size(control: &Control, content: PerAxis<Track>) -> Size {
    let site = control.site_size();
    let lengths = control.lengths();

    let height = resolve(lengths.y, content.y.preferred.saturating_add(FRAME_CELLS), site.height);
    let mut preferred_width = content.x.preferred.saturating_add(FRAME_CELLS);
    let has_scroll_bar = content.y.min > height - FRAME_CELLS;
    if has_scroll_bar {
        preferred_width = preferred_width.saturating_add(1);
    }
    Size::new(resolve(lengths.x, preferred_width, site.width), height)
}

/// The cells that `length` comes to in `room`.
fn resolve(length: Option<Length>, preferred: i32, room: i32) -> i32 {
    match length {
        Some(Length::Fixed(cells)) => cells.clamp(0, room),
        Some(Length::Share(_)) => room,
        Some(Length::Content) | None => preferred.min(room),
    }
}

pub(super) fn paint_shadow(control: &mut Control) {
    control.paint_on(control.area().moved(SHADOW_OFFSET), |canvas, theme| {
        canvas.fill(canvas.area(), ' ', Color::DEFAULT.on(theme.shadow));
    });
}

/// Where something of `size` goes at `side` of `anchor`, or at the other side if only that has room on the `site`.
fn place_beside(anchor: Rect, side: Side, size: Size, site: Size) -> Rect {
    let fits = |side: Side| match side {
        Side::Top => anchor.y >= size.height,
        Side::Bottom => anchor.bottom().saturating_add(size.height) <= site.height,
        Side::Left => anchor.x >= size.width,
        Side::Right => anchor.right().saturating_add(size.width) <= site.width,
    };
    let side = if !fits(side) && fits(side.opposite()) { side.opposite() } else { side };

    // At the left or the right, the first row within the frame is level with the anchor.
    let level_y = anchor.y.saturating_sub(1);
    let corner = match side {
        Side::Top => Point::new(anchor.x, anchor.y.saturating_sub(size.height)),
        Side::Bottom => Point::new(anchor.x, anchor.bottom()),
        Side::Left => Point::new(anchor.x.saturating_sub(size.width), level_y),
        Side::Right => Point::new(anchor.right(), level_y),
    };
    Rect::at(corner, size).kept_within(site.into())
}
