//! The SSH server, on loopback, through russh's client. `cli/tests/openssh.rs` has those that need the real one.

mod access;
mod client;
mod endings;
mod same_screens;
mod saves;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use runegrid_core::*;
use runegrid_engine::*;
use runegrid_saves::{Save, SaveError};
use runegrid_ssh::{Access, Limits, Server, ServerOptions, Visitor};
use tempfile::TempDir;

use client::{Login, Player, key};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A server on a thread of this process, and its folder.
struct Place {
    folder: TempDir,
    address: SocketAddr,
}

fn options(folder: &Path, access: Access) -> ServerOptions {
    ServerOptions {
        listen: "127.0.0.1:0".into(),
        folder: Some(folder.to_owned()),
        ..ServerOptions::new(access)
    }
}

impl Place {
    fn serve<S: Scene>(
        options: impl FnOnce(&Path) -> ServerOptions,
        factory: impl Fn(&Visitor) -> S + Send + Sync + 'static,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::bind(options(folder.path())).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.serve(factory));
        Self { folder, address }
    }

    /// It serves [`Probe`] to anyone.
    fn with(limits: Limits) -> Self {
        Self::serve(
            |folder| ServerOptions { limits, ..options(folder, Access::Anyone) },
            |_| Probe::default(),
        )
    }

    /// Somebody with the key of this `number`, whose game has drawn.
    fn player(&self, number: u8) -> Player {
        let mut player = Player::connect(self.address, Login::Key(number)).unwrap();
        player.wait_for("score");
        player
    }
}

/// The folder of the saves of the key with this `number`.
fn saves_of(server_folder: &Path, number: u8) -> PathBuf {
    let fingerprint = key(number).public_key().fingerprint(russh::keys::HashAlg::Sha256);
    let name: String = fingerprint.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    server_folder.join("saves").join(name)
}

#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < TIMEOUT, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// X scores, L loads the last score, and W writes 40 KB to a new slot. Q quits, F fails, P panics and H hangs. A paste is shown.
#[derive(Default)]
struct Probe {
    score: u32,
    written: u32,
    note: String,
}

impl Probe {
    /// A game that has not scored leaves the saves alone, so that several can share a key.
    fn save(&self, slot: &str, cx: &Context) -> Result<(), SaveError> {
        if self.score > 0 {
            cx.slots("probe", 1).write(slot, Save::default().put("score", &self.score)?)?;
        }
        Ok(())
    }

    fn obey(&mut self, key: char, cx: &mut Context) -> Result<(), SaveError> {
        match key {
            'x' => self.score += 1,
            'l' => {
                let save = cx.slots("probe", 1).read("end")?;
                self.note = format!("loaded {:?}", save.map(|save| save.get::<u32>("score").unwrap()));
            }
            'w' => {
                let noise: Vec<_> = (0..4500).map(|_| cx.random.bits()).collect();
                cx.slots("probe", 1)
                    .write(&format!("big {}", self.written), Save::default().put("noise", &noise)?)?;
                self.written += 1;
                self.note = format!("written {}", self.written);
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
        for event in cx.input.events().to_vec() {
            match event {
                Event::Text(key) => self.obey(key, cx).unwrap_or_else(|error| self.note = error.to_string()),
                Event::Paste(text) => {
                    let whole = text::glyphs(&text).filter(|glyph| glyph.grapheme().is_some()).count();
                    self.note = format!("{whole} whole");
                }
                _ => {}
            }
        }
        cx.screen.print(
            (0, 0),
            format!("score {}, keeps saves: {}", self.score, cx.abilities.keeps_saves),
            Color::WHITE,
        );
        cx.screen.print_wrapped((0, 1, 80, 5), &*self.note, Align::Left);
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
