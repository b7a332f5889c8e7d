//! The game that the tests serve.

use runegrid_core::{Align, Color, Event, text};
use runegrid_engine::{Context, Result, Scene};
use runegrid_saves::{Save, SaveError};

/// A game that shows its score, whether its saves are kept, and the result of the last command or paste.
///
/// X scores, L loads the last score, and W writes 40 KB to a new slot. Q quits, F fails, P panics and H hangs.
#[derive(Default)]
pub struct Probe {
    score: u32,
    slots_written: u32,
    status: String,
}

impl Probe {
    /// A game that has not scored leaves the saves alone, so that several can share a key.
    fn save(&self, slot: &str, cx: &Context) -> Result<(), SaveError> {
        if self.score > 0 {
            cx.slots("probe", 1).write(slot, Save::default().put("score", &self.score)?)?;
        }
        Ok(())
    }

    fn run_command(&mut self, key: char, cx: &mut Context) -> Result<(), SaveError> {
        match key {
            'x' => self.score += 1,
            'l' => {
                let save = cx.slots("probe", 1).read("end")?;
                let score = save.map(|save| save.get::<u32>("score").unwrap());
                self.status = format!("loaded {score:?}");
            }
            'w' => {
                // Random numbers do not compress.
                let noise: Vec<_> = (0..4500).map(|_| cx.random.bits()).collect();
                let slot = format!("big {}", self.slots_written);
                cx.slots("probe", 1).write(&slot, Save::default().put("noise", &noise)?)?;
                self.slots_written += 1;
                self.status = format!("written {}", self.slots_written);
            }
            'q' => cx.quit(),
            'f' => cx.fail("a secret of the server's"),
            'p' => panic!("asked to panic"),
            'h' => loop {
                std::thread::park();
            },
            _ => {}
        }
        Ok(())
    }
}

impl Scene for Probe {
    fn update(&mut self, cx: &mut Context) {
        let events = cx.input.events().to_vec();
        for event in events {
            match event {
                Event::Text(key) => {
                    if let Err(error) = self.run_command(key, cx) {
                        self.status = error.to_string();
                    }
                }
                Event::Paste(pasted) => {
                    let whole = text::glyphs(&pasted).filter(|glyph| glyph.grapheme().is_some()).count();
                    self.status = format!("{whole} whole graphemes");
                }
                _ => {}
            }
        }

        let heading = format!("score {}, keeps saves: {}", self.score, cx.abilities.keeps_saves);
        cx.screen.print((0, 0), heading, Color::WHITE);
        cx.screen.print_wrapped((0, 1, 80, 5), self.status.as_str(), Align::Left);
        cx.wait();
    }

    fn autosave(&mut self, cx: &mut Context) -> Result<()> {
        Ok(self.save("autosave", cx)?)
    }

    fn end(&mut self, cx: &mut Context) {
        if let Err(error) = self.save("end", cx) {
            cx.fail(error);
        }
    }
}
