//! A game that shows what a player has access to.

use std::path::Path;
use std::sync::mpsc;

use runegrid::prelude::*;

/// A scene that prints what it has access to on its first row. S saves, P panics, and N fills the screen with noise.
pub struct Probe {
    pub player: String,
    /// The player's name is sent on this channel when the game ends.
    pub on_end: mpsc::Sender<String>,
}

impl Scene for Probe {
    fn update(&mut self, cx: &mut Context) {
        let slots = cx.slots("probe", 1);
        assert!(!cx.input.pressed('p'), "asked to panic");
        if cx.input.pressed('s') {
            slots.write(&self.player, &Save::default()).unwrap();
        }
        if cx.input.held('n') {
            fill_with_noise(cx);
        }

        let player = &self.player;
        let size = cx.screen.size();
        let files = reachable_files(cx);
        let network = cx.may_use_network();
        let saves = slots.names().unwrap();
        let f12 = cx.input.held(Key::Function(12));
        let facts = format!("{player} {size} files {files} network {network} saves {saves:?} F12 {f12}");
        cx.screen.print((0, 0), facts, Color::WHITE.on(Color::BLACK));
    }

    fn end(&mut self, _: &mut Context) {
        // Most tests do not listen for this, and have dropped the receiver.
        _ = self.on_end.send(self.player.clone());
    }
}

/// Fills the screen with random colours, which take the most bytes to send.
fn fill_with_noise(cx: &mut Context) {
    for at in cx.screen.area().points() {
        let foreground = Color::hex(cx.random.bits() as u32);
        let background = Color::hex(cx.random.bits() as u32);
        cx.screen.set(at, Cell::new('x', foreground.on(background)));
    }
}

/// Returns how many of the server's files the game can list, or can read by guessing a name.
fn reachable_files(cx: &Context) -> usize {
    let listed = cx.assets.list(Path::new("")).unwrap().len();
    let can_read_a_guess = cx.assets.read(Path::new("Cargo.toml")).is_ok();
    if can_read_a_guess { listed + 1 } else { listed }
}
