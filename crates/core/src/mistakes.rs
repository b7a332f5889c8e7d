//! Slips that would otherwise pass in silence, such as asking for an action that was never bound.
//!
//! A debug build notes each once, with the place in the game's code, and logs it as a warning. A release build does nothing.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::panic::Location;
use std::sync::{Mutex, PoisonError};

use crate::text::Printable;

/// The places that have been reported, and the reports that nobody has taken yet.
static NOTED: Mutex<(BTreeSet<&'static Location<'static>>, Vec<String>)> =
    Mutex::new((BTreeSet::new(), Vec::new()));

/// Reports a mistake at `place`, unless one has been.
pub fn report(place: &'static Location<'static>, mistake: impl Display) {
    let lock = || NOTED.lock().unwrap_or_else(PoisonError::into_inner);
    if cfg!(debug_assertions) && lock().0.insert(place) {
        let line = format!("{place}: {}", Printable(mistake));
        log::warn!(target: "runegrid", "{line}");
        lock().1.push(line);
    }
}

/// The reports since the last call. They are printed when a game ends, and by a test's harness as they come.
pub fn take() -> Vec<String> {
    std::mem::take(&mut NOTED.lock().unwrap_or_else(PoisonError::into_inner).1)
}
