//! The loop that runs a game in a window.

use std::sync::Arc;
use std::time::Instant;

use runegrid_core::{Abilities, Blocks, Event, Resize, Size, WindowSettings};
use runegrid_engine::Game;
use runegrid_raster::Composer;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use crate::WindowError;
use crate::input::{Translator, is_paste};
use crate::layout::Layout;
use crate::screen::{CpuScreen, GpuScreen};

/// Whether there seems to be a display to open a window on.
pub fn is_available() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// What a window can do. The engine keeps `cell_size` in step with the screen's font.
pub fn abilities() -> Abilities {
    Abilities { blocks: Blocks::Octants, cell_size: Some(Size::new(8, 16)), ..Abilities::default() }
}

/// Plays `game` in a new window, until it is over or that is closed. It works once a process, on the main thread.
///
/// With `RUNEGRID_RENDERER=cpu` the GPU is not used; with `gpu`, having none is an error.
pub fn run(game: &mut Game) -> Result<(), WindowError> {
    if !is_available() {
        return Err(WindowError::NoDisplay("there is no display".to_owned()));
    }
    let events = EventLoop::new().map_err(|_| {
        WindowError::NoDisplay("the display cannot be reached, or this process has had its window".to_owned())
    })?;
    let mut host =
        Host { game, open: None, input: Translator::default(), stepped: Instant::now(), result: Ok(()) };
    events.run_app(&mut host).map_err(|error| WindowError::Draw(error.to_string()))?;
    host.result
}

struct Host<'a> {
    game: &'a mut Game,
    open: Option<Open>,
    input: Translator,
    stepped: Instant,
    result: Result<(), WindowError>,
}

enum Screen {
    Gpu(Box<GpuScreen>),
    Cpu(CpuScreen),
}

struct Open {
    screen: Screen,
    window: Arc<Window>,
    composer: Composer,
    clipboard: Option<arboard::Clipboard>,
    layout: Layout,
    /// The grid that the game has been told of.
    grid: Size,
    /// What has been asked for and done.
    settings: WindowSettings,
    title: String,
    copies: u64,
    accepts_text: bool,
    needs_gpu: bool,
}

fn pixels(grid: Size, game: &Game, scale: f64) -> PhysicalSize<u32> {
    let pixels =
        grid.to_vec2() * game.context().fonts.screen().cell.to_vec2() * scale.round().max(1.0) as f32;
    PhysicalSize::new(pixels.x.clamp(1.0, 16384.0) as u32, pixels.y.clamp(1.0, 16384.0) as u32)
}

fn size_of(window: &Window) -> Size {
    Size::new(window.inner_size().width as i32, window.inner_size().height as i32)
}

impl Open {
    fn new(events: &ActiveEventLoop, game: &Game) -> Result<Self, WindowError> {
        let (grid, scale) = (
            game.context().screen.size(),
            events.primary_monitor().map_or(1.0, |monitor| monitor.scale_factor()),
        );
        let size = pixels(game.context().window.size.unwrap_or(grid), game, scale);
        let room = events
            .primary_monitor()
            .map(|monitor| monitor.size())
            .filter(|room| room.width > 0 && room.height > 0)
            .unwrap_or(size);
        let size = PhysicalSize::new(size.width.min(room.width), size.height.min(room.height));
        let window =
            events.create_window(Window::default_attributes().with_title("Runegrid").with_inner_size(size));
        let window = Arc::new(window.map_err(|error| WindowError::NoDisplay(error.to_string()))?);
        let choice = std::env::var("RUNEGRID_RENDERER").unwrap_or_default();
        if !matches!(&*choice, "" | "gpu" | "cpu") {
            return Err(WindowError::Draw("RUNEGRID_RENDERER must be gpu or cpu".to_owned()));
        }
        let (composer, screen) =
            match (choice != "cpu").then(|| GpuScreen::open(&window, events, choice == "gpu")).flatten() {
                Some(gpu) => (Composer::new(gpu.most_side()), Screen::Gpu(Box::new(gpu))),
                None if choice == "gpu" => {
                    return Err(WindowError::NoGpu("no driver can draw in the window".to_owned()));
                }
                None => (Composer::default(), Screen::Cpu(CpuScreen::open(&window)?)),
            };
        let (clipboard, settings, layout) =
            (arboard::Clipboard::new().ok(), WindowSettings::default(), Layout::default());
        Ok(Self {
            screen,
            window,
            composer,
            clipboard,
            layout,
            grid,
            settings,
            title: String::new(),
            copies: 0,
            accepts_text: false,
            needs_gpu: choice == "gpu",
        })
    }

    /// Does what the game has asked for, and gives the grid that it should have, if that is new.
    fn arrange(&mut self, game: &Game) -> Option<Size> {
        let (wanted, window) = (&game.context().window, &self.window);
        let (before, mut grid) = (std::mem::replace(&mut self.settings, wanted.clone()), self.grid);
        if let Some(size) = wanted.size.filter(|_| wanted.size != before.size) {
            _ = window.request_inner_size(pixels(size, game, window.scale_factor()));
            grid = size;
        }
        if wanted.least_size != before.least_size {
            window
                .set_min_inner_size(wanted.least_size.map(|size| pixels(size, game, window.scale_factor())));
        }
        if wanted.full_screen != before.full_screen {
            window.set_fullscreen(wanted.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        if wanted.borderless != before.borderless {
            window.set_decorations(!wanted.borderless);
        }
        if wanted.icon.as_ref().map(Arc::as_ptr) != before.icon.as_ref().map(Arc::as_ptr) {
            let icon = |icon: &Arc<runegrid_core::Picture>| {
                Icon::from_rgba(
                    icon.pixels().as_flattened().to_vec(),
                    icon.size().width as u32,
                    icon.size().height as u32,
                )
                .ok()
            };
            window.set_window_icon(wanted.icon.as_ref().and_then(icon));
        }
        // A minimised window has no size, and the game keeps the one that it had.
        if size_of(window).area() == 0 {
            return None;
        }
        let (resize, grid) = match game.has_fixed_size() {
            true => (
                if wanted.resize == Resize::Follow { Resize::Scale } else { wanted.resize },
                game.context().screen.size(),
            ),
            false => (wanted.resize, grid),
        };
        let layout = Layout::new(
            resize,
            size_of(window),
            grid,
            game.context().fonts.screen().cell,
            window.scale_factor(),
        );
        if std::mem::replace(&mut self.layout, layout) != layout {
            window.request_redraw();
        }
        (std::mem::replace(&mut self.grid, layout.grid) != layout.grid).then_some(layout.grid)
    }

    /// Draws the game's frame, and says whether it differs from the last.
    fn draw(&mut self, game: &mut Game) -> bool {
        game.draw();
        let (frame, fonts) = (game.frame(), &game.context().fonts);
        if frame.title != self.title {
            self.title.clone_from(&frame.title);
            self.window.set_title(&runegrid_core::text::Printable(&self.title).to_string());
        }
        if std::mem::replace(&mut self.copies, frame.clipboard.0) != frame.clipboard.0 {
            self.clipboard.iter_mut().for_each(|clipboard| _ = clipboard.set_text(&frame.clipboard.1));
        }
        // An input method would swallow a game's keys, so it is on only while there is somewhere to type.
        if std::mem::replace(&mut self.accepts_text, frame.text_input.is_some()) != self.accepts_text {
            self.window.set_ime_allowed(self.accepts_text);
        }
        if let Some(at) = frame.text_input {
            let cell = self.layout.place.size().to_vec2() / self.layout.grid.to_vec2();
            let corner = self.layout.place.corner().to_vec2() + at.to_vec2() * cell;
            self.window.set_ime_cursor_area(
                PhysicalPosition::new(corner.x, corner.y),
                PhysicalSize::new(cell.x, cell.y),
            );
        }
        let changed = self.composer.compose(frame, fonts, self.layout.density.max(1));
        match &mut self.screen {
            _ if !changed => {}
            Screen::Gpu(gpu) => gpu.draw(&self.composer),
            Screen::Cpu(cpu) => cpu.draw(&self.composer),
        }
        changed
    }

    fn show(&mut self) -> Result<(), WindowError> {
        let (size, place) = (size_of(&self.window), self.layout.place);
        if size.area() == 0 {
            return Ok(());
        }
        if let Screen::Gpu(gpu) = &mut self.screen
            && !gpu.show(size, place)
        {
            if self.needs_gpu {
                return Err(WindowError::NoGpu("the driver failed".to_owned()));
            }
            let mut cpu = CpuScreen::open(&self.window)?;
            cpu.draw(&self.composer);
            self.screen = Screen::Cpu(cpu);
        }
        if let Screen::Cpu(cpu) = &mut self.screen { cpu.show(size, place) } else { Ok(()) }
    }
}

impl Host<'_> {
    fn check(&mut self, result: Result<(), WindowError>, events: &ActiveEventLoop) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = Open::new(events, self.game).map(|open| self.open = Some(open));
            self.check(opened, events);
            self.stepped = Instant::now();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Occluded(false) => open.window.request_redraw(),
            WindowEvent::RedrawRequested => {
                let shown = open.show();
                self.check(shown, events);
            }
            event => {
                let count = self.input.events.len();
                self.input.take(event, &open.layout);
                if self.input.events.get(count).is_some_and(is_paste) {
                    let text = open.clipboard.as_mut().and_then(|clipboard| clipboard.get_text().ok());
                    self.input.events.extend(text.map(|text| Event::Paste(text.replace("\r\n", "\n"))));
                }
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        let (now, before) = (Instant::now(), open.layout);
        self.input.events.extend(open.arrange(self.game).map(Event::Resize));
        let ticked =
            self.game.step(now - std::mem::replace(&mut self.stepped, now), self.input.events.drain(..));
        if self.game.is_over() {
            return events.exit();
        }
        // Again, so that what this tick asked for does not wait for a sleeping game to wake.
        let resized = open.arrange(self.game).map(Event::Resize);
        self.game.step(std::time::Duration::ZERO, resized);
        // Until the game has the new grid, its frame would show stretched.
        if (ticked || before != open.layout)
            && self.game.context().screen.size() == open.layout.grid
            && open.draw(self.game)
        {
            open.window.request_redraw();
        }
        events.set_control_flow(
            self.game
                .wake()
                .and_then(|delay| now.checked_add(delay))
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The GPU must let go of the window while the display is still there.
        self.open = None;
    }
}
