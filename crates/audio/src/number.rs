//! Keeping a game's numbers from reaching the mix as noise.

use std::ops::RangeInclusive;

/// Clamps `value` to `range`. A value that is not a number counts as 0, since one such sample would poison a whole mix.
pub fn within(value: f32, range: RangeInclusive<f32>) -> f32 {
    let number = if value.is_nan() { 0.0 } else { value };
    number.clamp(*range.start(), *range.end())
}
