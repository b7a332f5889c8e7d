//! Random numbers that a replay can repeat.

use std::ops::{Range, RangeInclusive};

/// A seeded generator of random numbers. A game draws from the one in `cx.random`.
///
/// The same seed produces the same numbers on every platform and in every release, which general-purpose crates do not
/// promise. Replays and tests depend on that, so take all of a game's randomness from `cx.random`, or from a generator
/// that you seed from it. The algorithm is SplitMix64, which is not for secrets.
///
/// | To get | Call |
/// |---|---|
/// | An integer or a float in a range | [`range`](Self::range) |
/// | A yes or a no | [`chance`](Self::chance) |
/// | One item of a slice | [`pick`](Self::pick) |
/// | A new order | [`shuffle`](Self::shuffle) |
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut random = Random::new(7);
/// let roll = random.range(1..=6);
/// assert!((1..=6).contains(&roll));
///
/// let speed: f32 = random.range(0.5..2.0);
/// assert!((0.5..2.0).contains(&speed));
///
/// // The same seed produces the same numbers.
/// assert_eq!(Random::new(7).range(1..=6), roll);
/// ```
#[doc(alias = "Rng")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Random {
    state: u64,
}

impl Random {
    /// Makes a generator that always produces the same numbers for this seed.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Returns 64 random bits.
    #[doc(alias = "next_u64")]
    pub fn bits(&mut self) -> u64 {
        // The constants and shifts are those that define SplitMix64.
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Returns a random integer or float in `range`, which is `a..b` or `a..=b`.
    ///
    /// The range `a..b` never returns `b`. An empty range returns its start.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let mut random = Random::new(1);
    /// let damage = random.range(5..9);
    /// assert!((5..9).contains(&damage));
    ///
    /// let drift = vec2(random.range(-1.0..=1.0), 0.0);
    /// assert!(drift.length() <= 1.0);
    /// ```
    #[doc(alias = "gen_range", alias = "random_range")]
    pub fn range<T>(&mut self, range: impl SampleRange<T>) -> T {
        range.sample(self.bits())
    }

    /// Returns a random number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        const PRECISION: u32 = f32::MANTISSA_DIGITS;
        let numerator = self.bits() >> (u64::BITS - PRECISION);
        numerator as f32 / (1 << PRECISION) as f32
    }

    /// Returns true with this probability, which is from 0 to 1.
    #[doc(alias = "gen_bool", alias = "random_bool")]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// Picks one of `items` at random, or `None` if there are none.
    #[doc(alias = "choose")]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let index = self.range(0..items.len());
        items.get(index)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let chosen = self.range(0..=last);
            items.swap(last, chosen);
        }
    }
}

/// A range that [`Random::range`] takes: `a..b` or `a..=b`.
///
/// The numbers may be `i32`, `i64`, `u8`, `u16`, `u32`, `u64`, `usize`, `f32` or `f64`.
pub trait SampleRange<T> {
    /// Turns 64 random bits into a number in this range.
    fn sample(self, bits: u64) -> T;
}

// With one `impl` for all numbers, the compiler knows that the result has the type of the bounds. It can then see that
// `random.range(0.5..2.0) * speed` is an `f32` if `speed` is.
impl<T: SampleUniform> SampleRange<T> for Range<T> {
    fn sample(self, bits: u64) -> T {
        T::sample_half_open(self.start, self.end, bits)
    }
}

impl<T: SampleUniform> SampleRange<T> for RangeInclusive<T> {
    fn sample(self, bits: u64) -> T {
        let (first, last) = self.into_inner();
        T::sample_inclusive(first, last, bits)
    }
}

/// A number that can be sampled uniformly from a [`SampleRange`].
pub trait SampleUniform {
    fn sample_half_open(start: Self, end: Self, bits: u64) -> Self;
    fn sample_inclusive(first: Self, last: Self, bits: u64) -> Self;
}

/// Scales `bits` to an integer below `count`, or to 0 if `count` is not positive.
fn scale_below(count: i128, bits: u64) -> u64 {
    let count = count.max(0) as u128;
    ((u128::from(bits) * count) >> u64::BITS) as u64
}

macro_rules! impl_sample_uniform_for_integers {
    ($($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless, reason = "`i128::from` takes no `usize`")]
        impl SampleUniform for $integer {
            fn sample_half_open(start: Self, end: Self, bits: u64) -> Self {
                let count = end as i128 - start as i128;
                start.wrapping_add(scale_below(count, bits) as Self)
            }

            fn sample_inclusive(first: Self, last: Self, bits: u64) -> Self {
                let count = last as i128 - first as i128 + 1;
                first.wrapping_add(scale_below(count, bits) as Self)
            }
        }
    )*};
}

impl_sample_uniform_for_integers!(i32 i64 u8 u16 u32 u64 usize);

macro_rules! impl_sample_uniform_for_floats {
    ($($float:ty)*) => {$(
        impl SampleUniform for $float {
            fn sample_half_open(start: Self, end: Self, bits: u64) -> Self {
                Self::sample_inclusive(start, end.next_down(), bits)
            }

            fn sample_inclusive(first: Self, last: Self, bits: u64) -> Self {
                if (first..=last).is_empty() {
                    return first;
                }
                let fraction = bits as Self / u64::MAX as Self;
                // `last - first` could overflow, so each end is weighted by itself.
                let value = first * (1.0 - fraction) + last * fraction;
                // Rounding can pass an end, and an infinite end can give NaN, which `clamp` would keep.
                value.max(first).min(last)
            }
        }
    )*};
}

impl_sample_uniform_for_floats!(f32 f64);
