//! Mistakes in a game that would otherwise pass in silence, such as asking for an action that was never bound.
//!
//! A debug build notes each once, with the place in the game's code, and logs it as a warning. A release build does nothing.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::panic::Location;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::printable::Printable;

/// What tells one report from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Topic {
    place: &'static Location<'static>,
    subject: String,
}

struct Reports {
    /// Everything that has been reported.
    topics: BTreeSet<Topic>,
    /// The reports that nobody has taken yet.
    pending: Vec<String>,
}

static REPORTS: Mutex<Reports> = Mutex::new(Reports { topics: BTreeSet::new(), pending: Vec::new() });

/// Reports a mistake at `place`, unless one has been reported there already.
pub fn report(place: &'static Location<'static>, mistake: impl Display) {
    report_about("", place, mistake);
}

/// Reports a mistake at `place`, unless one about `subject` has been reported there already. This is for a line that can make
/// many different mistakes, such as one that loads a whole map.
pub fn report_about(subject: &str, place: &'static Location<'static>, mistake: impl Display) {
    if !cfg!(debug_assertions) {
        return;
    }
    let is_new = lock_reports().topics.insert(Topic { place, subject: subject.to_owned() });
    if !is_new {
        return;
    }
    // The lock is not held here, since formatting and logging can run arbitrary code.
    let line = format!("{place}: {}", Printable(mistake));
    log::warn!(target: "runegrid", "{line}");
    lock_reports().pending.push(line);
}

/// Takes the reports made since the last call. They are printed when a game ends, and by a test's harness as they come.
pub fn take() -> Vec<String> {
    std::mem::take(&mut lock_reports().pending)
}

fn lock_reports() -> MutexGuard<'static, Reports> {
    REPORTS.lock().unwrap_or_else(PoisonError::into_inner)
}
