//! What the host needs of a browser.

mod clipboard;
mod devices;
mod dom;
mod keyboard;
mod listeners;
mod page;
mod text_field;
mod wheel;

use std::time::Duration;

use runegrid_core::Size;
use runegrid_engine::Game;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::{WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

pub(crate) use devices::Devices;
pub(crate) use dom::{document, has_touch_screen};
pub(crate) use wasm_bindgen_futures::spawn_local as spawn;

/// Whether the game may choose the window's size. It may not in a browser, where the page's style sizes the canvas.
pub(crate) const IS_RESIZABLE: bool = false;
/// The shortest wait between two steps of the game. A game that cannot keep up must still leave the page time to be painted.
pub(crate) const MIN_SLEEP: Duration = Duration::from_millis(2);

/// 80 x 24 cells of the built-in font.
const NEW_CANVAS_SIZE: LogicalSize<i32> = LogicalSize::new(640, 384);
/// Rounding, or a thin border, puts a canvas's pixels out by less than this share.
const MAX_RATIO_ERROR: f32 = 0.1;

/// The page's `<canvas id="runegrid">`. An element of another kind with that id does not count.
fn find_canvas() -> Option<HtmlCanvasElement> {
    document()?.get_element_by_id("runegrid")?.dyn_into().ok()
}

/// A window on the page's own canvas, or else on a new one.
pub(crate) fn window_attributes(_: &ActiveEventLoop, _: &Game, _: Size) -> WindowAttributes {
    // `Devices` chooses which events the browser acts on.
    let attributes = Window::default_attributes().with_prevent_default(false);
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

pub(crate) fn set_full_screen(window: &Window, is_full_screen: bool) {
    let Some(document) = document() else { return };
    if !is_full_screen {
        if document.fullscreen_element().is_some() {
            dom::request(&document, "exitFullscreen");
        }
        return;
    }

    // The text field works only inside what fills the display, so that is the whole page where the canvas covers it.
    let Some(canvas) = window.canvas() else { return };
    let Some(page) = document.document_element() else { return };
    let covers_page =
        canvas.client_width() >= page.client_width() && canvas.client_height() >= page.client_height();
    dom::request(if covers_page { &page } else { &canvas }, "requestFullscreen");
}

/// The size to draw at, on a canvas that winit says has `pixels`.
///
/// Where developer tools pretend to be a phone, those are the pixels of the real display, while the pixel ratio and the
/// positions of fingers are the phone's.
pub(crate) fn drawing_size(window: &Window, pixels: PhysicalSize<u32>) -> PhysicalSize<u32> {
    let Some(width) = window.canvas().and_then(|canvas| dom::styled_width(&canvas)) else { return pixels };
    let excess = width * dom::pixel_ratio() / pixels.width as f32;
    if pixels.width == 0 || (excess - 1.0).abs() < MAX_RATIO_ERROR {
        return pixels;
    }
    PhysicalSize::new(pixels.width as f32 * excess, pixels.height as f32 * excess).cast()
}
