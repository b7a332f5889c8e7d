//! Taking out and putting back what the players have rebound, which is all of the bindings that is remembered.

use super::Input;
use super::bindings::Bindings;

impl Input {
    pub(crate) fn choices(&self) -> Bindings {
        let mut choices = self.choices.clone();
        // The choices of players who have not joined in this run stay as they were loaded.
        choices.players.resize(choices.players.len().max(self.others.len()), Bindings::default());
        for (stored, player) in choices.players.iter_mut().zip(&self.others) {
            stored.clone_from(&player.choices);
        }
        choices
    }

    pub(crate) fn set_choices(&mut self, choices: Bindings) {
        for (name, chosen) in choices.actions {
            self.rebind(&name, chosen);
        }
        for (name, chosen) in choices.axes {
            self.rebind_axis(&name, chosen);
        }
        for (player, theirs) in self.others.iter_mut().zip(&choices.players) {
            player.set_choices(theirs.clone());
        }
        self.choices.players = choices.players;
    }
}
