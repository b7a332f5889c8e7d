//! Replays, played on a scene that takes input in every way.

use runegrid::host::run_headless;
use runegrid::prelude::*;
use runegrid::{Game, Replay};

/// A scene with a binding, a node, a save and some controls.
#[derive(Default)]
struct InputSink {
    name: String,
    volume: u8,
    row: Option<usize>,
}

impl Scene for InputSink {
    fn start(&mut self, cx: &mut Context) {
        cx.input.bind_axis("run", Axis::new([Key::Left], [Key::Right]));
        cx.stage.add(Node::new((6, 3)).at((30, 0)).with(behaviours::Drag).with(behaviours::Pan));
        // A replay holds the saves that its run found, which may be invalid. An error is fine, as long as nothing panics.
        _ = cx.slots("game", 1).read("auto");
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Context) {
        Window::new("Desk").at((0, 0)).show(ui, |ui| {
            ui.text_box("Name", &mut self.name);
            ui.slider("Volume", &mut self.volume, 0..=10);
            ui.list("Rows", &mut self.row, &["a", "b"]);
        });
    }
}

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let replay = Replay::load(&Embedded::new().with("main", input.to_vec()), "main")?;
    let setup = Setup { replay: Some(replay), tick_limit: Some(12), ..Setup::default() };
    let mut game = Game::new(InputSink::default(), setup);
    run_headless(&mut game);
    game.draw();
    Ok(())
}

/// The mouse drags the node, and then the window.
const DRAGS: &str = r#"{"runegrid_replay":1,"seed":1,"size":{"width":40,"height":9},"abilities":{"cell_size":{"width":8,"height":16}},"ticks":9}
        [1,{"mouse":{"action":{"press":"left"},"position":{"x":31,"y":1},"pixel":{"x":250,"y":20}}}]
        [2,{"mouse":{"action":"move","position":{"x":33,"y":2}}}]
        [3,{"mouse":{"action":{"press":"left"},"position":{"x":3,"y":0}}}]
        [4,{"mouse":{"action":"move","position":{"x":5,"y":1}}}]"#;

pub fn seeds() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../../crates/engine/tests/suite/format-1.replay").into(),
        include_bytes!("../../../crates/engine/tests/suite/format-1-with-saves.replay").into(),
        DRAGS.into(),
    ]
}
