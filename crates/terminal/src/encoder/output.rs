//! The bytes of a frame, and the cursor and pen that they leave the terminal with.
//!
//! Only sequences that the Linux console, xterm, tmux and their successors all have are used: no REP, SU or side
//! margins, and no reliance on the colour that erasing leaves.

use std::ops::Range;

use runegrid_core::{Cell, Size};

use super::pen::{self, Pen};
use super::quirks::Quirks;
use super::sequence::{CSI, SequenceWriter};

// The last byte of each sequence, which selects its command. Rows and columns in their parameters count from 1.
const CURSOR_FORWARD: u8 = b'C';
const CURSOR_TO_COLUMN: u8 = b'G';
const CURSOR_TO_POSITION: u8 = b'H';
const INSERT_CELLS: u8 = b'@';
const DELETE_CELLS: u8 = b'P';
const INSERT_LINES: u8 = b'L';
const DELETE_LINES: u8 = b'M';
const SET_MARGINS: u8 = b'r';

const CLEAR_SCREEN: &[u8] = b"\x1b[2J";
const ERASE_REST_OF_ROW: &[u8; 3] = b"\x1b[K";
const RESET_MARGINS: &[u8; 3] = b"\x1b[r";

/// The bytes that a cell takes when both its colours change. Room for that is set aside, so that frames do not allocate.
const BUSY_CELL_BYTES: usize = 40;
const MIN_BUFFER_BYTES: usize = 1024;

/// The row or column of a cursor whose place is not known. Unlike an `Option`, it costs each cell no extra comparison.
const UNKNOWN: usize = usize::MAX;

#[derive(Debug, Default)]
pub(super) struct Output {
    /// The first `length` bytes hold the frame. The rest is room for a [`SequenceWriter`].
    buffer: Vec<u8>,
    length: usize,
    pen: Pen,
    /// The cursor's column, or [`UNKNOWN`].
    column: usize,
    /// The cursor's row, or [`UNKNOWN`].
    row: usize,
    screen_size: Size,
    quirks: Quirks,
}

impl Output {
    /// Drops the bytes. The cursor and the pen stay as those bytes left them.
    pub(super) fn clear(&mut self) {
        self.length = 0;
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// Makes room for one cell or command, and calls `write` to fill it.
    #[inline(always)]
    fn write(&mut self, write: impl FnOnce(&mut SequenceWriter, &mut Pen)) {
        loop {
            if let Some(room) = self.buffer.get_mut(self.length..)
                && let Some(mut writer) = SequenceWriter::new(room)
            {
                write(&mut writer, &mut self.pen);
                self.length += writer.written();
                return;
            }
            self.grow_to(2 * self.buffer.len());
        }
    }

    #[cold]
    fn grow_to(&mut self, min_length: usize) {
        let length = self.buffer.len().max(min_length).max(MIN_BUFFER_BYTES);
        self.buffer.resize(length, 0);
    }

    /// Writes a few bytes that neither move the cursor nor change the pen.
    pub(super) fn raw(&mut self, bytes: &[u8]) {
        self.write(|writer, _| {
            for &byte in bytes {
                writer.push(&[byte]);
            }
        });
    }

    pub(super) fn clear_screen(&mut self, size: Size, quirks: Quirks) {
        self.grow_to(size.area() as usize * BUSY_CELL_BYTES);
        self.raw(pen::RESET);
        self.raw(CLEAR_SCREEN);
        self.pen = Pen::default();
        self.screen_size = size;
        self.quirks = quirks;
        self.forget_cursor();
    }

    /// The cursor's column, if it is known to be in row `y`.
    #[inline(always)]
    pub(super) fn column_in(&self, y: usize) -> Option<usize> {
        if self.row == y && self.column != UNKNOWN { Some(self.column) } else { None }
    }

    /// Forgets the cursor's column, so that the next move is absolute.
    pub(super) fn forget_column(&mut self) {
        self.column = UNKNOWN;
    }

    fn forget_cursor(&mut self) {
        self.column = UNKNOWN;
        self.row = UNKNOWN;
    }

    /// Moves the cursor with the shortest sequence that gets there.
    #[inline(always)]
    pub(super) fn move_to(&mut self, x: usize, y: usize) {
        let Self { column, row, .. } = *self;
        if column == x && row == y {
            return;
        }
        self.write(|writer, _| {
            if row == y && column < x {
                writer.command(CURSOR_FORWARD, x - column);
            } else if row == y {
                writer.command(CURSOR_TO_COLUMN, x + 1);
            } else if x == 0 && row.checked_add(1) == Some(y) {
                writer.push(b"\r\n");
            } else if x == 0 {
                writer.command(CURSOR_TO_POSITION, y + 1);
            } else {
                writer.push(CSI);
                writer.parameter(y + 1);
                writer.parameter(x + 1);
                writer.finish(CURSOR_TO_POSITION);
            }
        });
        self.column = x;
        self.row = y;
    }

    /// Whether `cell` takes a single byte with the pen as it is.
    #[inline(always)]
    pub(super) fn takes_one_byte(&self, cell: Cell) -> bool {
        self.pen.for_cell(cell) == self.pen
            && cell.decorators.is_empty()
            && cell.glyph.narrow_char().is_some_and(|character| character.is_ascii())
    }

    /// Draws `cell` at the cursor.
    #[inline(always)]
    pub(super) fn draw_cell(&mut self, cell: Cell) {
        self.write(
            #[inline(always)]
            |writer, pen| {
                pen.change_to(pen.for_cell(cell), writer);
                writer.glyph(cell.glyph);
            },
        );

        let width = if cell.glyph.is_wide() { 2 } else { 1 };
        self.advance(width);
    }

    /// Draws narrow `cells` at the cursor, all with `pen`, whose foreground may be undecided.
    #[inline(always)]
    pub(super) fn draw_run(&mut self, pen: Pen, cells: &[Cell]) {
        let Some((first, rest)) = cells.split_first() else { return };
        self.write(
            #[inline(always)]
            |writer, current| {
                current.change_to(pen.decided_by(*current), writer);
                writer.glyph(first.glyph);
            },
        );
        for cell in rest {
            self.write(
                #[inline(always)]
                |writer, _| writer.glyph(cell.glyph),
            );
        }
        self.advance(cells.len());
    }

    #[inline(always)]
    fn advance(&mut self, columns: usize) {
        self.column = self.column.wrapping_add(columns);
        // Terminals differ on where the cursor is after the last column.
        if self.column >= self.screen_size.width as usize {
            self.column = UNKNOWN;
        }
    }

    /// Resets the pen if its foreground is bright and that of `cell` is not. The Linux console turns bold on with a bright
    /// foreground, and does not turn it off with the next.
    pub(super) fn reset_if_brightness_ends(&mut self, cell: Cell) {
        if self.pen.has_bright_foreground() && !self.pen.for_cell(cell).has_bright_foreground() {
            self.write(|writer, pen| pen.reset(writer));
        }
    }

    /// Whether the terminal may have columns from `x` onwards.
    pub(super) fn has_columns_from(&self, x: usize) -> bool {
        x < self.screen_size.width as usize || self.quirks.has_extra_columns
    }

    /// Blanks row `y` to the right of the screen, if the terminal may have columns there.
    pub(super) fn erase_extra_columns(&mut self, y: usize) {
        if !self.quirks.has_extra_columns {
            return;
        }
        self.move_to(self.screen_size.width as usize, y);
        self.write(|writer, pen| {
            pen.reset(writer);
            writer.push(ERASE_REST_OF_ROW);
        });
        self.forget_column();
    }

    /// Goes back to the terminal's own colours, so that no background spills past a line, and starts the next line.
    pub(super) fn end_line(&mut self) {
        self.write(|writer, pen| {
            pen.reset(writer);
            writer.push(b"\n");
        });
    }

    /// Deletes `count` cells at `(x, y)`, which pulls the rest of the row left.
    pub(super) fn delete_cells(&mut self, x: usize, y: usize, count: usize) {
        self.move_to(x, y);
        self.write(|writer, _| writer.command(DELETE_CELLS, count));
    }

    /// Inserts `count` cells at `(x, y)`, which pushes the rest of the row right.
    pub(super) fn insert_cells(&mut self, x: usize, y: usize, count: usize) {
        self.move_to(x, y);
        self.write(|writer, _| writer.command(INSERT_CELLS, count));
    }

    /// Scrolls `rows` up by `distance`, or down if it is negative. The rows that come in are blank.
    pub(super) fn scroll(&mut self, rows: Range<usize>, distance: isize) {
        // Inserting or deleting lines moves all rows from the cursor's to the bottom margin.
        let needs_margins = rows.end < self.screen_size.height as usize || self.quirks.has_extra_rows;
        let command = if distance > 0 { DELETE_LINES } else { INSERT_LINES };
        self.write(|writer, pen| {
            pen.reset(writer);
            if needs_margins {
                writer.push(CSI);
                writer.small_parameter(1);
                writer.parameter(rows.end);
                writer.finish(SET_MARGINS);
            }
            writer.command(CURSOR_TO_POSITION, rows.start + 1);
            writer.command(command, distance.unsigned_abs());
            if needs_margins {
                writer.push(RESET_MARGINS);
            }
        });
        self.forget_cursor();
    }
}
