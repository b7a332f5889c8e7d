//! What a save can hold.

use std::collections::HashMap;

use runegrid_core::{Cell, Color, Point, Surface};
use runegrid_saves::Save;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::helpers::save_with;

#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: &T) {
    assert_eq!(&save_with(value).get::<T>("value").unwrap(), value);
}

fn refusal_of(value: &impl Serialize) -> String {
    Save::default().put("value", value).unwrap_err().to_string()
}

#[test]
fn what_would_load_as_none_is_refused() {
    #[derive(Serialize)]
    struct Poisoned;

    for refusal in [refusal_of(&[(1, Some(Poisoned))]), refusal_of(&Some(None::<u8>))] {
        assert!(refusal.contains("would load as `None`"), "{refusal}");
    }
}

#[test]
fn other_nested_options_come_back() {
    assert_round_trips(&Some(Some(1)));
    assert_round_trips(&Some(vec![None::<u8>]));
    assert_round_trips(&Some(Ok::<(), u8>(())));
    assert_round_trips(&None::<()>);
}

#[test]
fn every_number_comes_back() {
    assert_round_trips(&f64::INFINITY);
    assert_round_trips(&u128::MAX);
    assert_round_trips(&0.1_f32);
    assert!(save_with(f32::NAN).get::<f32>("value").unwrap().is_nan());
}

#[test]
fn a_map_with_any_key_comes_back() {
    assert_round_trips(&HashMap::from([(Point::new(1, 2), "long ".repeat(9999))]));
}

#[test]
fn a_missing_value_is_an_error_that_names_it() {
    assert_eq!(save_with(1).get::<u8>("gold").unwrap_err().to_string(), "the save has no \"gold\"");
}

#[test]
fn a_value_of_another_type_is_an_error() {
    let message = save_with(1).get::<String>("value").unwrap_err().to_string();
    assert!(message.contains("expected string"), "{message}");
}

#[test]
fn a_value_that_is_too_deep_to_read_back_is_refused() {
    #[derive(Serialize)]
    struct Chain(Vec<Chain>);

    let mut deep = Chain(Vec::new());
    for _ in 0..300 {
        deep = Chain(vec![deep]);
    }
    let refusal = refusal_of(&deep);
    assert!(refusal.ends_with("nested more than 256 deep"), "{refusal}");
}

#[test]
fn a_large_save_comes_back_from_the_file() {
    let numbers: Vec<u32> = (0..1_000_000).collect();
    let file = save_with(&numbers).to_bytes(1).unwrap();
    let (save, _version) = Save::from_bytes(&file, 1).unwrap();
    assert_eq!(save.get::<Vec<u32>>("value").unwrap(), numbers);
}

fn uniform_surface() -> Surface {
    Surface::filled((240, 67), Cell::new('.', Color::GRAY.on(Color::NAVY)))
}

#[test]
fn a_uniform_surface_takes_under_two_kilobytes() {
    let size = save_with(uniform_surface()).to_bytes(1).unwrap().len();
    assert!(size < 2048, "{size}");
}

#[test]
fn a_surface_comes_back_from_the_file() {
    let file = save_with(uniform_surface()).to_bytes(1).unwrap();
    let (save, _version) = Save::from_bytes(&file, 1).unwrap();
    assert_eq!(save.get::<Surface>("value").unwrap(), uniform_surface());
}
