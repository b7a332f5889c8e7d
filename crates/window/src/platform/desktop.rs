//! What the host needs of a desktop.

use std::sync::atomic::{AtomicBool, Ordering};

use runegrid_core::Size;
use runegrid_engine::Game;
use winit::dpi::PhysicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

use crate::WindowError;
use crate::host::{Host, Mailbox, pixels};

/// Whether the game may choose the window's size.
pub(crate) const IS_RESIZABLE: bool = true;
pub(crate) const MIN_REST: std::time::Duration = std::time::Duration::ZERO;

static IS_DISPLAY_LOST: AtomicBool = AtomicBool::new(false);

/// Whether there seems to be a display to open a window on.
pub fn is_available() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Plays the game of `run` in a new window, until it is over or that is closed. It works once a process, on the main thread.
///
/// `on_exit` is then called with how it went, and should end the game: after Cmd+Q on macOS, this function never returns. It
/// is not called if the window's loop cannot be started.
///
/// With `RUNEGRID_RENDERER=cpu` the GPU is not used; with `gpu`, having none is an error.
pub fn run<R: AsMut<Game>>(
    run: R,
    on_exit: impl FnOnce(&mut R, Result<(), WindowError>),
) -> Result<(), WindowError> {
    if !is_available() {
        return Err(WindowError::NoDisplay("there is no display".to_owned()));
    }
    let events = EventLoop::new().map_err(|_| {
        WindowError::NoDisplay("the display cannot be reached, or this process has had its window".to_owned())
    })?;
    #[cfg(all(unix, not(target_vendor = "apple")))]
    {
        let proxy = events.create_proxy();
        let on_loss = runegrid_core::Waker::new(move || {
            IS_DISPLAY_LOST.store(true, Ordering::SeqCst);
            // It fails only once the loop has ended.
            _ = proxy.send_event(());
        });
        crate::xlib::survive_loss(&events, on_loss);
    }
    let mut host = Host::new(run, events.create_proxy(), on_exit);
    // winit fails in this way when a Wayland compositor goes.
    events.run_app(&mut host).map_err(|_| WindowError::DisplayLost)
}

pub(crate) fn is_display_lost() -> bool {
    IS_DISPLAY_LOST.load(Ordering::SeqCst)
}

pub(crate) fn attributes(events: &ActiveEventLoop, game: &Game, grid: Size) -> WindowAttributes {
    let size = pixels(grid, game, events.primary_monitor().map_or(1.0, |monitor| monitor.scale_factor()));
    let room = events
        .primary_monitor()
        .map(|monitor| monitor.size())
        .filter(|room| room.width > 0 && room.height > 0)
        .unwrap_or(size);
    Window::default_attributes()
        .with_title("Runegrid")
        .with_inner_size(PhysicalSize::new(size.width.min(room.width), size.height.min(room.height)))
}

pub(crate) fn spawn(work: impl Future<Output = ()> + 'static) {
    pollster::block_on(work);
}

pub(crate) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

pub(crate) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub(crate) fn open() -> Self {
        Self(arboard::Clipboard::new().ok())
    }

    pub(crate) fn copy(&mut self, text: &str) {
        self.0.iter_mut().for_each(|clipboard| _ = clipboard.set_text(text));
    }

    /// Its text, if that is to be had at once.
    pub(crate) fn paste(&mut self, _: &Mailbox) -> Option<String> {
        self.0.as_mut()?.get_text().ok()
    }
}
