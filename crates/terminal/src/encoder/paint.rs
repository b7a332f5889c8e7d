//! The last pass: drawing the cells that differ.

use runegrid_core::{Cell, Glyph, Surface};
use unicode_width::UnicodeWidthChar;

use super::mask::{self, BITS};
use super::mirror::{Mirror, unknown};
use super::output::Output;

/// A cursor move takes four bytes, so up to this many one-byte cells are cheaper to draw again than to skip.
const LONGEST_BRIDGE: usize = 3;

pub(super) fn paint(mirror: &mut Mirror, wanted: &Surface, output: &mut Output) {
    for y in 0..mirror.height() {
        if std::mem::take(&mut mirror.stale[y]) > 0 {
            let (shown, mask) = mirror.row_and_mask(y);
            paint_row(y, wanted.row(y as i32), shown, mask, output);
        }
    }
}

fn paint_row(y: usize, wanted: &[Cell], shown: &mut [Cell], mask: &mut [u64], output: &mut Output) {
    let mut from = 0;
    while let Some(x) = mask::next(mask, from) {
        from = x + 1;
        let cell = wanted[x];
        if cell.glyph.narrow_char().is_none() | !cell.decorators.is_empty() {
            from = paint_doubtful(x, y, wanted, shown, mask, output);
            continue;
        }
        let before = std::mem::replace(&mut shown[x], cell);
        if cell.glyph == Glyph::SPACE && before.glyph == Glyph::SPACE && look_alike(before, cell) {
            continue;
        }
        if output.column_in(y) != Some(x) {
            approach(x, y, wanted, output);
        }
        output.cell(cell);
    }
}

/// Whether two spaces differ only in a foreground that does not show.
fn look_alike(left: Cell, right: Cell) -> bool {
    left.background == right.background && left.is_blank() && right.is_blank()
}

#[inline]
fn approach(x: usize, y: usize, wanted: &[Cell], output: &mut Output) {
    match output.column_in(y).and_then(|column| wanted.get(column..x)) {
        Some(gap) if gap.len() <= LONGEST_BRIDGE && gap.iter().all(|&cell| output.is_cheap(cell)) => {
            gap.iter().for_each(|&cell| output.cell(cell));
        }
        _ => output.move_to(x, y),
    }
}

/// Draws a wide glyph, grapheme, tile or decorated cell, and gives the column after it.
///
/// Terminals disagree on the width of emoji and joined graphemes; many just add up the characters. So the cells
/// that one could fall short of are blanked first, those that it could spill into are drawn again, and the next
/// move is absolute. A disagreement then spoils that glyph alone.
#[inline(never)]
fn paint_doubtful(
    x: usize,
    y: usize,
    wanted: &[Cell],
    shown: &mut [Cell],
    mask: &mut [u64],
    output: &mut Output,
) -> usize {
    let x = x - usize::from(wanted[x].glyph == Glyph::TAIL && x > 0);
    let cell = wanted[x].undecorated();
    let end = (x + 1 + usize::from(cell.glyph.is_wide())).min(wanted.len());
    let summed =
        cell.glyph.grapheme().map(|text| text.chars().map(|part| part.width().unwrap_or(0)).sum::<usize>());
    let is_emoji = cell.glyph.is_wide() && !('\u{2e80}'..'\u{1f000}').contains(&cell.glyph.to_char());
    let doubtful = summed.is_some() || is_emoji;

    if doubtful && cell.glyph.is_wide() {
        output.move_to(x, y);
        (x..end).for_each(|_| output.cell(cell.with_glyph(Glyph::SPACE)));
    }
    output.move_to(x, y);
    output.cell(cell);
    if doubtful {
        output.forget_column();
    }
    shown[x..end].copy_from_slice(&wanted[x..end]);
    for spilled in end..(x + summed.unwrap_or(0)).min(wanted.len()) {
        shown[spilled] = unknown();
        mask[spilled / BITS] |= 1 << (spilled % BITS);
    }
    end
}
