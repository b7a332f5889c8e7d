//! Loading files again when they are saved.

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use runegrid::Waker;
use runegrid::art::save_png;
use runegrid::prelude::*;
use tempfile::TempDir;

/// A game's folder of assets.
struct Files(TempDir);

impl Files {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, text: &str) -> Self {
        let files = Self::new();
        files.save(name, text);
        files
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn save_picture(&self, name: &str, size: (i32, i32), color_at: impl Fn(Point) -> Color) {
        let mut picture = Picture::new(size);
        for at in picture.area().points() {
            picture.set(at, color_at(at));
        }
        save_png(&picture, self.path(name)).unwrap();
    }

    fn setup(&self) -> Setup {
        Setup { size: Size::new(50, 6), assets: Rc::new(Folder::new(self.0.path())), ..Setup::default() }
    }

    fn play(&self, scene: impl Scene) -> Harness {
        Harness::with(scene, self.setup())
    }
}

const SHOWN_ROW: usize = 5;

fn read_lives(cx: &mut Context) -> runegrid::Result<u32> {
    let text = cx.load_text("lives.txt")?;
    text.parse().map_err(|_| runegrid::Error::new(format!("lives.txt: {text} is no number")))
}

/// A sleeping scene that shows what `load` returns.
fn showing<T: ToString + 'static>(
    load: impl FnMut(&mut Context) -> runegrid::Result<T> + 'static,
) -> impl Scene {
    with_start(|cx| {
        let value = cx.live(load)?;
        Ok(move |cx: &mut Context| {
            cx.screen.print((0, SHOWN_ROW as i32), value.get().to_string(), Color::WHITE);
            cx.wait();
        })
    })
}

/// Starts a loader that returns nothing, and counts its calls.
fn count_loads(cx: &mut Context) -> Rc<Cell<u32>> {
    let count = Rc::new(Cell::new(0));
    let for_loader = Rc::clone(&count);
    let load = move |cx: &mut Context| {
        for_loader.set(for_loader.get() + 1);
        read_lives(cx)?;
        Ok(())
    };
    cx.live(load).unwrap();
    count
}

#[test]
fn a_saved_file_is_loaded_again() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(showing(read_lives));
    files.save("lives.txt", "4");
    assert_eq!(game.reload().rows(), ["", "", "", "", "", "4"]);
}

#[test]
fn a_broken_save_keeps_the_last_good_value_and_shows_the_error() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(showing(read_lives));
    files.save("lives.txt", "many");
    assert_eq!(
        game.reload().advance(600).rows(),
        [" Not reloaded. lives.txt: many is no number", "", "", "", "", "3"]
    );
}

#[test]
fn an_error_that_names_no_file_is_given_the_one_that_was_saved() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(showing(|cx| Ok(cx.load_text("lives.txt")?.parse::<u8>()?)));
    files.save("lives.txt", "300");
    assert_eq!(
        game.reload().rows()[..2],
        [" Not reloaded. lives.txt: number too large to fit", " in target type"]
    );
}

#[test]
fn the_error_goes_when_the_save_is_undone() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(showing(read_lives));
    files.save("lives.txt", "many");
    game.reload();
    files.save("lives.txt", "3");
    assert_eq!(game.reload().rows(), ["", "", "", "", "", "3"]);
}

#[test]
fn a_scene_that_opens_while_a_file_is_broken_gets_the_last_good_one() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(Scenes::new().with("level", || showing(read_lives)));
    files.save("lives.txt", "many");
    game.context().scenes.switch("level");
    assert_eq!(game.advance(1).rows(), [" Not reloaded. lives.txt: many is no number", "", "", "", "", "3"]);
}

#[test]
fn a_file_that_was_never_good_is_an_error() {
    let files = Files::with("lives.txt", "many");
    let error = files.play(Context::wait).context().live(read_lives).unwrap_err();
    assert_eq!(error.to_string(), "lives.txt: many is no number");
}

#[test]
fn a_file_that_a_save_begins_to_name_is_followed_though_it_is_missing() {
    let files = Files::with("index.txt", "index.txt");
    let mut game = files.play(showing(|cx| Ok(cx.load_text(cx.load_text("index.txt")?)?)));
    files.save("index.txt", "new/part.txt");
    game.reload();
    files.save("New/Part.txt", "found");
    assert_eq!(game.reload().rows(), ["", "", "", "", "", "found"]);
}

#[test]
fn a_new_file_in_a_listed_folder_counts_as_a_change() {
    let files = Files::with("levels/1.txt", "");
    let mut game = files.play(showing(|cx| Ok(cx.assets.list("levels".as_ref())?.len())));
    files.save("levels/2.txt", "");
    assert_eq!(game.reload().rows()[SHOWN_ROW], "2");
}

#[test]
fn a_save_that_changes_nothing_loads_nothing() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(Context::wait);
    let loads = count_loads(game.context());
    files.save("lives.txt", "3");
    game.reload();
    assert_eq!(loads.get(), 1);
}

#[test]
fn a_change_is_taken_once() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(Context::wait);
    let mut lives = game.context().live(read_lives).unwrap();
    let before = lives.take_change();
    files.save("lives.txt", "4");
    game.reload();
    assert_eq!([before, lives.take_change(), lives.take_change()], [None, Some(Rc::new(4)), None]);
}

#[test]
fn a_value_that_is_dropped_takes_its_error_with_it() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(Context::wait);
    let lives = game.context().live(read_lives).unwrap();
    files.save("lives.txt", "many");
    game.reload();
    drop(lives);
    assert_eq!(game.advance(1).rows()[0], "");
}

fn sign(cx: &mut Context) -> runegrid::Result<()> {
    let node = cx.stage.add(Surface::default());
    cx.live(move |cx| {
        cx.stage[node].surface = Surface::from_text(cx.load_text("lives.txt")?);
        Ok(())
    })?;
    Ok(())
}

fn sign_and_menu() -> Scenes {
    Scenes::new().with("sign", || with_start(sign)).with("menu", || Context::wait)
}

#[test]
fn a_paused_scene_is_reloaded_with_its_own_stage() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(sign_and_menu());
    game.context().scenes.push("menu");
    game.advance(1);
    files.save("lives.txt", "4");
    assert_eq!(game.reload().rows()[0], "4");
}

#[test]
fn a_loader_with_no_value_ends_with_its_scene() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(sign_and_menu());
    let loads = count_loads(game.context());
    game.context().scenes.switch("menu");
    game.advance(1);
    files.save("lives.txt", "4");
    game.reload();
    assert_eq!(loads.get(), 1);
}

#[test]
fn a_loader_in_the_start_up_code_lasts_for_the_whole_game() {
    let files = Files::with("title.txt", "Lanterns");
    let mut game = files.play(with_start(|cx| {
        cx.live(|cx| {
            let title = cx.load_text("title.txt")?;
            cx.set_title(&title);
            Ok(())
        })?;
        Ok(Scenes::new().with("menu", || Context::wait))
    }));
    files.save("title.txt", "Glowworms");
    assert_eq!(game.reload().game().frame().title, "Glowworms");
}

#[test]
fn nothing_is_reloaded_in_a_recording_or_its_replay() {
    let files = Files::with("lives.txt", "3");
    let mut recorded = Harness::with(showing(read_lives), Setup { record: true, ..files.setup() });
    let replay = recorded.advance(5).game().recording();
    let mut replayed = Harness::with(showing(read_lives), Setup { replay, ..files.setup() });
    files.save("lives.txt", "4");
    assert_eq!([&recorded.reload().rows()[SHOWN_ROW], &replayed.reload().rows()[SHOWN_ROW]], ["3", "3"]);
}

#[test]
fn nothing_is_reloaded_for_a_remote_player() {
    let files = Files::with("lives.txt", "3");
    let player = runegrid::host::RemotePlayer {
        size: Size::new(9, 9),
        abilities: Abilities::default(),
        storage: None,
    };
    let mut run = runegrid::RunOptions::default()
        .start_remote(Context::wait, Folder::new(files.path("")), player)
        .unwrap();
    let loads = count_loads(run.game().context_mut());
    // A loader that is kept holds the other reference.
    assert_eq!(Rc::strong_count(&loads), 1);
}

#[test]
fn no_loader_is_kept_for_built_in_assets() {
    let assets = Rc::new(Embedded::new().with("lives.txt", b"3"));
    let mut game = Harness::with(Context::wait, Setup { assets, ..Setup::default() });
    assert_eq!(Rc::strong_count(&count_loads(game.context())), 1);
}

#[test]
fn a_save_wakes_a_sleeping_game() {
    let files = Files::with("lives.txt", "3");
    let mut game = Harness::with(showing(read_lives), Setup { threads: true, ..files.setup() });
    let (sender, woken) = mpsc::channel();
    // A test that has ended no longer listens.
    game.game().set_host_waker(Waker::new(move || _ = sender.send(())));
    files.save("new.txt", "4");
    fs::rename(files.path("new.txt"), files.path("lives.txt")).unwrap();
    woken.recv_timeout(Duration::from_secs(20)).unwrap();
    assert_eq!(game.advance(1).rows()[SHOWN_ROW], "4");
}

/// A scene whose hero covers two cells of the last row, and is told in each tick to play the reel that `cut` made.
fn hero(cut: fn(&std::sync::Arc<Picture>) -> Reel) -> impl Scene {
    with_start(move |cx| {
        let reel = cut(&cx.load_picture("hero.png")?);
        cx.world.spawn((Position(vec2(1.0, 6.0)), Image::new(reel.clone(), vec2(2.0, 1.0))));
        Ok(move |cx: &mut Context| {
            for image in cx.world.query_mut::<&mut Image>() {
                image.play(&reel);
            }
        })
    })
}

fn hero_colors(game: &Harness) -> [Color; 2] {
    [0, 1].map(|column| game.screen().row(SHOWN_ROW as i32)[column].background)
}

#[test]
fn an_image_shows_its_part_of_a_saved_picture() {
    let files = Files::new();
    files.save_picture("hero.png", (4, 2), |_| Color::RED);
    let mut game = files.play(hero(|sheet| Reel::from_sheet(sheet, (2, 2), [1], 1.0)));
    files.save_picture("hero.png", (4, 2), |at| if at.x < 2 { Color::RED } else { Color::BLUE });
    assert_eq!(hero_colors(game.reload()), [Color::BLUE, Color::BLUE]);
}

#[test]
fn an_image_of_a_whole_picture_shows_all_of_a_larger_one() {
    let files = Files::new();
    files.save_picture("hero.png", (1, 1), |_| Color::RED);
    let mut game = files.play(hero(|picture| picture.into()));
    files.save_picture("hero.png", (2, 2), |at| if at.x == 0 { Color::LIME } else { Color::BLUE });
    assert_eq!(hero_colors(game.reload()), [Color::LIME, Color::BLUE]);
}

#[test]
fn a_broken_picture_leaves_the_last_good_one() {
    let files = Files::new();
    files.save_picture("hero.png", (1, 1), |_| Color::RED);
    let mut game = files.play(hero(|picture| picture.into()));
    files.save_picture("hero.png", (1, 1), |_| Color::BLUE);
    game.reload();
    files.save("hero.png", "");
    assert_eq!(hero_colors(game.reload()), [Color::BLUE, Color::BLUE]);
}

#[test]
fn a_picture_from_a_save_is_reloaded() {
    let files = Files::new();
    files.save_picture("hero.png", (1, 1), |_| Color::RED);
    let save = files.play(hero(|picture| picture.into())).context().snapshot(&Registry::default()).unwrap();
    let mut game = files.play(Context::wait);
    game.context().restore(&save, &Registry::default()).unwrap();
    files.save_picture("hero.png", (1, 1), |_| Color::BLUE);
    assert_eq!(hero_colors(game.reload()), [Color::BLUE, Color::BLUE]);
}

#[test]
fn a_save_does_not_keep_the_old_pixels_of_a_reloaded_picture() {
    let files = Files::new();
    files.save_picture("hero.png", (1, 1), |_| Color::RED);
    let mut first_game = files.play(hero(|picture| picture.into()));
    files.save_picture("hero.png", (1, 1), |_| Color::BLUE);
    let save = first_game.reload().context().snapshot(&Registry::default()).unwrap();
    let mut game = files.play(Context::wait);
    game.context().restore(&save, &Registry::default()).unwrap();
    assert_eq!(hero_colors(game.advance(1)), [Color::BLUE, Color::BLUE]);
}

/// Saves a sheet whose frames are each one pixel of `colors`, and last a second. The tag "run" is the frames `from` to `to`.
fn save_sheet(files: &Files, colors: &[Color], from: usize, to: usize) {
    files.save_picture("hero.png", (colors.len() as i32, 1), |at| colors[at.x as usize]);
    let frame = |x| format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": 1000}}"#);
    let frames: Vec<String> = (0..colors.len()).map(frame).collect();
    let meta =
        format!(r#"{{"image": "hero.png", "frameTags": [{{"name": "run", "from": {from}, "to": {to}}}]}}"#);
    files.save("hero.json", format!(r#"{{"frames": [{}], "meta": {meta}}}"#, frames.join(",")));
}

/// A sleeping scene whose hero is told in each tick to run.
fn runner(cx: &mut Context) -> runegrid::Result<impl Scene + use<>> {
    let sheet = cx.load_sheet("hero.json")?;
    let hero = cx.world.spawn((Position(vec2(1.0, 6.0)), sheet.image("run", vec2(2.0, 1.0))?));
    Ok(move |cx: &mut Context| -> runegrid::Result<()> {
        cx.world.get::<&mut Image>(hero)?.play(sheet.reel("run")?);
        cx.wait();
        Ok(())
    })
}

#[test]
fn a_sleeping_hero_plays_the_new_frames_of_its_tag() {
    let files = Files::new();
    save_sheet(&files, &[Color::RED], 0, 0);
    let mut game = files.play(with_start(runner));
    save_sheet(&files, &[Color::RED, Color::LIME, Color::BLUE], 1, 2);
    game.reload();
    let shown = [30, 60, 60].map(|ticks| hero_colors(game.advance(ticks))[0]);
    assert_eq!(shown, [Color::LIME, Color::BLUE, Color::LIME]);
}

#[test]
fn a_sheet_follows_the_image_that_it_names() {
    let files = Files::new();
    save_sheet(&files, &[Color::RED], 0, 0);
    let mut game = files.play(with_start(runner));
    files.save_picture("hero.png", (1, 1), |_| Color::BLUE);
    assert_eq!(hero_colors(game.reload()), [Color::BLUE, Color::BLUE]);
}

#[test]
fn a_sprite_of_one_frame_shows_that_frame_of_the_saved_sheet() {
    let files = Files::new();
    save_sheet(&files, &[Color::RED, Color::RED], 0, 1);
    let mut game = files.play(Context::wait);
    let frame = game.context().load_sheet("hero.json").unwrap().frame(1).unwrap();
    let sprite = Sprite::new(frame, Bounds::at(vec2(0.0, 5.0), vec2(2.0, 1.0)));
    game.context().systems.add_draw("hero", move |cx| cx.sprites.push(sprite.clone()));
    save_sheet(&files, &[Color::LIME, Color::BLUE], 0, 1);
    assert_eq!(hero_colors(game.reload()), [Color::BLUE, Color::BLUE]);
}

fn music(cx: &mut Context) {
    cx.sound.music("theme").volume(0.5);
}

#[test]
fn saved_music_goes_on_from_where_it_was() {
    let files = Files::with("theme.tune", "tempo 30 \n sine: c d");
    let mut game = files.play(music);
    game.advance(59).take_requests();
    files.save("theme.tune", "tempo 30 \n sine: c d e f");
    let plays: Vec<_> =
        game.reload().plays().map(|play| (play.sound.seconds(), play.start.round(), play.volume)).collect();
    assert_eq!(plays, [(4.0, 1.0, 0.5)]);
}

#[test]
fn music_can_be_stopped_in_the_tick_in_which_it_is_reloaded() {
    let files = Files::with("theme.tune", "sine: c d");
    let mut game = files.play(|cx: &mut Context| match cx.time.tick {
        0 => music(cx),
        10 => cx.sound.stop_music(0.0),
        _ => {}
    });
    game.advance(9);
    files.save("theme.tune", "sine: e f");
    let last_sample = *game.reload().advance(10).mix().last().unwrap();
    assert_eq!(last_sample.left, 0.0);
}

#[test]
fn a_sound_whose_file_is_made_later_is_found() {
    let files = Files::new();
    let mut game = files.play(Context::wait);
    game.context().load_sound("theme").unwrap_err();
    game.context().sound.play("theme");
    game.advance(1);
    files.save("theme.tune", "sine: c d");
    game.reload().context().sound.play("theme");
    assert_eq!(game.advance(1).played(), ["theme"]);
}

#[test]
fn a_broken_tune_leaves_the_music_playing() {
    let files = Files::with("theme.tune", "sine: c d");
    let mut game = files.play(music);
    game.take_requests();
    files.save("theme.tune", "kazoo: c d");
    assert_eq!(game.reload().requests().len(), 0);
}

#[test]
fn a_loader_that_loads_a_sound_follows_every_save() {
    let files = Files::with("theme.tune", "tempo 60 \n sine: c");
    let mut game = files.play(showing(|cx| Ok(cx.load_sound("theme")?.seconds())));
    let shown = ["c d e f", "c d e f g a"].map(|notes| {
        files.save("theme.tune", format!("tempo 60 \n sine: {notes}"));
        game.reload().rows()[SHOWN_ROW].clone()
    });
    assert_eq!(shown, ["2", "3"]);
}

#[test]
fn a_loader_inside_another_runs_once_for_each_save() {
    let files = Files::with("lives.txt", "3");
    let mut game = files.play(Context::wait);
    let count = Rc::new(Cell::new(0));
    let for_outer = Rc::clone(&count);
    let outer = move |cx: &mut Context| {
        let count = Rc::clone(&for_outer);
        cx.live(move |cx| {
            count.set(count.get() + 1);
            read_lives(cx)?;
            Ok(())
        })?;
        Ok(())
    };
    game.context().live(outer).unwrap();
    for lives in ["4", "5", "6"] {
        files.save("lives.txt", lives);
        game.reload();
    }
    assert_eq!(count.get(), 4);
}

/// The colours of the hero in a new game that has restored a save of `game`.
fn colors_after_restoring(files: &Files, game: &mut Harness) -> [Color; 2] {
    let save = game.context().snapshot(&Registry::default()).unwrap();
    let mut next_game = files.play(Context::wait);
    next_game.context().restore(&save, &Registry::default()).unwrap();
    hero_colors(next_game.advance(1))
}

#[test]
fn a_save_has_all_of_a_picture_that_has_grown() {
    let files = Files::new();
    files.save_picture("hero.png", (1, 1), |_| Color::RED);
    let mut game = files.play(hero(|picture| picture.into()));
    files.save_picture("hero.png", (2, 2), |at| if at.x == 0 { Color::LIME } else { Color::BLUE });
    assert_eq!(colors_after_restoring(&files, game.reload()), [Color::LIME, Color::BLUE]);
}

#[test]
fn a_save_has_the_new_frames_of_a_tag() {
    let files = Files::new();
    save_sheet(&files, &[Color::RED], 0, 0);
    let mut game = files.play(with_start(runner));
    save_sheet(&files, &[Color::RED, Color::BLUE], 1, 1);
    assert_eq!(colors_after_restoring(&files, game.reload()), [Color::BLUE, Color::BLUE]);
}

#[test]
fn a_picture_is_still_reloaded_after_a_quick_save_and_load() {
    let files = Files::new();
    files.save_picture("hero.png", (1, 1), |_| Color::RED);
    let mut game = files.play(Context::wait);
    let picture = game.context().load_picture("hero.png").unwrap();
    game.context().world.spawn((Position(vec2(1.0, 6.0)), Image::new(&picture, vec2(2.0, 1.0))));
    for color in [Color::LIME, Color::BLUE] {
        let save = game.context().snapshot(&Registry::default()).unwrap();
        game.context().restore(&save, &Registry::default()).unwrap();
        files.save_picture("hero.png", (1, 1), |_| color);
        assert_eq!(hero_colors(game.reload()), [color, color]);
    }
}
