//! What the host needs of a desktop.

use std::time::Duration;

use runegrid_core::Size;
use runegrid_engine::Game;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use crate::viewport::window_size_for;

/// Whether the game may choose the window's size.
pub(crate) const IS_RESIZABLE: bool = true;
/// The shortest wait between two steps of the game.
pub(crate) const MIN_SLEEP: Duration = Duration::ZERO;

/// A window that holds `grid` cells, or as many as the monitor has room for.
pub(crate) fn window_attributes(event_loop: &ActiveEventLoop, game: &Game, grid: Size) -> WindowAttributes {
    let monitor = event_loop.primary_monitor();
    let scale = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
    let mut size = window_size_for(game, grid, scale);

    if let Some(monitor) = monitor {
        let max_size = monitor.size();
        // Some monitors do not know their size.
        if max_size.width > 0 && max_size.height > 0 {
            size.width = size.width.min(max_size.width);
            size.height = size.height.min(max_size.height);
        }
    }
    Window::default_attributes().with_title("Runegrid").with_inner_size(size)
}

/// Does `work` at once: unlike a page, a desktop's loop may block.
pub(crate) fn spawn(work: impl Future<Output = ()> + 'static) {
    pollster::block_on(work);
}

pub(crate) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

/// The desktop's clipboard. A game plays on without one, so none of its failures is an error.
pub(crate) struct Clipboard {
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    pub(crate) fn open() -> Self {
        Self { system: arboard::Clipboard::new().ok() }
    }

    pub(crate) fn copy(&mut self, text: &str) {
        if let Some(system) = &mut self.system {
            // A host may decline any request, so a failed copy is ignored.
            _ = system.set_text(text);
        }
    }

    /// Returns the clipboard's text, if it has any. A desktop always has the text at once, so only a browser uses
    /// `_paste_later`.
    pub(crate) fn paste(&mut self, _paste_later: impl FnOnce(String) + 'static) -> Option<String> {
        self.system.as_mut()?.get_text().ok()
    }
}
