//! Random numbers that a replay can repeat.

use std::ops::{Range, RangeInclusive};

/// What [`Random::range`] takes: `a..b` or `a..=b`, of whole numbers.
pub trait Span<T> {
    /// The number that `below` chooses, given how many there are.
    fn choose(self, below: impl FnOnce(u128) -> u64) -> T;
}

macro_rules! spans {
    ($($whole:ty)*) => {$(
        impl Span<$whole> for Range<$whole> {
            fn choose(self, below: impl FnOnce(u128) -> u64) -> $whole {
                self.start.wrapping_add(below((self.end as i128 - self.start as i128).max(0) as u128) as $whole)
            }
        }

        impl Span<$whole> for RangeInclusive<$whole> {
            fn choose(self, below: impl FnOnce(u128) -> u64) -> $whole {
                let (first, last) = self.into_inner();
                first.wrapping_add(below((last as i128 - first as i128 + 1).max(0) as u128) as $whole)
            }
        }
    )*};
}

spans!(i32 i64 u8 u16 u32 u64 usize);

/// A seeded random generator (SplitMix64). It is not for secrets.
///
/// Replays depend on its exact numbers in every release, which general-purpose crates do not promise.
///
/// ```
/// # use runegrid_core::Random;
/// let mut random = Random::new(7);
/// let rolls: std::collections::BTreeSet<u8> = (0..99).map(|_| random.range(1..=6)).collect();
/// assert!(rolls.into_iter().eq(1..=6));
///
/// let mut cards = [1, 2, 3, 4, 5];
/// random.shuffle(&mut cards);
/// assert!(!cards.is_sorted() && (1..=5).all(|card| cards.contains(&card)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Random {
    state: u64,
}

impl Random {
    /// A generator that always gives the same numbers for this seed.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Sixty-four random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    fn below(&mut self, count: u128) -> u64 {
        ((u128::from(self.bits()) * count) >> 64) as u64
    }

    /// A whole number in `range`, or its start if it is empty.
    pub fn range<T>(&mut self, range: impl Span<T>) -> T {
        range.choose(|count| self.below(count))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.range(0..=last)));
    }
}
