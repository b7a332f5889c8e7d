//! A game's frames as bytes, for any terminal: the process's own, or one far away.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use runegrid_core::text::Printable;
use runegrid_core::{ColorDepth, Request, Size};
use runegrid_engine::Game;
use runegrid_raster::Flattener;

use crate::encoder::Encoder;
use crate::steady::Steadier;

/// Turns a game's frames and requests into what to send to a terminal.
#[derive(Debug)]
pub struct Painter {
    colors: ColorDepth,
    flattener: Flattener,
    steadier: Steadier,
    encoder: Encoder,
    title: String,
}

impl Painter {
    /// What to send first. It saves the title, and asks for the alternate screen; no cursor; no wrapping; mouse, focus and
    /// paste reports; and the kitty keyboard protocol with all its flags.
    pub const ENTER: &[u8] = b"\x1b[22;2t\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[?2004h\x1b[>31u";
    /// What to send next. It asks for the kitty keyboard flags, and then for the identity, whose answer comes last.
    pub const QUERIES: &[u8] = b"\x1b[?u\x1b[c";
    /// What to send last. It ends any frame, margins and colours that were left unfinished, and undoes the rest.
    pub const LEAVE: &[u8] =
        b"\x1b[?2026l\x1b[r\x1b[m\x1b[<u\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\
        \x1b[?7h\x1b[?25h\x1b[?1049l\x1b[23;2t";
    /// A picture that has not moved for this long should be painted once more, to settle.
    pub const SETTLE_DELAY: Duration = Duration::from_millis(100);

    /// A painter for a terminal with this many colours.
    pub fn new(colors: ColorDepth) -> Self {
        Self {
            colors,
            flattener: Flattener::default(),
            steadier: Steadier::default(),
            encoder: Encoder::new(colors),
            title: String::new(),
        }
    }

    /// Makes the next frame send everything: after a resize, or when something else has written to the terminal.
    pub fn invalidate(&mut self) {
        self.encoder.invalidate();
        self.title.clear();
    }

    /// Whether the terminal has the last frame exactly, and not just [closely](Steadier).
    pub fn is_exact(&self) -> bool {
        self.steadier.is_exact()
    }

    /// Draws `game`, and adds to `bytes` what makes a terminal of `size` show that: exactly, if it `settles`. It also takes the
    /// game's requests, and adds those.
    pub fn paint(&mut self, game: &mut Game, size: Size, settles: bool, bytes: &mut Vec<u8>) {
        let before = bytes.len();
        let frame = game.draw();
        let cells = self.flattener.flatten(frame, size, self.colors);
        let cells = self.steadier.steady(cells, frame.has_moving_picture && !settles);
        bytes.extend(self.encoder.encode(cells, frame.cursor));
        if frame.title != self.title {
            self.title.clone_from(&frame.title);
            bytes.extend(format!("\x1b]2;{}\x07", Printable(&self.title)).bytes());
        }
        encode_requests(game, bytes);
        game.note_sent(bytes.len() - before);
    }
}

/// Takes the game's requests, and adds to `bytes` those that a terminal can carry out.
pub(crate) fn encode_requests(game: &mut Game, bytes: &mut Vec<u8>) {
    for request in game.take_requests() {
        if let Request::Copy(text) = request {
            bytes.extend(format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)).bytes());
        }
    }
}
