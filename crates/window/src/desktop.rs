//! Playing a game in a window on a desktop.

use runegrid_engine::Game;
use winit::event_loop::EventLoop;

use crate::error::WindowError;
use crate::host::Host;

/// Whether there seems to be a display to open a window on.
pub fn is_available() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Plays the game of `run` in a new window, until the game is over or the window is closed.
///
/// `on_exit` is then called with the outcome, and should end the game: after Cmd+Q on macOS, this function never
/// returns. `on_exit` is not called if the window's loop cannot be started. A process can call this function only once.
///
/// With `RUNEGRID_RENDERER=cpu` the GPU is not used. With `RUNEGRID_RENDERER=gpu`, a missing GPU is an error.
///
/// # Errors
///
/// - [`WindowError::NoDisplay`] if there is no display, it cannot be reached, or this process has already opened a window.
/// - [`WindowError::DisplayLost`] if a Wayland compositor goes away.
///
/// Any other failure of the window, once its loop has started, goes to `on_exit`.
///
/// # Panics
///
/// If this function is not called on the main thread.
pub fn run<R: AsMut<Game>>(
    run: R,
    on_exit: impl FnOnce(&mut R, Result<(), WindowError>),
) -> Result<(), WindowError> {
    if !is_available() {
        return Err(WindowError::NoDisplay("there is no display".to_owned()));
    }
    let event_loop = EventLoop::new().map_err(|_| {
        WindowError::NoDisplay("the display cannot be reached, or this process has had its window".to_owned())
    })?;
    #[cfg(all(unix, not(target_vendor = "apple")))]
    crate::platform::survive_display_loss(&event_loop);

    let mut host = Host::new(run, event_loop.create_proxy(), on_exit);
    // winit fails in this way when a Wayland compositor goes away.
    event_loop.run_app(&mut host).map_err(|_| WindowError::DisplayLost)
}
