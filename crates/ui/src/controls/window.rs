//! Windows.

use runegrid_core::{Align, Key, Modifiers, Point, Rect, Size, text};

use super::paint::print_line;
use super::popup::{framed_size, paint_shadow};
use crate::state::LayerKind;
use crate::{Control, Flow, Layout, PerAxis, Shape, Track, Ui};

const LAYOUT: Layout = Layout { flow: Flow::Column, gap: 1, padding: Size::new(2, 1) };
const CLOSE_BUTTON: &str = " × ";
const CLOSE_BUTTON_WIDTH: i32 = 3;
/// The columns of the top row that are kept from the title at each end: a corner and a piece of line.
const TITLE_MARGIN: i32 = 2;
/// How far each arrow moves a window. A column is half as wide as a row is high.
const KEY_MOVES: [(Key, Point); 4] = [
    (Key::Left, Point::new(-2, 0)),
    (Key::Right, Point::new(2, 0)),
    (Key::Up, Point::new(0, -1)),
    (Key::Down, Point::new(0, 1)),
];

/// A window: a column in a frame, above the rest of the GUI. If you need no options, [`Ui::window`] is shorter.
///
/// It opens in the middle, as large as its content or as [`Ui::width`] and [`Ui::height`] say, and scrolls if the screen
/// is smaller than that. The player moves it by dragging its frame, or with Ctrl or Alt and an arrow.
///
/// - Show it in every pass, and not only when the button that opens it is clicked. Let that button set the flag that is
///   given to [`open`](Self::open). Without such a flag, the player cannot close it.
/// - Only a [`modal`](Self::modal) window keeps all input from what is beneath it, and from the game.
/// - It is known by its title, so one whose title changes needs an [`id`](Ui::id).
/// - When it closes, its place and all that its controls have kept are forgotten.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut is_open = false;
/// let scene = with_ui(move |ui, _| {
///     if ui.shortcut('m') {
///         is_open = true;
///     }
///     Window::new("Map").open(&mut is_open).show(ui, |ui| {
///         ui.label("Here be dragons");
///     });
/// });
/// let mut game = Harness::with_size(scene, (21, 5));
/// game.press('m');
/// assert_eq!(game.rows()[..3], ["╭─ Map ────────── × ╮", "│                   │", "│  Here be dragons  │"]);
///
/// game.press(Key::Escape);
/// assert!(!game.shows("dragons"));
/// ```
#[derive(Debug)]
#[must_use = "a window does nothing until it is shown"]
pub struct Window<'a> {
    title: &'a str,
    is_open: Option<&'a mut bool>,
    kind: LayerKind,
    corner: Option<Point>,
    title_align: Align,
    has_shadow: bool,
    is_movable: bool,
}

#[derive(Default)]
struct Memory {
    /// The room that the window's content and title asked for in the pass before.
    content: PerAxis<Track>,
    /// Where the player has moved the window to.
    corner: Option<Point>,
    /// The cell of the frame by which the window is being dragged.
    held: Option<Point>,
}

impl<'a> Window<'a> {
    /// A window with `title`, which is there for as long as it is shown.
    pub fn new(title: &'a str) -> Self {
        Self {
            title,
            is_open: None,
            kind: LayerKind::Window,
            corner: None,
            title_align: Align::Left,
            has_shadow: true,
            is_movable: true,
        }
    }

    /// Shows the window only while `open` is true. Escape, the × in its corner and [`Ui::close`] then set that to false.
    pub fn open(self, open: &'a mut bool) -> Self {
        Self { is_open: Some(open), ..self }
    }

    /// Makes the window modal: it shades everything beneath it, and no input reaches those controls or the game.
    pub fn modal(self) -> Self {
        Self { kind: LayerKind::Modal, ..self }
    }

    /// Sets where the window's corner is until the player moves it.
    pub fn at(self, corner: impl Into<Point>) -> Self {
        Self { corner: Some(corner.into()), ..self }
    }

    /// Sets where the window's title stands. The default is at the left.
    pub fn title_align(self, title_align: Align) -> Self {
        Self { title_align, ..self }
    }

    /// Sets whether the window casts a shadow. By default it does.
    pub fn shadow(self, shadow: bool) -> Self {
        Self { has_shadow: shadow, ..self }
    }

    /// Sets whether the player can move the window. By default they can.
    #[doc(alias = "draggable")]
    pub fn movable(self, movable: bool) -> Self {
        Self { is_movable: movable, ..self }
    }

    /// Adds the window to `ui`, calls `body` to fill it, and returns the result of `body`. While the window is closed,
    /// `body` is not called and the result is `None`.
    pub fn show<R>(self, ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> Option<R> {
        if self.is_open.as_deref() == Some(&false) {
            ui.clear_options();
            return None;
        }
        Some(ui.float(self.title, self.kind, |ui| self.show_on_layer(ui, body)))
    }

    fn show_on_layer<R>(mut self, ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
        let mut control = ui.control(Shape::container(self.title).mouse_only());
        let mut memory: Memory = control.recall();
        control.move_to(self.placement(&control, &memory));
        let close_button = self.close_button(control.area());

        if self.has_shadow {
            paint_shadow(&mut control);
        }
        control.paint(|canvas, theme| canvas.fill(canvas.area(), ' ', theme.window));
        let mut is_closed_by_body = false;
        let inside = control.scrolled(control.area().inset(1), LAYOUT, |ui| {
            let value = body(ui);
            is_closed_by_body = ui.take_close_request();
            value
        });
        if !inside.has_controls {
            control.accept_focus();
        }
        self.paint_frame(&mut control, inside.has_focus);

        self.handle_moving(&mut control, &mut memory);
        if let Some(is_open) = self.is_open.take() {
            // A drag of the frame that ends on the button is not a click on the button.
            let is_clicked =
                memory.held.is_none() && control.clicked_at().is_some_and(|at| close_button.contains(at));
            if is_closed_by_body || is_clicked || control.key(Key::Escape) {
                control.set(is_open, false);
            }
        }

        let mut content = inside.tracks;
        let title_width = text::width(self.title).saturating_add(2 * TITLE_MARGIN + close_button.width);
        content.x.preferred = content.x.preferred.max(title_width);
        if content != memory.content {
            memory.content = content;
            control.show_again();
        }
        control.keep(memory);
        inside.value
    }

    /// The window's area on its site.
    fn placement(&self, control: &Control, memory: &Memory) -> Rect {
        let site = Rect::from(control.site_size());
        let size = framed_size(control, memory.content);
        let area = match memory.corner.or(self.corner) {
            Some(corner) => Rect::at(corner, size),
            None => site.centered(size),
        };
        area.kept_within(site)
    }

    /// The cells of the close button, or an empty area if the window cannot be closed.
    fn close_button(&self, area: Rect) -> Rect {
        let width = if self.is_open.is_some() { CLOSE_BUTTON_WIDTH } else { 0 };
        Rect::new(area.width - 1 - CLOSE_BUTTON_WIDTH, 0, width, 1)
    }

    /// Handles a drag of the frame, or a key that moves it. The window moves in the next pass.
    fn handle_moving(&self, control: &mut Control, memory: &mut Memory) {
        let area = control.area();
        if let Some(at) = control.pressed_at() {
            let is_on_frame = !area.inset(1).contains(at) && !self.close_button(area).contains(at);
            memory.held = if self.is_movable && is_on_frame { Some(at) } else { None };
        }

        let step = match (control.dragged_to(), memory.held) {
            (Some(at), Some(held)) => at - held,
            _ if self.is_movable => keyed_step(control),
            _ => Point::ZERO,
        };
        if step != Point::ZERO {
            let moved = control.area_on_site().moved(step).kept_within(control.site_size().into());
            memory.corner = Some(moved.corner());
        }
    }

    fn paint_frame(&self, control: &mut Control, has_focus_inside: bool) {
        let area = control.area();
        let close_button = self.close_button(area);
        let close_state = control.part_state(close_button);
        let is_focused = control.state().focused;

        let title = if self.title.is_empty() { String::new() } else { format!(" {} ", self.title) };
        let title_end = if close_button.is_empty() { area.width - TITLE_MARGIN } else { close_button.x };
        let title_area = Rect::new(TITLE_MARGIN, 0, title_end - TITLE_MARGIN, 1);

        control.paint(|canvas, theme| {
            canvas.border(area, theme.lines, theme.frame_style(is_focused || has_focus_inside));
            let title_style = if is_focused {
                theme.item.focused
            } else if has_focus_inside {
                theme.accent
            } else {
                theme.muted
            };
            print_line(canvas, title_area, &title.into(), self.title_align, title_style);
            canvas.region(close_button).print((0, 0), CLOSE_BUTTON, theme.item.of(close_state));
        });
    }
}

/// How far this pass's key moves a window. Ctrl serves as well as Alt, since a browser keeps Alt with Left and Right.
fn keyed_step(control: &mut Control) -> Point {
    for modifier in [Modifiers::ALT, Modifiers::CONTROL] {
        if let Some(step) = control.keys(KEY_MOVES.map(|(arrow, step)| (modifier + arrow, step))) {
            return step;
        }
    }
    Point::ZERO
}

impl Ui {
    /// Adds a [`Window`] that `body` fills, while `open` is true. Closing the window sets that to false.
    pub fn window<R>(
        &mut self,
        title: &str,
        open: &mut bool,
        body: impl FnOnce(&mut Self) -> R,
    ) -> Option<R> {
        Window::new(title).open(open).show(self, body)
    }
}
