//! A game that can be ended in every way, and leaves a save for each hook that has run. `.ci/endings.py` plays it in a
//! window, and `.ci/browser.py` on a page.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use runegrid::prelude::*;
use runegrid::{RunOptions, Waker, clap};

#[derive(clap::Args)]
struct Flags {
    /// Act as if these keys were typed, one a tick, for a host that has no keyboard
    #[arg(long, default_value = "")]
    keys: String,
    /// Run in a loop of this program's own, which returns early once the game has seen R
    #[arg(long)]
    embedded: bool,
}

/// The game under test. X scores. Q quits, F fails, P panics, H hangs and E exits the process. B keeps it busy with a frame of
/// noise each tick, and S makes its saving slow. N shows the size of the screen and a random number. R sends the host a request,
/// which makes the loop of an embedded game return.
#[derive(Default)]
struct Probe {
    /// The keys from `--keys` that are still to come.
    scripted_keys: VecDeque<char>,
    score: u32,
    is_busy: bool,
    is_slow: bool,
    /// What N has added to the status.
    note: String,
}

impl Probe {
    fn save(&self, slot: &str, cx: &Context) -> Result<(), SaveError> {
        cx.slots("endings", 1).write(slot, Save::default().put("score", &self.score)?)
    }

    fn act_on(&mut self, key: char, cx: &mut Context) {
        match key {
            'x' => self.score += 1,
            'q' => cx.quit(),
            'f' => cx.fail("the dragon has won"),
            'p' => panic!("the dragon ate the stack"),
            'h' => loop {
                std::thread::park();
            },
            'e' => std::process::exit(7),
            'b' => self.is_busy = true,
            's' => self.is_slow = true,
            'n' => self.note = format!(" on {} with {}", cx.screen.size(), cx.random.bits()),
            'r' => cx.copy("return"),
            _ => {}
        }
    }
}

impl Scene for Probe {
    fn update(&mut self, cx: &mut Context) {
        let typed = cx.input.text().to_owned();
        for key in typed.chars() {
            self.act_on(key, cx);
        }
        if let Some(key) = self.scripted_keys.pop_front() {
            self.act_on(key, cx);
        }

        if self.is_busy {
            for at in cx.screen.area().points() {
                let color = Color::hex(cx.random.bits() as u32);
                cx.screen.put(at, '#', color);
            }
        } else if self.scripted_keys.is_empty() {
            cx.wait();
        }

        let status = format!("score {}{}", self.score, self.note);
        cx.screen.print((0, 0), &status, Color::GOLD);
        cx.set_title(&status);
    }

    fn autosave(&mut self, cx: &mut Context) -> runegrid::Result<()> {
        Ok(self.save("autosave", cx)?)
    }

    fn end(&mut self, cx: &mut Context) {
        if self.is_slow {
            std::thread::sleep(Duration::from_secs(3));
        }
        if let Err(error) = self.save("end", cx) {
            cx.fail(error);
        }
    }
}

fn run_embedded(options: &RunOptions, probe: Probe) -> runegrid::Result<()> {
    let mut run = options.embed(probe, Embedded::new(), Abilities::default())?;
    let game = run.game();
    let (sender, woken) = mpsc::channel();
    game.set_host_waker(Waker::new(move || {
        // Sending fails only once the loop has ended.
        _ = sender.send(());
    }));

    let mut stepped_at = Instant::now();
    while !game.is_over() {
        // A wake-up and a timeout both lead to a step.
        _ = woken.recv_timeout(game.wake().unwrap_or(Duration::MAX));
        let now = Instant::now();
        game.step(now - stepped_at, []);
        stepped_at = now;

        let requests = game.take_requests();
        if !requests.is_empty() {
            // This drops the run without calling `end`, which is the case under test.
            return Ok(());
        }
    }
    run.end()
}

fn main() -> runegrid::Result<()> {
    let (options, flags) = RunOptions::from_args_and::<Flags>();
    let probe = Probe { scripted_keys: flags.keys.chars().collect(), ..Probe::default() };
    if flags.embedded { run_embedded(&options, probe) } else { options.run(probe) }
}
