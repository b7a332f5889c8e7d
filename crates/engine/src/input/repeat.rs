//! Telling a tap from a hold where the host never says that a key was let go.
//!
//! All that such a terminal sends for a held key is the key, a long pause, and then the key again and again,
//! until it is let go or another key is pressed. So a lone key may be a tap or the start of a hold, and is in
//! doubt until the pause is over. Two in quick succession are repeats, and a missing repeat is the release.

use runegrid_core::Key;

/// The pause before repeats begin, until the player's own is learnt: X11's 660 ms, the longest usual one.
const USUAL_DELAY_TICKS: u64 = 40;
/// The pauses that are believed to be a keyboard's setting.
const PLAUSIBLE_DELAY_TICKS: std::ops::RangeInclusive<u64> = 9..=75;
/// Allows for jitter in when the first repeat arrives.
const DELAY_MARGIN_TICKS: u64 = 4;
/// Keys this close together are repeats: fingers are slower, and keyboards are faster.
pub(super) const LONGEST_REPEAT_TICKS: u64 = 7;
/// A shorter silence between repeats is jitter.
const SHORTEST_SILENCE_TICKS: u64 = 6;
/// This many repeats show that the pause before them was the keyboard's, and not a drum of taps.
const REPEATS_TO_LEARN_FROM: u32 = 3;

/// What one key event is taken to mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    /// Whether the key is surely held, and not just tapped.
    pub(super) certain: bool,
    /// For how many ticks it counts as down if nothing more comes.
    pub(super) lasts: u64,
    /// Whether it follows the same key by what could be the keyboard's pause.
    pub(super) may_be_first_repeat: bool,
}

#[derive(Debug)]
pub(super) struct RepeatWatcher {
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

impl RepeatWatcher {
    pub(super) fn new() -> Self {
        Self { delay: USUAL_DELAY_TICKS, last: None }
    }

    pub(super) fn forget_key(&mut self) {
        self.last = None;
    }

    pub(super) fn press(&mut self, key: Key, tick: u64) -> Guess {
        match self.last.as_mut().filter(|last| last.key == key) {
            Some(last) if tick - last.tick <= LONGEST_REPEAT_TICKS => {
                let interval = tick - std::mem::replace(&mut last.tick, tick);
                last.repeats = last.repeats.saturating_add(1);
                if last.repeats == REPEATS_TO_LEARN_FROM {
                    self.delay = last
                        .pause
                        .filter(|pause| PLAUSIBLE_DELAY_TICKS.contains(pause))
                        .unwrap_or(self.delay);
                }
                Guess {
                    certain: true,
                    lasts: (interval + 3).max(SHORTEST_SILENCE_TICKS),
                    may_be_first_repeat: false,
                }
            }
            last => {
                let pause = last.filter(|last| last.repeats == 0).map(|last| tick - last.tick);
                self.last = Some(Stroke { key, tick, repeats: 0, pause });
                let may_be_first_repeat = pause.is_some_and(|pause| PLAUSIBLE_DELAY_TICKS.contains(&pause));
                Guess { certain: false, lasts: self.delay + DELAY_MARGIN_TICKS, may_be_first_repeat }
            }
        }
    }
}
