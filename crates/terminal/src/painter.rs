//! A game's frames as bytes, for any terminal: the process's own, or a remote one.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use runegrid_core::text::Printable;
use runegrid_core::{ColorDepth, Size};
use runegrid_engine::{Game, Request};
use runegrid_raster::Flattener;

use crate::encoder::{Encoder, Quirks};
use crate::lossy::LossyFilter;

/// The bytes that undo [`Painter::ENTER`], with `$erase` just before the alternate screen is left.
macro_rules! leave_sequence {
    ($erase:literal) => {
        concat!(
            "\x1b[?2026l",                                  // End the frame.
            "\x1b[r",                                       // Reset the margins.
            "\x1b[m",                                       // Reset the colours.
            "\x1b[<u",                                      // Pop the kitty keyboard flags.
            "\x1b[?9001l",                                  // Leave win32-input-mode.
            "\x1b[?1035;1036r",                             // Restore xterm's settings for NumLock and Alt.
            "\x1b>",                                        // Have the keypad send plain characters.
            "\x1b[?2004l",                                  // Do not bracket pasted text.
            "\x1b[?1004l",                                  // Do not report the focus,
            "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l", // or the mouse.
            "\x1b[?7h",                                     // Wrap lines.
            "\x1b[?25h",                                    // Show the cursor.
            $erase,
            "\x1b[?1049l", // Leave the alternate screen.
            "\x1b[23;2t",  // Restore the title.
        )
        .as_bytes()
    };
}

/// How closely a [`Painter`] makes the terminal match a moving picture, such as a 3D view. Other frames are always exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    /// Changes of colour that are too small to see are left out, which saves many bytes.
    Lossy,
    /// Every cell is made exact: for a picture that has come to rest.
    Exact,
}

/// Turns a game's frames and requests into the bytes to send to a terminal.
///
/// A [`Session`](crate::Session) has a painter, and also decodes input and keeps time. To handle input and time
/// yourself, use a painter directly: send [`ENTER`](Self::ENTER), then whatever [`paint`](Self::paint) produces, and
/// last [`LEAVE`](Self::LEAVE).
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::terminal::{Fidelity, Painter};
/// use runegrid::{Game, TICK};
///
/// let scene = |cx: &mut Context| {
///     cx.screen.print((0, 0), "Hello", Color::GOLD);
/// };
/// let mut game = Game::new(scene, Setup::default());
/// game.step(TICK, []);
///
/// let mut painter = Painter::new(ColorDepth::TrueColor);
/// let mut bytes = Painter::ENTER.to_vec();
/// painter.paint(&mut game, Size::new(80, 24), Fidelity::Exact, &mut bytes);
/// assert!(String::from_utf8_lossy(&bytes).contains("Hello"));
/// ```
#[derive(Debug)]
pub struct Painter {
    colors: ColorDepth,
    flattener: Flattener,
    filter: LossyFilter,
    encoder: Encoder,
    /// The title that the terminal was last sent.
    title: String,
}

impl Painter {
    /// The bytes that take a terminal over for a game. Send them first.
    ///
    /// They save the title, and ask for the alternate screen; no cursor; no wrapping; mouse, focus and paste reports; the
    /// application keypad; and key releases, by win32-input-mode or by the kitty keyboard protocol with all its flags.
    pub const ENTER: &[u8] = concat!(
        "\x1b[22;2t",                        // Save the title.
        "\x1b[?1035;1036s",                  // Save xterm's settings for NumLock and Alt.
        "\x1b[?1049h",                       // Use the alternate screen.
        "\x1b[?25l",                         // Hide the cursor.
        "\x1b[?7l",                          // Do not wrap lines.
        "\x1b[?1000h\x1b[?1002h\x1b[?1003h", // Report the mouse's clicks, drags and moves,
        "\x1b[?1006h",                       // in the SGR format.
        "\x1b[?1004h",                       // Report the focus.
        "\x1b[?2004h",                       // Bracket pasted text.
        "\x1b=",                             // Give the keypad sequences of its own.
        "\x1b[?1035l",                       // Have xterm send those with NumLock on too,
        "\x1b[?1036h",                       // and Alt as `ESC`, not as another letter.
        "\x1b[?9001h",                       // Report releases on Windows, by win32-input-mode.
        "\x1b[>31u",                         // Push all flags of the kitty keyboard protocol.
    )
    .as_bytes();

    /// The bytes that ask a terminal what it can do. Send them after [`ENTER`](Self::ENTER).
    ///
    /// They ask for the kitty keyboard flags, and then for the terminal's identity, whose answer comes last.
    pub const QUERIES: &[u8] = b"\x1b[?u\x1b[c";

    /// The bytes that restore a terminal. Send them last, and only once after each [`ENTER`](Self::ENTER).
    ///
    /// They end any frame, margins and colours that were left unfinished, erase the picture, and undo `ENTER`.
    /// Without the erasing, the picture would stay behind in a terminal that has no alternate screen.
    pub const LEAVE: &[u8] = leave_sequence!("\x1b[H\x1b[J");

    /// [`LEAVE`](Self::LEAVE), for when another program may have used the terminal, so that the screen is not ours to erase.
    pub(crate) const LEAVE_WITHOUT_ERASING: &[u8] = leave_sequence!("");

    /// The bytes that turn the application keypad off.
    pub(crate) const NUMERIC_KEYPAD: &[u8] = b"\x1b>";

    /// The bytes that ask for a terminal's identity. It answers them after all that it had to report before.
    pub(crate) const IDENTITY_QUERY: &[u8] = b"\x1b[c";

    /// How long after the last frame a picture that [is not exact](Self::is_exact) should be painted with [`Fidelity::Exact`].
    pub const SETTLE_DELAY: Duration = Duration::from_millis(100);

    /// Makes a painter for a terminal with this many colours.
    pub fn new(colors: ColorDepth) -> Self {
        Self {
            colors,
            flattener: Flattener::default(),
            filter: LossyFilter::default(),
            encoder: Encoder::new(colors),
            title: String::new(),
        }
    }

    /// Tells the painter how the terminal differs from an ordinary one. After a change, the next frame sends every cell.
    pub fn set_quirks(&mut self, quirks: Quirks) {
        self.encoder.set_quirks(quirks);
    }

    /// Makes the next frame send everything: after a resize, or when something else has written to the terminal.
    pub fn invalidate(&mut self) {
        self.encoder.invalidate();
        self.title.clear();
    }

    /// Whether the terminal has the last frame exactly, and not just [closely](Fidelity::Lossy).
    pub fn is_exact(&self) -> bool {
        self.filter.is_exact()
    }

    /// Draws `game`, and adds to `bytes` the output that shows the frame on a terminal of `size`.
    ///
    /// This also takes the game's requests, and encodes those that a terminal can carry out.
    pub fn paint(&mut self, game: &mut Game, size: Size, fidelity: Fidelity, bytes: &mut Vec<u8>) {
        let length_before = bytes.len();

        let frame = game.draw();
        let mut cells = self.flattener.flatten(frame, size, self.colors);
        if frame.has_moving_picture && fidelity == Fidelity::Lossy {
            cells = self.filter.apply(cells);
        } else {
            self.filter.reset();
        }
        bytes.extend(self.encoder.encode(cells, frame.cursor));

        if frame.title != self.title {
            self.title.clone_from(&frame.title);
            let set_title = format!("\x1b]2;{}\x07", Printable(&self.title));
            bytes.extend(set_title.bytes());
        }

        encode_requests(game, bytes);
        game.note_sent(bytes.len() - length_before);
    }
}

/// Takes the game's requests, and adds to `bytes` those that a terminal can carry out.
pub(crate) fn encode_requests(game: &mut Game, bytes: &mut Vec<u8>) {
    for request in game.take_requests() {
        if let Request::Copy(text) = request {
            let set_clipboard = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
            bytes.extend(set_clipboard.bytes());
        }
    }
}
