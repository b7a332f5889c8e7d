//! Copying to a browser's clipboard. A game plays on without one, so no failure is an error.

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Document, HtmlDocument};

use super::dom::allow_refusal;
use super::listeners::Listeners;

pub(super) fn copy(document: &Document, text: &str) {
    let Some(window) = web_sys::window() else { return };
    let clipboard = window.navigator().clipboard();
    if clipboard.is_undefined() {
        copy_by_command(document, text.to_owned());
    } else {
        allow_refusal(clipboard.write_text(text));
    }
}

/// The older way to copy, which is all that a page has unless it is served securely.
fn copy_by_command(document: &Document, text: String) {
    let mut listeners = Listeners::default();
    listeners.add(document, "copy", move |event: &ClipboardEvent| {
        if let Some(data) = event.clipboard_data()
            && data.set_data("text/plain", &text).is_ok()
        {
            event.prevent_default();
        }
    });
    // A host may decline any request, so a failed copy is ignored.
    _ = document.unchecked_ref::<HtmlDocument>().exec_command("copy");
}
