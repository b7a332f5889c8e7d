//! What the host needs of a browser.

use std::fmt::Display;
use std::io;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use runegrid_core::Size;
use runegrid_core::Storage;
use runegrid_engine::Game;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::Math;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

use crate::WindowError;
use crate::host::{Host, Mailbox, Message};

pub(crate) use wasm_bindgen_futures::spawn_local as spawn;

/// The page's style gives the canvas its size.
pub(crate) const IS_RESIZABLE: bool = false;
/// A game that cannot keep up must still leave the page time to be painted.
pub(crate) const MIN_REST: std::time::Duration = std::time::Duration::from_millis(2);

fn document() -> Option<web_sys::Document> {
    web_sys::window()?.document()
}

/// Shows `text` over the page. It is set as text, so that nothing in it is taken for markup.
pub fn show_on_page(text: impl Display) {
    let show = || {
        let note = document()?.create_element("pre").ok()?;
        note.set_text_content(Some(&text.to_string()));
        note.set_attribute("role", "alert").ok()?;
        note.set_attribute("style", "position:fixed;inset:auto 0 0;margin:0;padding:1em;white-space:pre-wrap;background:#14162a;color:#f5c463").ok()?;
        document()?.body()?.append_child(&note).ok()
    };
    show();
}

/// Plays the game of `run` on the page's `<canvas id="runegrid">`, or on a new one, and returns at once. `on_exit` is called with how it
/// went once the game is over or the page is left, and should end the game.
pub fn start<R: AsMut<Game> + 'static>(
    run: R,
    on_exit: impl FnOnce(&mut R, Result<(), WindowError>) + 'static,
) -> Result<(), WindowError> {
    let events = EventLoop::new().map_err(|error| WindowError::NoDisplay(error.to_string()))?;
    let host = Host::new(run, events.create_proxy(), on_exit);
    events.spawn_app(host);
    Ok(())
}

/// A seed that differs from one run to the next.
pub fn random_seed() -> u64 {
    (Math::random() * 2f64.powi(53)) as u64
}

/// The value of `name` in the query of the page's address.
pub fn page_query(name: &str) -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    web_sys::UrlSearchParams::new_with_str(&query).ok()?.get(name)
}

/// The page's local storage, unless the browser keeps nothing for it.
pub fn local_storage() -> Option<Rc<dyn Storage>> {
    items().ok()?;
    Some(Rc::new(LocalStorage))
}

pub(crate) fn is_display_lost() -> bool {
    false
}

pub(crate) fn attributes(_: &ActiveEventLoop, _: &Game, _: Size) -> WindowAttributes {
    let canvas = document().and_then(|document| document.get_element_by_id("runegrid")?.dyn_into().ok());
    let attributes = Window::default_attributes();
    // With no style of its own, a canvas would grow by the pixel ratio each time that it is fitted.
    if canvas.is_some() {
        attributes.with_canvas(canvas)
    } else {
        attributes.with_append(true).with_inner_size(winit::dpi::LogicalSize::new(640, 384))
    }
}

pub(crate) fn set_title(_: &Window, title: &str) {
    document().into_iter().for_each(|document| document.set_title(title));
}

pub(crate) struct Clipboard(Option<web_sys::Clipboard>);

impl Clipboard {
    /// A page that is not secure has none.
    pub(crate) fn open() -> Self {
        Self(
            web_sys::window()
                .map(|window| window.navigator().clipboard())
                .filter(|clipboard| !clipboard.is_undefined()),
        )
    }

    pub(crate) fn copy(&mut self, text: &str) {
        self.0
            .iter()
            .map(|clipboard| JsFuture::from(clipboard.write_text(text)))
            .for_each(|written| spawn(async { _ = written.await }));
    }

    /// Its text comes later, if the player allows that. Empty text now keeps the game from pasting its own meanwhile.
    pub(crate) fn paste(&mut self, mailbox: &Mailbox) -> Option<String> {
        let read = JsFuture::from(self.0.as_ref()?.read_text());
        let mailbox = mailbox.clone();
        spawn(async move {
            if let Ok(Some(text)) = read.await.map(|text| text.as_string()) {
                mailbox.send(Message::Pasted(text));
            }
        });
        Some(String::new())
    }
}

/// Each file is an item, in Base64.
struct LocalStorage;

fn items() -> io::Result<web_sys::Storage> {
    web_sys::window()
        .and_then(|window| window.local_storage().ok()?)
        .ok_or_else(|| io::Error::other("the browser keeps nothing for this page"))
}

fn key(game: &str, file: &str) -> String {
    format!("runegrid/{game}/{file}")
}

fn refusal(_: JsValue) -> io::Error {
    io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full, or closed to this page")
}

impl Storage for LocalStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        // What is not Base64 is passed on, to be found damaged and kept.
        Ok(items()?
            .get_item(&key(game, file))
            .map_err(refusal)?
            .map(|text| BASE64_STANDARD.decode(&text).unwrap_or(text.into())))
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        items()?.set_item(&key(game, file), &BASE64_STANDARD.encode(bytes)).map_err(refusal)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        items()?.remove_item(&key(game, file)).map_err(refusal)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        let items = items()?;
        Ok((0..items.length().map_err(refusal)?)
            .filter_map(|index| Some(items.key(index).ok()??.strip_prefix(&key(game, ""))?.to_owned()))
            .collect())
    }
}
