//! Sets of columns as bit masks. Column `x` is bit `x % 64` of word `x / 64`.

use runegrid_core::Cell;

/// How many columns one word of a mask holds.
pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// Cells are compared in blocks of a fixed length, so that the loops unroll.
const BLOCK_CELLS: usize = 8;

type Block = [Cell; BLOCK_CELLS];

/// Compares two runs of up to 64 cells, and sets a bit for each column in which they differ.
#[inline]
pub(super) fn differing(left: &[Cell], right: &[Cell]) -> u64 {
    let (left_blocks, left_rest) = left.as_chunks::<BLOCK_CELLS>();
    let (right_blocks, right_rest) = right.as_chunks::<BLOCK_CELLS>();

    let mut word = 0;
    for (index, (left, right)) in left_blocks.iter().zip(right_blocks).enumerate() {
        if blocks_differ(left, right) {
            word |= differing_in_block(left, right) << (BLOCK_CELLS * index);
        }
    }

    let rest_start = BLOCK_CELLS * left_blocks.len();
    for (index, (left, right)) in left_rest.iter().zip(right_rest).enumerate() {
        word |= bit_if(left != right, rest_start + index);
    }
    word
}

/// Whether two blocks differ. Most do not, and with no early exit the loop compiles to a few vector instructions.
#[inline(always)]
fn blocks_differ(left: &Block, right: &Block) -> bool {
    let left: &[u32] = bytemuck::cast_slice(left);
    let right: &[u32] = bytemuck::cast_slice(right);
    let mut changed_bits = 0;
    for (left, right) in left.iter().zip(right) {
        changed_bits |= left ^ right;
    }
    changed_bits != 0
}

#[inline(always)]
fn differing_in_block(left: &Block, right: &Block) -> u64 {
    let mut bits = 0;
    for x in 0..BLOCK_CELLS {
        bits |= bit_if(left[x] != right[x], x);
    }
    bits
}

/// The bit at `position` if `condition` holds, and otherwise 0. It has no branch, since the processor would often
/// mispredict one.
#[inline(always)]
fn bit_if(condition: bool, position: usize) -> u64 {
    u64::from(condition) << position
}

/// Fills `mask` with the columns in which two rows differ, and counts them.
pub(super) fn compare(left: &[Cell], right: &[Cell], mask: &mut [u64]) -> usize {
    let runs = left.chunks(WORD_BITS).zip(right.chunks(WORD_BITS));
    for (word, (left, right)) in mask.iter_mut().zip(runs) {
        *word = differing(left, right);
    }
    mask.iter().map(|word| word.count_ones() as usize).sum()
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
fn clear_bits_below(word: u64, position: usize) -> u64 {
    (word >> position) << position
}

/// The `count` bits of `word` from `start` up, moved down to bit 0. `count` is from 1 to 64.
#[inline(always)]
pub(super) fn extract_bits(word: u64, start: usize, count: usize) -> u64 {
    let low_bits = u64::MAX >> (WORD_BITS - count);
    (word >> start) & low_bits
}
