//! The loop that runs a game in a window.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use runegrid_core::{Abilities, Blocks, Event, Size, Waker};
use runegrid_engine::Game;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::error::WindowError;
use crate::input::{Report, Translator};
use crate::open_window::OpenWindow;
use crate::platform;
use crate::screen::Screen;

/// The abilities of a window. Pass them to a game that is to be shown in a window, or by a [`Guest`](crate::Guest).
///
/// The engine keeps `cell_size` in step with the screen's font. `touch` is set in a browser whose main pointer is a finger.
pub fn abilities() -> Abilities {
    Abilities {
        blocks: Blocks::Octants,
        cell_size: Some(Size::new(8, 16)),
        touch: platform::has_touch_screen(),
        ..Abilities::default()
    }
}

/// Something that has happened outside winit's events.
enum Message {
    /// The window can be drawn in, or never will be.
    Opened {
        window: Arc<Window>,
        screen: Box<Result<Screen, WindowError>>,
    },
    Input(Report),
}

/// Sends a [`Message`] to the event loop. Messages never leave the loop's thread, so they go through a channel, and
/// winit's own event only wakes the loop.
#[derive(Clone)]
struct Mailbox {
    sender: mpsc::Sender<Message>,
    waker: Waker,
}

impl Mailbox {
    fn send(&self, message: Message) {
        // Sending fails only once the loop has ended.
        let sent = self.sender.send(message);
        if sent.is_ok() {
            self.waker.wake();
        }
    }
}

pub(crate) struct Host<R, F> {
    /// Whatever holds the game. On a desktop it is borrowed; in a browser it outlives `main`, and is owned.
    run: R,
    /// The exit callback. It is called inside the loop, since on macOS and in a browser the loop may never return.
    on_exit: Option<F>,
    mailbox: Mailbox,
    messages: mpsc::Receiver<Message>,
    has_asked_for_window: bool,
    open: Option<OpenWindow>,
    input: Translator,
    stepped_at: Instant,
    /// The error that is ending the loop, if any.
    error: Option<WindowError>,
}

impl<R: AsMut<Game>, F: FnOnce(&mut R, Result<(), WindowError>)> Host<R, F> {
    pub(crate) fn new(mut run: R, proxy: EventLoopProxy<()>, on_exit: F) -> Self {
        let waker = Waker::new(move || {
            // Sending fails only once the loop has ended.
            _ = proxy.send_event(());
        });
        run.as_mut().set_host_waker(waker.clone());
        let (sender, messages) = mpsc::channel();
        Self {
            run,
            on_exit: Some(on_exit),
            mailbox: Mailbox { sender, waker },
            messages,
            has_asked_for_window: false,
            open: None,
            input: Translator::default(),
            stepped_at: Instant::now(),
            error: None,
        }
    }

    /// Makes the window, which comes as a [`Message::Opened`] once it can be drawn in.
    fn start_opening(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        let game = self.run.as_mut();
        let wanted_grid = game.frame().window.size.unwrap_or(game.size());
        let attributes = platform::window_attributes(event_loop, game, wanted_grid);
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| WindowError::NoDisplay(error.to_string()))?;

        let display = event_loop.owned_display_handle();
        let mailbox = self.mailbox.clone();
        platform::spawn(async move {
            let window = Arc::new(window);
            let screen = Screen::open(Arc::clone(&window), display).await;
            mailbox.send(Message::Opened { window, screen: Box::new(screen) });
        });
        Ok(())
    }

    fn finish_opening(&mut self, window: Arc<Window>, screen: Screen) -> Result<(), WindowError> {
        let mailbox = self.mailbox.clone();
        let report_later = move |report| mailbox.send(Message::Input(report));
        self.open = Some(OpenWindow::new(window, screen, self.run.as_mut().size(), report_later)?);
        self.stepped_at = Instant::now();
        Ok(())
    }

    fn receive_input(&mut self, report: Report) {
        let Some(open) = &mut self.open else { return };
        open.pointer_lock.note(&report);
        self.input.translate(report, &open.viewport());
    }

    /// Gives the game its input and the time that has passed, draws it, and schedules the next step.
    fn step(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        let game: &mut Game = self.run.as_mut();
        let now = Instant::now();
        let elapsed = now - self.stepped_at;
        self.stepped_at = now;

        let viewport_before = open.viewport();
        if let Some(grid) = open.arrange(game) {
            self.input.events.push(Event::Resize(grid));
        }
        let has_ticked = game.step(elapsed, self.input.events.drain(..));
        open.carry_out_requests(game);
        if game.is_over() {
            event_loop.exit();
            return;
        }

        // Arrange the window again, so that settings changed in this tick do not wait for a sleeping game to wake.
        if let Some(grid) = open.arrange(game) {
            self.input.events.push(Event::Resize(grid));
        }
        game.step(Duration::ZERO, self.input.events.drain(..));

        if has_ticked || open.viewport() != viewport_before {
            open.invalidate();
        }
        open.draw_if_due(game);

        event_loop.set_control_flow(wait_for_next_tick(game, now));
    }

    fn fail(&mut self, error: WindowError, event_loop: &ActiveEventLoop) {
        self.error = Some(error);
        event_loop.exit();
    }

    /// Calls `on_exit`, unless that has been done.
    fn end_game(&mut self) {
        let Some(on_exit) = self.on_exit.take() else { return };
        if platform::is_display_lost() {
            self.error = Some(WindowError::DisplayLost);
        }
        let outcome = match self.error.take() {
            Some(error) => Err(error),
            None => Ok(()),
        };
        on_exit(&mut self.run, outcome);
    }
}

fn wait_for_next_tick(game: &Game, stepped_at: Instant) -> ControlFlow {
    match game.wake().and_then(|delay| stepped_at.checked_add(delay)) {
        Some(due) => ControlFlow::WaitUntil(due.max(Instant::now() + platform::MIN_SLEEP)),
        None => ControlFlow::Wait,
    }
}

impl<R: AsMut<Game>, F: FnOnce(&mut R, Result<(), WindowError>)> ApplicationHandler for Host<R, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.has_asked_for_window {
            return;
        }
        self.has_asked_for_window = true;
        if let Err(error) = self.start_opening(event_loop) {
            self.fail(error, event_loop);
        }
    }

    /// A page that is left may never come back, so its game ends, and saves.
    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        if cfg!(target_family = "wasm") {
            self.end_game();
            event_loop.exit();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        while let Ok(message) = self.messages.try_recv() {
            match message {
                Message::Opened { window, screen } => {
                    if let Err(error) = screen.and_then(|screen| self.finish_opening(window, screen)) {
                        self.fail(error, event_loop);
                    }
                }
                Message::Input(report) => self.receive_input(report),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // A phone kills a hidden page with no warning.
            WindowEvent::Occluded(true) => self.input.events.push(Event::Autosave),
            WindowEvent::Occluded(false) => open.window.request_redraw(),
            WindowEvent::Resized(pixels) => open.note_size(pixels),
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.show() {
                    self.fail(error, event_loop);
                }
            }
            event => {
                for report in open.devices.read(&event) {
                    self.receive_input(report);
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(open) = &mut self.open
            && let Some(report) = open.devices.read_raw(&event)
        {
            self.receive_input(report);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if platform::is_display_lost() {
            event_loop.exit();
        }
        if !event_loop.exiting() {
            self.step(event_loop);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.end_game();
        // The GPU must let go of the window while the display is still there.
        if !platform::is_display_lost() {
            self.open = None;
        }
    }
}

/// Leaks the window if it is still open, which happens only if it has lost its display or a panic is unwinding. A
/// driver may then hang or abort in closing it, and the game may still have to save.
impl<R, F> Drop for Host<R, F> {
    fn drop(&mut self) {
        std::mem::forget(self.open.take());
    }
}
