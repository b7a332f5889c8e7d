//! A screen that grows as it is drawn on.

use std::ops::Range;

use runegrid_core::{Cell, Effect, Glyph, Point, Rect, Size, Surface, text};

use super::pen::Pen;
use crate::encoding::Encoding;
use crate::error::ArtErrorKind;
use crate::limits::MAX_CELLS;
use crate::palette;

pub(super) const DOS_COLUMNS: i32 = 80;
/// The column at which a line wraps if the art has no fixed width.
pub(super) const MAX_COLUMNS: i32 = 4096;
/// A move takes the cursor no further than this below the art.
const MAX_ROWS_BELOW_ART: i32 = 255;

/// The initial and maximum work budget, in cells written, erased or copied. It keeps a small file from taking a long time.
const MAX_WORK: u64 = 6 * MAX_CELLS;
/// How much each byte of the file adds to the work budget.
const WORK_PER_BYTE: u64 = 256;

/// Which part of the line `CSI K` erases, or of the display `CSI J`.
const ERASE_FROM_CURSOR: u16 = 0;
const ERASE_TO_CURSOR: u16 = 1;
const ERASE_ALL: u16 = 2;

#[derive(Clone, Copy)]
struct PlacedGlyph {
    at: Point,
    glyph: Glyph,
}

pub(super) struct Screen {
    /// The cells. The surface is larger than the art, so that it seldom has to grow.
    pub(super) cells: Surface,
    /// How much of `cells` has been drawn on.
    used: Size,
    /// The width, if that is fixed.
    columns: Option<i32>,
    encoding: Encoding,
    /// Whether the cursor wraps and tabs as a terminal's does, and not as in DOS.
    pub(super) acts_as_terminal: bool,
    pub(super) cursor: Point,
    pub(super) pen: Pen,
    last_glyph: Option<PlacedGlyph>,
    /// The blink effect, created when the art first blinks.
    blink: Option<Effect>,
    remaining_work: u64,
    /// The first error. The parser's callbacks cannot return one, so it waits here.
    pub(super) error: Option<ArtErrorKind>,
}

impl Screen {
    pub(super) fn new(encoding: Encoding, columns: Option<i32>) -> Self {
        let columns = match (columns, encoding) {
            (Some(columns), _) => Some(columns.clamp(1, u16::MAX.into())),
            (None, Encoding::Cp437) => Some(DOS_COLUMNS),
            (None, Encoding::Utf8) => None,
        };
        let pen = Pen::new(encoding);
        Self {
            cells: Surface::filled((columns.unwrap_or(1), 1), pen.cell(Glyph::SPACE)),
            used: Size::default(),
            columns,
            encoding,
            acts_as_terminal: encoding == Encoding::Utf8,
            cursor: Point::ZERO,
            pen,
            last_glyph: None,
            blink: None,
            remaining_work: MAX_WORK,
            error: None,
        }
    }

    pub(super) fn is_dos(&self) -> bool {
        self.encoding == Encoding::Cp437
    }

    /// The size of the art so far.
    pub(super) fn size(&self) -> Size {
        Size::new(self.columns.unwrap_or(self.used.width.max(1)), self.used.height.max(1))
    }

    fn wrap_column(&self) -> i32 {
        self.columns.unwrap_or(MAX_COLUMNS)
    }
}

/// Limits and growth.
impl Screen {
    pub(super) fn earn_work(&mut self, bytes: usize) {
        self.remaining_work = (self.remaining_work + WORK_PER_BYTE * bytes as u64).min(MAX_WORK);
    }

    /// Deducts `cells` from the work budget, and returns whether the work may go ahead.
    fn try_spend_work(&mut self, cells: u64) -> bool {
        if cells <= self.remaining_work {
            self.remaining_work -= cells;
        } else {
            self.fail(ArtErrorKind::other(
                "it repeats and erases far more than a file of its length needs to",
            ));
        }
        self.error.is_none()
    }

    fn fail(&mut self, error: ArtErrorKind) {
        if self.error.is_none() {
            self.error = Some(error);
        }
    }

    /// Makes the art at least `size`, and returns whether it could.
    fn try_extend(&mut self, size: Size) -> bool {
        let used = Size::new(self.used.width.max(size.width), self.used.height.max(size.height));
        // Erasing can add rows before anything is written, so the width is at least 1.
        let needed = Size::new(self.columns.unwrap_or(used.width.max(1)), used.height);
        if needed.area() > MAX_CELLS || needed.height > Surface::MAX_SIDE {
            self.fail(ArtErrorKind::TooLarge(needed));
            return false;
        }

        if needed.width > self.cells.width() || needed.height > self.cells.height() {
            let capacity = self.capacity_for(needed);
            if !self.try_spend_work(capacity.area()) {
                return false;
            }
            self.cells.resize(capacity);
        }
        self.used = used;
        true
    }

    /// A size for `cells` that holds `needed`, with some to spare, within the limit.
    fn capacity_for(&self, needed: Size) -> Size {
        let max_width = self.wrap_column().min((MAX_CELLS / needed.height as u64) as i32);
        let width = next_capacity(self.cells.width(), needed.width).min(max_width);

        let max_height = (MAX_CELLS / width as u64) as i32;
        let height = next_capacity(self.cells.height(), needed.height).min(max_height);
        Size::new(width, height)
    }
}

/// The new capacity along one side. A side that is too short grows by at least half. One that is long enough is trimmed to
/// at most one and a half times `needed`.
fn next_capacity(current: i32, needed: i32) -> i32 {
    if needed > current { needed.max(current + current / 2) } else { current.min(needed + needed / 2) }
}

/// Moving the cursor.
impl Screen {
    /// Moves right, as writing does. DOS wraps on reaching the edge, and a terminal only at the next glyph.
    pub(super) fn advance(&mut self, columns: i32) {
        // Art in a DOS code page that moves on from a full row counts on the wrap, wherever it was made.
        if self.is_dos() && self.cursor.x == self.wrap_column() {
            self.new_line();
        }
        self.cursor.x = (self.cursor.x + columns).min(self.wrap_column());
        if !self.acts_as_terminal && self.cursor.x == self.wrap_column() {
            self.new_line();
        }
    }

    pub(super) fn new_line(&mut self) {
        self.cursor = Point::new(0, (self.cursor.y + 1).min(Surface::MAX_SIDE));
    }

    pub(super) fn move_to(&mut self, x: i32, y: i32) {
        let max_y = self.cursor.y.max(self.used.height + MAX_ROWS_BELOW_ART);
        self.cursor = Point::new(x.clamp(0, self.wrap_column() - 1), y.clamp(0, max_y));
    }
}

/// Writing.
impl Screen {
    pub(super) fn print(&mut self, character: char) {
        if let Some(joined) = self.join_to_last_glyph(character) {
            self.cursor = joined.at;
            self.put(joined.glyph);
        } else if self.is_dos() || has_width(character) {
            self.put(character.into());
        }
    }

    /// The last glyph with `character` added, if the cursor is just after it and the two are one grapheme.
    fn join_to_last_glyph(&self, character: char) -> Option<PlacedGlyph> {
        if !self.may_continue_a_grapheme(character) {
            return None;
        }
        let last = self.last_glyph?;
        if last.at + (last.glyph.width(), 0) != self.cursor {
            return None;
        }

        let both = format!("{}{character}", last.glyph);
        let mut glyphs = text::glyphs(&both);
        let glyph = glyphs.next()?;
        let is_one_grapheme = glyphs.next().is_none();
        is_one_grapheme.then_some(PlacedGlyph { at: last.at, glyph })
    }

    /// A quick check that lets most characters skip the slow grapheme segmentation.
    fn may_continue_a_grapheme(&self, character: char) -> bool {
        match character {
            // These end some emoji.
            '♀' | '♂' => true,
            // Latin letters; then lines, blocks, symbols and Braille.
            ..'\u{300}' | '\u{2500}'..='\u{28ff}' => false,
            _ => !self.is_dos(),
        }
    }

    /// Handles `CSI b`, which repeats the last glyph.
    pub(super) fn repeat_last_glyph(&mut self, count: i32) {
        if let Some(last) = self.last_glyph
            && self.error.is_none()
        {
            for _ in 0..count.min(self.wrap_column()) {
                self.put(last.glyph);
            }
        }
    }

    fn put(&mut self, glyph: Glyph) {
        if self.cursor.x + glyph.width() > self.wrap_column() {
            self.new_line();
        }
        let at = self.cursor;
        let area = Rect::at(at, (glyph.width(), 1));
        if !self.try_spend_work(1) {
            return;
        }
        if !self.try_extend(Size::new(area.right(), area.bottom())) {
            return;
        }

        self.cells.set(at, self.pen.cell(glyph));
        if self.pen.blinks() && glyph != Glyph::SPACE {
            let blink = self.blink.get_or_insert_with(palette::blink);
            self.cells.add_effect(area, blink.clone());
        } else if self.blink.is_some() {
            self.cells.remove_effects(area);
        }
        self.last_glyph = Some(PlacedGlyph { at, glyph });
        self.advance(glyph.width());
    }
}

fn has_width(character: char) -> bool {
    text::width(character.encode_utf8(&mut [0; 4])) > 0
}

/// Erasing.
impl Screen {
    /// Handles `CSI J`, which erases a part of the display.
    pub(super) fn erase_in_display(&mut self, part: u16) {
        let y = self.cursor.y;
        let other_rows = match part {
            ERASE_FROM_CURSOR => Rect::new(0, y + 1, self.wrap_column(), self.used.height),
            ERASE_TO_CURSOR => Rect::new(0, 0, self.wrap_column(), y),
            ERASE_ALL => return self.clear(),
            _ => return,
        };
        self.erase(other_rows, self.cells.blank());
        self.erase_in_line(part);
    }

    /// Handles `CSI K`, which erases a part of the cursor's line.
    pub(super) fn erase_in_line(&mut self, part: u16) {
        let columns = match part {
            ERASE_FROM_CURSOR => self.cursor.x..self.wrap_column(),
            ERASE_TO_CURSOR => 0..self.cursor.x + 1,
            ERASE_ALL => 0..self.wrap_column(),
            _ => 0..0,
        };
        self.erase_columns(columns);
    }

    /// Paints `columns` of the cursor's row in the pen's background.
    pub(super) fn erase_columns(&mut self, columns: Range<i32>) {
        let y = self.cursor.y;
        let blank = self.pen.cell(Glyph::SPACE);
        // A bar of colour is part of the art, though nothing is written on it yet.
        let is_colored = blank.background != self.cells.blank().background;
        if is_colored && !self.try_extend(Size::new(0, y + 1)) {
            return;
        }
        self.erase(Rect::new(columns.start, y, columns.end - columns.start, 1), blank);
    }

    /// Begins the art again, on the pen's background.
    fn clear(&mut self) {
        let blank = self.pen.cell(Glyph::SPACE);
        if blank.background != self.cells.blank().background {
            // The spare cells must be painted too, since the art may grow into them.
            self.used = self.cells.size();
            self.cells.set_blank(blank);
        }
        self.erase(self.size().into(), self.cells.blank());
        self.used = Size::default();
        self.cursor = Point::ZERO;
    }

    fn erase(&mut self, area: Rect, blank: Cell) {
        let area = area.intersection(self.size().into());
        if self.try_spend_work(area.size().area()) {
            self.cells.fill(area, ' ', blank.foreground.on(blank.background));
            self.cells.remove_effects(area);
        }
    }
}
