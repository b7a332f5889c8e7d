//! Telling a tap from a hold where the host never reports that a key was released.
//!
//! All that such a terminal sends for a held key is the key, a long pause, and then the key again and again, until it is let go
//! or another key is pressed. So a lone key may be a tap or the start of a hold, and which it is cannot be known until the
//! pause is over. Two in quick succession are repeats, and when a repeat fails to come, the key has been released.

use runegrid_core::Key;

/// The pause before repeats begin, as assumed until the player's own setting is learnt. This is X11's 660 ms, the longest
/// common default.
const USUAL_DELAY_TICKS: u64 = 40;
/// The pauses that could plausibly be a keyboard's repeat delay.
pub(super) const PLAUSIBLE_DELAY_TICKS: std::ops::RangeInclusive<u64> = 9..=75;
/// Allows for jitter in when the first repeat arrives.
const DELAY_MARGIN_TICKS: u64 = 4;
/// Events for one key that are at most this far apart are repeats: fingers tap more slowly than this, and keyboards repeat
/// faster.
pub(super) const MAX_REPEAT_TICKS: u64 = 7;
/// A shorter gap between repeats is put down to jitter, and not to a release.
const MIN_SILENCE_TICKS: u64 = 6;
/// Allows for jitter in when the next repeat arrives.
const REPEAT_MARGIN_TICKS: u64 = 3;
/// This many repeats show that the pause before them was the keyboard's repeat delay, and not a gap between quick taps.
const REPEATS_TO_LEARN_FROM: u32 = 3;

/// What one key event is taken to mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    /// Whether the key is surely held, and not just tapped.
    pub(super) is_repeat: bool,
    /// For how many ticks the key counts as down if nothing more comes.
    pub(super) held_ticks: u64,
    /// Whether the time since the last press of the same key could be the keyboard's repeat delay.
    pub(super) may_be_first_repeat: bool,
}

#[derive(Debug)]
pub(super) struct RepeatDetector {
    /// The keyboard's pause before repeats begin, in ticks.
    delay: u64,
    last: Option<Stroke>,
}

#[derive(Clone, Copy, Debug)]
struct Stroke {
    key: Key,
    tick: u64,
    repeats: u32,
    /// The pause between the first press and the first repeat, if both were seen.
    pause: Option<u64>,
}

impl RepeatDetector {
    pub(super) fn new() -> Self {
        Self { delay: USUAL_DELAY_TICKS, last: None }
    }

    pub(super) fn forget_key(&mut self) {
        self.last = None;
    }

    pub(super) fn press(&mut self, key: Key, tick: u64) -> Guess {
        let same_key = self.last.filter(|last| last.key == key);
        match same_key {
            Some(last) if tick - last.tick <= MAX_REPEAT_TICKS => self.repeat(last, tick),
            Some(last) if last.repeats == 0 => self.lone_press(key, tick, Some(tick - last.tick)),
            _ => self.lone_press(key, tick, None),
        }
    }

    fn repeat(&mut self, last: Stroke, tick: u64) -> Guess {
        let repeats = last.repeats.saturating_add(1);
        self.last = Some(Stroke { tick, repeats, ..last });
        if repeats == REPEATS_TO_LEARN_FROM
            && let Some(pause) = last.pause
            && PLAUSIBLE_DELAY_TICKS.contains(&pause)
        {
            self.delay = pause;
        }
        let interval = tick - last.tick;
        let held_ticks = (interval + REPEAT_MARGIN_TICKS).max(MIN_SILENCE_TICKS);
        Guess { is_repeat: true, held_ticks, may_be_first_repeat: false }
    }

    /// Handles a press that is not a quick repeat. If the previous event was also a lone press of this key, `pause` is the time
    /// since then.
    fn lone_press(&mut self, key: Key, tick: u64, pause: Option<u64>) -> Guess {
        self.last = Some(Stroke { key, tick, repeats: 0, pause });
        Guess {
            is_repeat: false,
            held_ticks: self.delay + DELAY_MARGIN_TICKS,
            may_be_first_repeat: pause.is_some_and(|pause| PLAUSIBLE_DELAY_TICKS.contains(&pause)),
        }
    }
}
