//! The effects on a surface's cells. They lie beside the cells, in a plane that is made only when it is needed.

use std::collections::HashMap;

use super::{Canvas, mend_halves};
use crate::cell::Cell;
use crate::effect::Effect;
use crate::geometry::{Point, Rect};

#[derive(Clone, Default)]
pub(super) struct Effects {
    pub(super) clock: f64,
    /// For each cell, 0 or one more than its index in `running`. It is empty while there are no effects.
    pub(super) slots: Vec<u32>,
    running: Vec<Running>,
}

#[derive(Clone)]
struct Running {
    effect: Effect,
    started: f64,
}

impl Effects {
    fn at(&self, index: usize) -> Option<&Running> {
        self.running.get((*self.slots.get(index)? as usize).checked_sub(1)?)
    }

    /// The slot for `effect`, on a surface of this many `cells`.
    fn start(&mut self, effect: Effect, started: f64, cells: usize) -> u32 {
        if !self.running.last().is_some_and(|last| last.started == started && last.effect.is_same(&effect)) {
            if self.running.len() > 2 * cells {
                self.sweep();
            }
            self.running.push(Running { effect, started });
        }
        self.slots.resize(cells, 0);
        self.running.len() as u32
    }

    /// Forgets the effects that are over, and those that no cell has any more.
    fn sweep(&mut self) {
        let mut renumbered = vec![0; self.running.len() + 1];
        self.slots.iter().for_each(|&slot| renumbered[slot as usize] = slot);
        let (mut slot, mut kept) = (0, 0);
        self.running.retain(|running| {
            slot += 1;
            let keep = renumbered[slot] != 0 && !running.effect.is_over(self.clock - running.started);
            kept += u32::from(keep);
            renumbered[slot] = if keep { kept } else { 0 };
            keep
        });
        self.slots.iter_mut().for_each(|slot| *slot = renumbered[*slot as usize]);
        if self.running.is_empty() {
            self.slots.clear();
        }
    }
}

impl Canvas {
    /// Starts `effect` on the cells of `area`, in place of any that they had.
    ///
    /// It moves with them when they are shifted or copied, and stays when they are drawn on. It goes when it ends,
    /// or they are cleared.
    pub fn add_effect(&mut self, area: impl Into<Rect>, effect: Effect) {
        let place = self.place(area.into());
        let started = if effect.keeps_time() { 0.0 } else { self.effects.clock };
        let shows = !place.is_empty() && !effect.is_over(0.0);
        let slot = if shows { self.effects.start(effect, started, self.cells.len()) } else { 0 };
        self.set_slots(place, slot);
    }

    /// Takes the effects off the cells of `area`, which then show as they are.
    pub fn remove_effects(&mut self, area: impl Into<Rect>) {
        self.set_slots(self.place(area.into()), 0);
    }

    /// Takes the effects off the cells of `area`, and makes the cells what they now show.
    pub fn bake_effects(&mut self, area: impl Into<Rect>) {
        let (area, mut row) = (area.into().intersection(self.window.visible), Vec::new());
        for y in area.rows() {
            let shown = self.shown_row((area.x, y), area.width, &mut row).to_vec();
            self.set_row((area.x, y), &shown);
        }
        self.remove_effects(area);
    }

    pub(super) fn set_slots(&mut self, place: Rect, slot: u32) {
        for y in if self.effects.slots.is_empty() { 0..0 } else { place.rows() } {
            self.touch(y as usize);
            self.effects.slots[(y * self.extent.width + place.x) as usize..][..place.width as usize]
                .fill(slot);
        }
    }

    /// Gives the cells from `corner` on the effects in `taken` of `source`, each as old as it is there.
    pub(super) fn copy_effects(&mut self, source: &Self, taken: Rect, corner: Point) {
        let target = Rect::at(corner, taken.size());
        self.remove_effects(target);
        if source.effects.slots.is_empty() {
            return;
        }
        // Room is made first, since a sweep on the way would renumber the slots already given out.
        self.effects.sweep();
        let mut slots = HashMap::new();
        for at in target.intersection(self.window.visible).points() {
            let (Some(from), Some(to)) = (source.index(taken.corner() + (at - corner)), self.index(at))
            else {
                continue;
            };
            let Some(Running { effect, started }) = source.effects.at(from) else { continue };
            let lead = if effect.keeps_time() { 0.0 } else { self.effects.clock - source.effects.clock };
            let slot = slots
                .entry(source.effects.slots[from])
                .or_insert_with(|| self.effects.start(effect.clone(), started + lead, self.cells.len()));
            self.effects.slots[to] = *slot;
        }
    }

    fn index(&self, at: Point) -> Option<usize> {
        self.locate(at).map(|(x, y)| y * self.extent.width as usize + x)
    }

    /// The effect on the cell at `at`, if it has one.
    pub fn effect(&self, at: impl Into<Point>) -> Option<&Effect> {
        Some(&self.effects.at(self.index(at.into())?)?.effect)
    }

    /// The cell at `at` as it shows, with its effect.
    pub fn shown(&self, at: impl Into<Point>) -> Option<Cell> {
        let at = at.into();
        self.index(at).map(|index| self.show(index, at))
    }

    fn show(&self, index: usize, at: Point) -> Cell {
        let cell = self.cells[index];
        self.effects.at(index).map_or(cell, |on| on.effect.apply(cell, self.effects.clock - on.started, at))
    }

    /// The `width` cells from `start` as their effects show them, by way of `spare` if they have any.
    ///
    /// # Panics
    ///
    /// Unless they all lie on the canvas.
    pub fn shown_row<'a>(
        &'a self,
        start: impl Into<Point>,
        width: i32,
        spare: &'a mut Vec<Cell>,
    ) -> &'a [Cell] {
        let start = start.into();
        let Some(first) = self.index(start).filter(|_| width > 0) else { return &[] };
        let run = first..first + width as usize;
        let cells = &self.cells[run.clone()];
        let whole = cells[0].glyph.width() > 0 && !cells[cells.len() - 1].glyph.is_wide();
        if whole && !self.effects.slots.get(run.clone()).is_some_and(any_effect) {
            return cells;
        }
        spare.clear();
        spare.extend(run.zip(start.x..).map(|(index, x)| self.show(index, Point::new(x, start.y))));
        mend_halves(spare);
        spare
    }

    /// Lets `seconds` pass for the effects. The engine does this for the screen and for surfaces on the stage.
    pub fn advance_effects(&mut self, seconds: f64) {
        let changes = self.next_effect_change() <= seconds + 1e-4;
        self.effects.clock += seconds.max(0.0);
        if !changes {
            return;
        }
        let (width, mut used) = (self.extent.width as usize, 0);
        for y in 0..self.extent.height as usize {
            if self.effects.slots.get(y * width..(y + 1) * width).is_some_and(any_effect) {
                self.touch(y);
                used += 1;
            }
        }
        let Effects { clock, running, .. } = &self.effects;
        if used == 0 || running.len() > 1 || running.iter().any(|on| on.effect.is_over(clock - on.started)) {
            self.effects.sweep();
        }
    }

    /// The seconds until an effect next looks different: 0 while one moves, and infinite if none will.
    pub fn next_effect_change(&self) -> f64 {
        let Effects { clock, running, .. } = &self.effects;
        running.iter().map(|on| on.effect.next_change(clock - on.started)).fold(f64::INFINITY, f64::min)
    }

    /// Forgets all effects. The caller marks the rows as changed.
    pub(super) fn drop_effects(&mut self) {
        self.effects.slots.clear();
        self.effects.running.clear();
    }
}

fn any_effect(slots: &[u32]) -> bool {
    slots.iter().fold(0, |any, slot| any | slot) != 0
}
