//! What the player's keys have shown of their keyboard's layout.

use std::collections::BTreeMap;

use runegrid_core::{Key, KeyEvent};

use super::binding::{Binding, Source};

/// The places round WASD that a French keyboard has other letters at. One of them shows that the others are so too.
const AZERTY: [(char, char); 4] = [('q', 'a'), ('a', 'q'), ('w', 'z'), ('z', 'w')];

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// The letter at each place that has another than a US keyboard has.
    letters: BTreeMap<char, char>,
}

impl Layout {
    /// Learns from a key whose place the host has told, and gives a place to one whose place was learnt before.
    pub(super) fn complete(&mut self, event: &mut KeyEvent) {
        let Key::Char(letter @ 'a'..='z') = event.key else { return };
        match event.physical {
            Some(Key::Place(place)) => self.learn(place, letter),
            None => {
                let known = self.letters.iter().find(|&(_, &other)| other == letter);
                event.physical = known.map(|(&place, _)| Key::Place(place));
            }
            Some(_) => {}
        }
    }

    fn learn(&mut self, place: char, letter: char) {
        // The player has switched to another layout.
        if self.letters.get(&place).is_some_and(|&known| known != letter) {
            self.letters.clear();
        }
        if AZERTY.contains(&(place, letter)) {
            self.letters.extend(AZERTY);
        } else if place != letter {
            self.letters.insert(place, letter);
        }
    }

    /// `binding` as the player knows it: a place by the letter that is printed there.
    pub(super) fn as_printed(&self, binding: Binding) -> Binding {
        let Source::Key(Key::Place(place)) = binding.source else { return binding };
        let letter = self.letters.get(&place).copied().unwrap_or(place);
        Binding { source: Source::Key(Key::Char(letter)), ..binding }
    }
}
