//! Sets of columns, a bit each.

use runegrid_core::Cell;

pub(super) const BITS: usize = u64::BITS as usize;

/// Up to 64 pairs of cells, as a bit for each pair that differs.
#[inline]
pub(super) fn differing(left: &[Cell], right: &[Cell]) -> u64 {
    let mut word = 0;
    let ((left_blocks, left_rest), (right_blocks, right_rest)) =
        (left.as_chunks::<8>(), right.as_chunks::<8>());
    // Blocks of a fixed length unroll, and most are the same, which vector instructions find out at once.
    for (index, (left, right)) in left_blocks.iter().zip(right_blocks).enumerate() {
        let words = |block| bytemuck::cast_slice::<Cell, u32>(block).iter();
        if words(left).zip(words(right)).fold(0, |any, (left, right)| any | (left ^ right)) != 0 {
            word |=
                (0..8).fold(0, |bits, bit| bits | u64::from(left[bit] != right[bit]) << bit) << (8 * index);
        }
    }
    for (index, (left, right)) in left_rest.iter().zip(right_rest).enumerate() {
        word |= u64::from(left != right) << (8 * left_blocks.len() + index);
    }
    word
}

/// Fills `mask` with the columns in which two rows differ, and counts them.
pub(super) fn compare(left: &[Cell], right: &[Cell], mask: &mut [u64]) -> usize {
    let blocks = left.chunks(BITS).zip(right.chunks(BITS));
    mask.iter_mut().zip(blocks).for_each(|(word, (left, right))| *word = differing(left, right));
    mask.iter().map(|word| word.count_ones() as usize).sum()
}

/// The first column in `mask` that is not before `from`.
#[inline]
pub(super) fn next(mask: &[u64], from: usize) -> Option<usize> {
    let mut index = from / BITS;
    let mut word = mask.get(index)? >> (from % BITS) << (from % BITS);
    while word == 0 {
        index += 1;
        word = *mask.get(index)?;
    }
    Some(index * BITS + word.trailing_zeros() as usize)
}

/// The columns of one word, in order.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The column that has `rank` others of `mask` before it.
pub(super) fn nth(mask: &[u64], mut rank: usize) -> Option<usize> {
    for (index, &word) in mask.iter().enumerate() {
        match rank.checked_sub(word.count_ones() as usize) {
            Some(rest) => rank = rest,
            None => return ones(word).nth(rank).map(|bit| index * BITS + bit),
        }
    }
    None
}
