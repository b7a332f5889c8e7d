//! The gamepads of the player's computer, as a [`Device`] of a game.
//!
//! They are read through evdev on Linux, gilrs on Windows and macOS, and `navigator.getGamepads` in a browser. Other systems
//! have no pads. A game's author does not need this crate: with the feature `pads`, `runegrid::run` opens them.

#![cfg_attr(
    not(any(target_os = "linux", windows, target_os = "macos", target_family = "wasm")),
    allow(dead_code, reason = "nothing reports a pad on this system")
)]

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
#[cfg(target_os = "linux")]
mod linux;
mod reporter;
mod state;
#[cfg(not(any(target_os = "linux", windows, target_os = "macos", target_family = "wasm")))]
mod unsupported;

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use runegrid_core::{Event, PadEvent, Rumble, Waker};
use runegrid_engine::{Device, GameHandle, Request};

#[cfg(target_family = "wasm")]
use browser::Backend;
#[cfg(any(windows, target_os = "macos"))]
use desktop::Backend;
#[cfg(target_os = "linux")]
use linux::Backend;
use reporter::Reporter;
#[cfg(not(any(target_os = "linux", windows, target_os = "macos", target_family = "wasm")))]
use unsupported::Backend;

/// Chromium refuses a longer rumble, and a game should feel the same everywhere.
const MAX_RUMBLE: Duration = Duration::from_secs(5);

/// All the gamepads of this computer, including those that are plugged in later. Dropping this stops their rumble.
///
/// ```no_run
/// use runegrid::Game;
/// use runegrid::prelude::*;
/// use runegrid_pads::Pads;
///
/// let mut game = Game::new(Context::wait, Setup::default());
/// game.attach(Pads::open(game.handle())?);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Pads {
    events: Receiver<PadEvent>,
    backend: Backend,
}

impl Pads {
    /// Starts to listen to the pads, and wakes the host of `game` whenever one of them does something.
    ///
    /// # Errors
    ///
    /// If the system refuses the thread or the handles that this needs. It is no error that there are no pads, and a pad that
    /// cannot be opened is only logged.
    pub fn open(game: GameHandle) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let waker = Waker::new(move || game.wake_host());
        let backend = Backend::start(Reporter::new(sender, waker))?;
        Ok(Self { events, backend })
    }
}

impl Device for Pads {
    fn read(&mut self, events: &mut Vec<Event>) {
        #[cfg(target_family = "wasm")]
        self.backend.refresh();
        events.extend(self.events.try_iter().map(Event::Pad));
    }

    fn carry_out(&mut self, request: &Request) {
        if let Request::Rumble(rumble) = *request {
            self.backend.rumble(Rumble { duration: rumble.duration.min(MAX_RUMBLE), ..rumble });
        }
    }
}
