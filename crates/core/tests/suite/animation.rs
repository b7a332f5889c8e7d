//! Playing frames of cells.

use runegrid_core::{Animation, Random, Size, Surface};

/// Makes an animation that plays `a` to `d` once, a tenth of a second each, and advances it by each of `steps` seconds.
fn played(steps: &[f64]) -> Animation {
    let sheet = Surface::from_text("ab\ncd");
    let mut animation = Animation::from_sheet(&sheet, (1, 1), 0.4).once();
    for &seconds in steps {
        animation.advance(seconds);
    }
    animation
}

#[test]
fn the_frames_of_a_sheet_play_row_by_row() {
    assert_eq!(played(&[0.05]).frame().text_rows(), ["a"]);
    assert_eq!(played(&[0.1]).frame().text_rows(), ["b"]);
    assert_eq!(played(&[0.05, 0.15]).frame().text_rows(), ["c"]);
}

#[test]
fn an_animation_that_plays_once_stays_on_its_last_frame() {
    assert_eq!(played(&[9.0]).frame().text_rows(), ["d"]);
    assert_eq!(played(&[9.0, 9.0]).frame().text_rows(), ["d"]);
}

#[test]
fn a_change_of_frame_is_reported_only_in_its_tick() {
    assert!(!played(&[0.05]).just_changed());
    assert!(played(&[0.05, 0.15]).just_changed());
    assert!(played(&[0.2, 9.0]).just_changed());
    assert!(!played(&[9.0, 9.0]).just_changed());
}

#[test]
fn the_end_is_reported_only_in_its_tick() {
    assert!(!played(&[0.05, 0.15]).just_ended());
    assert!(played(&[9.0]).just_ended());
    assert!(!played(&[9.0, 9.0]).just_ended());
}

#[test]
fn stepping_from_the_last_frame_goes_to_the_first() {
    let mut animation = played(&[9.0]);
    animation.step();
    assert_eq!(animation.index(), 0);
}

#[test]
fn stepping_does_not_start_an_animation_that_has_ended() {
    let mut animation = played(&[9.0]);
    animation.step();
    assert!(!animation.playing);
}

#[test]
fn noise_has_as_many_frames_as_were_asked_for() {
    let noise = Animation::noise((3, 2), 5, 1.0, &mut Random::new(1));
    assert_eq!(noise.frames().len(), 5);
}

#[test]
fn an_animation_of_no_frames_shows_no_cells() {
    assert_eq!(Animation::new([], f32::NAN).frame().size(), Size::new(0, 0));
}
