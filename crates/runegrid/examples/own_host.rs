//! A host of your own. This one reads a line for each turn, and prints the screen as plain text.

use std::io::BufRead;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{Game, TICK};

fn main() -> runegrid::Result<()> {
    let mut x = 0;
    let scene = move |cx: &mut Context| {
        x += cx.input.presses('d') as i32 - cx.input.presses('a') as i32;
        cx.screen.print((0, 0), "Type a and d, and then Enter", Color::WHITE);
        cx.screen.put((x, 1), '@', Color::GOLD);
    };
    let (mut game, mut flattener) =
        (Game::new(scene, Setup { size: Size::new(40, 2), ..Setup::default() }), Flattener::default());

    for line in [Ok(String::new())].into_iter().chain(std::io::stdin().lock().lines()) {
        // A host gives time and events,
        game.step(
            TICK,
            line?
                .chars()
                .flat_map(|key| [KeyState::Press, KeyState::Release].map(|state| Event::key(key, state))),
        );
        // and shows the frame. One with a clock would then sleep for `game.wake()`.
        let frame = game.draw();
        print!("{}", flattener.flatten(frame, frame.size, ColorDepth::None));
    }
    game.finish().map_err(runegrid::Error::new)
}
