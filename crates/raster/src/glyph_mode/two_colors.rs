//! The two colours that show a cell's parts best.

use runegrid_core::Color;

use super::{PARTS, Part, brightness, color_of};

/// Parts that differ by less than this in every channel are one colour, which costs a terminal half the bytes.
const MIN_CONTRAST: f32 = 3.5;
const SPLITS: usize = 1 << (PARTS - 1);

/// For each number of parts and each mask, one over the product of the two sides' sizes.
static WEIGHTS: [[f32; SPLITS]; PARTS + 1] = {
    let (mut weights, mut index) = ([[0.0; SPLITS]; PARTS + 1], 0);
    while index < (PARTS + 1) * SPLITS {
        let (count, taken) = (index / SPLITS, (index % SPLITS).count_ones() as usize);
        if 0 < taken && taken < count {
            weights[count][index % SPLITS] = 1.0 / (taken * (count - taken)) as f32;
        }
        index += 1;
    }
    weights
};

/// The mask of the glyph, and its colour and the background's. Every way to part 4, 6 or 8 is tried.
///
/// The glyph is the side that hides more. Of equals it is the brighter, if `bright_ink`; or else the one with the
/// last part, so that neighbours tend to share their colours.
#[inline]
pub(super) fn split(parts: &[Part], bright_ink: bool) -> (u8, Color, Color) {
    let (count, total) = (parts.len(), parts.iter().sum::<Part>());
    let mean = total / count as f32;
    let reach = parts.iter().fold(Part::ZERO, |reach, &part| reach.max((part - mean).abs()));
    if reach.max_element() < MIN_CONTRAST / 2.0 {
        return (0, Color::DEFAULT, color_of(mean));
    }

    // Measured from the mean, the error left is least where one side's sum is longest for its weight.
    let (splits, mut lengths, mut sums) = (1 << (count - 1), [0.0_f32; SPLITS], [0.0_f32; SPLITS]);
    for channel in 0..if reach.w > 0.0 { 4 } else { 3 } {
        let offset = |part: usize| parts[part][channel] - mean[channel];
        sums[..4].copy_from_slice(&[0.0, offset(0), offset(1), offset(0) + offset(1)]);
        for part in 2..count - 1 {
            let ((without, with), offset) = (sums.split_at_mut(1 << part), offset(part));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + offset);
        }
        lengths[..splits].iter_mut().zip(sums).for_each(|(length, sum)| *length += sum * sum);
    }
    // The mask rides in the low bits of its score, so that one maximum finds both.
    let scores = lengths[..splits].iter().zip(&WEIGHTS[count]).zip(0..);
    let scores = scores
        .map(|((length, weight), mask)| (length * weight).to_bits() as i32 & !(SPLITS as i32 - 1) | mask);
    let mask = (scores.fold(0, i32::max) as usize % SPLITS) as u8;

    let taken = (0..count).map(|part| parts[part] * f32::from(mask >> part & 1)).sum::<Part>();
    let size = mask.count_ones().max(1) as f32;
    let (paper, ink) = (taken / size, (total - taken) / (count as f32 - size));
    if paper.w > ink.w + 0.5 || (bright_ink && paper.w > ink.w - 0.5 && brightness(paper) > brightness(ink)) {
        (mask, color_of(paper), color_of(ink))
    } else {
        (!mask & (u8::MAX >> (PARTS - count)), color_of(ink), color_of(paper))
    }
}
