//! The loop that runs a game in a window.

use std::sync::{Arc, mpsc};

use runegrid_core::{Abilities, Blocks, Event, Request, Size, Waker, WindowSettings};
use runegrid_engine::Game;
use runegrid_raster::Composer;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy, OwnedDisplayHandle};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use crate::WindowError;
use crate::input::{Translator, is_paste};
use crate::platform::{self, Clipboard};
use crate::screen::{CpuScreen, GpuScreen};
use crate::viewport::Viewport;

/// What a window can do. The engine keeps `cell_size` in step with the screen's font.
pub fn abilities() -> Abilities {
    Abilities { blocks: Blocks::Octants, cell_size: Some(Size::new(8, 16)), ..Abilities::default() }
}

/// What comes later than it was asked for.
pub(crate) enum Message {
    Opened(Box<Result<Open, WindowError>>),
    #[cfg(target_family = "wasm")]
    Pasted(String),
}

/// A way to send the loop a [`Message`]. Those stay on its own thread, so winit's events only wake it.
#[derive(Clone)]
pub(crate) struct Mailbox {
    messages: mpsc::Sender<Message>,
    waker: Waker,
}

impl Mailbox {
    pub(crate) fn send(&self, message: Message) {
        if self.messages.send(message).is_ok() {
            self.waker.wake();
        }
    }
}

/// `run` is whatever holds the game. On a desktop it is borrowed; in a browser it outlives `main`, and is owned.
///
/// `on_exit` is called inside the loop, since on macOS and in a browser the loop may never return.
pub(crate) struct Host<G, F> {
    run: G,
    on_exit: Option<F>,
    mailbox: Mailbox,
    messages: mpsc::Receiver<Message>,
    has_begun: bool,
    open: Option<Open>,
    input: Translator,
    stepped: Instant,
    result: Result<(), WindowError>,
}

enum Screen {
    Gpu(Box<GpuScreen>),
    Cpu(CpuScreen),
}

pub(crate) struct Open {
    screen: Screen,
    window: Arc<Window>,
    /// In pixels. Under X11, asking the window is a trip to the server, and a panic once that has gone.
    size: Size,
    composer: Composer,
    clipboard: Clipboard,
    layout: Viewport,
    /// The grid that the game has been told of.
    grid: Size,
    /// What has been asked for and done.
    settings: WindowSettings,
    title: String,
    accepts_text: bool,
    needs_gpu: bool,
    /// The game has gone on since it was drawn.
    is_stale: bool,
    /// A frame has been drawn and not yet shown. Drawing more would pile work up for a slow GPU.
    is_waiting: bool,
}

pub(crate) fn pixels(grid: Size, game: &Game, scale: f64) -> PhysicalSize<u32> {
    let pixels = grid.to_vec2() * game.frame().fonts.screen().cell.to_vec2() * scale.round().max(1.0) as f32;
    PhysicalSize::new(pixels.x.clamp(1.0, 16384.0) as u32, pixels.y.clamp(1.0, 16384.0) as u32)
}

fn size_of(pixels: PhysicalSize<u32>) -> Size {
    Size::new(pixels.width as i32, pixels.height as i32)
}

impl Open {
    async fn new(window: Arc<Window>, display: OwnedDisplayHandle, grid: Size) -> Result<Self, WindowError> {
        let choice = std::env::var("RUNEGRID_RENDERER").unwrap_or_default();
        if !matches!(&*choice, "" | "gpu" | "cpu") {
            return Err(WindowError::Draw("RUNEGRID_RENDERER must be gpu or cpu".to_owned()));
        }
        // A canvas that the GPU has been tried on is of no use to the CPU.
        let insists = choice == "gpu" || cfg!(target_family = "wasm");
        let gpu = if choice == "cpu" { None } else { GpuScreen::open(&window, display, insists).await };
        let (composer, screen) = match gpu {
            Some(gpu) => (Composer::new(gpu.most_side()), Screen::Gpu(Box::new(gpu))),
            None if choice == "gpu" => {
                return Err(WindowError::NoGpu("no driver can draw in the window".to_owned()));
            }
            None => (Composer::default(), Screen::Cpu(CpuScreen::open(&window)?)),
        };
        let (clipboard, settings, layout) =
            (Clipboard::open(), WindowSettings::default(), Viewport::default());
        Ok(Self {
            screen,
            size: size_of(window.inner_size()),
            window,
            composer,
            clipboard,
            layout,
            grid,
            settings,
            title: String::new(),
            accepts_text: false,
            needs_gpu: choice == "gpu",
            is_stale: true,
            is_waiting: false,
        })
    }

    /// Does what the game has asked for, and gives the grid that it should have, if that is new.
    fn arrange(&mut self, game: &Game) -> Option<Size> {
        let wanted = &game.frame().window;
        let window = &self.window;
        let before = std::mem::replace(&mut self.settings, wanted.clone());
        let mut grid = self.grid;
        if let Some(size) = wanted.size.filter(|_| wanted.size != before.size) {
            // Where the size changes at once, no event follows.
            if platform::IS_RESIZABLE
                && let Some(pixels) = window.request_inner_size(pixels(size, game, window.scale_factor()))
            {
                self.size = size_of(pixels);
            }
            grid = size;
        }
        if wanted.least_size != before.least_size && platform::IS_RESIZABLE {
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
        if self.size.area() == 0 {
            return None;
        }
        let layout = Viewport::of_game(game, grid, self.size, window.scale_factor());
        if std::mem::replace(&mut self.layout, layout) != layout {
            window.request_redraw();
        }
        (std::mem::replace(&mut self.grid, layout.grid) != layout.grid).then_some(layout.grid)
    }

    fn carry_out_requests(&mut self, game: &mut Game) {
        for request in game.take_requests() {
            if let Request::Copy(text) = request {
                self.clipboard.copy(&text);
            }
        }
    }

    /// Draws the game's frame, and says whether it differs from the last.
    fn draw(&mut self, game: &mut Game) -> bool {
        let frame = game.draw();
        if frame.title != self.title {
            self.title.clone_from(&frame.title);
            platform::set_title(&self.window, &runegrid_core::text::Printable(&self.title).to_string());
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
        let changed = self.composer.compose(frame, self.layout.density.max(1));
        match &mut self.screen {
            _ if !changed => {}
            Screen::Gpu(gpu) => gpu.draw(&self.composer),
            Screen::Cpu(cpu) => cpu.draw(&self.composer),
        }
        changed
    }

    fn show(&mut self) -> Result<(), WindowError> {
        let size = self.size;
        let place = self.layout.place;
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

impl<G: AsMut<Game>, F: FnOnce(&mut G, Result<(), WindowError>)> Host<G, F> {
    pub(crate) fn new(mut run: G, proxy: EventLoopProxy<()>, on_exit: F) -> Self {
        // It fails only once the loop has ended.
        let waker = Waker::new(move || _ = proxy.send_event(()));
        run.as_mut().set_host_waker(waker.clone());
        let (sender, messages) = mpsc::channel();
        Self {
            run,
            on_exit: Some(on_exit),
            mailbox: Mailbox { messages: sender, waker },
            messages,
            has_begun: false,
            open: None,
            input: Translator::default(),
            stepped: Instant::now(),
            result: Ok(()),
        }
    }

    fn check(&mut self, result: Result<(), WindowError>, events: &ActiveEventLoop) {
        if result.is_err() {
            self.result = result;
            events.exit();
        }
    }

    fn exit(&mut self) {
        let mut result = std::mem::replace(&mut self.result, Ok(()));
        if platform::is_display_lost() {
            result = Err(WindowError::DisplayLost);
        }
        if let Some(on_exit) = self.on_exit.take() {
            on_exit(&mut self.run, result);
        }
    }
}

impl<G: AsMut<Game>, F: FnOnce(&mut G, Result<(), WindowError>)> ApplicationHandler for Host<G, F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if std::mem::replace(&mut self.has_begun, true) {
            return;
        }
        let game = self.run.as_mut();
        let grid = game.size();
        let attributes = platform::attributes(events, game, game.frame().window.size.unwrap_or(grid));
        match events.create_window(attributes) {
            Ok(window) => {
                let display = events.owned_display_handle();
                let mailbox = self.mailbox.clone();
                platform::spawn(async move {
                    let opened = Open::new(Arc::new(window), display, grid).await;
                    mailbox.send(Message::Opened(Box::new(opened)));
                });
            }
            Err(error) => self.check(Err(WindowError::NoDisplay(error.to_string())), events),
        }
    }

    /// A page that is left may never come back, so its game ends, and saves.
    fn suspended(&mut self, events: &ActiveEventLoop) {
        if cfg!(target_family = "wasm") {
            self.exit();
            events.exit();
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        while let Ok(message) = self.messages.try_recv() {
            match message {
                Message::Opened(opened) => {
                    // It may have been resized since it was made, with nothing here yet to take the event.
                    let opened = opened.map(|open| {
                        self.open = Some(Open { size: size_of(open.window.inner_size()), ..open })
                    });
                    self.check(opened, events);
                    self.stepped = Instant::now();
                }
                #[cfg(target_family = "wasm")]
                Message::Pasted(text) => self.input.events.push(Event::Paste(text.replace("\r\n", "\n"))),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            // A phone kills a hidden page with no warning.
            WindowEvent::Occluded(true) => self.input.events.push(Event::Autosave),
            WindowEvent::Occluded(false) => open.window.request_redraw(),
            WindowEvent::Resized(pixels) => open.size = size_of(pixels),
            WindowEvent::RedrawRequested => {
                open.is_waiting = false;
                let shown = open.show();
                self.check(shown, events);
            }
            event => {
                let count = self.input.events.len();
                self.input.take(event, &open.layout);
                if self.input.events.get(count).is_some_and(is_paste) {
                    let text = open.clipboard.paste(&self.mailbox);
                    self.input.events.extend(text.map(|text| Event::Paste(text.replace("\r\n", "\n"))));
                }
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if platform::is_display_lost() {
            events.exit();
        }
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        let game: &mut Game = self.run.as_mut();
        let now = Instant::now();
        let before = open.layout;
        self.input.events.extend(open.arrange(game).map(Event::Resize));
        let ticked = game.step(now - std::mem::replace(&mut self.stepped, now), self.input.events.drain(..));
        open.carry_out_requests(game);
        if game.is_over() {
            return events.exit();
        }
        // Again, so that what this tick asked for does not wait for a sleeping game to wake.
        let resized = open.arrange(game).map(Event::Resize);
        game.step(std::time::Duration::ZERO, resized);
        open.is_stale |= ticked || before != open.layout;
        // Until the game has the new grid, its frame would show stretched.
        if open.is_stale && !open.is_waiting && game.size() == open.layout.grid {
            (open.is_stale, open.is_waiting) = (false, open.draw(game));
            open.is_waiting.then(|| open.window.request_redraw());
        }
        let due = game.wake().and_then(|delay| now.checked_add(delay));
        events.set_control_flow(due.map_or(ControlFlow::Wait, |due| {
            ControlFlow::WaitUntil(due.max(Instant::now() + platform::MIN_REST))
        }));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.exit();
        // The GPU must let go of the window while the display is still there.
        if !platform::is_display_lost() {
            self.open = None;
        }
    }
}

/// A window that is still open here has lost its display, or a panic is unwinding. A driver may then hang or abort in closing
/// it, and the game may still have to save.
impl<G, F> Drop for Host<G, F> {
    fn drop(&mut self) {
        std::mem::forget(self.open.take());
    }
}
