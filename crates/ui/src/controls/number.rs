//! The numbers that a slider or a number box can hold.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use runegrid_core::text;

/// How many steps Page Up and Page Down move.
pub(super) const STEPS_PER_PAGE: i64 = 10;

/// What a [`Slider`](super::Slider) or a [`NumberBox`](super::NumberBox) can hold: any integer of up to 64 bits, `f32` or
/// `f64`.
pub trait Number: Copy + PartialOrd + Display + FromStr + 'static {
    /// Whether numbers of this type can have a fraction.
    const HAS_FRACTION: bool;

    /// The `f64` that is nearest to this number.
    fn to_f64(self) -> f64;

    /// This number, with `step` added `count` times.
    fn stepped(self, step: Self, count: i64) -> Self;

    /// A step that suits `range`: 1 for an integer, and for a float about a hundredth of the range, up to 1.
    fn default_step(range: &RangeInclusive<Self>) -> Self;

    /// This number as text, with as many decimals as `step` has.
    fn to_text(self, step: Self) -> String {
        format!("{self:.*}", decimals(step))
    }

    /// The number in `range` that is nearest to this one. NaN becomes the start of the range.
    fn clamped(self, range: &RangeInclusive<Self>) -> Self {
        if range.contains(&self) {
            self
        } else if self > *range.end() {
            *range.end()
        } else {
            *range.start()
        }
    }
}

/// How many digits `number` shows after its point.
pub(super) fn decimals(number: impl Display) -> usize {
    match number.to_string().split_once('.') {
        Some((_, fraction)) => fraction.len(),
        None => 0,
    }
}

/// The width of the longer of `range`'s two bounds, written with as many decimals as `step` has.
pub(super) fn widest_text<T: Number>(range: &RangeInclusive<T>, step: T) -> i32 {
    let start_width = text::width(&range.start().to_text(step));
    let end_width = text::width(&range.end().to_text(step));
    start_width.max(end_width)
}

macro_rules! impl_for_integers {
    ($($type:ty)*) => {$(
        #[allow(clippy::cast_lossless, reason = "`From` would serve only some of these types")]
        impl Number for $type {
            const HAS_FRACTION: bool = false;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn stepped(self, step: Self, count: i64) -> Self {
                let distance = (step as i128).saturating_mul(count.into());
                let sum = (self as i128).saturating_add(distance);
                sum.clamp(Self::MIN as i128, Self::MAX as i128) as Self
            }

            fn default_step(_: &RangeInclusive<Self>) -> Self {
                1
            }
        }
    )*};
}

macro_rules! impl_for_floats {
    ($($type:ty)*) => {$(
        impl Number for $type {
            const HAS_FRACTION: bool = true;

            fn to_f64(self) -> f64 {
                self.into()
            }

            fn stepped(self, step: Self, count: i64) -> Self {
                let sum = self.to_f64() + step.to_f64() * count as f64;
                // The sum is rounded through text, so that three steps of 0.1 make 0.3.
                let own_decimals = decimals(self).min(Self::DIGITS as usize - 1);
                let decimals = decimals(step).max(own_decimals);
                match format!("{sum:.decimals$}").parse::<Self>() {
                    // Adding zero turns -0 into 0.
                    Ok(rounded) => rounded + 0.0,
                    Err(_) => self,
                }
            }

            fn default_step(range: &RangeInclusive<Self>) -> Self {
                let magnitude = (range.end() - range.start()).log10().round();
                let power = (magnitude - 2.0).clamp(-12.0, 0.0);
                // Parsing gives the nearest float, as `powf` may not. It fails only if the range runs backwards or has NaN.
                format!("1e{power:.0}").parse().unwrap_or(1.0)
            }
        }
    )*};
}

impl_for_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
impl_for_floats!(f32 f64);
