//! When to lock the pointer, and when to let it go.

use crate::input::Report;

/// What the system should be asked to do with the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LockChange {
    Lock,
    Unlock,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Free,
    Locked,
    /// The system has been asked to let go, and has not yet answered.
    Unlocking,
}

/// The game's wish for a locked pointer, beside what the player and the system have made of it.
///
/// The lock is tried once when the game asks for it, and once at each click. So a player who has broken it keeps their pointer.
#[derive(Default)]
pub(crate) struct PointerLock {
    state: State,
    is_wanted: bool,
    is_try_due: bool,
    has_focus: bool,
}

impl PointerLock {
    pub(crate) fn request(&mut self, is_wanted: bool) {
        self.is_wanted = is_wanted;
        self.is_try_due = is_wanted;
    }

    pub(crate) fn note(&mut self, report: &Report) {
        match *report {
            Report::Focus(has_focus) => self.has_focus = has_focus,
            Report::Press(_) => self.is_try_due = self.is_wanted,
            Report::PointerLock(true) => self.state = State::Locked,
            Report::PointerLock(false) => self.state = State::Free,
            _ => {}
        }
    }

    /// Returns the change that is due, if any, and takes it to have been asked for.
    pub(crate) fn take_change(&mut self) -> Option<LockChange> {
        match self.state {
            State::Free if self.is_try_due && self.has_focus => {
                self.is_try_due = false;
                Some(LockChange::Lock)
            }
            State::Locked if self.is_wanted && self.has_focus => {
                self.is_try_due = false;
                None
            }
            State::Locked => {
                self.state = State::Unlocking;
                Some(LockChange::Unlock)
            }
            State::Free | State::Unlocking => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use runegrid_core::MouseButton;

    use super::*;

    const CLICK: Report = Report::Press(MouseButton::Left);

    /// The changes that are asked for as `reports` come in.
    fn changes(lock: &mut PointerLock, reports: &[Report]) -> Vec<LockChange> {
        let mut changes = Vec::new();
        for report in reports {
            lock.note(report);
            changes.extend(lock.take_change());
        }
        changes
    }

    fn locked() -> PointerLock {
        let mut lock = PointerLock::default();
        lock.request(true);
        changes(&mut lock, &[Report::Focus(true), Report::PointerLock(true)]);
        lock
    }

    #[test]
    fn a_request_waits_for_the_focus() {
        let mut lock = PointerLock::default();
        lock.request(true);
        assert_eq!(lock.take_change(), None);
        assert_eq!(changes(&mut lock, &[Report::Focus(true)]), [LockChange::Lock]);
    }

    #[test]
    fn the_lock_ends_with_the_focus_and_does_not_come_back_with_it() {
        let reports = [Report::Focus(false), Report::PointerLock(false), Report::Focus(true)];
        assert_eq!(changes(&mut locked(), &reports), [LockChange::Unlock]);
    }

    #[test]
    fn a_click_takes_a_broken_lock_again() {
        assert_eq!(changes(&mut locked(), &[Report::PointerLock(false), CLICK]), [LockChange::Lock]);
    }

    #[test]
    fn a_click_during_the_lock_does_not_undo_a_later_escape() {
        assert_eq!(changes(&mut locked(), &[CLICK, Report::PointerLock(false)]), []);
    }

    #[test]
    fn a_click_takes_no_lock_that_the_game_has_given_up() {
        let mut lock = locked();
        lock.request(false);
        assert_eq!(lock.take_change(), Some(LockChange::Unlock));
        assert_eq!(changes(&mut lock, &[Report::PointerLock(false), CLICK]), []);
    }

    #[test]
    fn a_request_that_overtakes_an_unlocking_is_met() {
        let mut lock = locked();
        lock.request(false);
        lock.take_change();
        lock.request(true);
        assert_eq!(changes(&mut lock, &[Report::PointerLock(false)]), [LockChange::Lock]);
    }
}
