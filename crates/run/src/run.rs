//! A game that is being played, and its end.

use std::panic::{self, AssertUnwindSafe};

use runegrid_engine::{Error, Game, Result, Scene};

use crate::devices::Devices;
use crate::platform::Lifecycle;

/// A game that has been started for a host. Step and draw its [`game`](Self::game), and [`end`](Self::end) the run once the
/// game is over.
///
/// Dropping a run also ends it, even during a panic, so that no way out of a host's loop loses a save or a recording.
#[must_use = "dropping a run ends its game"]
pub struct Run {
    game: Game,
    /// `None` once the run has ended.
    lifecycle: Option<Lifecycle>,
    devices: Devices,
}

impl Run {
    pub(crate) fn start(
        mut game: Game,
        scene: impl Scene,
        mut lifecycle: Lifecycle,
        devices: Devices,
    ) -> Result<Self> {
        lifecycle.attach(&mut game);
        let mut run = Self { game, lifecycle: Some(lifecycle), devices };
        run.game.start(scene);

        if let Some(lifecycle) = &mut run.lifecycle
            && let Err(refusal) = lifecycle.open_outputs()
        {
            // Ending the run would only report the same refusal again, so its result is dropped. It is given an error so that
            // it treats the game as never played.
            _ = run.end_after(Err(Error::new("it has not been played")));
            return Err(refusal);
        }
        Ok(run)
    }

    /// The game, to step and draw.
    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Lets the game hear this computer's gamepads, and shake them. This is for a host of your own: the engine's hosts do it
    /// themselves.
    ///
    /// It does nothing without the feature `pads`, in a replay, for a remote player, in an SSH login, or a second time. If
    /// the pads cannot be opened, that is logged and the game goes on without them.
    pub fn open_pads(&mut self) {
        self.devices.open_pads(&mut self.game);
    }

    /// Plays the game's sound on this computer's speakers. This is for a host of your own, which should call it before the
    /// first step: the engine's hosts do it themselves.
    ///
    /// It does nothing without the feature `sound`, in a muted run, for a remote player, in an SSH login, or a second time. It
    /// never waits: the output is opened in the background, when there is first something to hear.
    pub fn open_speakers(&mut self) {
        self.devices.open_speakers(&mut self.game);
    }

    /// Ends the game: tells the scenes to save and tidy up, and then writes the recording, the screenshot and the sound. A second call
    /// does nothing.
    ///
    /// # Errors
    ///
    /// Returns an error if the game has failed, a signal has ended it, or a file cannot be written.
    pub fn end(&mut self) -> Result<()> {
        self.end_after(Ok(()))
    }

    /// Ends the run. `outcome` is the result of the host's loop.
    pub(crate) fn end_after(&mut self, outcome: Result<()>) -> Result<()> {
        match self.lifecycle.take() {
            Some(lifecycle) => lifecycle.end(&mut self.game, outcome),
            None => outcome,
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // A panic is caught here because, if another panic is already unwinding, it would abort the process.
        let ended = panic::catch_unwind(AssertUnwindSafe(|| self.end()));
        match ended {
            Ok(Ok(())) => {}
            Ok(Err(error)) => log::error!(target: "runegrid", "the game did not end well: {error}"),
            Err(_) => log::error!(target: "runegrid", "the game did not end well: it panicked"),
        }
    }
}

impl AsMut<Game> for Run {
    fn as_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
