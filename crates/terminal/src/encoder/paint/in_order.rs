//! Drawing the stale cells of a row from left to right.

use std::ops::Range;

use runegrid_core::{Cell, Glyph};
use unicode_width::UnicodeWidthChar;

use crate::encoder::mask;
use crate::encoder::mirror::unknown_cell;
use crate::encoder::output::Output;

/// A cursor move takes four bytes, so up to this many one-byte cells are cheaper to draw again than to skip.
const MAX_REDRAWN_GAP: usize = 3;

/// Wide characters in this range are East Asian text, on whose width all terminals agree. Other wide characters are
/// assumed to be emoji.
const EAST_ASIAN_TEXT: Range<char> = '\u{2e80}'..'\u{1f000}';

pub(super) fn paint_row(
    y: usize,
    wanted: &[Cell],
    shown: &mut [Cell],
    stale: &mut [u64],
    output: &mut Output,
) {
    let mut next_column = 0;
    while let Some(x) = mask::next(stale, next_column) {
        next_column = x + 1;
        let cell = wanted[x];
        if is_complex(cell) {
            next_column = paint_complex(x, y, wanted, shown, stale, output);
            continue;
        }

        let before = std::mem::replace(&mut shown[x], cell);
        if are_like_spaces(before, cell) {
            continue;
        }
        if output.column_in(y) != Some(x) {
            advance_cursor(x, y, wanted, output);
        }
        output.draw_cell(cell);
    }
}

/// Whether `cell` is a wide glyph, a grapheme, a tile, or decorated.
#[inline(always)]
pub(super) fn is_complex(cell: Cell) -> bool {
    // `|` costs each cell one branch, where `||` would cost two.
    cell.glyph.narrow_char().is_none() | !cell.decorators.is_empty()
}

/// Whether two cells are spaces that differ only in a foreground that does not show.
#[inline(always)]
pub(super) fn are_like_spaces(left: Cell, right: Cell) -> bool {
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "one branch that is seldom taken is predicted, and three are not"
    )]
    let are_spaces_on_one_color =
        (left.glyph == Glyph::SPACE) & (right.glyph == Glyph::SPACE) & (left.background == right.background);
    are_spaces_on_one_color && left.is_blank() && right.is_blank()
}

/// Gets the cursor to `(x, y)`, by drawing the cells on the way again if that is shorter than a move.
#[inline(always)]
pub(super) fn advance_cursor(x: usize, y: usize, wanted: &[Cell], output: &mut Output) {
    if let Some(column) = output.column_in(y)
        && let Some(gap) = wanted.get(column..x)
        && gap.len() <= MAX_REDRAWN_GAP
        && gap.iter().all(|&cell| output.takes_one_byte(cell))
    {
        for &cell in gap {
            output.draw_cell(cell);
        }
    } else {
        output.move_to(x, y);
    }
}

/// Draws a cell that [is complex](is_complex), and returns the column after it.
///
/// Terminals disagree on the width of emoji and joined graphemes; many just add up the characters. So the cells that
/// the glyph might not fill are blanked first, the cells that it might spill into are drawn again, and the next move is
/// absolute. A disagreement then spoils that glyph alone.
#[inline(never)]
fn paint_complex(
    x: usize,
    y: usize,
    wanted: &[Cell],
    shown: &mut [Cell],
    stale: &mut [u64],
    output: &mut Output,
) -> usize {
    // The right half of a wide glyph is drawn by drawing its left.
    let start = if wanted[x].glyph == Glyph::TAIL { x.saturating_sub(1) } else { x };
    let cell = wanted[start].undecorated();
    let is_wide = cell.glyph.is_wide();
    let width = if is_wide { 2 } else { 1 };
    let end = (start + width).min(wanted.len());

    let grapheme = cell.glyph.grapheme();
    let is_emoji = is_wide && !EAST_ASIAN_TEXT.contains(&cell.glyph.to_char());
    let is_width_disputed = grapheme.is_some() || is_emoji;

    if is_width_disputed && is_wide {
        output.move_to(start, y);
        for _ in start..end {
            output.draw_cell(cell.with_glyph(Glyph::SPACE));
        }
    }
    output.move_to(start, y);
    output.draw_cell(cell);
    if is_width_disputed {
        output.forget_column();
    }
    shown[start..end].copy_from_slice(&wanted[start..end]);

    if let Some(grapheme) = grapheme {
        let mut spill_end = start + summed_width(grapheme);
        if spill_end > wanted.len() {
            output.erase_extra_columns(y);
            spill_end = wanted.len();
        }
        #[expect(clippy::needless_range_loop, reason = "the column is also a bit of the mask")]
        for column in end..spill_end {
            shown[column] = unknown_cell();
            mask::insert(stale, column);
        }
    }
    end
}

/// The width of `grapheme` in a terminal that does not join its characters.
fn summed_width(grapheme: &str) -> usize {
    grapheme.chars().map(|character| character.width().unwrap_or(0)).sum()
}
