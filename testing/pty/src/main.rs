//! A game that misbehaves on request, for the tests beside it to run in a pseudo-terminal.

use std::thread;

use runegrid::prelude::*;

/// The game under test. Q quits, P panics, T causes a panic on another thread, and H hangs. B keeps it busy with a frame of noise
/// each tick. It shows any other text that is typed.
#[derive(Default)]
struct Probe {
    is_busy: bool,
    last_text: String,
}

impl Scene for Probe {
    fn update(&mut self, cx: &mut Context) {
        match cx.input.text() {
            "q" => cx.quit(),
            "p" => panic!("the dragon ate the stack"),
            "t" => {
                let other_thread = thread::spawn(|| panic!("a helper tripped"));
                other_thread.join().expect_err("it has panicked");
            }
            "h" => loop {
                thread::park();
            },
            "b" => self.is_busy = true,
            "" => {}
            text => text.clone_into(&mut self.last_text),
        }

        if self.is_busy {
            for at in cx.screen.area().points() {
                let color = Color::hex(cx.random.bits() as u32);
                cx.screen.put(at, '#', color);
            }
        } else {
            cx.wait();
        }

        let status = format!(
            "ready {} releases={} text={}",
            cx.screen.size(),
            cx.abilities.key_releases,
            self.last_text
        );
        cx.screen.print((0, 0), status, Color::GOLD);
    }
}

fn main() -> runegrid::Result<()> {
    runegrid::run_with_args(Probe::default())?;
    println!("goodbye");
    Ok(())
}
