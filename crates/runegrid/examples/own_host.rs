//! A host of your own. This one reads a line for each turn, and prints the screen as plain text.

use std::sync::mpsc;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{RunOptions, TICK, Waker};

/// What ends the host's sleep.
enum News {
    Line(String),
    EndOfInput,
    Woken,
}

fn main() -> runegrid::Result<()> {
    let mut x = 0;
    let scene = move |cx: &mut Context| {
        x += cx.input.presses('d') as i32;
        x -= cx.input.presses('a') as i32;
        cx.screen.print((0, 0), "Type a and d, and then Enter", Color::WHITE);
        cx.screen.put((x, 1), '@', Color::GOLD);
    };
    let options = RunOptions { size: Some(Size::new(40, 2)), ..RunOptions::default() };
    let abilities = Abilities { colors: ColorDepth::None, ..Abilities::default() };
    let mut run = options.embed(scene, Folder::default(), abilities)?;
    let game = run.game();

    // The game wakes its host when another thread has news for it, and when a signal has ended it.
    let (sender, news) = mpsc::channel();
    let for_waker = sender.clone();
    game.set_host_waker(Waker::new(move || {
        // This fails only once the loop below has ended.
        _ = for_waker.send(News::Woken);
    }));
    std::thread::spawn(move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            sender.send(News::Line(line))?;
        }
        sender.send(News::EndOfInput)
    });

    let mut flattener = Flattener::default();
    let mut events = Vec::new();
    while !game.is_over() {
        // A host gives time and events, carries out the requests that it can, and shows the frame.
        game.step(TICK, events.drain(..));
        for request in game.take_requests() {
            println!("The game asks for {request:?}");
        }
        let frame = game.draw();
        print!("{}", flattener.flatten(frame, frame.size, abilities.colors));

        // One with a clock would sleep for `game.wake()` at most.
        match news.recv()? {
            News::Line(line) => {
                for key in line.chars() {
                    events.extend([Event::key(key, KeyState::Press), Event::key(key, KeyState::Release)]);
                }
            }
            News::EndOfInput => break,
            News::Woken => {}
        }
    }
    run.end()
}
