//! Putting effects on cells, and showing cells with their effects.

use std::collections::HashMap;
use std::panic::Location;

use super::running_effects::{EffectId, NO_EFFECT};
use super::{Canvas, wide};
use crate::cell::Cell;
use crate::effect::Effect;
use crate::geometry::{Point, Rect};
use crate::mistakes;

/// A change that is due this many seconds after a step counts as part of that step.
///
/// This is larger than `AGE_TOLERANCE`, so an effect never changes without its rows being marked as changed.
const CHANGE_TOLERANCE: f64 = 1e-4;

impl Canvas {
    /// Starts `effect` on the cells of `area`, in place of any that they had.
    ///
    /// The effect moves with the cells when they are shifted or copied, and stays when they are drawn on. It is removed
    /// when it ends, or when the cells are cleared.
    ///
    /// `cx.screen` and the canvas of `draw` are cleared at each tick or frame, so only an effect that repeats forever
    /// plays there. A debug build reports any other effect as a mistake: put it on a node or a `Look` instead.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn add_effect(&mut self, area: impl Into<Rect>, effect: Effect) {
        let on_surface = self.clip.area_on_surface(area.into());
        if on_surface.is_empty() || effect.is_over(0.0) {
            self.set_effect_ids(on_surface, NO_EFFECT);
            return;
        }
        if cfg!(debug_assertions) && !effect.repeats_forever() && effect.next_change(0.0).is_finite() {
            self.effects.timed_effect_place = Some(Location::caller());
        }
        let started = if effect.repeats_forever() { 0.0 } else { self.effects.clock };
        let id = self.effects.add(effect, started, self.cells.len());
        self.set_effect_ids(on_surface, id);
    }

    /// Reports any effect that cannot play because this canvas is about to be cleared. The report calls the canvas `name`.
    // The engine calls this for the canvases that it clears at each tick or frame.
    #[doc(hidden)]
    pub fn report_lost_effect(&mut self, name: &str) {
        if let Some(place) = self.effects.timed_effect_place.take() {
            let mistake = format_args!(
                "this effect never plays, since {name} is cleared before it can. Put it on a node or a Look, or repeat it forever"
            );
            mistakes::report(place, mistake);
        }
    }

    /// Removes the effects from the cells of `area`.
    pub fn remove_effects(&mut self, area: impl Into<Rect>) {
        let on_surface = self.clip.area_on_surface(area.into());
        self.set_effect_ids(on_surface, NO_EFFECT);
    }

    /// Replaces the cells of `area` with what their effects show at this moment, and removes the effects.
    pub fn bake_effects(&mut self, area: impl Into<Rect>) {
        let area = self.clip.visible_part(area.into());
        let mut buffer = Vec::new();
        for y in area.rows() {
            let shown = self.shown_row((area.x, y), area.width, &mut buffer).to_vec();
            self.set_row((area.x, y), &shown);
        }
        self.remove_effects(area);
    }

    fn set_effect_ids(&mut self, on_surface: Rect, id: EffectId) {
        if self.effects.is_empty() {
            return;
        }
        for y in on_surface.rows() {
            self.mark_changed(y as usize);
            let start = (y * self.full_size.width + on_surface.x) as usize;
            self.effects.ids[start..][..on_surface.width as usize].fill(id);
        }
    }

    /// Copies the effects in `area` of `source`, with its corner going to `to`. Each effect keeps its age.
    pub(super) fn copy_effects(&mut self, source: &Self, area: Rect, to: Point) {
        let target = Rect::at(to, area.size());
        self.remove_effects(target);
        if source.effects.is_empty() {
            return;
        }
        // Remove unused effects first. Doing so during the loop would renumber the ids that were already assigned.
        self.effects.remove_unused();

        let mut ids_by_source_id = HashMap::new();
        for at in self.clip.visible_part(target).points() {
            let Some(index) = self.index_at(at) else { continue };
            let Some(source_index) = source.index_at(area.corner() + (at - to)) else { continue };
            let Some(running) = source.effects.on_cell(source_index) else { continue };

            let source_id = source.effects.ids[source_index];
            let id = ids_by_source_id.entry(source_id).or_insert_with(|| {
                let mut started = running.started;
                if !running.effect.repeats_forever() {
                    started += self.effects.clock - source.effects.clock;
                }
                self.effects.add(running.effect.clone(), started, self.cells.len())
            });
            self.effects.ids[index] = *id;
        }
    }

    /// Returns the effect on the cell at `at`, if it has one.
    pub fn effect(&self, at: impl Into<Point>) -> Option<&Effect> {
        let index = self.index_at(at.into())?;
        let running = self.effects.on_cell(index)?;
        Some(&running.effect)
    }

    /// Returns the cell at `at` as its effect shows it, or `None` if that is off the canvas.
    pub fn shown(&self, at: impl Into<Point>) -> Option<Cell> {
        let at = at.into();
        let index = self.index_at(at)?;
        Some(self.effects.apply(self.cells[index], index, at))
    }

    /// Returns `width` cells from `start` as their effects show them. `buffer` is used only if the cells must be altered.
    ///
    /// # Panics
    ///
    /// May panic if `start` is on the canvas and the rest of the cells are not.
    // Public for the layers of a frame, which copy only what has changed.
    #[doc(hidden)]
    pub fn shown_row<'a>(
        &'a self,
        start: impl Into<Point>,
        width: i32,
        buffer: &'a mut Vec<Cell>,
    ) -> &'a [Cell] {
        let start = start.into();
        let Some(first) = self.index_at(start) else { return &[] };
        if width <= 0 {
            return &[];
        }
        let indices = first..first + width as usize;
        let cells = &self.cells[indices.clone()];
        if !wide::has_cut_end(cells) && !self.effects.any_in(indices) {
            return cells;
        }

        buffer.clear();
        buffer.extend(cells.iter().enumerate().map(|(offset, &cell)| {
            let at = Point::new(start.x + offset as i32, start.y);
            self.effects.apply(cell, first + offset, at)
        }));
        wide::repair(buffer);
        buffer
    }

    /// Lets `seconds` pass for the surface's effects. The engine does this for the screen and for surfaces on the stage.
    pub fn advance_effects(&mut self, seconds: f64) {
        let will_change = self.next_effect_change() <= seconds + CHANGE_TOLERANCE;
        self.effects.clock += seconds.max(0.0);
        if !will_change {
            return;
        }

        let width = self.full_size.width as usize;
        let mut any_cell_has_effect = false;
        for row in 0..self.full_size.height as usize {
            if self.effects.any_in(row * width..(row + 1) * width) {
                self.mark_changed(row);
                any_cell_has_effect = true;
            }
        }
        if !any_cell_has_effect || self.effects.may_have_unused() {
            self.effects.remove_unused();
        }
    }

    /// Returns the seconds until an effect next looks different: 0 while one moves, and infinity if none will change.
    pub fn next_effect_change(&self) -> f64 {
        self.effects.next_change()
    }
}
