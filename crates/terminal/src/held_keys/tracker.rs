//! Matching the keys that a terminal delivers with the system's, and following them until they come up.

use std::io;
use std::time::{Duration, Instant};

use runegrid_core::{Event, Key, KeyEvent, KeyState};

use super::keyboard::{KeyCode, Keyboard, SystemKey};
use crate::decoder::Report;

/// The system is no longer trusted once it has missed the keys of this many reads in a row. Fewer may be taps that were over
/// before it was asked, or keys from a script.
const MAX_MISSES: u32 = 3;
/// No keyboard repeats a key this soon after its press, so a key that comes again by then was tapped again.
const MIN_REPEAT_DELAY: Duration = Duration::from_millis(120);
/// How long after a release the key's last repeat may still be on its way through the terminal.
const LATE_REPEAT_TIME: Duration = Duration::from_millis(60);
/// A key that is up this long after it was read says nothing about the system. The game was busy, or the key was Escape, which
/// waits in case it begins a sequence.
const MAX_MISS_AGE: Duration = Duration::from_millis(40);

/// One read from the terminal.
#[derive(Debug)]
pub(super) struct Read {
    pub(super) reports: Vec<Report>,
    pub(super) time: Instant,
    /// Whether the terminal has the focus after these reports.
    pub(super) has_focus: bool,
}

/// A key that the terminal delivered, and that the system has down.
#[derive(Debug)]
struct HeldKey {
    code: KeyCode,
    /// The key as the terminal last delivered it, which changes if Shift comes or goes.
    delivered: Key,
    /// The press that the game was given.
    press: KeyEvent,
    pressed_at: Instant,
}

impl HeldKey {
    fn may_repeat(&self, time: Instant) -> bool {
        time >= self.pressed_at + MIN_REPEAT_DELAY
    }
}

/// A key that has just come up after a hold.
#[derive(Debug)]
struct EndedHold {
    delivered: Key,
    ended_at: Instant,
}

pub(super) struct Tracker {
    keyboard: Box<dyn Keyboard>,
    /// Whether the system has agreed with the terminal, so that the game has been told to expect releases.
    is_trusted: bool,
    misses: u32,
    held: Vec<HeldKey>,
    ended_holds: Vec<EndedHold>,
    /// The window that had the focus when the held keys were delivered.
    window: u32,
}

/// What the system said of one read's keys.
#[derive(Default)]
struct Verdict {
    has_match: bool,
    has_miss: bool,
}

impl Tracker {
    pub(super) fn new(keyboard: Box<dyn Keyboard>) -> Self {
        Self { keyboard, is_trusted: false, misses: 0, held: Vec::new(), ended_holds: Vec::new(), window: 0 }
    }

    /// Goes back to the start, with no word to the game.
    pub(super) fn reset(&mut self) {
        self.is_trusted = false;
        self.held.clear();
        self.ended_holds.clear();
    }

    /// Whether there is anything to [`poll`](Self::poll) for.
    pub(super) fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    /// Returns the releases of the held keys that have come up.
    pub(super) fn poll(&mut self, now: Instant) -> io::Result<Vec<Report>> {
        let mut reports = Vec::new();
        if self.is_holding() {
            self.ask(&[], now, &mut reports)?;
        }
        Ok(reports)
    }

    /// Returns the reports for the game that `read` leads to.
    pub(super) fn track(&mut self, read: Read, now: Instant) -> io::Result<Vec<Report>> {
        let mut reports = Vec::new();
        let is_leaving = !read.has_focus || read.reports.contains(&Report::Suspend);
        if is_leaving || read.reports.contains(&Report::Event(Event::Focus(false))) {
            self.release_all(&mut reports);
        }

        let mut candidates: Vec<Vec<SystemKey>> = Vec::new();
        for report in &read.reports {
            candidates.push(match report {
                Report::Event(Event::Key(event)) => self.candidates_for(*event)?,
                _ => Vec::new(),
            });
        }
        let codes: Vec<KeyCode> = candidates.iter().flatten().map(|key| key.code).collect();
        let down =
            if is_leaving || codes.is_empty() { Vec::new() } else { self.ask(&codes, now, &mut reports)? };

        self.ended_holds.retain(|hold| read.time < hold.ended_at + LATE_REPEAT_TIME);
        let mut verdict = Verdict::default();
        for (report, keys) in read.reports.iter().zip(&mut candidates) {
            let Some(event) = report.key_event() else { continue };
            let should_be_down =
                !keys.is_empty() && now < read.time + MAX_MISS_AGE && !self.is_late_repeat(event);
            keys.retain(|key| down.contains(&key.code));
            if !keys.is_empty() {
                verdict.has_match = true;
            } else if should_be_down {
                verdict.has_miss = true;
            }
        }
        self.update_trust(&verdict, &mut reports);

        if self.is_trusted {
            self.report_with_releases(read, &candidates, &mut reports);
        } else {
            reports.extend(read.reports);
        }
        Ok(reports)
    }

    /// Whether `event`, whose key is up, is a repeat from before it came up.
    fn is_late_repeat(&self, event: KeyEvent) -> bool {
        self.ended_holds.iter().any(|hold| hold.delivered == event.key)
    }

    /// The system's keys that may have caused `event`.
    fn candidates_for(&mut self, event: KeyEvent) -> io::Result<Vec<SystemKey>> {
        let mut keys = self.keyboard.keys_for(event.key)?;
        if is_on_keypad(event.physical) {
            keys.retain(|key| is_on_keypad(key.physical));
        }
        Ok(keys)
    }

    /// Asks about `codes` and the held keys, releases the held keys that are up, and returns the codes that are down.
    fn ask(
        &mut self,
        codes: &[KeyCode],
        now: Instant,
        reports: &mut Vec<Report>,
    ) -> io::Result<Vec<KeyCode>> {
        // tmux passes on no loss of the focus, unless it is set to.
        let window = self.keyboard.focused_window()?;
        if window != self.window {
            self.window = window;
            self.release_all(reports);
        }

        let mut codes = codes.to_vec();
        codes.extend(self.held.iter().map(|held| held.code));
        if codes.is_empty() {
            return Ok(Vec::new());
        }
        let down = self.keyboard.which_are_down(&codes)?;
        for held in self.held.extract_if(.., |held| !down.contains(&held.code)) {
            reports.push(with_state(held.press, KeyState::Release));
            if held.may_repeat(now) {
                self.ended_holds.push(EndedHold { delivered: held.delivered, ended_at: now });
            }
        }
        Ok(down)
    }

    fn release_all(&mut self, reports: &mut Vec<Report>) {
        for held in self.held.drain(..) {
            reports.push(with_state(held.press, KeyState::Release));
        }
    }

    fn update_trust(&mut self, verdict: &Verdict, reports: &mut Vec<Report>) {
        let was_trusted = self.is_trusted;
        if verdict.has_match {
            self.misses = 0;
            self.is_trusted = true;
        } else if verdict.has_miss && self.is_trusted && !self.is_holding() {
            self.misses += 1;
            self.is_trusted = self.misses < MAX_MISSES;
        }
        if self.is_trusted != was_trusted {
            reports.push(Report::KeyReleases(self.is_trusted));
        }
    }

    /// Reports `read` as a terminal with releases would. For each of its reports, `down` has the keys that match and are down.
    fn report_with_releases(&mut self, read: Read, down: &[Vec<SystemKey>], reports: &mut Vec<Report>) {
        // The release of a key that is not down waits for the key's text.
        let mut tap_release = None;
        for (report, keys) in read.reports.into_iter().zip(down) {
            if !matches!(report, Report::Event(Event::Text(_))) {
                reports.extend(tap_release.take());
            }
            match report.key_event() {
                None => reports.push(report),
                Some(event) if !keys.is_empty() => {
                    self.report_key_that_is_down(event, keys, read.time, reports);
                }
                // As a tap, this would be one more jump.
                Some(event) if self.is_late_repeat(event) => {}
                Some(event) => {
                    reports.push(report);
                    tap_release = Some(with_state(event, KeyState::Release));
                }
            }
        }
        reports.extend(tap_release);
    }

    /// Reports `event`, which one of `keys` caused, as a press or a repeat.
    fn report_key_that_is_down(
        &mut self,
        event: KeyEvent,
        keys: &[SystemKey],
        time: Instant,
        reports: &mut Vec<Report>,
    ) {
        let matches = |held: &HeldKey| keys.iter().any(|key| key.code == held.code);
        let is_new = |key: &&SystemKey| self.held.iter().all(|held| held.code != key.code);

        let same_key = self.held.iter().position(|held| matches(held) && held.delivered == event.key);
        if same_key.is_none()
            && let Some(key) = keys.iter().find(is_new)
        {
            let press = KeyEvent { key: key.key, physical: key.physical.or(event.physical), ..event };
            self.held.push(HeldKey { code: key.code, delivered: event.key, press, pressed_at: time });
            reports.push(with_state(press, KeyState::Press));
            return;
        }

        // If no held key was delivered as this one, then Shift or the layout has changed under it.
        let Some(index) = same_key.or_else(|| self.held.iter().position(matches)) else { return };
        let held = &mut self.held[index];
        held.delivered = event.key;
        let again = KeyEvent { modifiers: event.modifiers, ..held.press };
        if held.may_repeat(time) {
            reports.push(with_state(again, KeyState::Repeat));
        } else {
            reports.push(with_state(held.press, KeyState::Release));
            reports.push(with_state(again, KeyState::Press));
        }
    }
}

fn is_on_keypad(physical: Option<Key>) -> bool {
    matches!(physical, Some(Key::Keypad(_) | Key::KeypadEnter))
}

fn with_state(event: KeyEvent, state: KeyState) -> Report {
    Report::Event(Event::Key(KeyEvent { state, ..event }))
}
