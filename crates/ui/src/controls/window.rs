//! Windows and pop-ups.

use runegrid_core::{Align, Color, Key, Modifiers, Point, Rect, Size, Style, text};

use super::{Side, print_line};
use crate::state::Floating;
use crate::{Control, Flow, Layout, Length, Shape, Track, Ui};

/// A window: a column in a frame, above the rest. It opens in the middle, as large as its content, and scrolls if the
/// screen is smaller than that. Drag its frame, or press Alt with an arrow, to move it.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ui::*;
/// # use runegrid_engine::*;
/// let mut open = true;
/// let scene = with_ui(move |ui, _| _ = Window::new("Map").open(&mut open).show(ui, |ui| ui.label("Here be dragons")));
/// let mut game = Harness::with_size(scene, (21, 5));
/// assert_eq!(game.rows()[..3], ["╭─ Map ────────── × ╮", "│                   │", "│  Here be dragons  │"]);
/// assert!(!game.press(Key::Escape).shows("dragons"));
/// ```
#[derive(Debug)]
#[must_use = "a window does nothing until it is shown"]
pub struct Window<'a> {
    title: &'a str,
    open: Option<&'a mut bool>,
    kind: Floating,
    corner: Option<Point>,
    title_align: Align,
    shadow: bool,
    movable: bool,
}

#[derive(Default)]
struct Memory {
    tracks: [Track; 2],
    /// Where the player has moved it to.
    corner: Option<Point>,
    /// The cell of it that the mouse holds.
    held: Option<Point>,
}

impl<'a> Window<'a> {
    /// A window that is there for as long as it is shown.
    pub fn new(title: &'a str) -> Self {
        Self {
            title,
            open: None,
            kind: Floating::Window,
            corner: None,
            title_align: Align::Left,
            shadow: true,
            movable: true,
        }
    }

    /// Shows it only while `open`. Escape, the × in its corner and [`Ui::close`] then close it.
    pub fn open(self, open: &'a mut bool) -> Self {
        Self { open: Some(open), ..self }
    }

    /// Shades all beneath it, and keeps all input from that and from the game.
    pub fn modal(self) -> Self {
        Self { kind: Floating::Modal, ..self }
    }

    /// Where its corner is until the player moves it.
    pub fn at(self, corner: impl Into<Point>) -> Self {
        Self { corner: Some(corner.into()), ..self }
    }

    /// Where its title stands.
    pub fn title_align(self, title_align: Align) -> Self {
        Self { title_align, ..self }
    }

    /// Whether it casts a shadow, as it does at first.
    pub fn shadow(self, shadow: bool) -> Self {
        Self { shadow, ..self }
    }

    /// Whether the player can move it, as at first.
    pub fn movable(self, movable: bool) -> Self {
        Self { movable, ..self }
    }

    /// Adds it, and gives what `body` does unless it is closed. [`Ui::width`] and [`Ui::height`] size it.
    pub fn show<R>(mut self, ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        if self.open.as_deref() == Some(&false) {
            ui.skip();
            return None;
        }
        ui.float(self.title, self.kind, |ui| {
            let mut control = ui.control(Shape::container(self.title).mouse_only());
            let mut memory: Memory = control.recall();
            let (site, size) = (Rect::from(control.site_size()), framed_size(&control, memory.tracks));
            let place = |corner: Option<Point>| {
                corner
                    .or(self.corner)
                    .map_or(site.centered(size), |corner| Rect::at(corner, size))
                    .kept_within(site)
            };
            control.move_to(place(memory.corner));
            let (area, corner) = (control.area(), control.place().corner());
            let cross = Rect::new(area.width - 4, 0, if self.open.is_some() { 3 } else { 0 }, 1);
            if let Some(at) = control.pressed_at() {
                memory.held =
                    Some(at).filter(|&at| self.movable && !area.inset(1).contains(at) && !cross.contains(at));
            }
            let dragged = control.dragged_to().zip(memory.held).map(|(at, held)| at - held);

            paint_ground(&mut control, self.shadow);
            let inside = control.scrolled(
                area.inset(1),
                Layout { padding: Size::new(2, 1), ..Flow::Column.into() },
                |ui| (body(ui), ui.take_close()),
            );
            if !inside.has_controls {
                control.accept_focus();
            }
            self.paint_frame(&mut control, inside.has_focus, cross);

            let arrows =
                [(Key::Left, (-2, 0)), (Key::Right, (2, 0)), (Key::Up, (0, -1)), (Key::Down, (0, 1))];
            let nudged = arrows
                .into_iter()
                .find(|&(key, _)| self.movable && control.chord(Modifiers::ALT, key))
                .map(|(_, step)| step.into());
            if let Some(step) = dragged.or(nudged).filter(|&step| step != Point::ZERO) {
                memory.corner = Some(place(Some(corner + step)).corner());
            }
            let (mut tracks, (value, is_closed)) = (inside.tracks, inside.value);
            tracks[0].wanted = tracks[0].wanted.max(text::width(self.title).saturating_add(4 + cross.width));
            let is_crossed =
                control.clicked_at().is_some_and(|at| cross.contains(at)) && memory.held.is_none();
            if let Some(open) = self.open.take()
                && (is_closed || is_crossed || control.key(Key::Escape))
            {
                control.set(open, false);
            }
            if std::mem::replace(&mut memory.tracks, tracks) != tracks {
                control.show_again();
            }
            control.keep(memory);
            Some(value)
        })
    }

    fn paint_frame(&self, control: &mut Control, has_focus: bool, cross: Rect) {
        let (state, cross_state) = (control.state(), control.part(cross, false));
        control.paint(|canvas, theme| {
            let is_lit = has_focus || state.focused;
            canvas.border(
                canvas.area(),
                theme.lines,
                Style {
                    attributes: theme.border.attributes,
                    ..if is_lit { theme.accent } else { theme.border }
                },
            );
            let style = if state.focused {
                theme.item.focused
            } else if is_lit {
                theme.accent
            } else {
                theme.muted
            };
            let title = if self.title.is_empty() { String::new() } else { format!(" {} ", self.title) };
            print_line(
                canvas,
                (2, 0, cross.x - 2 + 2 * i32::from(cross.is_empty()), 1),
                &title.into(),
                self.title_align,
                style,
            );
            canvas.region(cross).print((0, 0), " × ", theme.item.of(cross_state));
        });
    }
}

/// The size of a frame round `tracks`, or what the author has asked for, with room for a bar if it will scroll.
fn framed_size(control: &Control, tracks: [Track; 2]) -> Size {
    let room = control.site_size();
    let side = |axis: usize, room: i32, bar: i32| match control.lengths()[axis] {
        Some(Length::Fixed(cells)) => cells.clamp(0, room),
        Some(Length::Share(_)) => room,
        _ => tracks[axis].wanted.saturating_add(2 + bar).min(room),
    };
    let height = side(1, room.height, 0);
    Size::new(side(0, room.width, i32::from(tracks[1].least > height - 2)), height)
}

fn paint_ground(control: &mut Control, has_shadow: bool) {
    if has_shadow {
        control.paint_on(control.area().moved((2, 1)), |canvas, theme| {
            canvas.fill(canvas.area(), ' ', Color::DEFAULT.on(theme.shadow))
        });
    }
    control.paint(|canvas, theme| canvas.fill(canvas.area(), ' ', theme.window));
}

/// Where something of `size` goes at `side` of `anchor`, or at the other side if only that has room.
fn beside(anchor: Rect, side: Side, size: Size, room: Rect) -> Rect {
    let choose = |before: i32, after: i32, length: i32, room: i32, wants_after: bool| {
        let (fits_before, fits_after) = (before >= length, after.saturating_add(length) <= room);
        if if fits_before == fits_after { wants_after } else { fits_after } {
            after
        } else {
            before.saturating_sub(length)
        }
    };
    let corner = match side {
        Side::Top | Side::Bottom => {
            (anchor.x, choose(anchor.y, anchor.bottom(), size.height, room.height, side == Side::Bottom))
        }
        Side::Left | Side::Right => (
            choose(anchor.x, anchor.right(), size.width, room.width, side == Side::Right),
            anchor.y.saturating_sub(1),
        ),
    };
    Rect::at(corner, size).kept_within(room)
}

impl Control<'_> {
    /// While [its pop-up is open](Self::open_popup), lets `body` fill that: a framed column at `side` of it. Escape, a
    /// click outside and [`Ui::close`] close it.
    pub fn popup<R>(&mut self, side: Side, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        let anchor = self.place();
        self.float_popup(|ui| {
            let mut control = ui.control(Shape::container("").mouse_only());
            let tracks: [Track; 2] = control.recall();
            control.move_to(beside(anchor, side, framed_size(&control, tracks), control.site_size().into()));
            paint_ground(&mut control, true);
            control.paint(|canvas, theme| canvas.border(canvas.area(), theme.lines, theme.border));
            let inside =
                control.scrolled(control.area().inset(1), Layout { gap: 0, ..Flow::Column.into() }, body);
            if !inside.has_controls {
                control.accept_focus();
            }
            if inside.tracks != tracks {
                control.show_again();
            }
            control.keep(inside.tracks);
            if control.key(Key::Escape) {
                ui.close();
            }
            inside.value
        })
    }
}

impl Ui {
    /// A [`Window`] that shows while `open`.
    pub fn window<R>(
        &mut self,
        title: &str,
        open: &mut bool,
        body: impl FnOnce(&mut Self) -> R,
    ) -> Option<R> {
        Window::new(title).open(open).show(self, body)
    }
}
