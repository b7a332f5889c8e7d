//! A page's keyboard, mouse, touch screen and clipboard.
//!
//! winit says where the mouse and the fingers are. The rest comes from the page's own events, since winit has no input method or
//! paste event, and leaves the browser either all of its shortcuts or none.

use std::rc::Rc;
use std::sync::Arc;

use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget};
use winit::event::{DeviceEvent, WindowEvent};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

use super::listeners::Listeners;
use super::page::Page;
use super::{clipboard, dom};
use crate::caret::Caret;
use crate::error::WindowError;
use crate::input::Report;

/// The canvas has these on any page, so that fingers do not scroll, zoom, select, or open a menu.
const CANVAS_STYLE: [(&str, &str); 5] = [
    ("touch-action", "none"),
    ("user-select", "none"),
    ("-webkit-user-select", "none"),
    ("-webkit-touch-callout", "none"),
    ("-webkit-tap-highlight-color", "transparent"),
];

/// The browser must not act on these events of the canvas. It would move the focus, select, paste at a middle click, go back
/// at a side button, open a menu, or make a mouse of a finger.
const CANCELLED_EVENTS: [&str; 5] = ["mousedown", "mouseup", "auxclick", "contextmenu", "touchstart"];

/// The devices that a canvas gets its input from.
pub(crate) struct Devices {
    page: Rc<Page>,
    listeners: Listeners,
    /// Whether the last press was a finger's, which has no pointer to lock.
    is_touched: bool,
}

impl Devices {
    /// `report_later` is given each report that answers no event of winit's.
    pub(crate) fn open(
        window: &Arc<Window>,
        report_later: impl Fn(Report) + 'static,
    ) -> Result<Self, WindowError> {
        let Some(page) = window.canvas().and_then(|canvas| Page::new(canvas, report_later)) else {
            return Err(WindowError::NoDisplay("the page has no body".to_owned()));
        };
        for (property, value) in CANVAS_STYLE {
            dom::set_style(&page.canvas, property, value);
        }
        let mut devices = Self {
            page: Rc::new(page),
            listeners: Listeners::default(),
            is_touched: dom::has_touch_screen(),
        };
        devices.listen_to_page();
        devices.page.check_focus();
        Ok(devices)
    }

    fn listen_to_page(&mut self) {
        let page = Rc::clone(&self.page);
        let canvas: &EventTarget = &page.canvas;
        let plain_field: &EventTarget = &page.plain_field.element;
        let secret_field: &EventTarget = &page.secret_field.element;

        for target in [canvas, plain_field, secret_field] {
            self.listen(target, "focus", Page::on_focus);
            self.listen(target, "blur", Page::on_blur);
            self.listen(target, "keydown", Page::on_key_down);
            self.listen(target, "keyup", Page::on_key_up);
        }
        self.listen(canvas, "keypress", Page::on_key_press);
        for field in [plain_field, secret_field] {
            self.listen(field, "compositionstart", Page::on_composition_update);
            self.listen(field, "compositionupdate", Page::on_composition_update);
            self.listen(field, "compositionend", Page::on_composition_end);
            self.listen(field, "input", Page::on_input);
        }
        self.listen(&page.document, "paste", Page::on_paste);

        self.listen(canvas, "pointerdown", Page::on_pointer_down);
        self.listen(canvas, "pointerup", Page::on_pointer_up);
        self.listen(canvas, "touchend", Page::on_touch_end);
        self.listen(canvas, "mousemove", Page::on_mouse_move);
        self.listen(canvas, "wheel", Page::on_wheel);
        self.listen(&page.document, "pointerlockchange", Page::on_pointer_lock_change);
        for name in CANCELLED_EVENTS {
            self.listeners.add(canvas, name, Event::prevent_default);
        }
    }

    fn listen<E: JsCast + 'static>(
        &mut self,
        target: &EventTarget,
        name: &'static str,
        handle: fn(&Page, &E),
    ) {
        let page = Rc::clone(&self.page);
        self.listeners.add(target, name, move |event| handle(&page, event));
    }

    /// What `event` says that the player did.
    pub(crate) fn read(&mut self, event: &WindowEvent) -> Vec<Report> {
        match event {
            WindowEvent::Touch(_) => self.is_touched = true,
            WindowEvent::MouseInput { .. } => self.is_touched = false,
            _ => {}
        }
        Report::of_pointer(event).into_iter().collect()
    }

    /// Always `None`, since the page's own event has the motion of the mouse with its fractions.
    #[expect(clippy::unused_self, reason = "it has the signature of a desktop's")]
    pub(crate) fn read_raw(&mut self, _: &DeviceEvent) -> Option<Report> {
        None
    }

    pub(crate) fn copy(&mut self, text: &str) {
        clipboard::copy(&self.page.document, text);
    }

    /// Notes where the player is typing.
    pub(crate) fn set_caret(&mut self, caret: Option<Caret>) {
        self.page.set_caret(caret);
    }

    /// Asks for the lock. A browser refuses it unless the player has just clicked or pressed a key.
    pub(crate) fn lock_pointer(&mut self) {
        if !self.is_touched {
            dom::request(&self.page.canvas, "requestPointerLock");
        }
    }

    pub(crate) fn unlock_pointer(&mut self) {
        if self.page.has_pointer_lock() {
            self.page.document.exit_pointer_lock();
        }
    }
}

impl Drop for Devices {
    fn drop(&mut self) {
        self.unlock_pointer();
    }
}
