//! The smallest game. Escape quits.

use runegrid::prelude::*;

fn main() -> runegrid::Result<()> {
    runegrid::run(|cx: &mut Context| {
        cx.screen.print((2, 1), "Hello, grid!", Color::GOLD);
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
    })
}
