//! The games, and the keys with which each is played.

use std::path::Path;
use std::time::Instant;

use runegrid::host::Session;
use runegrid::prelude::*;
use runegrid::{Error, Game, Result, TICK};
use runegrid_platformer::Platformer;

use super::scenes::{self, BusyPage};
use crate::corpus::find_file;

/// Six seconds of play.
pub const FRAMES: usize = 360;
/// The frames of the first second, in which the screen is first painted and the caches fill.
pub const UNCOUNTED_FRAMES: usize = 60;

/// The levels of other people's games: the name of each case, and its file in the corpus.
const STRANGERS_LEVELS: [(&str, &str); 2] =
    [("leap", "leap/tiles/map_everything.tmx"), ("pirate", "Super-Pirate-World/data/levels/1.tmx")];

/// What a terminal with the kitty keyboard protocol answers to the host's queries. The keys below are in that protocol.
const ANSWERS: &str = "\x1b[?31u\x1b[?62c";
const PRESS_RIGHT: &str = "\x1b[C";
const PRESS_SPACE: &str = "\x1b[32u";
const RELEASE_SPACE: &str = "\x1b[32;1:3u";
const TAP_UP: &str = "\x1b[A\x1b[1;1:3A";
const TAP_DOWN: &str = "\x1b[B\x1b[1;1:3B";
const TAP_RIGHT: &str = "\x1b[C\x1b[1;1:3C";
const TAP_LEFT: &str = "\x1b[D\x1b[1;1:3D";

pub struct Case {
    pub name: &'static str,
    scene: Box<dyn Fn() -> Box<dyn Scene>>,
    /// What the terminal sends before a frame.
    keys: fn(usize) -> &'static str,
}

impl Case {
    fn new<S: Scene>(
        name: &'static str,
        keys: fn(usize) -> &'static str,
        scene: impl Fn() -> S + 'static,
    ) -> Self {
        Self { name, scene: Box::new(move || Box::new(scene())), keys }
    }

    fn of_level(name: &'static str, level: Level) -> Self {
        Self::new(name, run_and_jump, move || Platformer::of_level(level.clone(), name))
    }

    /// Starts the game on one thread, in a true-colour terminal of `size`.
    pub fn start(&self, size: Size) -> Play {
        let now = Instant::now();
        let variable = |name: &str| match name {
            "TERM" => Some("xterm-256color".to_owned()),
            "COLORTERM" => Some("truecolor".to_owned()),
            _ => None,
        };
        let mut session = Session::new(size, variable, now);
        session.receive(ANSWERS.as_bytes(), now);
        let setup = Setup { size, abilities: session.abilities(), threads: false, ..Setup::default() };
        let mut game = Game::new((self.scene)(), setup);

        // A session's time begins with its first step, which ticks nothing.
        let mut bytes = Vec::new();
        session.advance(&mut game, now, &mut bytes);
        session.note_sent();
        Play { game, session, keys: self.keys, now, frame: 0 }
    }
}

/// A game in a session, whose clock moves by one tick a frame.
pub struct Play {
    pub game: Game,
    session: Session,
    keys: fn(usize) -> &'static str,
    now: Instant,
    frame: usize,
}

impl Play {
    /// Does all that a host does for a frame, from reading the keys to adding the frame's bytes to `bytes`.
    pub fn next_frame(&mut self, bytes: &mut Vec<u8>) {
        self.session.receive((self.keys)(self.frame).as_bytes(), self.now);
        self.now += TICK;
        self.frame += 1;
        self.session.advance(&mut self.game, self.now, bytes);
        self.session.note_sent();
    }

    /// Adds to `bytes` the session's last frame, which makes a moving picture exact.
    pub fn finish(&mut self, bytes: &mut Vec<u8>) {
        self.session.finish(&mut self.game, bytes);
    }
}

pub fn all(corpus: Option<&Path>) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (name, (_, level)) in ["meadow", "caverns", "keep"].into_iter().zip(runegrid_platformer::levels()?) {
        cases.push(Case::of_level(name, level));
    }
    if let Some(corpus) = corpus {
        for (name, file) in STRANGERS_LEVELS {
            cases.push(Case::of_level(name, load_level(corpus, file)?));
        }
    }
    cases.push(Case::new("flight", turn, runegrid_flight::alone));
    cases.push(Case::new("dungeon", wander, runegrid_dungeon::new_run));
    cases.push(Case::new("gui", scroll_down, BusyPage::default));
    cases.push(Case::new("layers", |_| "", scenes::translucent_layers));
    Ok(cases)
}

fn load_level(corpus: &Path, file: &str) -> Result<Level> {
    let Some(path) = find_file(corpus, file) else {
        return Err(Error::new(format!("{} does not hold {file}", corpus.display())));
    };
    let map = Map::load(&Folder::new(corpus), path.strip_prefix(corpus)?)?;
    Ok(Level::new(map)?)
}

/// Runs to the right, and jumps three times in two seconds.
fn run_and_jump(frame: usize) -> &'static str {
    if frame == 0 {
        return PRESS_RIGHT;
    }
    match frame % 40 {
        10 => PRESS_SPACE,
        30 => RELEASE_SPACE,
        _ => "",
    }
}

fn turn(frame: usize) -> &'static str {
    if frame == 0 { PRESS_RIGHT } else { "" }
}

/// Takes a step in every frame, back and forth and round a square.
fn wander(frame: usize) -> &'static str {
    let sides = [TAP_RIGHT, TAP_DOWN, TAP_LEFT, TAP_UP];
    sides[frame / 2 % sides.len()]
}

fn scroll_down(_: usize) -> &'static str {
    TAP_DOWN
}
