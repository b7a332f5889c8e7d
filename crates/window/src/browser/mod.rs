//! Playing a game on a web page.

mod storage;

use std::fmt::Display;

use runegrid_engine::Game;
use web_sys::js_sys::Math;
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

use crate::error::WindowError;
use crate::host::Host;
use crate::platform::document;
pub use storage::local_storage;

/// A bar along the bottom of the page.
const NOTE_STYLE: &str = "position:fixed;inset:auto 0 0;margin:0;padding:1em;white-space:pre-wrap;background:#14162a;color:#f5c463";

/// Plays the game of `run` on the page's `<canvas id="runegrid">`, or on a new one, and returns at once.
///
/// `on_exit` is called with the outcome once the game is over or the page is left, and should end the game.
///
/// # Errors
///
/// [`WindowError::NoDisplay`] if the page has started a game already. Any later failure goes to `on_exit`.
pub fn start<R: AsMut<Game> + 'static>(
    run: R,
    on_exit: impl FnOnce(&mut R, Result<(), WindowError>) + 'static,
) -> Result<(), WindowError> {
    let event_loop = EventLoop::new().map_err(|error| WindowError::NoDisplay(error.to_string()))?;
    let host = Host::new(run, event_loop.create_proxy(), on_exit);
    event_loop.spawn_app(host);
    Ok(())
}

/// Shows `text` over the page. It is set as text, so that nothing in it is taken for markup.
pub fn show_on_page(text: impl Display) {
    // The page is where errors are shown, so there is nowhere to report a failure here.
    _ = append_note(&text.to_string());
}

/// Returns `None` if any step fails. The errors are dropped, since the caller cannot report them.
fn append_note(text: &str) -> Option<web_sys::Node> {
    let document = document()?;
    let note = document.create_element("pre").ok()?;
    note.set_text_content(Some(text));
    note.set_attribute("role", "alert").ok()?;
    note.set_attribute("style", NOTE_STYLE).ok()?;
    document.body()?.append_child(&note).ok()
}

/// Returns a seed that differs from one run to the next.
pub fn random_seed() -> u64 {
    // The fraction has as many random bits as an `f64` holds.
    let scale = 2f64.powi(f64::MANTISSA_DIGITS as i32);
    (Math::random() * scale) as u64
}

/// Returns the value of `name` in the query of the page's address, as `7` in `?seed=7`. A query that cannot be read has
/// no values.
pub fn page_query(name: &str) -> Option<String> {
    let query = web_sys::window()?.location().search().ok()?;
    let parameters = web_sys::UrlSearchParams::new_with_str(&query).ok()?;
    parameters.get(name)
}
