//! The games, and the session in which each is played.

use std::path::Path;
use std::time::Instant;

use runegrid::host::Session;
use runegrid::prelude::*;
use runegrid::{Error, Game, Result, TICK};
use runegrid_platformer::Platformer;

use super::players::{self, Player, Runner};
use super::scenes::{self, BusyPage};
use crate::corpus::find_file;

/// Six seconds of play.
pub const FRAMES: usize = 360;
/// The frames of the first second, in which the screen is first painted and the caches fill.
pub const UNCOUNTED_FRAMES: usize = 60;

/// The levels of other people's games: the name of each case, and its file in the corpus.
const STRANGERS_LEVELS: [(&str, &str); 2] =
    [("leap", "leap/tiles/map_everything.tmx"), ("pirate", "Super-Pirate-World/data/levels/1.tmx")];

/// What a terminal with the kitty keyboard protocol answers to the host's queries.
const ANSWERS: &str = "\x1b[?31u\x1b[?62c";

pub struct Case {
    pub name: &'static str,
    scene: Box<dyn Fn() -> Box<dyn Scene>>,
    player: Box<dyn Fn() -> Box<dyn Player>>,
}

impl Case {
    fn new<S: Scene>(
        name: &'static str,
        player: impl Player + Copy + 'static,
        scene: impl Fn() -> S + 'static,
    ) -> Self {
        Self { name, scene: Box::new(move || Box::new(scene())), player: Box::new(move || Box::new(player)) }
    }

    fn of_level(name: &'static str, level: Level) -> Self {
        Self::new(name, Runner::default(), move || Platformer::of_level(level.clone(), name))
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
        Play { game, session, player: (self.player)(), now, frame: 0 }
    }
}

/// A game in a session, whose clock moves by one tick a frame.
pub struct Play {
    pub game: Game,
    session: Session,
    player: Box<dyn Player>,
    now: Instant,
    frame: usize,
}

impl Play {
    /// Does all that a host does for a frame, from reading the keys to adding the frame's bytes to `bytes`.
    pub fn next_frame(&mut self, bytes: &mut Vec<u8>) {
        self.session.receive(self.player.keys(self.frame, &self.game).as_bytes(), self.now);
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
    cases.push(Case::new("flight", players::turn, runegrid_flight::alone));
    cases.push(Case::new("dungeon", players::wander, runegrid_dungeon::new_run));
    cases.push(Case::new("gui", players::scroll_down, BusyPage::default));
    cases.push(Case::new("layers", players::watch, scenes::translucent_layers));
    cases.push(Case::new("fog", players::watch, scenes::drifting_fog));
    cases.push(Case::new("zoom", players::watch, scenes::ZoomingBackdrop::new));
    Ok(cases)
}

fn load_level(corpus: &Path, file: &str) -> Result<Level> {
    let Some(path) = find_file(corpus, file) else {
        return Err(Error::new(format!("{} does not hold {file}", corpus.display())));
    };
    let map = Map::load(&Folder::new(corpus), path.strip_prefix(corpus)?)?;
    Ok(Level::new(map)?)
}
