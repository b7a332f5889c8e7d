use runegrid_core::{Vec2, vec2};
use runegrid_tiles::Level;

use crate::files::{TILESET, map, named_layer};

// The positions of these objects are in pixels, two to a tile.
const SNAIL_SPAWN: &str = r#"<object type="Snail Spawn" x="5" y="2"/>"#;
const SPAWN: &str = r#"<object type="spawn" x="7" y="2"/>"#;
const PLAYER: &str = r#"<object type="player" x="9" y="2"/>"#;

/// Where the player starts in a level of 5 by 3 tiles, whose floor has a pit at the left.
fn start_among(objects: &[&str]) -> Vec2 {
    let floor = named_layer("Ground", "0,0,0,0,0, 0,0,0,0,0, 0,1,1,1,1");
    let objects = format!("<objectgroup>{}</objectgroup>", objects.concat());
    Level::new(map(5, 3, &[TILESET, &floor, &objects])).unwrap().spawn()
}

#[test]
fn a_player_beats_a_spawn() {
    assert_eq!(start_among(&[SNAIL_SPAWN, SPAWN, PLAYER]), vec2(4.5, 2.0));
}

#[test]
fn a_plain_spawn_marks_the_start() {
    assert_eq!(start_among(&[SNAIL_SPAWN, SPAWN]), vec2(3.5, 2.0));
}

#[test]
fn with_only_an_enemys_spawn_the_start_is_on_the_leftmost_ground() {
    assert_eq!(start_among(&[SNAIL_SPAWN]), vec2(1.5, 2.0));
}

#[test]
fn a_start_in_a_wall_moves_to_the_nearest_ground() {
    assert_eq!(start_among(&[r#"<object name="player" x="7" y="5.5"/>"#]), vec2(3.5, 2.0));
}

#[test]
fn a_start_over_a_pit_moves_to_the_nearest_ground() {
    assert_eq!(start_among(&[r#"<object name="player" x="1" y="2"/>"#]), vec2(1.5, 2.0));
}
