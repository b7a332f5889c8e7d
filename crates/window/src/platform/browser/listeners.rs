//! Listening to a page's events.

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{AddEventListenerOptions, Event, EventTarget};

struct Listener {
    target: EventTarget,
    name: &'static str,
    closure: Closure<dyn Fn(Event)>,
}

/// Listeners that are removed when this is dropped, so that a page has its keys back once its game has ended.
#[derive(Default)]
pub(super) struct Listeners {
    all: Vec<Listener>,
}

impl Listeners {
    /// Calls `handle` with each event called `name`, before winit has it.
    ///
    /// An event is not checked to be an `E`, so `handle` must read only what every event of that name has.
    pub(super) fn add<E: JsCast>(
        &mut self,
        target: &EventTarget,
        name: &'static str,
        handle: impl Fn(&E) + 'static,
    ) {
        let closure = Closure::<dyn Fn(Event)>::new(move |event: Event| handle(event.unchecked_ref()));
        let options = AddEventListenerOptions::new();
        options.set_capture(true);
        options.set_passive(false);
        // This fails only for arguments of the wrong type.
        _ = target.add_event_listener_with_callback_and_add_event_listener_options(
            name,
            closure.as_ref().unchecked_ref(),
            &options,
        );
        self.all.push(Listener { target: target.clone(), name, closure });
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        for Listener { target, name, closure } in &self.all {
            let is_capturing = true;
            // This too fails only for arguments of the wrong type.
            _ = target.remove_event_listener_with_callback_and_bool(
                name,
                closure.as_ref().unchecked_ref(),
                is_capturing,
            );
        }
    }
}
