//! The effects that are running on a surface, and which cells have each.

use std::ops::Range;
use std::panic::Location;

use crate::cell::Cell;
use crate::effect::Effect;
use crate::geometry::Point;

/// An index into [`RunningEffects::list`] plus one, or [`NO_EFFECT`].
pub(super) type EffectId = u32;

pub(super) const NO_EFFECT: EffectId = 0;

#[derive(Clone, Default)]
pub(super) struct RunningEffects {
    /// The seconds that the surface's effects have been advanced by.
    pub clock: f64,
    /// The effect id of each cell of the surface. This is empty while there are no effects, so most surfaces never allocate it.
    pub ids: Vec<EffectId>,
    list: Vec<RunningEffect>,
    /// In a debug build, the place in the game's code that last added an effect timed from the moment of adding. Such an
    /// effect cannot play on a canvas that is cleared at each tick.
    pub timed_effect_place: Option<&'static Location<'static>>,
}

#[derive(Clone)]
pub(super) struct RunningEffect {
    pub effect: Effect,
    /// The value of the clock when the effect began.
    pub started: f64,
}

impl RunningEffect {
    fn is_over(&self, clock: f64) -> bool {
        self.effect.is_over(clock - self.started)
    }
}

impl RunningEffects {
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The effect on the cell with this index.
    pub fn on_cell(&self, index: usize) -> Option<&RunningEffect> {
        let id = *self.ids.get(index)?;
        if id == NO_EFFECT {
            return None;
        }
        self.list.get(id as usize - 1)
    }

    /// Whether any of the cells with these indices has an effect.
    pub fn any_in(&self, indices: Range<usize>) -> bool {
        let Some(ids) = self.ids.get(indices) else { return false };
        // With no early exit, this loop is vectorised.
        let mut merged = NO_EFFECT;
        for id in ids {
            merged |= id;
        }
        merged != NO_EFFECT
    }

    /// What `cell` shows, given its index and its position.
    pub fn apply(&self, cell: Cell, index: usize, at: Point) -> Cell {
        match self.on_cell(index) {
            Some(running) => running.effect.apply(cell, self.clock - running.started, at),
            None => cell,
        }
    }

    /// The seconds until an effect next looks different.
    pub fn next_change(&self) -> f64 {
        let mut soonest = f64::INFINITY;
        for running in &self.list {
            soonest = soonest.min(running.effect.next_change(self.clock - running.started));
        }
        soonest
    }

    /// Adds an effect to a surface of `cell_count` cells, and returns the id to give to the cells that have it.
    pub fn add(&mut self, effect: Effect, started: f64, cell_count: usize) -> EffectId {
        // Text adds the same effect again for each letter.
        let repeats_last =
            self.list.last().is_some_and(|last| last.started == started && last.effect.is_same(&effect));
        if !repeats_last {
            // A cell has only one effect, so over half of a list this long is unused.
            if self.list.len() > 2 * cell_count {
                self.remove_unused();
            }
            self.list.push(RunningEffect { effect, started });
        }
        self.ids.resize(cell_count, NO_EFFECT);
        self.list.len() as EffectId
    }

    /// Whether `remove_unused` might find an effect to remove. This assumes that at least one cell has an effect.
    pub fn may_have_unused(&self) -> bool {
        self.list.len() > 1 || self.list.iter().any(|running| running.is_over(self.clock))
    }

    /// Forgets the effects that are over, and those that no cell has any more. The others get new ids.
    pub fn remove_unused(&mut self) {
        // Maps each old id to its new id. The first loop only marks the ids that are in use, and the second renumbers them.
        let mut new_ids = vec![NO_EFFECT; self.list.len() + 1];
        for &id in &self.ids {
            new_ids[id as usize] = id;
        }

        let mut kept = 0;
        for index in 0..self.list.len() {
            let new_id = &mut new_ids[index + 1];
            if *new_id == NO_EFFECT || self.list[index].is_over(self.clock) {
                *new_id = NO_EFFECT;
            } else {
                self.list.swap(kept, index);
                kept += 1;
                *new_id = kept as EffectId;
            }
        }
        self.list.truncate(kept);

        if self.list.is_empty() {
            self.ids.clear();
        }
        for id in &mut self.ids {
            *id = new_ids[*id as usize];
        }
    }

    /// Removes all effects, but does not reset the clock.
    pub fn clear(&mut self) {
        self.ids.clear();
        self.list.clear();
    }
}
