//! A control during a pass. This file covers its position, its painting and the state that it keeps.

mod add;
mod container;
mod drag;
mod keyboard;
mod mouse;
mod popup;
mod tooltip;

use std::any::TypeId;
use std::rc::Rc;

use runegrid_core::{Align, Canvas, ColorDepth, Rect, Size};

use super::options::Options;
use super::response::Response;
use super::{Id, Kept, Record, Ui};
use crate::axis::PerAxis;
use crate::layout::{Length, Track};
use crate::theme::{State, Theme};
pub use container::Inside;

/// A control while it is being shown: its place, its input and its canvas. [`Ui::control`] returns one, and all the
/// built-in controls are built on it.
///
/// A control of your own is a function that takes these steps in each pass:
///
/// 1. Describe it with a [`Shape`](crate::Shape), and add that with [`Ui::control`].
/// 2. Read the input, with methods such as [`activated`](Self::activated), [`keys`](Self::keys) and
///    [`dragged_to`](Self::dragged_to). Positions are from the control's own corner.
/// 3. Change the caller's value with [`set`](Self::set), which also marks the response as changed.
/// 4. [`paint`](Self::paint) it, in the style that the theme has for its [`state`](Self::state).
/// 5. Return its [`response`](Self::response).
///
/// [`recall`](Self::recall) and [`keep`](Self::keep) store the control's own state, such as a caret.
/// [`inside`](Self::inside), [`scrolled`](Self::scrolled) and [`popup`](Self::popup) let it hold other controls.
///
/// ```
/// use runegrid::prelude::*;
///
/// /// A die that shows its next face when it is pressed.
/// fn die(ui: &mut Ui, face: &mut u8) -> Response {
///     let mut control = ui.control(Shape::new("Die", (3, 1)).captioned());
///     if control.activated() {
///         control.set(face, *face % 6 + 1);
///     }
///     let state = control.state();
///     control.paint(|canvas, theme| {
///         canvas.print((0, 0), format!("[{face}]"), theme.button.of(state));
///     });
///     control.response()
/// }
///
/// let mut face = 5;
/// let mut game = Harness::new(with_ui(move |ui, _| {
///     die(ui, &mut face);
/// }));
/// assert_eq!(game.press(Key::Space).rows()[0], "Die  [6]");
/// assert_eq!(game.click_on("Die").rows()[0], "Die  [1]");
/// ```
///
/// # Traps
///
/// - A control may be given any size, and has none in the pass in which it first appears. Do not divide by its width.
/// - `paint` does not call its closure when nothing of the control shows, so change no state there.
/// - Asking for a key takes it, if it is the one that was pressed. Ask only for keys that the control will act on.
/// - `recall` takes the value out, so `keep` it again in every pass.
#[doc(alias = "widget")]
pub struct Control<'a> {
    ui: &'a mut Ui,
    id: Id,
    /// The control's index in `Ui::records`.
    record_index: usize,
    /// The control's index among its container's layout requests.
    request_index: usize,
    options: Options,
    theme: Rc<Theme>,
    state: State,
    /// Whether the focus is on the control, or on one of the children that have been added so far.
    has_focus_within: bool,
    response: Response,
    /// The cells that a frame takes at each side.
    frame_width: i32,
}

/// The control's position and options.
impl Control<'_> {
    fn record(&self) -> &Record {
        &self.ui.records[self.record_index]
    }

    fn record_mut(&mut self) -> &mut Record {
        &mut self.ui.records[self.record_index]
    }

    /// Where the control is on the screen or its node, without its caption or frame.
    pub fn area_on_site(&self) -> Rect {
        self.response.area
    }

    /// The control's cells, from its own corner. It may be given any size, and has none in the pass in which it first
    /// appears.
    pub fn area(&self) -> Rect {
        self.area_on_site().size().into()
    }

    /// The size of the screen or node that the control is on.
    pub fn site_size(&self) -> Size {
        self.ui.site_size()
    }

    /// Whether the control is disabled, pressed, hovered or focused. `selected` is always false here; a control that has a
    /// selection sets it itself.
    pub fn state(&self) -> State {
        self.state
    }

    /// The theme that the control is to be drawn in.
    pub fn theme(&self) -> Rc<Theme> {
        Rc::clone(&self.theme)
    }

    /// How the caller has aligned the control or its container, if at all.
    pub fn align(&self) -> Option<Align> {
        self.options.align.x
    }

    /// How many colours the host shows.
    pub fn colors(&self) -> ColorDepth {
        self.ui.colors
    }

    /// Whether the control has a frame, which then shows the focus.
    pub fn is_framed(&self) -> bool {
        self.frame_width > 0
    }

    /// Whether the caller has asked for no caption or frame.
    pub fn is_plain(&self) -> bool {
        self.options.is_plain
    }

    /// The width and the height that the caller has given the control, if any.
    pub fn lengths(&self) -> PerAxis<Option<Length>> {
        self.options.lengths
    }

    /// The gap that the caller has given the control, if any.
    pub fn gap(&self) -> Option<i32> {
        self.options.gap
    }

    /// Replaces the width and height that the control's shape requested. The size of any frame is added, and [`Ui::width`]
    /// and [`Ui::height`] still take precedence.
    pub fn request_size(&mut self, tracks: PerAxis<Track>) {
        let tracks = PerAxis::from_fn(|axis| {
            let length = self.options.lengths[axis].unwrap_or(tracks[axis].length);
            Track { length, ..tracks[axis].grown(2 * self.frame_width) }
        });
        self.ui.scope.requests[self.request_index].tracks = tracks;
    }

    /// Puts the control at `area` of the screen or its node, whatever the layout says. This is for floating controls, such
    /// as windows.
    pub fn move_to(&mut self, area: Rect) {
        let visible = area.intersection(self.ui.scope.clip);
        let record = self.record_mut();
        record.area = area;
        record.body = area;
        record.visible = visible;
        self.response.area = area;
    }

    /// Makes the control focusable even if its shape is not. A container calls this when it has no focusable children.
    pub fn accept_focus(&mut self) {
        self.record_mut().is_focusable = !self.state.disabled;
    }

    /// Gives the control the focus, at the end of this pass.
    pub fn take_focus(&mut self) {
        self.ui.focus.requested = Some(self.id);
    }
}

/// Drawing.
impl Control<'_> {
    /// Calls `paint` to draw the control, if any of it shows.
    pub fn paint(&mut self, paint: impl FnOnce(&mut Canvas, &Theme)) {
        self.ui.paint(self.response.area, |canvas| paint(canvas, &self.theme));
    }

    /// Calls `paint` to draw on `area` of the control, which may reach outside it, as a shadow does.
    pub fn paint_on(&mut self, area: Rect, paint: impl FnOnce(&mut Canvas, &Theme)) {
        let area_on_site = area.moved(self.response.area.corner());
        self.ui.paint(area_on_site, |canvas| paint(canvas, &self.theme));
    }

    /// Shows `text` beside the control for a few seconds, above all else. Use it to say why the control did not take just
    /// what the player typed. A GUI shows one note at a time.
    pub fn show_note(&mut self, text: &str) {
        self.ui.show_note(self.response, text);
    }

    /// Takes away the control's [note](Self::show_note), if it has one.
    pub fn hide_note(&mut self) {
        self.ui.hide_note(self.response);
    }

    /// The game's clock, in seconds.
    pub(crate) fn seconds(&self) -> f64 {
        self.ui.seconds
    }

    /// Asks for another pass after `seconds`, even if the game sleeps.
    pub(crate) fn wake_in(&mut self, seconds: f64) {
        self.ui.host_requests.wake_in = self.ui.host_requests.wake_in.min(seconds);
    }

    /// Requests another pass before the frame is shown. Call it when the control's state has changed since it was painted.
    #[doc(alias = "request_repaint")]
    pub fn show_again(&mut self) {
        self.ui.needs_another_pass = true;
    }
}

/// The control's stored state, and its response.
impl Control<'_> {
    /// Takes out the `T` that the control last [kept](Self::keep), or returns `T::default()` if there is none.
    #[doc(alias("load", "state"))]
    pub fn recall<T: Default + 'static>(&mut self) -> T {
        if let Some(kept) = self.ui.kept.remove(&(self.id, TypeId::of::<T>()))
            && let Ok(value) = kept.value.downcast()
        {
            return *value;
        }
        T::default()
    }

    /// Keeps `value`, such as a caret, for the control's next pass. It is forgotten when the control's window closes.
    #[doc(alias = "store")]
    pub fn keep<T: 'static>(&mut self, value: T) {
        let kept = Kept { value: Box::new(value), pass: self.ui.pass, layer: self.ui.layer().id };
        self.ui.kept.insert((self.id, TypeId::of::<T>()), kept);
    }

    /// Sets `value` to `new`. If the two differed, marks the response as [changed](Response::changed).
    pub fn set<T: PartialEq>(&mut self, value: &mut T, new: T) {
        if *value != new {
            *value = new;
            self.mark_changed();
        }
    }

    /// Marks the response as [changed](Response::changed), and requests another pass to show the new value.
    pub fn mark_changed(&mut self) {
        self.response.changed = true;
        self.show_again();
    }

    /// Marks the response as [submitted](Response::submitted).
    pub fn submit(&mut self) {
        self.response.submitted = true;
    }

    /// The control's [`Response`], with everything that has been marked on it so far.
    pub fn response(&self) -> Response {
        self.response
    }
}
