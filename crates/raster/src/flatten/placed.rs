//! A layer's cells at their place on the screen.

use std::ops::Range;

use runegrid_core::{Cell, Color, Glyph, Rect, Revision, Surface};

use super::damage::Damage;
use crate::frame::{Layer, LayerId, Placement};

/// A layer as it was when it was last flattened.
#[derive(Debug)]
pub(super) struct PlacedLayer {
    id: LayerId,
    placement: Placement,
    /// The cells of the screen that the layer covers.
    covered: Rect,
    revision: Revision,
    /// What is in each of the rows that the layer covers.
    rows: Vec<RowSummary>,
}

/// What is in one row of a layer, so that the row need not be read where it is empty, nor anything beneath an opaque row.
#[derive(Clone, Debug, Default)]
struct RowSummary {
    /// The columns of the screen from the row's first cell that is not [`Cell::EMPTY`] to its last.
    columns: Range<i32>,
    /// Whether all cells in those columns are opaque.
    is_opaque: bool,
}

impl PlacedLayer {
    /// A layer that covers nothing yet.
    pub(super) fn new(id: LayerId) -> Self {
        Self {
            id,
            placement: Placement::default(),
            covered: Rect::default(),
            revision: Revision::default(),
            rows: Vec::new(),
        }
    }

    /// Becomes `layer`, whose content is `cells`, and adds to `damage` wherever that makes a difference on `screen`.
    pub(super) fn update(&mut self, layer: &Layer, cells: &Surface, screen: Rect, damage: &mut Damage) {
        let placement = layer.placement();
        let clip = placement.clip.unwrap_or(screen);
        let covered = cells.area().moved(placement.position).intersection(screen).intersection(clip);

        let mut since = std::mem::replace(&mut self.revision, cells.revision());
        if self.id != layer.id() || self.placement != placement || self.covered != covered {
            self.add_drawn_cells(damage);
            self.id = layer.id();
            self.placement = placement;
            self.covered = covered;
            self.rows.clear();
            self.rows.resize(covered.height.max(0) as usize, RowSummary::default());
            since = Revision::default();
        }
        if covered.is_empty() {
            return;
        }

        for layer_y in cells.changed_rows(since) {
            let y = layer_y.saturating_add(placement.position.y);
            if !covered.rows().contains(&y) {
                continue;
            }
            let new = self.summarize(cells, y);
            let old = std::mem::replace(&mut self.rows[(y - covered.y) as usize], new.clone());
            let drawn = run_area(y, joined(old.columns, new.columns));
            layer.for_each_change(layer_y, since, |columns| {
                damage.add(run_area(layer_y, columns).moved(placement.position).intersection(drawn));
            });
        }
    }

    /// Adds to `damage` the cells on which the layer has any effect.
    pub(super) fn add_drawn_cells(&self, damage: &mut Damage) {
        for (y, row) in self.covered.rows().zip(&self.rows) {
            damage.add(run_area(y, row.columns.clone()));
        }
    }

    #[inline]
    fn summary(&self, y: i32) -> Option<&RowSummary> {
        self.rows.get(y.wrapping_sub(self.covered.y) as usize)
    }

    /// Those of `columns` in row `y` on which the layer may have an effect. The range is empty if there are none.
    #[inline]
    pub(super) fn drawn_among(&self, y: i32, columns: &Range<i32>) -> Range<i32> {
        match self.summary(y) {
            Some(row) => columns.start.max(row.columns.start)..columns.end.min(row.columns.end),
            None => 0..0,
        }
    }

    /// Whether the layer's own cells replace all that lies beneath `columns` of row `y`.
    #[inline]
    pub(super) fn replaces(&self, y: i32, columns: &Range<i32>) -> bool {
        let is_opaque = self.summary(y).is_some_and(|row| row.is_opaque);
        is_opaque && self.is_shown_as_it_is() && self.drawn_among(y, columns) == *columns
    }

    fn is_shown_as_it_is(&self) -> bool {
        self.placement.tint == Color::TRANSPARENT && self.placement.opacity >= 1.0
    }

    /// Whether the layer has the right half of a wide glyph at column `x` and row `y` of the screen.
    #[inline]
    pub(super) fn has_tail_at(&self, cells: &Surface, x: i32, y: i32) -> bool {
        self.covered.contains((x, y)) && self.run(cells, y, x..x + 1)[0].glyph == Glyph::TAIL
    }

    /// The layer's cells that show in `columns` of the screen's row `y`, which the layer must cover.
    #[inline]
    pub(super) fn run<'a>(&self, cells: &'a Surface, y: i32, columns: Range<i32>) -> &'a [Cell] {
        let position = self.placement.position;
        &cells.row(y - position.y)[(columns.start - position.x) as usize..][..columns.len()]
    }

    /// Lays the cells `above` over those `below`. The two are equally long, and not empty.
    #[inline]
    pub(super) fn blend(&self, above: &[Cell], below: &mut [Cell]) {
        let Placement { tint, opacity, .. } = self.placement;
        if tint == Color::TRANSPARENT {
            Cell::blend_row(above, below, opacity);
        } else {
            for (below, above) in below.iter_mut().zip(above) {
                *below = above.tinted(tint).faded_over(*below, opacity);
            }
        }
        blank_cut_halves(above, below);
    }

    fn summarize(&self, cells: &Surface, y: i32) -> RowSummary {
        // A tint colours empty cells too.
        if self.placement.tint != Color::TRANSPARENT {
            return RowSummary { columns: self.covered.columns(), is_opaque: false };
        }

        let row = self.run(cells, y, self.covered.columns());
        let Some(first) = row.iter().position(|&cell| cell != Cell::EMPTY) else {
            return RowSummary::default();
        };
        let last = row.iter().rposition(|&cell| cell != Cell::EMPTY).unwrap_or(first);
        let is_opaque = row[first].is_opaque() && Cell::all_opaque(&row[first..=last]);
        let left = self.covered.x;
        RowSummary { columns: left + first as i32..left + last as i32 + 1, is_opaque }
    }
}

/// Half of a wide glyph that a layer's clip has cut must not pair up with a half beneath.
#[inline]
pub(super) fn blank_cut_halves(above: &[Cell], blended: &mut [Cell]) {
    let last = above.len() - 1;
    if above[0].glyph == Glyph::TAIL {
        blended[0].glyph = Glyph::SPACE;
    }
    if above[last].glyph.is_wide() {
        blended[last].glyph = Glyph::SPACE;
    }
}

#[inline]
fn run_area(y: i32, columns: Range<i32>) -> Rect {
    Rect::new(columns.start, y, columns.end - columns.start, 1)
}

/// The shortest range that holds both ranges.
fn joined(one: Range<i32>, other: Range<i32>) -> Range<i32> {
    if one.is_empty() {
        other
    } else if other.is_empty() {
        one
    } else {
        one.start.min(other.start)..one.end.max(other.end)
    }
}
