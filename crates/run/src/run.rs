//! A game that is being played, and its end.

use std::panic::{self, AssertUnwindSafe};

use runegrid_engine::{Error, Game, Result, Scene};

use crate::platform::Lifecycle;

/// A game that has been started for a host. Step and draw its [`game`](Self::game), and [`end`](Self::end) it once that is over.
///
/// Dropping it ends it too, also as a panic unwinds, so that no way out of a host's loop loses a save or a recording.
#[must_use = "dropping a run ends its game"]
pub struct Run {
    game: Game,
    /// It is `None` once the run has ended.
    lifecycle: Option<Lifecycle>,
}

impl Run {
    pub(crate) fn start(game: Game, scene: impl Scene, mut lifecycle: Lifecycle) -> Result<Self> {
        lifecycle.attach(game.handle());
        let mut run = Self { game, lifecycle: Some(lifecycle) };
        run.game.start(scene);

        if let Some(lifecycle) = &mut run.lifecycle
            && let Err(refusal) = lifecycle.open_outputs()
        {
            // The same refusal would come again from the end.
            _ = run.end_after(Err(Error::new("it has not been played")));
            return Err(refusal);
        }
        Ok(run)
    }

    /// The game, to step and draw.
    pub fn game(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Has the scenes save and tidy up, and writes the recording and the screenshot. A second call does nothing.
    ///
    /// # Errors
    ///
    /// What the game failed with; the signal that ended it; or a file that cannot be written.
    pub fn end(&mut self) -> Result<()> {
        self.end_after(Ok(()))
    }

    /// Ends a run whose host's loop has given `outcome`.
    pub(crate) fn end_after(&mut self, outcome: Result<()>) -> Result<()> {
        match self.lifecycle.take() {
            Some(lifecycle) => lifecycle.end(&mut self.game, outcome),
            None => outcome,
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // A second panic that left here as the first unwinds would abort the process.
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
