//! What the host needs of a desktop.

mod devices;
mod keys;

use std::time::Duration;

use runegrid_core::Size;
use runegrid_engine::Game;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowAttributes};

use crate::viewport::window_size_for;
pub(crate) use devices::Devices;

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

pub(crate) fn set_full_screen(window: &Window, is_full_screen: bool) {
    let on_this_monitor = Fullscreen::Borderless(None);
    window.set_fullscreen(if is_full_screen { Some(on_this_monitor) } else { None });
}

/// The size to draw at, in a window that winit says has `pixels`.
pub(crate) fn drawing_size(_: &Window, pixels: PhysicalSize<u32>) -> PhysicalSize<u32> {
    pixels
}

/// Whether the player's main way to point is a finger. winit cannot tell, so a desktop is taken to have a mouse.
pub(crate) fn has_touch_screen() -> bool {
    false
}
