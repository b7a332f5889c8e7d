//! Turning cells into the fewest bytes that bring a terminal up to date.
//!
//! A frame takes three passes: mark the cells that differ from what the terminal shows; tell the terminal to move
//! whatever has only scrolled; paint what still differs.

mod adapter;
mod lines;
mod linux_console;
mod mask;
mod mirror;
mod narrow;
mod output;
mod paint;
mod palette;
mod pen;
mod quirks;
mod scroll;
mod sequence;

use runegrid_core::{ColorDepth, Point, Revision, Surface};

use adapter::Adapter;
pub use lines::encode_lines;
use mirror::Mirror;
use output::Output;
use paint::CellPainter;
pub use quirks::Quirks;
use scroll::Scroller;

/// Synchronised output: a terminal that supports these two sequences shows the frame all at once. Other terminals
/// ignore them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";

const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";

/// Turns each screen of cells into the escape sequences that update the terminal from the screen before.
///
/// The encoder assumes the alternate screen, a hidden cursor, and that the terminal does not wrap lines
/// (`ESC [ ? 7 l`). [`Painter::ENTER`](crate::Painter::ENTER) sets all three. Every byte that the encoder returns must
/// reach the terminal, since each frame builds on the last.
///
/// ```
/// use runegrid::prelude::*;
/// use runegrid::host::Encoder;
///
/// let mut encoder = Encoder::new(ColorDepth::TrueColor);
/// let mut cells = Surface::new((80, 24));
/// cells.print((0, 0), "Hello", Color::GOLD);
///
/// let first = encoder.encode(&cells, None);
/// assert!(String::from_utf8_lossy(first).contains("Hello"));
/// let unchanged = encoder.encode(&cells, None);
/// assert_eq!(unchanged, b"");
/// ```
#[derive(Debug)]
pub struct Encoder {
    quirks: Quirks,
    adapter: Adapter,
    /// A copy of the terminal's screen, or `None` while nothing is known about it.
    mirror: Option<Mirror>,
    scroller: Scroller,
    painter: CellPainter,
    output: Output,
    /// The revision of the last cells that were encoded.
    last_revision: Revision,
    /// Where the terminal shows its cursor, if it does.
    cursor: Option<Point>,
}

impl Encoder {
    /// Makes an encoder for a terminal with this many colours. Its first frame clears the screen.
    pub fn new(colors: ColorDepth) -> Self {
        Self {
            quirks: Quirks::default(),
            adapter: Adapter::new(colors),
            mirror: None,
            scroller: Scroller::default(),
            painter: CellPainter::default(),
            output: Output::default(),
            last_revision: Revision::default(),
            cursor: None,
        }
    }

    /// Tells the encoder how the terminal differs from an ordinary one. After a change, the next frame paints every cell.
    pub fn set_quirks(&mut self, quirks: Quirks) {
        if quirks != self.quirks {
            self.quirks = quirks;
            self.adapter.invalidate();
            self.invalidate();
        }
    }

    /// Makes the next frame paint every cell. Call it when something else has written to the terminal.
    pub fn invalidate(&mut self) {
        self.mirror = None;
    }

    /// Returns the bytes that make the terminal show `cells`, with its cursor at `cursor` or else hidden.
    ///
    /// The slice is empty if the terminal shows that already.
    pub fn encode(&mut self, cells: &Surface, cursor: Option<Point>) -> &[u8] {
        let cursor = cursor.filter(|&at| cells.area().contains(at));

        self.output.clear();
        self.output.raw(BEGIN_FRAME);
        if self.cursor.is_some() {
            self.output.raw(HIDE_CURSOR);
        }
        let header_length = self.output.bytes().len();

        self.encode_cells(cells);
        let has_same_cells = self.output.bytes().len() == header_length;
        if has_same_cells && cursor == self.cursor {
            return &[];
        }

        self.cursor = cursor;
        if let Some(at) = cursor {
            self.output.move_to(at.x as usize, at.y as usize);
            self.output.raw(SHOW_CURSOR);
        }
        self.output.raw(END_FRAME);
        self.output.bytes()
    }

    fn encode_cells(&mut self, cells: &Surface) {
        let cells = self.adapter.adapt(cells, self.quirks);
        let mirror = match &mut self.mirror {
            Some(mirror) if mirror.size == cells.size() => mirror,
            unusable => {
                self.last_revision = Revision::default();
                self.output.clear_screen(cells.size(), self.quirks);
                unusable.insert(Mirror::blank(cells.size()))
            }
        };

        for y in cells.changed_rows(self.last_revision) {
            mirror.compare_row(y as usize, cells);
        }
        self.last_revision = cells.revision();

        self.scroller.scroll(mirror, cells, &mut self.output);
        self.painter.paint(mirror, cells, &mut self.output);
    }
}
