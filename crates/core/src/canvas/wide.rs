//! Keeping wide glyphs whole. A wide glyph takes two cells: its head holds the glyph, and its tail holds [`Glyph::TAIL`].

use std::ops::Range;

use crate::cell::Cell;
use crate::glyph::Glyph;

/// Blanks each half of a wide glyph that lacks its other half, and gives each tail the style of its head.
#[inline]
pub(super) fn repair(run: &mut [Cell]) {
    if !Cell::any_half(run) {
        return;
    }
    let mut column = 0;
    while column < run.len() {
        let cell = run[column];
        if cell.glyph.is_wide() && is_tail(run, column + 1) {
            run[column + 1] = cell.with_glyph(Glyph::TAIL);
            column += 2;
            continue;
        }
        if cell.glyph.is_half() {
            run[column].glyph = Glyph::SPACE;
        }
        column += 1;
    }
}

/// Repairs some columns of a row, together with a head just before them and a tail just after them.
#[inline]
pub(super) fn repair_around(row: &mut [Cell], mut columns: Range<usize>) {
    if follows_head(row, columns.start) {
        columns.start -= 1;
    }
    if is_tail(row, columns.end) {
        columns.end += 1;
    }
    repair(&mut row[columns]);
}

/// Blanks the wide glyph, if any, that lies across the left edge of `column`. The row's glyphs must all be whole.
#[inline]
pub(super) fn blank_glyph_across(row: &mut [Cell], column: usize) {
    if is_tail(row, column) {
        row[column - 1].glyph = Glyph::SPACE;
        row[column].glyph = Glyph::SPACE;
    }
}

/// Blanks a head just before the left edge of `column`, and a tail just after it, whether or not they belong together.
pub(super) fn blank_halves_beside(row: &mut [Cell], column: usize) {
    if follows_head(row, column) {
        row[column - 1].glyph = Glyph::SPACE;
    }
    if is_tail(row, column) {
        row[column].glyph = Glyph::SPACE;
    }
}

/// Blanks a tail at the start of `run` and a head at its end, whose other halves were cut off.
#[inline]
pub(super) fn blank_cut_ends(run: &mut [Cell]) {
    if is_tail(run, 0) {
        run[0].glyph = Glyph::SPACE;
    }
    if follows_head(run, run.len()) {
        run[run.len() - 1].glyph = Glyph::SPACE;
    }
}

/// Whether `run` starts with a tail or ends with a head.
#[inline]
pub(super) fn has_cut_end(run: &[Cell]) -> bool {
    is_tail(run, 0) || follows_head(run, run.len())
}

#[inline]
fn is_tail(row: &[Cell], column: usize) -> bool {
    row.get(column).is_some_and(|cell| cell.glyph == Glyph::TAIL)
}

#[inline]
fn follows_head(row: &[Cell], column: usize) -> bool {
    column > 0 && row[column - 1].glyph.is_wide()
}
