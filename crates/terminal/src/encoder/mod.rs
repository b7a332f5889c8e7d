//! Cells to the fewest bytes that bring a terminal up to date.
//!
//! A frame takes three passes: mark the cells that differ from what the terminal shows; have the terminal move
//! whatever has only scrolled; paint what still differs.

mod mask;
mod mirror;
mod output;
mod paint;
mod palette;
mod plain;
mod scroll;

use runegrid_core::{ColorDepth, Point, Revision, Surface};

use mirror::Mirror;
use output::Output;
use palette::Reducer;
pub use plain::encode_lines;
use scroll::Scroller;

/// A terminal that knows these shows the frame all at once. Any other ignores them.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";

/// Turns each frame into the bytes that change the last one into it.
///
/// It assumes the alternate screen, a hidden cursor, and that the terminal does not wrap lines (`ESC [ ? 7 l`).
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_terminal::Encoder;
/// let mut encoder = Encoder::new(ColorDepth::TrueColor);
/// let mut cells = Surface::new((80, 24));
/// cells.print((0, 0), "Hello", Color::GOLD);
/// assert!(!encoder.encode(&cells, None).is_empty());
/// assert!(encoder.encode(&cells, None).is_empty());
/// ```
#[derive(Debug)]
pub struct Encoder {
    reducer: Reducer,
    /// `None` while nothing is known about the terminal's screen.
    mirror: Option<Mirror>,
    scroller: Scroller,
    output: Output,
    encoded: Revision,
    cursor: Option<Point>,
}

impl Encoder {
    /// An encoder for a terminal with this many colours. Its first frame clears the screen.
    pub fn new(colors: ColorDepth) -> Self {
        Self {
            reducer: Reducer::new(colors),
            mirror: None,
            scroller: Scroller::default(),
            output: Output::default(),
            encoded: Revision::default(),
            cursor: None,
        }
    }

    /// Makes the next frame paint everything. Call it when something else has written to the terminal.
    pub fn invalidate(&mut self) {
        self.mirror = None;
    }

    /// The bytes that make the terminal show `cells`, and its cursor at `cursor`. None if it does already.
    pub fn encode(&mut self, cells: &Surface, cursor: Option<Point>) -> &[u8] {
        let cursor = cursor.filter(|&at| cells.area().contains(at));
        let cells = self.reducer.reduce(cells);
        let output = &mut self.output;
        output.restart();
        output.text(BEGIN_FRAME);
        if self.cursor.is_some() {
            output.text(b"\x1b[?25l");
        }
        let header = output.bytes().len();

        self.mirror.take_if(|mirror| mirror.size != cells.size());
        let mirror = self.mirror.get_or_insert_with(|| {
            self.encoded = Revision::default();
            output.clear_screen(cells.size());
            Mirror::blank(cells.size())
        });
        for y in cells.changed_rows(std::mem::replace(&mut self.encoded, cells.revision())) {
            mirror.compare_row(y as usize, cells);
        }
        self.scroller.scroll(mirror, cells, output);
        paint::paint(mirror, cells, output);

        if output.bytes().len() == header && cursor == self.cursor {
            return &[];
        }
        self.cursor = cursor;
        if let Some(at) = cursor {
            output.move_to(at.x as usize, at.y as usize);
            output.text(b"\x1b[?25h");
        }
        output.text(END_FRAME);
        output.bytes()
    }
}
