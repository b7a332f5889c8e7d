//! What the host needs of a browser.

use std::time::Duration;

use runegrid_core::Size;
use runegrid_engine::Game;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, HtmlCanvasElement};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowAttributes};

pub(crate) use wasm_bindgen_futures::spawn_local as spawn;

/// Whether the game may choose the window's size. It may not in a browser, where the page's style sizes the canvas.
pub(crate) const IS_RESIZABLE: bool = false;
/// The shortest wait between two steps of the game. A game that cannot keep up must still leave the page time to be painted.
pub(crate) const MIN_SLEEP: Duration = Duration::from_millis(2);

/// 80 x 24 cells of the built-in font.
const NEW_CANVAS_SIZE: LogicalSize<i32> = LogicalSize::new(640, 384);

pub(crate) fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// The page's `<canvas id="runegrid">`. An element of another kind with that id does not count.
fn find_canvas() -> Option<HtmlCanvasElement> {
    document()?.get_element_by_id("runegrid")?.dyn_into().ok()
}

/// A window on the page's own canvas, or else on a new one.
pub(crate) fn window_attributes(_: &ActiveEventLoop, _: &Game, _: Size) -> WindowAttributes {
    let attributes = Window::default_attributes();
    match find_canvas() {
        Some(canvas) => attributes.with_canvas(Some(canvas)),
        // With no style of its own, a canvas would grow by the pixel ratio each time that it is fitted.
        None => attributes.with_append(true).with_inner_size(NEW_CANVAS_SIZE),
    }
}

pub(crate) fn set_title(_: &Window, title: &str) {
    if let Some(document) = document() {
        document.set_title(title);
    }
}

/// The browser's clipboard. A game plays on without one, so none of its failures is an error.
pub(crate) struct Clipboard {
    /// The clipboard, or `None` on a page that is not secure.
    system: Option<web_sys::Clipboard>,
}

impl Clipboard {
    pub(crate) fn open() -> Self {
        let system = web_sys::window().map(|window| window.navigator().clipboard());
        Self { system: system.filter(|clipboard| !clipboard.is_undefined()) }
    }

    pub(crate) fn copy(&mut self, text: &str) {
        let Some(system) = &self.system else { return };
        let writing = JsFuture::from(system.write_text(text));
        spawn(async {
            // The browser may refuse. The result is awaited only so that a refusal is not reported as an unhandled rejection.
            _ = writing.await;
        });
    }

    /// Starts reading the clipboard, and calls `paste_later` with its text if the player allows that. Returns an empty
    /// string at once, which keeps the game from pasting its own copied text meanwhile.
    pub(crate) fn paste(&mut self, paste_later: impl FnOnce(String) + 'static) -> Option<String> {
        let reading = JsFuture::from(self.system.as_ref()?.read_text());
        spawn(async move {
            if let Ok(value) = reading.await
                && let Some(text) = value.as_string()
            {
                paste_later(text);
            }
        });
        Some(String::new())
    }
}
