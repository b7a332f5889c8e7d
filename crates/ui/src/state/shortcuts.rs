//! The keys that belong to no control, and which of the chords that are asked for gets a key.

use runegrid_core::{Chord, KeyEvent, Modifiers};

use super::input::Input;
use super::{Id, Ui};

/// A chord that a shortcut or the focused control has asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct WantedChord {
    chord: Chord,
    layer: Id,
}

/// How closely a chord describes a key event. The fields are compared in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Specificity {
    has_all_modifiers: bool,
    /// Whether the chord says where the key is, as one on the keypad does.
    is_by_place: bool,
}

impl Specificity {
    /// How closely `chord` describes `event`, or `None` if it does not. Shift may be held though the chord has none.
    fn of(chord: Chord, event: KeyEvent) -> Option<Self> {
        let has_all_modifiers = event.modifiers == chord.modifiers;
        let has_only_more_shift = event.modifiers == chord.modifiers | Modifiers::SHIFT;
        if !event.is(chord.key) || !(has_all_modifiers || has_only_more_shift) {
            return None;
        }
        Some(Self { has_all_modifiers, is_by_place: chord.key.meaning() != chord.key })
    }
}

impl Ui {
    /// Whether a key or a [`Chord`] has just gone down, and no control wanted it. If so, the game does not see it.
    ///
    /// The most specific chord that is asked for wins, whatever the order of the calls. So `'D'` is Shift+D only, and `'d'`
    /// is that too unless something asks for `'D'`. A key of the keypad likewise acts as a digit or an arrow unless
    /// something asks for it.
    ///
    /// It is always false beneath a modal window or a pop-up, and in a disabled container.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut game = Harness::new(with_ui(|ui, cx| {
    ///     if ui.shortcut(Modifiers::CONTROL + 'q') {
    ///         cx.quit();
    ///     }
    /// }));
    /// assert!(!game.press('q').game().is_over());
    /// assert!(game.press_with(Modifiers::CONTROL, 'q').game().is_over());
    /// ```
    #[doc(alias("hotkey", "accelerator"))]
    pub fn shortcut(&mut self, chord: impl Into<Chord>) -> bool {
        self.has_shortcuts = true;
        if !self.scope.is_enabled {
            return false;
        }
        let chord = chord.into();
        self.want(chord);
        let Some(Input::Shortcut(event)) = self.input else { return false };
        if !self.layers.is_reachable(self.layer().id) || !self.is_best_match(chord, event) {
            return false;
        }
        self.input = None;
        true
    }

    /// Notes that `chord` is asked for, so that a less specific one does not get its next key.
    pub(super) fn want(&mut self, chord: Chord) {
        self.wanted_chords.push(WantedChord { chord, layer: self.layer().id });
    }

    /// Before `event` is offered: finds how closely the best of the chords that the last pass asked for describes it.
    pub(super) fn find_best_match(&mut self, event: KeyEvent) {
        let listening = self.wanted_chords.iter().filter(|wanted| self.layers.is_reachable(wanted.layer));
        let matches = listening.filter_map(|wanted| Specificity::of(wanted.chord, event));
        self.best_match = matches.max().unwrap_or_default();
    }

    /// Whether `chord` describes the event that is being offered, and no other chord does so more closely.
    pub(super) fn is_best_match(&self, chord: Chord, event: KeyEvent) -> bool {
        Specificity::of(chord, event).is_some_and(|specificity| specificity >= self.best_match)
    }
}
