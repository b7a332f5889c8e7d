//! Sets of columns as bit masks. Column `x` is bit `x % 64` of word `x / 64`.

use runegrid_core::Cell;

use crate::vectors::with_vectors;

/// How many columns one word of a mask holds.
pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// Cells are compared in blocks of a fixed length, so that the loops become vector instructions.
const BLOCK_CELLS: usize = 16;
const WORDS_IN_CELL: usize = size_of::<Cell>() / size_of::<u32>();

type Block = [Cell; BLOCK_CELLS];

/// For each 32-bit word of a block, the bit of the column that it is in.
const COLUMN_BITS: [u32; BLOCK_CELLS * WORDS_IN_CELL] = {
    let mut bits = [0; _];
    let mut index = 0;
    while index < bits.len() {
        bits[index] = 1 << (index / WORDS_IN_CELL);
        index += 1;
    }
    bits
};

/// Compares two runs of up to 64 cells, and sets a bit for each column in which they differ.
pub(super) fn differing(left: &[Cell], right: &[Cell]) -> u64 {
    with_vectors!(differing_in_word(left, right))
}

/// Sets a bit for each column of a run of up to 64 cells that holds `cell`.
pub(super) fn matching(run: &[Cell], cell: Cell) -> u64 {
    let copies = [cell; BLOCK_CELLS];
    let differing = with_vectors!(differing_from(run, |_| &copies[..]));
    let whole_run = !u64::MAX.unbounded_shl(run.len() as u32);
    whole_run & !differing
}

/// Fills `mask` with the columns in which two rows differ, and counts them.
pub(super) fn compare(left: &[Cell], right: &[Cell], mask: &mut [u64]) -> usize {
    with_vectors!(compare_words(left, right, mask))
}

#[inline(always)]
fn compare_words(left: &[Cell], right: &[Cell], mask: &mut [u64]) -> usize {
    let mut count = 0;
    for (index, word) in mask.iter_mut().enumerate() {
        let start = index * WORD_BITS;
        let end = left.len().min(start + WORD_BITS);
        *word = differing_in_word(&left[start..end], &right[start..end]);
        count += word.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn differing_in_word(left: &[Cell], right: &[Cell]) -> u64 {
    differing_from(left, |start| &right[start..])
}

/// Compares `run` a block at a time with the cells that `others` gives for the block's first column.
#[inline(always)]
fn differing_from<'a>(run: &[Cell], others: impl Fn(usize) -> &'a [Cell]) -> u64 {
    let mut word = 0;
    if run.len() < BLOCK_CELLS {
        for (x, (cell, other)) in run.iter().zip(others(0)).enumerate() {
            word |= u64::from(cell != other) << x;
        }
        return word;
    }

    for index in 0..run.len().div_ceil(BLOCK_CELLS) {
        // The last block may overlap the one before it.
        let start = (index * BLOCK_CELLS).min(run.len() - BLOCK_CELLS);
        word |= differing_in_block(first_block(&run[start..]), first_block(others(start))) << start;
    }
    word
}

#[inline(always)]
fn differing_in_block(left: &Block, right: &Block) -> u64 {
    let left: &[u32] = bytemuck::cast_slice(left);
    let right: &[u32] = bytemuck::cast_slice(right);
    let mut columns = 0;
    for index in 0..COLUMN_BITS.len() {
        columns |= if left[index] == right[index] { 0 } else { COLUMN_BITS[index] };
    }
    u64::from(columns)
}

#[inline(always)]
fn first_block(cells: &[Cell]) -> &Block {
    cells.first_chunk().expect("both runs are equally long")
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
