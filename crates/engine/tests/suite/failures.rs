//! `?` in scenes, systems and `main`.

use std::rc::Rc;

use runegrid::prelude::*;
use runegrid::{Game, TICK};

const PARSE_ERROR: &str = "invalid digit found in string";

fn fail() -> Result<u32, std::num::ParseIntError> {
    "x".parse()
}

/// The error that ends `scene` within a few ticks.
fn error_of(scene: impl Scene) -> String {
    let mut game = Game::new(scene, Setup::default());
    game.step(TICK * 3, []);
    assert!(game.is_over());
    game.finish().unwrap_err().to_string()
}

#[test]
fn an_error_in_try_start_ends_the_game() {
    struct Broken;
    impl Scene for Broken {
        fn try_start(&mut self, _: &mut Context) -> runegrid::Result<()> {
            fail()?;
            Ok(())
        }
    }
    assert_eq!(error_of(Broken), PARSE_ERROR);
}

#[test]
fn a_scene_that_failed_to_start_is_neither_updated_nor_drawn() {
    struct Broken;
    impl Scene for Broken {
        fn try_start(&mut self, _: &mut Context) -> runegrid::Result<()> {
            fail()?;
            Ok(())
        }

        fn update(&mut self, _: &mut Context) {
            panic!("it was updated");
        }

        fn draw(&self, _: &mut DrawContext) {
            panic!("it was drawn");
        }
    }
    let scenes = Scenes::new()
        .with("title", || {
            |cx: &mut Context| {
                cx.scenes.switch("level");
            }
        })
        .with("level", || Broken);
    let mut game = Game::new(scenes, Setup::default());
    game.step(TICK, []);
    game.draw();
    assert_eq!(game.finish().unwrap_err().to_string(), PARSE_ERROR);
}

#[test]
fn an_error_in_try_update_ends_the_game() {
    struct Broken;
    impl Scene for Broken {
        fn try_update(&mut self, _: &mut Context) -> runegrid::Result<()> {
            fail()?;
            Ok(())
        }
    }
    assert_eq!(error_of(Box::new(Broken) as Box<dyn Scene>), PARSE_ERROR);
}

#[test]
fn a_scene_with_a_gui_and_try_update_does_not_sleep() {
    struct Busy;
    impl Scene for Busy {
        fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
            ui.label("Busy");
        }

        fn try_update(&mut self, _: &mut Context) -> runegrid::Result<()> {
            Ok(())
        }
    }
    assert_eq!(Harness::new(with_start(|_| Ok(Busy))).advance(3).game().wake(), Some(TICK));
}

#[test]
fn an_error_in_a_closure_ends_the_game() {
    let scene = |_: &mut Context| {
        fail()?;
        Ok(())
    };
    assert_eq!(error_of(scene), PARSE_ERROR);
}

#[test]
fn an_error_in_a_gui_ends_the_game() {
    let scene = with_ui(|_, _| {
        fail()?;
        Ok(())
    });
    assert_eq!(error_of(scene), PARSE_ERROR);
}

#[test]
fn an_error_in_a_system_ends_the_game() {
    let scene = with_start(|cx| {
        cx.systems.add("broken", |_| {
            fail()?;
            Ok(())
        });
        Ok(())
    });
    assert_eq!(error_of(scene), PARSE_ERROR);
}

#[test]
fn an_error_in_building_a_scene_ends_the_game() {
    let scene = with_start(|_| {
        fail()?;
        Ok(Context::wait)
    });
    assert_eq!(error_of(scene), PARSE_ERROR);
}

#[test]
#[should_panic(expected = "not written yet")]
fn a_closure_that_only_panics_is_a_scene() {
    Harness::new(|_: &mut Context| panic!("not written yet"));
}

#[test]
fn a_main_that_returns_a_boxed_error_prints_the_plain_message() {
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        Err(runegrid::Error::from(fail().unwrap_err()))?
    }
    assert_eq!(format!("{:?}", main().unwrap_err()), PARSE_ERROR);
}

fn load_text(bytes: &[u8]) -> Result<String, String> {
    let assets = Rc::new(Embedded::new().with("intro.txt", bytes.to_vec()));
    let mut game = Harness::with(Context::wait, Setup { assets, ..Setup::default() });
    game.context().load_text("intro.txt").map_err(|error| error.to_string())
}

#[test]
fn a_text_file_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["é\nb".as_bytes(), "\u{feff}é\r\nb".as_bytes(), "é\rb".as_bytes(), &utf16] {
        assert_eq!(load_text(bytes).as_deref(), Ok("é\nb"), "{bytes:?}");
    }
}

#[test]
fn a_text_file_in_another_encoding_is_an_error() {
    assert_eq!(
        load_text(b"caf\xe9").unwrap_err(),
        "cannot read intro.txt: it is not Unicode text; save it as UTF-8"
    );
}

#[test]
fn a_missing_picture_is_an_error_that_names_it() {
    let error = Harness::new(Context::wait).context().load_picture("hero.png").unwrap_err().to_string();
    assert!(error.starts_with("hero.png"), "{error}");
}
