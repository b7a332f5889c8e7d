//! The forms in which saves hold surfaces, text and animations. Old saves must keep loading, so these never change.

use runegrid_core::{Animation, Color, Surface, markup};
use serde_json::{Value, json};

fn stored_surface() -> Value {
    let mut surface = Surface::from_text("aab\nbaa");
    surface.set_view((1, 0, 2, 2));
    json!(surface)
}

#[test]
fn a_surface_is_stored_as_runs_of_its_different_cells() {
    let stored = stored_surface();
    assert_eq!(stored["cells"][1]["glyph"], "b");
    assert_eq!(stored["runs"], json!([[0, 2], [1, 2], [0, 2]]));
}

#[test]
fn a_surface_loads_as_it_was_stored() {
    let loaded: Surface = serde_json::from_value(stored_surface()).unwrap();
    assert_eq!(json!(loaded), stored_surface());
}

#[test]
fn a_surface_with_wrong_runs_is_refused() {
    let too_few = json!([[0, 5]]);
    let no_such_cell = json!([[2, 6]]);
    let overflowing = json!([[0, u64::MAX], [0, 7]]);
    for runs in [too_few, no_such_cell, overflowing] {
        let mut stored = stored_surface();
        stored["runs"] = runs;
        let error = serde_json::from_value::<Surface>(stored).unwrap_err();
        assert_eq!(error.to_string(), "a surface of 3x2 is too large, or has the wrong number of cells");
    }
}

#[test]
fn the_deferred_colours_of_a_letter_are_stored_as_a_pair() {
    let stored = json!(markup!("[c:r f:default][c:r b:9,x,x]a"));
    assert_eq!(stored[0]["sources"], json!(["Blank", { "Channels": [9, null, null, 255] }]));
}

#[test]
fn a_frame_is_stored_as_a_pair_of_its_surface_and_its_end() {
    let animation = Animation::glyphs("ab", Color::RED, 1.0);
    assert_eq!(json!(animation)["frames"][0], json!([animation.frame(), 0.5]));
}

#[test]
fn an_animation_with_no_frames_is_refused() {
    let mut stored = json!(Animation::glyphs("ab", Color::RED, 1.0));
    stored["frames"] = json!([]);
    let error = serde_json::from_value::<Animation>(stored).unwrap_err();
    assert_eq!(error.to_string(), "an animation has no frames");
}
