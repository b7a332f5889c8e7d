//! What the host does at each of a page's input events.

use std::cell::{Cell, RefCell};

use runegrid_core::{Bounds, Vec2, vec2};
use web_sys::{
    ClipboardEvent, CompositionEvent, Document, Element, Event, FocusEvent, FocusOptions, HtmlCanvasElement,
    HtmlElement, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent,
};

use super::dom::{number, pixel_ratio};
use super::keyboard::{Keyboard, modifiers};
use super::text_field::TextField;
use super::wheel;
use crate::caret::{Caret, Privacy};
use crate::input::Report;

/// A finger that lifts within this many of the page's pixels of the caret's row has tapped that row.
const TAP_MARGIN: f32 = 16.0;

/// The game's part of a page: its canvas, and the text field that has the focus while the player types.
///
/// Moving the focus runs listeners at once, so no cell stays borrowed over a call to the page.
pub(super) struct Page {
    pub(super) document: Document,
    pub(super) canvas: HtmlCanvasElement,
    pub(super) plain_field: TextField,
    pub(super) secret_field: TextField,
    report: Box<dyn Fn(Report)>,
    keyboard: RefCell<Keyboard>,
    caret: Cell<Option<Caret>>,
    /// Whether the game has been told that it has the focus.
    has_focus: Cell<bool>,
    /// Whether the host itself is moving the focus, which the game keeps meanwhile.
    is_moving_focus: Cell<bool>,
    /// Whether a finger has just lifted from the row of the caret.
    is_caret_tapped: Cell<bool>,
}

impl Page {
    pub(super) fn new(canvas: HtmlCanvasElement, report: impl Fn(Report) + 'static) -> Option<Self> {
        let document = canvas.owner_document()?;
        Some(Self {
            plain_field: TextField::new(&document, Privacy::Plain)?,
            secret_field: TextField::new(&document, Privacy::Secret)?,
            document,
            canvas,
            report: Box::new(report),
            keyboard: RefCell::new(Keyboard::new()),
            caret: Cell::new(None),
            has_focus: Cell::new(false),
            is_moving_focus: Cell::new(false),
            is_caret_tapped: Cell::new(false),
        })
    }

    fn report_all(&self, reports: Vec<Report>) {
        for report in reports {
            (self.report)(report);
        }
    }

    /// What kind of text the player is typing, if any.
    fn typing(&self) -> Option<Privacy> {
        self.caret.get().map(|caret| caret.privacy)
    }

    /// The one field whose text the game gets. A word that is unfinished in the other is dropped, so that no part of a secret
    /// goes on to a plain box.
    fn field(&self) -> &TextField {
        match self.typing() {
            Some(Privacy::Secret) => &self.secret_field,
            Some(Privacy::Plain) | None => &self.plain_field,
        }
    }

    fn is_active(&self, element: &Element) -> bool {
        self.document.active_element().as_ref() == Some(element)
    }

    /// Whether the page's keys go to the game, when they go to the page at all.
    fn is_game_active(&self) -> bool {
        self.is_active(&self.canvas)
            || self.is_active(&self.plain_field.element)
            || self.is_active(&self.secret_field.element)
    }

    /// Tells the game whether it has the focus, if that has changed.
    pub(super) fn check_focus(&self) {
        let has_focus = self.is_game_active() && self.document.has_focus() == Ok(true);
        self.set_has_focus(has_focus);
    }

    fn set_has_focus(&self, has_focus: bool) {
        if has_focus != self.has_focus.get() && !self.is_moving_focus.get() {
            self.has_focus.set(has_focus);
            self.keyboard.borrow_mut().clear();
            (self.report)(Report::Focus(has_focus));
        }
    }

    fn move_focus(&self, element: &HtmlElement) {
        let options = FocusOptions::new();
        // A phone must be free to scroll the text field clear of its keyboard.
        options.set_prevent_scroll(element == &*self.canvas);
        self.is_moving_focus.set(true);
        // This fails only for an element of another kind.
        _ = element.focus_with_options(&options);
        self.is_moving_focus.set(false);
        self.check_focus();
    }

    /// Gives the focus to the text field while the player types, and otherwise to the canvas.
    fn take_focus(&self) {
        if self.caret.get().is_some() {
            self.move_focus(&self.field().element);
        }
        // The field cannot have the focus while the canvas alone fills the display.
        if self.caret.get().is_none() || !self.is_game_active() {
            self.move_focus(&self.canvas);
        }
    }

    /// Notes where the player is typing. A phone's keyboard comes and goes with the caret.
    pub(super) fn set_caret(&self, caret: Option<Caret>) {
        let old_typing = self.typing();
        let old_field = self.field();
        self.caret.set(caret);
        if let Some(caret) = self.caret_on_page() {
            self.field().show_at(caret);
        }
        if self.typing() == old_typing {
            return;
        }
        if self.is_game_active() {
            self.take_focus();
        }
        self.field().reset();
        // The old field goes only after the focus has left it, or a phone would put its keyboard away between two boxes.
        if old_typing.is_some() {
            old_field.close();
        }
    }

    fn caret_on_page(&self) -> Option<Bounds> {
        let caret = self.caret.get()?.bounds.scaled(Vec2::splat(1.0 / pixel_ratio()));
        let canvas = self.canvas.get_bounding_client_rect();
        Some(caret.moved(vec2(canvas.x() as f32, canvas.y() as f32)))
    }

    pub(super) fn on_focus(&self, _: &FocusEvent) {
        self.set_has_focus(true);
    }

    pub(super) fn on_blur(&self, _: &FocusEvent) {
        self.set_has_focus(false);
    }

    pub(super) fn on_key_down(&self, event: &KeyboardEvent) {
        (self.report)(Report::Modifiers(modifiers(|name| event.get_modifier_state(name))));
        let is_typing = self.is_active(&self.field().element);
        let reports = self.keyboard.borrow_mut().press(event, is_typing);
        if event.default_prevented() && !self.field().is_composing() {
            self.field().reset();
        }
        self.report_all(reports);
    }

    /// Reports what a key types after a dead key. Every other key that types has been cancelled, and has no such event.
    pub(super) fn on_key_press(&self, event: &KeyboardEvent) {
        // Windows reports AltGr as Ctrl and Alt together, and AltGr types a character.
        let is_alt_graph = event.ctrl_key() && event.alt_key();
        let is_shortcut = event.meta_key() || ((event.ctrl_key() || event.alt_key()) && !is_alt_graph);
        if let Some(character) = char::from_u32(event.char_code())
            && !character.is_control()
            && !is_shortcut
        {
            event.prevent_default();
            (self.report)(Report::Text(character.to_string()));
        }
    }

    pub(super) fn on_key_up(&self, event: &KeyboardEvent) {
        (self.report)(Report::Modifiers(modifiers(|name| event.get_modifier_state(name))));
        let reports = self.keyboard.borrow_mut().release(event);
        self.report_all(reports);
    }

    pub(super) fn on_paste(&self, event: &ClipboardEvent) {
        if !self.is_game_active() {
            return;
        }
        event.prevent_default();
        let mut reports = self.keyboard.borrow_mut().take_paste_key();
        if let Some(data) = event.clipboard_data()
            && let Ok(text) = data.get_data("text/plain")
            && !text.is_empty()
        {
            reports.push(Report::Paste(text));
        }
        self.report_all(reports);
    }

    pub(super) fn on_composition_update(&self, event: &CompositionEvent) {
        let field = self.field();
        // A late event of the secret field must not reach the preview of the plain one.
        if event.target().as_ref() == Some(&field.element) {
            field.set_composition(Some(&event.data().unwrap_or_default()));
        }
    }

    pub(super) fn on_composition_end(&self, event: &Event) {
        self.field().set_composition(None);
        self.on_input(event);
    }

    pub(super) fn on_input(&self, _: &Event) {
        self.report_all(self.field().take_typing());
    }

    pub(super) fn on_pointer_down(&self, event: &PointerEvent) {
        (self.report)(Report::Modifiers(modifiers(|name| event.get_modifier_state(name))));
        // Taking the focus from the field finishes its word, before the press can move the game's caret.
        if self.field().is_composing() {
            self.move_focus(&self.canvas);
            self.take_focus();
        }
        self.field().reset();
        // A finger must not bring back a keyboard that the player has put away.
        if event.pointer_type() != "touch" || !self.is_game_active() {
            self.take_focus();
        }
    }

    pub(super) fn on_pointer_up(&self, event: &PointerEvent) {
        let y = number(event, "clientY");
        let row = self.caret_on_page().map(|caret| caret.min.y - TAP_MARGIN..caret.max.y + TAP_MARGIN);
        self.is_caret_tapped.set(row.is_some_and(|row| row.contains(&y)));
    }

    /// An iPhone opens its keyboard only for a focus that is given within this event.
    pub(super) fn on_touch_end(&self, _: &Event) {
        if self.is_caret_tapped.take() {
            self.take_focus();
        }
    }

    pub(super) fn on_mouse_move(&self, event: &MouseEvent) {
        if self.has_pointer_lock() {
            (self.report)(Report::Motion(vec2(number(event, "movementX"), number(event, "movementY"))));
        }
    }

    pub(super) fn on_wheel(&self, event: &WheelEvent) {
        // This is the browser's zoom, and also a pinch on a touchpad.
        if event.ctrl_key() || event.meta_key() {
            return;
        }
        event.prevent_default();
        (self.report)(Report::Modifiers(modifiers(|name| event.get_modifier_state(name))));
        (self.report)(Report::Wheel(wheel::notches(event)));
    }

    pub(super) fn on_pointer_lock_change(&self, _: &Event) {
        (self.report)(Report::PointerLock(self.has_pointer_lock()));
    }

    pub(super) fn has_pointer_lock(&self) -> bool {
        // Where there is no pointer lock, as on an iPhone, the property is missing and so is `None`.
        self.document.pointer_lock_element().as_ref() == Some(&self.canvas)
    }
}
