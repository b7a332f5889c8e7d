//! A window that is open, and keeping it as its game wants it.

use std::sync::Arc;

use runegrid_core::text::Printable;
use runegrid_core::{Picture, Size, WindowSettings};
use runegrid_engine::{Game, Request};
use winit::dpi::PhysicalSize;
use winit::window::{Icon, Window};

use crate::caret::{Caret, Privacy};
use crate::error::WindowError;
use crate::input::Report;
use crate::platform::{self, Devices};
use crate::pointer_lock::{LockChange, PointerLock};
use crate::screen::Screen;
use crate::viewport::{Viewport, window_size_for};

pub(crate) struct OpenWindow {
    screen: Screen,
    pub(crate) window: Arc<Window>,
    /// The window's size in pixels. It is cached because under X11 each query is a round trip to the server, and panics
    /// if the server has gone.
    size: Size,
    pub(crate) devices: Devices,
    pub(crate) pointer_lock: PointerLock,
    viewport: Viewport,
    /// The grid that the game has been told of.
    grid: Size,
    /// The settings that the window has been given.
    settings: WindowSettings,
    title: String,
    /// Whether the game has ticked, or the viewport has changed, since the last frame was drawn.
    is_stale: bool,
    /// Whether a frame has been drawn and not yet shown. Drawing more would pile work up for a slow GPU.
    has_unshown_frame: bool,
}

impl OpenWindow {
    /// Takes over `window`, for a game that has `grid` cells so far. `report_later` is given the input that does not come as
    /// an event of winit's.
    pub(crate) fn new(
        window: Arc<Window>,
        screen: Screen,
        grid: Size,
        report_later: impl Fn(Report) + 'static,
    ) -> Result<Self, WindowError> {
        Ok(Self {
            screen,
            size: to_size(platform::drawing_size(&window, window.inner_size())),
            devices: Devices::open(&window, report_later)?,
            window,
            pointer_lock: PointerLock::default(),
            viewport: Viewport::default(),
            grid,
            settings: WindowSettings::default(),
            title: String::new(),
            is_stale: true,
            has_unshown_frame: false,
        })
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub(crate) fn note_size(&mut self, pixels: PhysicalSize<u32>) {
        self.size = to_size(platform::drawing_size(&self.window, pixels));
    }

    /// Marks the last frame that was drawn as out of date.
    pub(crate) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// Applies the game's settings to the window, and lays the game out in it. Returns the game's new grid, if it has
    /// changed.
    pub(crate) fn arrange(&mut self, game: &Game) -> Option<Size> {
        let settings = &game.frame().window;
        let mut wanted_grid = self.grid;
        if settings.size != self.settings.size
            && let Some(grid) = settings.size
        {
            self.resize_to_hold(game, grid);
            wanted_grid = grid;
        }
        self.apply_other_settings(game, settings);
        self.settings = settings.clone();

        // A minimised window has no size, and the game keeps its previous grid.
        if self.size.area() == 0 {
            return None;
        }
        let viewport = Viewport::of_game(game, wanted_grid, self.size, self.window.scale_factor());
        if viewport != self.viewport {
            self.viewport = viewport;
            self.window.request_redraw();
        }
        if viewport.grid == self.grid {
            return None;
        }
        self.grid = viewport.grid;
        Some(viewport.grid)
    }

    fn resize_to_hold(&mut self, game: &Game, grid: Size) {
        if !platform::IS_RESIZABLE {
            return;
        }
        let wanted = window_size_for(game, grid, self.window.scale_factor());
        // Where the size changes at once, no event follows.
        if let Some(pixels) = self.window.request_inner_size(wanted) {
            self.note_size(pixels);
        }
    }

    /// Applies each of the `wanted` settings that has changed, except for the size.
    fn apply_other_settings(&self, game: &Game, wanted: &WindowSettings) {
        let current = &self.settings;
        if platform::IS_RESIZABLE && wanted.least_size != current.least_size {
            let min_pixels =
                wanted.least_size.map(|grid| window_size_for(game, grid, self.window.scale_factor()));
            self.window.set_min_inner_size(min_pixels);
        }
        if wanted.full_screen != current.full_screen {
            platform::set_full_screen(&self.window, wanted.full_screen);
        }
        if wanted.borderless != current.borderless {
            self.window.set_decorations(!wanted.borderless);
        }
        // Icons are compared by address, so that the pixels are not compared in every tick.
        if wanted.icon.as_ref().map(Arc::as_ptr) != current.icon.as_ref().map(Arc::as_ptr) {
            self.window.set_window_icon(wanted.icon.as_deref().and_then(to_icon));
        }
    }

    pub(crate) fn carry_out_requests(&mut self, game: &mut Game) {
        for request in game.take_requests() {
            match request {
                Request::Copy(text) => self.devices.copy(&text),
                Request::LockPointer(is_wanted) => self.pointer_lock.request(is_wanted),
                _ => {}
            }
        }
        match self.pointer_lock.take_change() {
            Some(LockChange::Lock) => self.devices.lock_pointer(),
            Some(LockChange::Unlock) => self.devices.unlock_pointer(),
            None => {}
        }
    }

    /// Draws the game's frame if a new one is due, and asks to show it if it differs from the last.
    pub(crate) fn draw_if_due(&mut self, game: &mut Game) {
        // Until the game has the new grid, its frame would show stretched.
        let has_right_grid = game.size() == self.viewport.grid;
        if !self.is_stale || self.has_unshown_frame || !has_right_grid {
            return;
        }
        self.is_stale = false;

        let frame = game.draw();
        self.set_title(&frame.title);
        let privacy = if frame.is_typing_secret { Privacy::Secret } else { Privacy::Plain };
        let caret = frame.text_input.map(|cell| Caret { bounds: self.viewport.bounds_of(cell), privacy });
        self.devices.set_caret(caret);
        let has_changed = self.screen.draw(frame, self.viewport.density.max(1));
        if has_changed {
            self.has_unshown_frame = true;
            self.window.request_redraw();
        }
    }

    fn set_title(&mut self, title: &str) {
        if title != self.title {
            title.clone_into(&mut self.title);
            platform::set_title(&self.window, &Printable(title).to_string());
        }
    }

    /// Shows the last frame that was drawn.
    pub(crate) fn show(&mut self) -> Result<(), WindowError> {
        self.has_unshown_frame = false;
        if self.size.area() == 0 {
            return Ok(());
        }
        self.screen.show(self.size, self.viewport.area)
    }
}

fn to_size(pixels: PhysicalSize<u32>) -> Size {
    Size::new(pixels.width as i32, pixels.height as i32)
}

fn to_icon(picture: &Picture) -> Option<Icon> {
    let size = picture.size();
    let rgba = picture.pixels().as_flattened().to_vec();
    // A game plays as well with no icon, if the system refuses this one.
    Icon::from_rgba(rgba, size.width as u32, size.height as u32).ok()
}
