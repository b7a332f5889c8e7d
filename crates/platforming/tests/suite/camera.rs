use runegrid::platforming::Framing;
use runegrid::prelude::*;

use crate::{FLOOR, body, level, play, player, resource, scene};

/// The default screen shows this many tiles across and down.
const VIEW_SIZE: Vec2 = vec2(20.0, 12.0);

/// A level of 100 by 30 tiles with a floor. The player starts at its left edge.
fn large_level() -> Level {
    let floor = "#".repeat(100);
    // A blank first line would be left out.
    let mut rows = vec!["."; 29];
    rows.push(&floor);
    level(&rows)
}

fn play_large_level() -> Harness {
    Harness::new(scene(large_level(), |_| {}))
}

/// What the camera shows, in tiles.
fn view(game: &mut Harness) -> Bounds {
    resource::<Camera>(game).view()
}

fn teleport(game: &mut Harness, feet: Vec2) -> &mut Harness {
    body(game).position = feet;
    resource::<CameraRig>(game).cut();
    game.advance(1)
}

#[test]
fn the_camera_follows_the_player() {
    let mut game = play_large_level();
    game.hold(Key::Right).advance(240);
    let ahead_of_player = view(&mut game).center().x - body(&mut game).position.x;
    assert!((0.0..4.0).contains(&ahead_of_player), "{ahead_of_player}");
}

#[test]
fn the_camera_shows_nothing_outside_the_level() {
    let mut game = play_large_level();
    assert_eq!(view(&mut game), Bounds::at(vec2(0.0, 18.0), VIEW_SIZE));
}

#[test]
fn the_camera_reaches_past_the_top_of_the_level_to_show_the_player() {
    let mut game = play_large_level();
    let top_of_view = view(teleport(&mut game, vec2(50.0, -5.0))).min.y;
    assert!(top_of_view < body(&mut game).bounds().min.y, "{top_of_view}");
}

#[test]
fn a_rigs_own_bounds_replace_those_of_the_level() {
    let room = Bounds::at(vec2(40.0, 0.0), VIEW_SIZE);
    let mut game = Harness::new(scene(large_level(), move |cx| {
        cx.resources.insert(CameraRig { bounds: Some(room), ..CameraRig::default() });
    }));
    assert_eq!(view(&mut game), room);
}

#[test]
fn a_rig_is_not_left_with_the_bounds_of_the_level() {
    assert_eq!(resource::<CameraRig>(&mut play(FLOOR)).bounds, None);
}

#[test]
fn a_rig_that_flips_shows_whole_screens() {
    let mut game = play_large_level();
    resource::<CameraRig>(&mut game).flips = true;
    teleport(&mut game, vec2(41.0, 13.0));
    assert_eq!(view(&mut game), Bounds::at(vec2(40.0, 12.0), VIEW_SIZE));
}

#[test]
fn the_camera_comes_after_the_games_own_systems() {
    let mut game = play_large_level();
    game.context().systems.add("teleport", |cx: &mut Context| {
        for body in cx.world.query_mut::<&mut Body>() {
            body.position.x = 99.0;
        }
    });
    assert_eq!(view(game.advance(1)).max.x, 100.0);
}

#[test]
fn the_camera_stays_where_it_is_once_the_player_has_gone() {
    let mut game = play_large_level();
    let before = view(teleport(&mut game, vec2(50.0, 29.0)));
    let player = player(&mut game);
    game.world().despawn(player).unwrap();
    assert_eq!(view(game.advance(10)), before);
}

#[test]
fn the_zoom_is_chosen_to_show_at_least_ten_rows_of_tiles() {
    for size in [(80, 24), (200, 24), (120, 50), (60, 12)] {
        let mut game = Harness::with_size(scene(large_level(), |_| {}), size);
        let rows = view(&mut game).size().y;
        assert!(rows >= 10.0, "{rows} in {size:?}");
    }
}

#[test]
fn the_framing_sets_the_zoom() {
    let mut game = play(FLOOR);
    resource::<Framing>(&mut game).zoom = Some(8);
    assert_eq!(view(game.advance(1)).size(), VIEW_SIZE / 2.0);
}

#[test]
fn the_framing_leaves_rows_for_a_status_line() {
    let mut game = play(FLOOR);
    resource::<Framing>(&mut game).status_rows = 2;
    let rows = game.advance(1).rows();
    assert_eq!(rows[21..], ["#".repeat(80), String::new(), String::new()]);
}

#[test]
fn a_paused_level_fills_a_larger_screen() {
    let scenes =
        Scenes::new().with("level", || scene(large_level(), |_| {})).with("menu", || |_: &mut Context| {});
    let mut game = Harness::new(scenes);
    game.context().scenes.push("menu");
    game.advance(1).resize((120, 40));
    assert_eq!(game.rows()[39], "#".repeat(120));
}
