//! How much of each channel of a sound reaches each ear.

use glam::{Vec4, Vec4Swizzles};

use super::{BLOCK, Block};
use crate::stream::Stereo;

/// Each vector is for the left ear and the right, twice over, so that two samples are done at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gain {
    /// The share of the ear's own channel.
    own: Vec4,
    /// The share of the other channel.
    other: Vec4,
}

impl Gain {
    pub(super) const SILENT: Self = Self { own: Vec4::ZERO, other: Vec4::ZERO };

    /// As the far ear is turned down, the near one takes more of the far channel, until it has the mean of the two.
    pub(super) fn panned(gain: f32, pan: f32) -> Self {
        let total = Stereo::panned(gain, pan);
        let into_left = gain * (-pan).max(0.0) / 2.0;
        let into_right = gain * pan.max(0.0) / 2.0;
        let other = Vec4::new(into_left, into_right, into_left, into_right);
        Self { own: Vec4::new(total.left, total.right, total.left, total.right) - other, other }
    }
}

/// Adds `block` to `sum`, with a gain that moves evenly from `first` to `last`.
pub(super) fn add_with_gain(sum: &mut Block, block: &Block, first: Gain, last: Gain) {
    const SECOND_SAMPLE: Vec4 = Vec4::new(0.0, 0.0, 1.0, 1.0);

    let own_step = (last.own - first.own) / BLOCK as f32;
    let other_step = (last.other - first.other) / BLOCK as f32;
    let mut own = first.own + own_step * SECOND_SAMPLE;
    let mut other = first.other + other_step * SECOND_SAMPLE;
    let sums: &mut [[f32; 4]] = bytemuck::cast_slice_mut(sum);
    let pairs: &[[f32; 4]] = bytemuck::cast_slice(block);
    for (sum, &pair) in sums.iter_mut().zip(pairs) {
        let pair = Vec4::from(pair);
        *sum = (Vec4::from(*sum) + pair * own + pair.yxwz() * other).into();
        own += own_step * 2.0;
        other += other_step * 2.0;
    }
}
