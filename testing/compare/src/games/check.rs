//! Checking in a terminal emulator that both sides show the game's cells.

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Error, Result};

use super::cases::{Case, FRAMES};
use super::contenders::{self, Screen};
use crate::emulator::Emulator;

/// Plays `case` and returns the finished cells of each frame. Fails unless both sides' bytes show them.
pub fn checked_screens(name: &str, case: &Case, size: Size) -> Result<Vec<Screen>> {
    let screens = play_and_check(name, case, size)?;

    let mut emulator = Emulator::new(size);
    let mut frames = Vec::new();
    contenders::ratatui(&screens, &mut |_, bytes| frames.push(bytes.to_vec()))?;
    for (bytes, screen) in frames.iter().zip(&screens) {
        emulator.play(bytes);
        require_same(&emulator, &screen.cells, "ratatui", name)?;
    }
    Ok(screens)
}

/// Checks every frame of ours, except that a moving picture is checked once it has come to rest.
fn play_and_check(name: &str, case: &Case, size: Size) -> Result<Vec<Screen>> {
    let mut play = case.start(size);
    let mut emulator = Emulator::new(size);
    let mut screens = Vec::new();
    let mut bytes = Vec::new();
    for _ in 0..FRAMES {
        bytes.clear();
        play.next_frame(&mut bytes);
        emulator.play(&bytes);

        // A new flattener has no rows left from earlier frames, so this also checks that the session's redoes all that it must.
        let frame = play.game.frame();
        let cells = Flattener::default().flatten(frame, size, ColorDepth::TrueColor).clone();
        if !frame.has_moving_picture {
            require_same(&emulator, &cells, "runegrid", name)?;
        }
        screens.push(Screen { cells, has_moving_picture: frame.has_moving_picture });
    }

    bytes.clear();
    play.finish(&mut bytes);
    emulator.play(&bytes);
    require_same(&emulator, &screens[FRAMES - 1].cells, "runegrid", name)?;
    Ok(screens)
}

fn require_same(emulator: &Emulator, wanted: &Surface, contender: &str, case: &str) -> Result<()> {
    match emulator.first_difference(wanted) {
        Some(at) => Err(Error::new(format!("{contender} shows the wrong cell at {at:?} in {case}"))),
        None => Ok(()),
    }
}
