//! The scripts that a scene has started.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Outcome, Script};
use crate::context::Context;
use crate::context::stage::next_serial;

/// A handle to a script that has been started, by which to [cancel](Scripts::cancel) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptId(u64);

/// A scene's running [`Script`]s, available as `cx.scripts`. They run after the scene's `update` and behaviours, and end with
/// it.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut game = Harness::new(Context::wait);
/// let scripts = &mut game.context().scripts;
/// let bomb = scripts.after(2.0, |cx| cx.quit());
/// scripts.after(1.0, move |cx| cx.scripts.cancel(bomb));
/// assert!(!game.advance(180).game().is_over());
/// ```
#[derive(Default)]
pub struct Scripts {
    /// The scripts that have neither ended nor been cancelled.
    live: BTreeSet<ScriptId>,
    /// Sorted by priority. The list is taken out while the scripts run.
    running: Vec<Started>,
    /// The scripts that are yet to have their first tick.
    new: Vec<Started>,
    /// The script whose turn it is.
    current: Option<ScriptId>,
}

struct Started {
    id: ScriptId,
    script: Script,
    has_ticked: bool,
}

impl Scripts {
    /// Starts `script`, and returns an id by which to cancel it.
    pub fn start(&mut self, script: Script) -> ScriptId {
        let id = ScriptId(next_serial());
        self.live.insert(id);
        self.new.push(Started { id, script, has_ticked: false });
        id
    }

    /// Runs `action` once, after `seconds`.
    #[doc(alias = "set_timeout")]
    pub fn after(&mut self, seconds: f32, action: impl FnOnce(&mut Context) + 'static) -> ScriptId {
        // A step must be `FnMut`, since other scripts repeat.
        let mut action = Some(action);
        let once = move |cx: &mut Context| {
            if let Some(action) = action.take() {
                action(cx);
            }
        };
        self.start(Script::new().wait(seconds).call(once))
    }

    /// Runs `action` every `seconds`, until the script is cancelled.
    #[doc(alias = "set_interval")]
    pub fn every(&mut self, seconds: f32, action: impl FnMut(&mut Context) + 'static) -> ScriptId {
        self.start(Script::new().wait(seconds).call(action).forever())
    }

    /// Stops a script where it is.
    pub fn cancel(&mut self, id: ScriptId) {
        self.live.remove(&id);
    }

    /// Whether a script has neither ended nor been cancelled.
    pub fn is_running(&self, id: ScriptId) -> bool {
        self.live.contains(&id)
    }

    /// Whether the script whose turn it is has been cancelled by one of its own steps.
    pub(super) fn is_current_cancelled(&self) -> bool {
        self.current.is_none_or(|id| !self.is_running(id))
    }
}

/// Advances every script, and returns the seconds until one of them next needs a tick.
pub(crate) fn run(cx: &mut Context) -> f64 {
    let mut running = std::mem::take(&mut cx.scripts.running);
    if !cx.scripts.new.is_empty() {
        running.append(&mut cx.scripts.new);
        running.sort_by_key(|started| Reverse(started.script.priority));
    }

    let mut soonest = f64::INFINITY;
    for started in &mut running {
        if !cx.scripts.is_running(started.id) {
            continue;
        }
        // A new script does not count the time that passed before it started.
        let seconds = if started.has_ticked { cx.time.passed } else { 0.0 };
        started.has_ticked = true;
        cx.scripts.current = Some(started.id);
        match started.script.advance(seconds, cx) {
            Outcome::Running { wake_in } => soonest = soonest.min(wake_in),
            Outcome::Ended { .. } => cx.scripts.cancel(started.id),
        }
    }
    running.retain(|started| cx.scripts.is_running(started.id));
    cx.scripts.running = running;

    if cx.scripts.new.is_empty() { soonest } else { 0.0 }
}
