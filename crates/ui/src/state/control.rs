//! A control's place, look and memory. How it hears input is in `input`, and how it holds others in `scope`.

use std::any::TypeId;
use std::rc::Rc;

use runegrid_core::{Align, Canvas, Point, Rect, Size, text};

use super::options::Options;
use super::shape::{Dress, Response, Shape};
use super::{Id, Record, Ui};
use crate::layout::{Request, Slot, Track};
use crate::theme::{State, Theme};

/// A control while it is being shown: its place, its input and its canvas. Positions are from its own corner.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_ui::*;
/// fn die(ui: &mut Ui, face: &mut u8) -> Response {
///     let mut control = ui.control(Shape::new("Die", (3, 1)));
///     if control.activated() {
///         control.set(face, *face % 6 + 1);
///     }
///     let style = control.theme().button.of(control.state());
///     control.paint(|canvas, _| _ = canvas.print((0, 0), format!(" {face} "), style));
///     control.response()
/// }
/// ```
pub struct Control<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) id: Id,
    /// Among the records, and among its container's requests.
    pub(super) record: usize,
    request: usize,
    pub(super) options: Options,
    pub(super) theme: Rc<Theme>,
    pub(super) state: State,
    /// Whether the focus is on it or, as far as is known yet, on something in it.
    pub(super) holds_focus: bool,
    pub(super) response: Response,
    /// The cells that a frame takes at each side.
    frame: i32,
}

impl Ui {
    /// Adds a control of any kind. This is all that the built-in ones use.
    pub fn control(&mut self, shape: Shape) -> Control<'_> {
        let mut options = std::mem::take(&mut self.options);
        let id = match options.id {
            Some(id) => self.unique((self.scope.name, id)),
            None => self.unique((self.scope.name, shape.label)),
        };
        let dress = if options.plain || (shape.label.is_empty() && shape.dress == Dress::Caption) {
            Dress::Bare
        } else {
            shape.dress
        };
        let (frame, request) = (i32::from(dress == Dress::Frame), self.scope.requests.len());
        let slot =
            self.scope.slots.get(request).copied().filter(|slot| slot.id == id).unwrap_or(Slot::default());
        let align = [options.align[0].or(self.scope.align), options.align[1]];
        let in_flow = options.at.is_none();
        self.scope.requests.push(Request {
            id,
            tracks: shape.tracks,
            align: [align[0].filter(|_| in_flow).or(options.align[0]), align[1]]
                .map(Option::unwrap_or_default),
            fills: [0, 1].map(|axis| {
                shape.fills && in_flow && align[axis].is_none() && options.lengths[axis].is_none()
            }),
            caption: if dress == Dress::Caption { text::width(shape.label).saturating_add(2) } else { 0 },
            at: options.at,
        });

        let (area, enabled) = (slot.area, self.scope.enabled && !options.disabled);
        let body = Rect { x: area.x.saturating_add(slot.caption), width: area.width - slot.caption, ..area }
            .inset(frame);
        (options.passive, options.align[0]) = (options.passive || self.scope.passive, align[0]);
        self.records.push(Record {
            id,
            label: shape.label.to_owned(),
            layer: self.layers[self.scope.layer].id,
            group: self.scope.group,
            area,
            body,
            shown: area.intersection(self.scope.clip),
            solid: shape.solid || options.tooltip.is_some(),
            enabled,
            focusable: shape.focusable && enabled,
            passive: options.passive,
            preferred: options.preferred,
            types: shape.types,
            scrolls: false,
        });
        if options.takes_focus && shape.focusable && enabled {
            self.focus.wanted = Some(id);
        }
        let focused = self.hears && enabled && self.focus.on == Some(id);
        if focused {
            self.focus.seen = Some(area);
        }
        let mouse_over = self.hears && self.pointer.over == Some(id);
        let state = State {
            disabled: !enabled,
            mouse_down: mouse_over && self.pointer.grab.is_some_and(|(held, _)| held == id),
            mouse_over,
            focused,
            selected: false,
        };

        let theme = options.theme.take().unwrap_or_else(|| Rc::clone(&self.scope.theme));
        let response = Response { hovered: mouse_over, focused, area: body, ..Response::default() };
        let mut control = Control {
            record: self.records.len() - 1,
            ui: self,
            id,
            request,
            options,
            theme,
            state,
            holds_focus: focused,
            response,
            frame,
        };
        control.want(shape.tracks);
        control.note_clicks();
        if let Some(ground) = shape.ground {
            let style = ground(&control.theme);
            control.ui.paint(area, |canvas| canvas.fill(canvas.area(), ' ', style));
        }
        control.dress(dress, shape.label, slot.caption);
        if let Some(text) = control.options.tooltip.take() {
            control.show_tooltip(&text);
        }
        control
    }
}

impl Control<'_> {
    fn dress(&mut self, dress: Dress, label: &str, caption: i32) {
        let (area, state, theme) = (self.ui.records[self.record].area, self.state, Rc::clone(&self.theme));
        let is_plain = self.ui.colors <= runegrid_core::ColorDepth::Palette16;
        let resting = if state.disabled { theme.item.disabled } else { theme.muted };
        match dress {
            Dress::Bare => {}
            Dress::Caption => self.ui.paint(Rect { width: caption - 1, ..area }, |canvas| {
                _ = canvas.print((0, 0), label, if state.focused { theme.accent } else { resting })
            }),
            Dress::Frame => self.ui.paint(area, |canvas| {
                let (border, title) = if state.focused {
                    (theme.accent, if is_plain { theme.item.focused } else { theme.accent })
                } else {
                    (theme.border, resting)
                };
                canvas.border(
                    canvas.area(),
                    theme.lines,
                    runegrid_core::Style { attributes: theme.border.attributes, ..border },
                );
                if !label.is_empty() {
                    canvas.region((1, 0, area.width - 2, 1)).print((0, 0), format!(" {label} "), title);
                }
            }),
        }
    }

    /// Where it is on the screen or its node, without its caption or frame.
    pub fn place(&self) -> Rect {
        self.response.area
    }

    /// Its cells. It may be given any size, and has none in the pass in which it first appears.
    pub fn area(&self) -> Rect {
        self.place().size().into()
    }

    /// The size of the screen or node that it is on.
    pub fn site_size(&self) -> Size {
        self.ui.site_size()
    }

    /// What holds for it. `selected` is for the control itself to set.
    pub fn state(&self) -> State {
        self.state
    }

    /// The theme that it is to be drawn in.
    pub fn theme(&self) -> Rc<Theme> {
        Rc::clone(&self.theme)
    }

    /// How the author has aligned it, if at all.
    pub fn align(&self) -> Option<Align> {
        self.options.align[0]
    }

    /// How many colours the host shows.
    pub fn colors(&self) -> runegrid_core::ColorDepth {
        self.ui.colors
    }

    /// Whether it has a frame, which then shows the focus.
    pub fn is_framed(&self) -> bool {
        self.frame > 0
    }

    /// Whether the author has asked for no caption or frame.
    pub fn is_plain(&self) -> bool {
        self.options.plain
    }

    /// The width and the height that the author has given it, if any.
    pub fn lengths(&self) -> [Option<crate::Length>; 2] {
        self.options.lengths
    }

    /// The gap that the author has given it, if any.
    pub fn gap(&self) -> Option<i32> {
        self.options.gap
    }

    /// Lets `paint` draw it, if any of it shows.
    pub fn paint(&mut self, paint: impl FnOnce(&mut Canvas, &Theme)) {
        let theme = &self.theme;
        self.ui.paint(self.response.area, |canvas| paint(canvas, theme));
    }

    /// As [`paint`](Self::paint), on `area`, which may reach outside it: for a shadow.
    pub fn paint_on(&mut self, area: Rect, paint: impl FnOnce(&mut Canvas, &Theme)) {
        let theme = &self.theme;
        self.ui.paint(area.moved(self.response.area.corner()), |canvas| paint(canvas, theme));
    }

    /// Asks for another width and height than its shape did, now that it knows more. The author's options still win.
    pub fn want(&mut self, tracks: [Track; 2]) {
        self.ui.scope.requests[self.request].tracks = [0, 1].map(|axis| Track {
            length: self.options.lengths[axis].unwrap_or(tracks[axis].length),
            wanted: tracks[axis].wanted.saturating_add(2 * self.frame),
            least: tracks[axis].least.saturating_add(2 * self.frame),
        });
    }

    /// Puts it at `place` on the screen or its node, whatever the layout says: for a floating one.
    pub fn move_to(&mut self, place: Rect) {
        let record = &mut self.ui.records[self.record];
        (record.area, record.body, record.shown) = (place, place, place.intersection(self.ui.scope.clip));
        self.response.area = place;
    }

    /// Lets it have the focus, though its shape did not. A container with nothing else to focus does so.
    pub fn accept_focus(&mut self) {
        self.ui.records[self.record].focusable = !self.state.disabled;
    }

    /// Takes out the `T` that it last [kept](Self::keep), or else makes a new one.
    pub fn recall<T: Default + 'static>(&mut self) -> T {
        let kept = self.ui.memory.remove(&(self.id, TypeId::of::<T>()));
        kept.and_then(|(.., value)| value.downcast().ok()).map_or_else(T::default, |value| *value)
    }

    /// Keeps `value` for its next pass: a caret, say. It is forgotten when the window that it is in closes.
    pub fn keep<T: 'static>(&mut self, value: T) {
        let layer = self.ui.layers[self.ui.scope.layer].id;
        self.ui.memory.insert((self.id, TypeId::of::<T>()), (self.ui.pass, layer, Box::new(value)));
    }

    /// Asks for another pass before anything is shown, since what it has kept changes what it has drawn.
    pub fn show_again(&mut self) {
        self.ui.again = true;
    }

    /// Makes `value` be `new`, and has the response say so if that is a change.
    pub fn set<T: PartialEq>(&mut self, value: &mut T, new: T) {
        if *value != new {
            *value = new;
            self.note_change();
        }
    }

    /// Has the response say that it [changed](Response::changed).
    pub fn note_change(&mut self) {
        (self.response.changed, self.ui.again) = (true, true);
    }

    /// Has the response say that it was [submitted](Response::submitted).
    pub fn submit(&mut self) {
        self.response.submitted = true;
    }

    /// What to tell the author.
    pub fn response(&self) -> Response {
        self.response
    }

    /// Says that the player is typing at `at`, so that an input method opens there and Ctrl-Z is not the terminal's.
    /// While something is `selected`, nor is Ctrl-C.
    pub fn type_at(&mut self, at: Point, selected: bool) {
        let site = self.ui.layers[self.ui.scope.layer].site;
        self.ui.requests.typing = Some(site.area.corner() + self.place().corner() + at);
        self.ui.requests.has_selection = selected;
    }

    /// Says that what the player is typing is a secret, which a replay must not keep.
    pub fn keep_secret(&mut self) {
        self.ui.requests.is_secret = true;
    }

    /// Puts `text` on the clipboard.
    pub fn copy(&mut self, text: &str) {
        self.ui.clipboard = text.into();
        self.ui.requests.copied = Some(Rc::clone(&self.ui.clipboard));
    }
}
