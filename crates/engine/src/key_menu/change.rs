//! Giving a row a new binding, and settling a clash with another row.

use runegrid_core::Key;

use super::row::Row;
use crate::input::{Binding, Caught, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    /// The new binding takes the place of the row's others of its kind: a pad's, or the keyboard's and the mouse's.
    Replace,
    Add,
}

/// A binding that the player wants for a row.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub(super) player: usize,
    pub(super) row: Row,
    pub(super) edit: Edit,
    pub(super) caught: Caught,
}

/// Another row that has the binding already.
#[derive(Clone, Debug)]
pub(super) struct Clash {
    pub(super) player: usize,
    pub(super) row: Row,
}

impl Change {
    /// The rows that the same press would set off, of any player. `labelled` has the labels of those that the menu lists.
    pub(super) fn clashes(&self, input: &Input, labelled: &[Row]) -> Vec<Clash> {
        let mut clashes = Vec::new();
        for player in 0..input.player_count() {
            // Each player has a pad of their own.
            if player != self.player && self.caught.binding.is_pad() {
                continue;
            }
            for row in Row::all_of(input.player(player)) {
                let is_own_row = player == self.player && row.is_same(&self.row);
                let bindings = row.bindings(input.player(player));
                if !is_own_row && bindings.iter().any(|other| self.caught.clashes_with(*other)) {
                    let listed = labelled.iter().find(|listed| listed.is_same(&row));
                    clashes.push(Clash { player, row: listed.cloned().unwrap_or(row) });
                }
            }
        }
        clashes
    }

    /// The bindings that the row loses by the change.
    fn lost(&self, input: &Input) -> Vec<Binding> {
        let mut lost = self.row.bindings(input.player(self.player)).to_vec();
        lost.retain(|other| {
            let is_replaced = self.edit == Edit::Replace && self.is_of_same_device(*other);
            is_replaced && !is_permanent(*other) && !self.caught.clashes_with(*other)
        });
        lost
    }

    fn is_of_same_device(&self, other: Binding) -> bool {
        other.is_pad() == self.caught.binding.is_pad()
    }

    /// What the row of `clash` would get in exchange for the binding. That is what the changed row loses, if it would otherwise be
    /// left with nothing on that device.
    pub(super) fn exchange(&self, input: &Input, clash: &Clash) -> Vec<Binding> {
        let theirs = clash.row.bindings(input.player(clash.player));
        let keeps_one =
            theirs.iter().any(|other| self.is_of_same_device(*other) && !self.caught.clashes_with(*other));
        if keeps_one { Vec::new() } else { self.lost(input) }
    }

    pub(super) fn apply(&self, input: &mut Input) {
        let lost = self.lost(input);
        let input = input.player_mut(self.player);
        let mut bindings = self.row.bindings(input).to_vec();
        bindings.retain(|other| !lost.contains(other) && !self.caught.clashes_with(*other));
        // The first key is the one that hints show.
        let index = if self.edit == Edit::Replace { 0 } else { bindings.len() };
        bindings.insert(index, self.caught.binding);
        self.row.rebind(input, bindings);
    }

    /// Makes the change, and leaves the binding to the rows of `clashes` too.
    pub(super) fn apply_and_share(&self, input: &mut Input, clashes: &[Clash]) {
        let mut change = self.clone();
        // A binding by place would win over this one by meaning, so this one must be by place as well.
        if let Some(by_place) = self.caught.by_place
            && clashes.iter().any(|clash| clash.row.bindings(input.player(clash.player)).contains(&by_place))
        {
            change.caught.binding = by_place;
        }
        change.apply(input);
    }

    /// Makes the change, and takes the binding from the rows of `clashes`. The first of them gets its [exchange](Self::exchange).
    pub(super) fn apply_and_take(&self, input: &mut Input, clashes: &[Clash]) {
        let mut exchange = clashes.first().map_or_else(Vec::new, |first| self.exchange(input, first));
        self.apply(input);
        for Clash { player, row } in clashes {
            let input = input.player_mut(*player);
            let mut bindings = row.bindings(input).to_vec();
            bindings.retain(|other| !self.caught.clashes_with(*other));
            bindings.append(&mut exchange);
            row.rebind(input, bindings);
        }
    }
}

/// Escape cancels the wait for a key, so it could never be bound again.
fn is_permanent(binding: Binding) -> bool {
    binding == Binding::from(Key::Escape)
}

pub(super) fn clear(row: &Row, input: &mut Input) {
    let mut bindings = row.bindings(input).to_vec();
    bindings.retain(|binding| is_permanent(*binding));
    row.rebind(input, bindings);
}
