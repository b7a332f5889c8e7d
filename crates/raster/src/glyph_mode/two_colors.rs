//! The two colours that show a cell's subcells best.
//!
//! Every split of the subcells into two groups is tried, where each group shows in its mean colour. Take each
//! subcell as its offset from the mean of the cell. The squared error is then least for the split with the
//! highest score:
//!
//! ```text
//! |sum of the offsets in one group|² / (size of that group × size of the other)
//! ```
//!
//! A split is a mask with a bit for each subcell of one group. The last subcell is always in the other group,
//! which halves the number of splits.

use runegrid_core::Color;

use super::subcell::{MAX_SUBCELLS, Subcell, luma, to_color};

/// Subcells that differ by less than this in every channel are one colour, which costs a terminal half the bytes.
const MIN_CONTRAST: f32 = 3.5;
/// Alphas that differ by less than this count as equal.
const ALPHA_TOLERANCE: f32 = 0.5;
const MAX_SPLITS: usize = 1 << (MAX_SUBCELLS - 1);
/// A mask of the low bits that can hold a split.
const SPLIT_BITS: i32 = MAX_SPLITS as i32 - 1;

/// For each number of subcells and each split, one over the product of the two groups' sizes.
static WEIGHTS: [[f32; MAX_SPLITS]; MAX_SUBCELLS + 1] = {
    let mut weights = [[0.0; MAX_SPLITS]; MAX_SUBCELLS + 1];
    let mut count = 0;
    while count <= MAX_SUBCELLS {
        let mut split = 0_usize;
        while split < MAX_SPLITS {
            let group_size = split.count_ones() as usize;
            if 0 < group_size && group_size < count {
                weights[count][split] = 1.0 / (group_size * (count - group_size)) as f32;
            }
            split += 1;
        }
        count += 1;
    }
    weights
};

pub(super) struct TwoColors {
    /// A bit for each subcell that is in the foreground.
    pub(super) mask: u8,
    pub(super) foreground: Color,
    pub(super) background: Color,
}

/// Which group is the foreground if both are equally opaque. Otherwise the more opaque group is the foreground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Foreground {
    /// The brighter group. This suits braille dots, which look like lights.
    Brighter,
    /// The group that has the last subcell. This suits blocks, since neighbouring cells then tend to share their colours.
    WithLastSubcell,
}

/// The best two colours for 4, 6 or 8 `subcells`.
#[inline]
pub(super) fn fit(subcells: &[Subcell], preferred: Foreground) -> TwoColors {
    let count = subcells.len();
    let total: Subcell = subcells.iter().sum();
    let mean = total / count as f32;

    let mut max_offset = Subcell::ZERO;
    for &subcell in subcells {
        max_offset = max_offset.max((subcell - mean).abs());
    }
    if max_offset.max_element() < MIN_CONTRAST / 2.0 {
        return TwoColors { mask: 0, foreground: Color::DEFAULT, background: to_color(mean) };
    }

    // Alpha is the fourth channel, and is mostly the same throughout.
    let channels = if max_offset.w > 0.0 { 4 } else { 3 };
    let split = best_split(subcells, mean, channels);

    // Multiplying by the bit avoids a branch that could not be predicted.
    let in_group = |index: usize| f32::from((split >> index) & 1);
    let group_total: Subcell = (0..count).map(|index| subcells[index] * in_group(index)).sum();
    let group_size = split.count_ones().max(1) as f32;
    let group = group_total / group_size;
    let rest = (total - group_total) / (count as f32 - group_size);

    if is_foreground(group, rest, preferred) {
        TwoColors { mask: split, foreground: to_color(group), background: to_color(rest) }
    } else {
        let all_subcells = u8::MAX >> (MAX_SUBCELLS - count);
        TwoColors { mask: !split & all_subcells, foreground: to_color(rest), background: to_color(group) }
    }
}

/// Whether `group` is the foreground, and not the `rest`, which has the last subcell.
#[inline]
fn is_foreground(group: Subcell, rest: Subcell, preferred: Foreground) -> bool {
    let hides_more = group.w > rest.w + ALPHA_TOLERANCE;
    let hides_as_much = group.w > rest.w - ALPHA_TOLERANCE;
    hides_more || (preferred == Foreground::Brighter && hides_as_much && luma(group) > luma(rest))
}

#[inline]
fn best_split(subcells: &[Subcell], mean: Subcell, channels: usize) -> u8 {
    let count = subcells.len();
    let splits = 1 << (count - 1);

    let mut squared_lengths = [0.0_f32; MAX_SPLITS];
    let mut sums = [0.0_f32; MAX_SPLITS];
    for channel in 0..channels {
        let offset_of = |index: usize| subcells[index][channel] - mean[channel];
        // Each further subcell doubles the splits: there are the splits so far, and a copy of each with that subcell in
        // the group.
        sums[..4].copy_from_slice(&[0.0, offset_of(0), offset_of(1), offset_of(0) + offset_of(1)]);
        for index in 2..count - 1 {
            let offset = offset_of(index);
            let (without, with) = sums.split_at_mut(1 << index);
            for (with, without) in with.iter_mut().zip(without) {
                *with = *without + offset;
            }
        }
        for (squared_length, sum) in squared_lengths[..splits].iter_mut().zip(&sums) {
            *squared_length += sum * sum;
        }
    }

    // Positive floats sort as their bits do. So each split is put in the low bits of its score, and the maximum is
    // taken over integers.
    let mut best = 0;
    for (split, (squared_length, weight)) in squared_lengths[..splits].iter().zip(&WEIGHTS[count]).enumerate()
    {
        let score = (squared_length * weight).to_bits() as i32;
        best = best.max((score & !SPLIT_BITS) | split as i32);
    }
    (best & SPLIT_BITS) as u8
}
