//! Random numbers.

use std::collections::BTreeSet;

use runegrid_core::{Random, SampleRange};

/// The smallest and largest values of the random bits, and some between.
const BITS: [u64; 5] = [0, 1, u64::MAX / 2, u64::MAX - 1, u64::MAX];

#[test]
fn a_seed_gives_the_numbers_that_replays_hold() {
    assert_eq!(Random::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    assert_eq!(Random::new(0).range(-50..50), 38);
}

#[test]
fn a_die_shows_each_of_its_faces_and_no_other() {
    let mut random = Random::new(7);
    let rolls: BTreeSet<u8> = (0..99).map(|_| random.range(1..=6)).collect();
    assert_eq!(rolls, BTreeSet::from([1, 2, 3, 4, 5, 6]));
}

#[test]
fn a_half_open_float_range_stops_just_short_of_its_end() {
    assert_eq!((0.5..2.0_f32).sample(u64::MAX), 2.0_f32.next_down());
    assert_eq!((-1.0..0.0_f64).sample(u64::MAX), 0.0_f64.next_down());
}

#[test]
fn a_float_range_that_holds_one_number_always_gives_it() {
    for bits in BITS {
        assert_eq!((0.1..0.1_f32.next_up()).sample(bits), 0.1);
        assert_eq!((0.1..=0.1_f64).sample(bits), 0.1);
    }
}

#[test]
fn an_inclusive_float_range_reaches_both_its_ends() {
    assert_eq!((0.5..=2.0_f32).sample(0), 0.5);
    assert_eq!((0.5..=2.0_f32).sample(u64::MAX), 2.0);
}

#[test]
fn the_widest_float_range_does_not_overflow() {
    assert_eq!((f64::MIN..=f64::MAX).sample(u64::MAX / 2), 0.0);
}

#[test]
fn an_infinite_float_range_never_gives_nan() {
    for bits in BITS {
        assert!(!(f32::NEG_INFINITY..=f32::INFINITY).sample(bits).is_nan(), "from {bits}");
    }
}

#[test]
fn an_empty_range_gives_its_start() {
    let mut random = Random::new(1);
    assert_eq!(random.range(3..3), 3);
    assert_eq!(random.range(3.0..3.0), 3.0);
    assert_eq!(random.range(3.0..=1.0), 3.0);
    assert_eq!(random.range(3.0..f32::NAN), 3.0);
}

#[test]
fn floats_spread_evenly_over_their_range() {
    let mut random = Random::new(2);
    let mut counts = [0; 4];
    for _ in 0..4000 {
        let value: f64 = random.range(0.0..4.0);
        counts[value as usize] += 1;
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}

#[test]
fn a_float_takes_its_type_from_what_it_is_multiplied_by() {
    let speed = 2.0_f32;
    let scaled = Random::new(3).range(0.5..2.0) * speed;
    assert_eq!(size_of_val(&scaled), size_of::<f32>());
}

#[test]
fn a_shuffle_changes_only_the_order() {
    let mut cards = [1, 2, 3, 4, 5];
    Random::new(7).shuffle(&mut cards);
    assert_ne!(cards, [1, 2, 3, 4, 5]);
    cards.sort_unstable();
    assert_eq!(cards, [1, 2, 3, 4, 5]);
}
