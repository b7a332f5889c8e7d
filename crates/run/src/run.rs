//! A game that is being played, and its end.

use std::panic::{self, AssertUnwindSafe};

use runegrid_engine::{Error, Game, Result, Scene};

use crate::pads;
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
    /// Whether this computer's gamepads are the player's, and have not been opened yet.
    may_open_pads: bool,
}

impl Run {
    pub(crate) fn start(
        game: Game,
        scene: impl Scene,
        mut lifecycle: Lifecycle,
        may_open_pads: bool,
    ) -> Result<Self> {
        lifecycle.attach(game.handle());
        let mut run = Self { game, lifecycle: Some(lifecycle), may_open_pads };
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
        if self.may_open_pads && !self.game.is_over() {
            self.may_open_pads = false;
            pads::attach(&mut self.game);
        }
    }

    /// Ends the game: tells the scenes to save and tidy up, and then writes the recording and the screenshot. A second call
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
