//! Sets of columns as bit masks. Column `x` is bit `x % 64` of word `x / 64`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use runegrid_core::Cell;

/// How many columns one word of a mask holds.
pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// The most 32-bit lanes that a vector has.
const MAX_LANES: usize = 16;

/// Compares two runs of up to 64 cells, and sets a bit for each column in which they differ.
pub(super) fn differing(left: &[Cell], right: &[Cell]) -> u64 {
    dispatch!(Level::new(), simd => differing_in_word(simd, left, right))
}

/// Sets a bit for each column of a run of up to 64 cells that holds `cell`.
pub(super) fn matching(run: &[Cell], cell: Cell) -> u64 {
    dispatch!(Level::new(), simd => matching_in_word(simd, run, cell))
}

/// Fills `mask` with the columns in which two rows differ, and counts them.
pub(super) fn compare(left: &[Cell], right: &[Cell], mask: &mut [u64]) -> usize {
    dispatch!(Level::new(), simd => compare_words(simd, left, right, mask))
}

// `dispatch!` compiles only what is inlined into it for the processor's own instructions.
#[inline(always)]
fn compare_words<S: Simd>(simd: S, left: &[Cell], right: &[Cell], mask: &mut [u64]) -> usize {
    let mut count = 0;
    for (index, word) in mask.iter_mut().enumerate() {
        let start = index * WORD_BITS;
        let end = left.len().min(start + WORD_BITS);
        *word = differing_in_word(simd, &left[start..end], &right[start..end]);
        count += word.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn differing_in_word<S: Simd>(simd: S, left: &[Cell], right: &[Cell]) -> u64 {
    differing_from(
        simd,
        left,
        #[inline(always)]
        |start, count| &right[start..][..count],
    )
}

#[inline(always)]
fn matching_in_word<S: Simd>(simd: S, run: &[Cell], cell: Cell) -> u64 {
    let copies = [cell; MAX_LANES];
    let differing = differing_from(
        simd,
        run,
        #[inline(always)]
        |_, count| &copies[..count],
    );
    let whole_run = !u64::MAX.unbounded_shl(run.len() as u32);
    whole_run & !differing
}

/// Compares `run` a block at a time with what `others` gives for the first column and the length of the block.
#[inline(always)]
fn differing_from<'a, S: Simd>(simd: S, run: &[Cell], others: impl Fn(usize, usize) -> &'a [Cell]) -> u64 {
    let block = S::u32s::LEN;
    let mut word = 0;
    if run.len() < block {
        for (x, (cell, other)) in run.iter().zip(others(0, run.len())).enumerate() {
            word |= u64::from(cell != other) << x;
        }
        return word;
    }

    for index in 0..run.len().div_ceil(block) {
        // The last block may overlap the one before it.
        let start = (index * block).min(run.len() - block);
        word |= differing_in_block(simd, &run[start..][..block], others(start, block)) << start;
    }
    word
}

/// Compares as many cells as a vector has lanes, with no branch.
#[inline(always)]
fn differing_in_block<S: Simd>(simd: S, left: &[Cell], right: &[Cell]) -> u64 {
    let lanes = S::u32s::LEN;
    let left: &[u32] = bytemuck::cast_slice(left);
    let right: &[u32] = bytemuck::cast_slice(right);
    let mut changes = [S::u32s::splat(simd, 0); 4];
    for (index, change) in changes.iter_mut().enumerate() {
        let left = S::u32s::from_slice(simd, &left[index * lanes..][..lanes]);
        let right = S::u32s::from_slice(simd, &right[index * lanes..][..lanes]);
        *change = left ^ right;
    }

    // A cell takes four lanes, so merging neighbours twice leaves one lane for each.
    let first_half = merge_neighbours::<S>(changes[0], changes[1]);
    let second_half = merge_neighbours::<S>(changes[2], changes[3]);
    let same = merge_neighbours::<S>(first_half, second_half).simd_eq(0).to_bitmask();
    bits_below(!same, lanes)
}

#[inline(always)]
fn merge_neighbours<S: Simd>(first: S::u32s, second: S::u32s) -> S::u32s {
    first.unzip_low(second) | first.unzip_high(second)
}

/// Adds `column` to `mask`.
#[inline]
pub(super) fn insert(mask: &mut [u64], column: usize) {
    mask[column / WORD_BITS] |= 1 << (column % WORD_BITS);
}

/// The first column in `mask` that is not before `from`.
#[inline]
pub(super) fn next(mask: &[u64], from: usize) -> Option<usize> {
    let mut index = from / WORD_BITS;
    let mut word = clear_bits_below(*mask.get(index)?, from % WORD_BITS);
    while word == 0 {
        index += 1;
        word = *mask.get(index)?;
    }
    Some(index * WORD_BITS + word.trailing_zeros() as usize)
}

/// The column at index `rank` among the columns in `mask`, counted from 0.
pub(super) fn nth(mask: &[u64], mut rank: usize) -> Option<usize> {
    for (index, &word) in mask.iter().enumerate() {
        let count = word.count_ones() as usize;
        if rank < count {
            let bit = set_bits(word).nth(rank)?;
            return Some(index * WORD_BITS + bit);
        }
        rank -= count;
    }
    None
}

/// The positions of the bits that are set in `word`, lowest first.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros() as usize;
        // Subtracting 1 flips the lowest set bit and all below it, so this clears just that bit.
        word &= word - 1;
        Some(lowest)
    })
}

/// The bits of `word` below `position`.
#[inline(always)]
pub(super) fn bits_below(word: u64, position: usize) -> u64 {
    word & ((1 << position) - 1)
}

#[inline(always)]
pub(super) fn clear_bits_below(word: u64, position: usize) -> u64 {
    (word >> position) << position
}

/// The `count` bits of `word` from `start` up, moved down to bit 0. `count` is from 1 to 64.
#[inline(always)]
pub(super) fn extract_bits(word: u64, start: usize, count: usize) -> u64 {
    let low_bits = u64::MAX >> (WORD_BITS - count);
    (word >> start) & low_bits
}
