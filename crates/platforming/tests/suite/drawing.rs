use runegrid::platforming::Framing;
use runegrid::prelude::*;
use runegrid::tiles::MapLayer;

use crate::{FLOOR, PLAYER_SIZE, body, level, play, play_on, player, resource, scene};

const SKY: Color = Color::NAVY;

/// A floor with a tile of `v` where the player starts, in a layer that `change` may alter.
fn level_with_grass(change: impl FnOnce(&mut MapLayer)) -> Level {
    let legend = [
        Legend::tile('#', "solid", Cell::new('#', Color::GREEN)),
        Legend::tile('v', "grass", Cell::new('v', Color::LIME)),
    ];
    // The first line is left out, and the second is an empty row.
    let mut map = Map::from_text("\n\n#", legend.clone());
    let mut grass = Map::from_text("v", legend).layers.remove(0);
    change(&mut grass);
    map.layers.push(grass);
    Level::new(map).unwrap()
}

/// Makes the player show as a block of `@`.
fn dress_player(game: &mut Harness) -> &mut Harness {
    let player = player(game);
    game.world().insert_one(player, Image::new(Cell::new('@', Color::RED), PLAYER_SIZE)).unwrap();
    game.advance(1)
}

fn without_color() -> Abilities {
    Abilities { colors: ColorDepth::None, ..Abilities::default() }
}

/// What is behind the top-left cell of the screen.
fn sky(game: &mut Harness) -> Color {
    game.advance(1).screen().row(0)[0].background
}

/// Whether anything is drawn where the player's left foot is. The player has no image.
fn is_outlined(game: &mut Harness) -> bool {
    let bounds = body(game).bounds();
    let on_screen = resource::<Camera>(game).project(bounds);
    let at = Point::containing(vec2(on_screen.min.x + 0.5, on_screen.max.y - 0.5));
    let cell = game.screen().row(at.y)[at.x as usize];
    cell.glyph != Glyph::SPACE || cell.background != Color::DEFAULT
}

#[test]
fn the_level_is_drawn() {
    assert_eq!(play(FLOOR).rows()[23], "#".repeat(80));
}

#[test]
fn the_level_can_be_switched_off_by_name() {
    let mut game = play(FLOOR);
    game.context().systems.draw.set_enabled("level", false);
    assert_eq!(game.advance(1).rows()[23], "");
}

#[test]
fn a_plain_layer_lies_behind_the_entities() {
    let mut game = Harness::new(scene(level_with_grass(|_| {}), |_| {}));
    assert!(dress_player(&mut game).shows("@"));
}

#[test]
fn a_layer_called_foreground_lies_in_front_of_the_entities() {
    let level = level_with_grass(|grass| grass.name = "Foreground grass".to_owned());
    let mut game = Harness::new(scene(level, |_| {}));
    assert!(!dress_player(&mut game).shows("@"));
}

#[test]
fn a_layer_of_the_class_foreground_lies_in_front_of_the_entities() {
    let level = level_with_grass(|grass| grass.class = "foreground".to_owned());
    let mut game = Harness::new(scene(level, |_| {}));
    assert!(!dress_player(&mut game).shows("@"));
}

#[test]
fn the_layers_after_a_foreground_lie_in_front_too() {
    let mut map = level_with_grass(|_| {}).map().clone();
    let below_grass = map.layer_index("Objects").unwrap();
    map.layers[below_grass].name = "Foreground".to_owned();
    let mut game = Harness::new(scene(Level::new(map).unwrap(), |_| {}));
    assert!(!dress_player(&mut game).shows("@"));
}

#[test]
fn the_framing_gives_a_backdrop() {
    let mut game = play(FLOOR);
    resource::<Framing>(&mut game).backdrop = Some(SKY);
    assert_eq!(sky(&mut game), SKY);
}

#[test]
fn a_maps_own_background_wins_over_the_backdrop() {
    let mut map = level(FLOOR).map().clone();
    map.background = Some(Color::MAROON);
    let mut game = Harness::new(scene(Level::new(map).unwrap(), |_| {}));
    resource::<Framing>(&mut game).backdrop = Some(SKY);
    assert_eq!(sky(&mut game), Color::MAROON);
}

#[test]
fn without_colour_there_is_no_backdrop() {
    let mut game = play_on(without_color(), level(FLOOR));
    resource::<Framing>(&mut game).backdrop = Some(Color::WHITE);
    assert_eq!(game.advance(1).rows()[0], "");
}

#[test]
fn a_layer_with_parallax_is_drawn_only_in_colour() {
    let level = level_with_grass(|grass| grass.parallax.x = 0.5);
    assert!(play_on(Abilities::default(), level.clone()).shows("v"));
    assert!(!play_on(without_color(), level).shows("v"));
}

#[test]
fn bodies_are_outlined_only_while_the_inspector_is_open() {
    let setup = Setup { inspector: true, ..Setup::default() };
    let mut game = Harness::with(scene(level(&["@", &"#".repeat(40)]), |_| {}), setup);
    assert!(!is_outlined(&mut game));
    assert!(is_outlined(game.press(Key::Function(12))));
}
