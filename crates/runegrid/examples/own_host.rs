//! A host of your own. This one reads a line for each turn, and prints the screen as plain text.

use std::sync::mpsc;

use runegrid::prelude::*;
use runegrid::raster::Flattener;
use runegrid::{RunOptions, TICK, Waker};

/// A message that wakes the host.
enum Message {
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

    // The game wakes its host when another thread has called its waker, and when a signal has ended the game.
    let (sender, messages) = mpsc::channel();
    let waker_sender = sender.clone();
    game.set_host_waker(Waker::new(move || {
        // This fails only once the loop below has ended.
        _ = waker_sender.send(Message::Woken);
    }));
    std::thread::spawn(move || {
        // A read error counts as the end of the input.
        for line in std::io::stdin().lines().map_while(Result::ok) {
            sender.send(Message::Line(line))?;
        }
        sender.send(Message::EndOfInput)
    });

    let mut flattener = Flattener::default();
    let mut events = Vec::new();
    while !game.is_over() {
        // A host passes in time and events, carries out the requests that it can, and shows the frame.
        game.step(TICK, events.drain(..));
        for request in game.take_requests() {
            println!("The game asks for {request:?}");
        }
        let frame = game.draw();
        print!("{}", flattener.flatten(frame, frame.size, abilities.colors));

        // A host with a clock would sleep here for at most `game.wake()`.
        match messages.recv()? {
            Message::Line(line) => {
                for key in line.chars() {
                    events.extend([Event::key(key, KeyState::Press), Event::key(key, KeyState::Release)]);
                }
            }
            Message::EndOfInput => break,
            Message::Woken => {}
        }
    }
    run.end()
}
