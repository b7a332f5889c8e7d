//! Calls on a page that web-sys does not make as the host needs them.

use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::{Function, Promise, Reflect};
use web_sys::{Document, HtmlElement};

pub(crate) fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// Whether the player's main way to point is a finger.
pub(crate) fn has_touch_screen() -> bool {
    let Some(window) = web_sys::window() else { return false };
    matches!(window.match_media("(pointer: coarse)"), Ok(Some(query)) if query.matches())
}

/// How many pixels of the display a pixel of a style has, along a side.
pub(super) fn pixel_ratio() -> f32 {
    web_sys::window().map_or(1.0, |window| window.device_pixel_ratio() as f32)
}

/// The width of `element`, in pixels of its style.
pub(super) fn styled_width(element: &HtmlElement) -> Option<f32> {
    let style = web_sys::window()?.get_computed_style(element).ok()??;
    style.get_property_value("width").ok()?.strip_suffix("px")?.parse().ok()
}

/// The number that `object` has under `name`, with its fraction, or 0 if it has none.
pub(super) fn number(object: &JsValue, name: &str) -> f32 {
    let value = Reflect::get(object, &name.into()).unwrap_or_default();
    value.as_f64().unwrap_or(0.0) as f32
}

/// Calls a method that a browser may lack, or may refuse through the promise that it returns.
pub(super) fn request(object: &JsValue, method: &str) {
    let method = Reflect::get(object, &method.into()).unwrap_or_default();
    if let Some(method) = method.dyn_ref::<Function>()
        && let Ok(result) = method.call0(object)
        && let Ok(promise) = result.dyn_into()
    {
        allow_refusal(promise);
    }
}

pub(super) fn allow_refusal(promise: Promise) {
    let outcome = JsFuture::from(promise);
    spawn_local(async {
        // A host may decline any request. The result is awaited only so that a refusal is not an unhandled rejection.
        _ = outcome.await;
    });
}

pub(super) fn set_style(element: &HtmlElement, property: &str, value: &str) {
    // This fails only for a computed style, which an element's own is not.
    _ = element.style().set_property(property, value);
}
