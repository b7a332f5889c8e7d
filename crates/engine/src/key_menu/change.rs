//! Giving a row a new binding, and settling a clash with another row.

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

    /// Makes the change, and returns the bindings that the row has lost by it.
    pub(super) fn apply(&self, input: &mut Input) -> Vec<Binding> {
        let input = input.player_mut(self.player);
        let mut bindings = self.row.bindings(input).to_vec();
        bindings.retain(|other| !self.caught.clashes_with(*other));
        let mut lost = Vec::new();
        match self.edit {
            Edit::Replace => {
                lost.extend(bindings.extract_if(.., |other| other.is_pad() == self.caught.binding.is_pad()));
                bindings.push(self.caught.binding);
            }
            Edit::Add => bindings.push(self.caught.binding),
        }
        bindings.sort_by_key(|binding| binding.is_pad());
        self.row.rebind(input, bindings);
        lost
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

    /// Makes the change, and takes the binding from the rows of `clashes`. One that this leaves with nothing on that device gets
    /// what the changed row has lost, so that the two swap.
    pub(super) fn apply_and_take(&self, input: &mut Input, clashes: &[Clash]) {
        let mut lost = self.apply(input);
        for Clash { player, row } in clashes {
            let input = input.player_mut(*player);
            let mut bindings = row.bindings(input).to_vec();
            bindings.retain(|other| !self.caught.clashes_with(*other));
            if !bindings.iter().any(|other| other.is_pad() == self.caught.binding.is_pad()) {
                bindings.append(&mut lost);
                bindings.sort_by_key(|binding| binding.is_pad());
            }
            row.rebind(input, bindings);
        }
    }
}
