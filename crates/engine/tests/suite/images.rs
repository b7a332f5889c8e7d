//! Images in a save.

use std::rc::Rc;
use std::sync::Arc;

use runegrid_art::{Sheet, load_picture, save_png};
use runegrid_core::{Color, Embedded, Flip, Image, Picture, Random, Reel, Size, Vec2, vec2};
use runegrid_ecs::Registry;
use runegrid_engine::{Context, Harness, Position, Setup};
use runegrid_saves::Save;

fn noise(seed: u64) -> Picture {
    let mut random = Random::new(seed);
    let mut picture = Picture::new((64, 64));
    for at in picture.area().points() {
        picture.set(at, Color::hex(random.bits() as u32));
    }
    picture
}

fn assets_with(picture: &Picture) -> Embedded {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.png");
    save_png(picture, &path).unwrap();
    Embedded::new().with("art/hero.png", std::fs::read(path).unwrap())
}

fn game_with(assets: Embedded) -> Harness {
    Harness::with(
        Context::wait,
        Setup { size: Size::new(20, 6), assets: Rc::new(assets), ..Setup::default() },
    )
}

fn walk(sheet: Picture) -> Reel {
    Reel::from_sheet(&Arc::new(sheet), (8, 8), [3, 9, 20], 0.1)
}

fn hero_walk(assets: &Embedded) -> Reel {
    walk(load_picture(assets, "art/hero.png").unwrap())
}

/// Gives the game two images that share `reel`, and one of a plain colour, and plays part of the way through the reel.
fn play(game: &mut Harness, reel: &Reel) {
    let image = Image::new(reel.clone(), vec2(8.0, 4.0));
    let flipped = Image {
        anchor: vec2(0.25, 1.0),
        flip: Flip::HORIZONTAL,
        flips_about_anchor: true,
        tint: Color::PINK,
        ..image.clone()
    };
    game.world().spawn((Position(vec2(4.0, 5.0)), image));
    game.world().spawn((Position(vec2(13.0, 5.0)), flipped));
    game.world().spawn((Position(vec2(19.0, 1.0)), Image::new(Color::RED, Vec2::ONE)));
    game.advance(8);
}

fn play_and_save(game: &mut Harness, reel: &Reel) -> Save {
    play(game, reel);
    game.context().snapshot(&Registry::default()).unwrap()
}

fn restored(save: &Save, assets: Embedded) -> Harness {
    let mut game = game_with(assets);
    game.context().restore(save, &Registry::default()).unwrap();
    game
}

#[test]
fn images_go_on_as_they_would_have() {
    let assets = assets_with(&noise(1));
    let mut old = game_with(assets.clone());
    let save = play_and_save(&mut old, &hero_walk(&assets));
    assert_eq!(restored(&save, assets).advance(7).screen(), old.advance(7).screen());
}

#[test]
fn a_sheet_that_is_an_asset_takes_little_room() {
    let assets = assets_with(&noise(1));
    let save = play_and_save(&mut game_with(assets.clone()), &hero_walk(&assets));
    let size = save.to_bytes(1).unwrap().len();
    assert!(size < 2000, "{size}");
}

#[test]
fn a_sheet_that_is_an_asset_follows_the_games_art() {
    let assets = assets_with(&noise(1));
    let save = play_and_save(&mut game_with(assets.clone()), &hero_walk(&assets));

    let mut with_new_art = game_with(Embedded::new());
    play(&mut with_new_art, &walk(noise(2)));
    assert_eq!(restored(&save, assets_with(&noise(2))).advance(1).screen(), with_new_art.advance(1).screen());
}

#[test]
fn a_sheet_that_the_games_assets_would_not_give_again_is_saved_as_pixels() {
    let assets = assets_with(&noise(1));
    let mut drawn_on = load_picture(&assets, "art/hero.png").unwrap();
    drawn_on.set((26, 2), Color::RED);
    let from_other_files = load_picture(&assets_with(&noise(2)), "art/hero.png").unwrap();
    for sheet in [noise(3), drawn_on, from_other_files] {
        let mut old = game_with(assets.clone());
        let save = play_and_save(&mut old, &walk(sheet));
        assert_eq!(restored(&save, Embedded::new()).advance(1).screen(), old.advance(1).screen());
    }
}

#[test]
fn a_sheet_that_has_gone_is_named_in_the_error() {
    let assets = assets_with(&noise(1));
    let save = play_and_save(&mut game_with(assets.clone()), &hero_walk(&assets));
    let error = game_with(Embedded::new()).context().restore(&save, &Registry::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the save's \"images\" is not usable: art/hero.png: cannot read it: no such file is built into the program"
    );
}

#[test]
fn a_loaded_image_that_is_told_to_play_its_reel_does_not_start_again() {
    let reel = walk(noise(1));
    let save = play_and_save(&mut game_with(Embedded::new()), &reel);
    let mut game = restored(&save, Embedded::new());
    let image = game.world().query_mut::<&mut Image>().into_iter().next().unwrap();
    image.play(&reel);
    assert!(image.age > 0.05, "{}", image.age);
}

#[test]
fn images_that_are_declared_transient_are_left_out() {
    let mut game = game_with(Embedded::new());
    game.world().spawn((Image::new(walk(noise(1)), Vec2::ONE),));
    let save = game.context().snapshot(Registry::default().transient::<Image>()).unwrap();
    assert_eq!(save.names().collect::<Vec<_>>(), ["random", "stage", "world"]);
}

/// The assets of [`assets_with`], and a sheet whose tag "run" plays two parts of that picture.
fn assets_with_sheet() -> Embedded {
    let json = r#"{
        "frames": [{"frame": {"x": 0, "y": 0, "w": 64, "h": 32}}, {"frame": {"x": 0, "y": 32, "w": 64, "h": 32}}],
        "meta": {"frameTags": [{"name": "run", "from": 0, "to": 1}]}
    }"#;
    assets_with(&noise(1)).with("art/hero.json", json.as_bytes())
}

#[test]
fn the_images_of_a_sheet_go_on_as_they_would_have() {
    let assets = assets_with_sheet();
    let hero = Sheet::load(&assets, "art/hero.json").unwrap();
    let mut old = game_with(assets.clone());
    let save = play_and_save(&mut old, hero.reel("run").unwrap());
    assert_eq!(restored(&save, assets).advance(7).screen(), old.advance(7).screen());
}

#[test]
fn the_frames_of_a_sheet_are_saved_by_name() {
    let assets = assets_with_sheet();
    let hero = Sheet::load(&assets, "art/hero.json").unwrap();
    let save = play_and_save(&mut game_with(assets.clone()), hero.reel("run").unwrap());

    // A picture that was saved as pixels would have no name, and so be no part of the sheet.
    let mut game = restored(&save, assets);
    let images = game.world().query_mut::<&Image>();
    let frames: Vec<usize> = images.into_iter().filter_map(|image| hero.frame_of(image)).collect();
    assert_eq!(frames, [1, 1]);
}
