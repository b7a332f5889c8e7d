//! Escape sequences, and the cursor and colours that they leave the terminal with.
//!
//! Only sequences that the Linux console, xterm, tmux and their heirs all have are used: no REP, SU or side margins,
//! and no reliance on the colour that erasing leaves.

use runegrid_core::{Attributes, Cell, Color, Glyph, Size};

/// More than the longest move, style and glyph together, with slack for writing digits four bytes at a time.
const CELL_ROOM: usize = 128 + Glyph::MAX_BYTES;
/// What a cell takes when both its colours change. Room for that is set aside, so that frames do not allocate.
const BUSY_CELL_BYTES: usize = 40;
const UNKNOWN: usize = usize::MAX;

const STYLE_CODES: [(Attributes, u8); 6] = [
    (Attributes::BOLD, 1),
    (Attributes::DIM, 2),
    (Attributes::ITALIC, 3),
    (Attributes::UNDERLINE, 4),
    (Attributes::REVERSE, 7),
    (Attributes::STRIKETHROUGH, 9),
];

/// Each byte in decimal with a semicolon after it, and the length of that.
static DECIMALS: [([u8; 4], u8); 256] = {
    let mut table = [([0; 4], 0); 256];
    let mut value = 0;
    while value < 256 {
        let [hundreds, tens, ones] =
            [b'0' + (value / 100) as u8, b'0' + (value / 10 % 10) as u8, b'0' + (value % 10) as u8];
        table[value] = match value {
            0..10 => ([ones, b';', 0, 0], 2),
            10..100 => ([tens, ones, b';', 0], 3),
            _ => ([hundreds, tens, ones, b';'], 4),
        };
        value += 1;
    }
    table
};

/// Room for one cell's bytes. Its position is a byte and it is longer than any, so writes need no bounds checks.
struct Room<'a> {
    bytes: &'a mut [u8; 256 + 8],
    used: u8,
}

const _: () = assert!(CELL_ROOM < 256);

impl Room<'_> {
    #[inline(always)]
    fn push<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.bytes[usize::from(self.used)..][..N].copy_from_slice(bytes);
        self.used += N as u8;
    }

    /// A parameter and the semicolon after it.
    #[inline(always)]
    fn byte(&mut self, value: u8) {
        let (digits, length) = &DECIMALS[usize::from(value)];
        self.bytes[usize::from(self.used)..][..4].copy_from_slice(digits);
        self.used += length;
    }

    #[inline(always)]
    fn number(&mut self, value: usize) {
        if let Ok(value) = u8::try_from(value) {
            return self.byte(value);
        }
        for place in (0..=value.ilog10()).rev() {
            self.push(&[b'0' + (value / 10usize.pow(place) % 10) as u8]);
        }
        self.push(b";");
    }

    /// Ends a sequence, by putting `command` in place of the last semicolon.
    #[inline(always)]
    fn finish(&mut self, command: u8) {
        self.bytes[usize::from(self.used.wrapping_sub(1))] = command;
    }

    /// A sequence with one parameter, which may be left out when it is 1.
    #[inline(always)]
    fn command(&mut self, count: usize, command: u8) {
        self.push(b"\x1b[");
        if count == 1 {
            self.push(b";")
        } else {
            self.number(count)
        }
        self.finish(command);
    }

    /// `plane` is 3 for the foreground and 4 for the background.
    #[inline(always)]
    fn color(&mut self, plane: u8, color: Color) {
        if let Some([red, green, blue, _]) = color.channels() {
            self.push(&[b'0' + plane, b'8', b';', b'2', b';']);
            self.byte(red);
            self.byte(green);
            return self.byte(blue);
        }
        match color.index() {
            None => self.byte(10 * plane + 9),
            Some(index @ 0..8) => self.byte(10 * plane + index),
            Some(index @ 8..16) => self.byte(10 * plane + 52 + index),
            Some(index) => {
                self.push(&[b'0' + plane, b'8', b';', b'5', b';']);
                self.byte(index);
            }
        }
    }
}

/// The colours and styles that the terminal will give the next glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pen {
    foreground: Color,
    background: Color,
    styles: Attributes,
}

impl Default for Pen {
    fn default() -> Self {
        Self { foreground: Color::DEFAULT, background: Color::DEFAULT, styles: Attributes::empty() }
    }
}

impl Pen {
    /// The pen that draws `cell` and is nearest to this one.
    #[inline(always)]
    fn for_cell(self, cell: Cell) -> Self {
        let invisible = (cell.glyph == Glyph::SPACE) & !cell.attributes.intersects(Attributes::INKED);
        Self {
            foreground: if invisible { self.foreground } else { cell.foreground },
            background: cell.background,
            styles: cell.attributes.difference(Attributes::FLIPS),
        }
    }

    #[inline(always)]
    fn change_to(&mut self, wanted: Self, room: &mut Room) {
        if *self == wanted {
            return;
        }
        room.push(b"\x1b[");
        if self.styles != wanted.styles {
            if !wanted.styles.contains(self.styles) {
                room.byte(0);
                *self = Self::default();
            }
            let added = wanted.styles.difference(self.styles);
            STYLE_CODES
                .iter()
                .filter(|(style, _)| added.contains(*style))
                .for_each(|&(_, code)| room.byte(code));
        }
        if self.foreground != wanted.foreground {
            room.color(3, wanted.foreground);
        }
        if self.background != wanted.background {
            room.color(4, wanted.background);
        }
        room.finish(b'm');
        *self = wanted;
    }
}

#[derive(Debug, Default)]
pub(super) struct Output {
    buffer: Vec<u8>,
    length: usize,
    pen: Pen,
    column: usize,
    row: usize,
    size: Size,
}

impl Output {
    pub(super) fn restart(&mut self) {
        self.length = 0;
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    #[inline(always)]
    fn write(&mut self, write: impl FnOnce(&mut Room, &mut Pen)) {
        loop {
            if let Some(bytes) = self.buffer.get_mut(self.length..).and_then(<[u8]>::first_chunk_mut) {
                let mut room = Room { bytes, used: 0 };
                write(&mut room, &mut self.pen);
                self.length += usize::from(room.used);
                return;
            }
            self.grow(2 * self.buffer.len());
        }
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        self.buffer.resize(self.buffer.len().max(least).max(1024), 0);
    }

    /// Bytes that neither move the cursor nor change the pen.
    pub(super) fn text(&mut self, text: &[u8]) {
        self.write(|room, _| text.iter().for_each(|&byte| room.push(&[byte])));
    }

    pub(super) fn clear_screen(&mut self, size: Size) {
        self.grow(size.area() as usize * BUSY_CELL_BYTES);
        self.text(b"\x1b[m\x1b[2J");
        (self.pen, self.column, self.row, self.size) = (Pen::default(), UNKNOWN, UNKNOWN, size);
    }

    /// The cursor's column, if it is known to be in row `y`.
    #[inline(always)]
    pub(super) fn column_in(&self, y: usize) -> Option<usize> {
        (self.row == y && self.column != UNKNOWN).then_some(self.column)
    }

    pub(super) fn forget_column(&mut self) {
        self.column = UNKNOWN;
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, x: usize, y: usize) {
        let (column, row) = (self.column, self.row);
        if (column, row) == (x, y) {
            return;
        }
        self.write(|room, _| {
            if row == y && column < x {
                room.command(x - column, b'C');
            } else if row == y {
                room.command(x + 1, b'G');
            } else if x == 0 && row.checked_add(1) == Some(y) {
                room.push(b"\r\n");
            } else if x == 0 {
                room.command(y + 1, b'H');
            } else {
                room.push(b"\x1b[");
                room.number(y + 1);
                room.number(x + 1);
                room.finish(b'H');
            }
        });
        (self.column, self.row) = (x, y);
    }

    /// Whether `cell` takes a single byte with the pen as it is.
    #[inline(always)]
    pub(super) fn is_cheap(&self, cell: Cell) -> bool {
        self.pen.for_cell(cell) == self.pen
            && cell.decorators.is_empty()
            && cell.glyph.narrow_char().is_some_and(|character| character.is_ascii())
    }

    /// Draws `cell` at the cursor.
    #[inline(always)]
    pub(super) fn cell(&mut self, cell: Cell) {
        self.write(
            #[inline(always)]
            |room, pen| {
                pen.change_to(pen.for_cell(cell), room);
                let bytes = &mut room.bytes[usize::from(room.used)..];
                room.used += match cell.glyph.narrow_char() {
                    Some(character) => character.encode_utf8(bytes).len(),
                    None => rare_glyph(cell.glyph, bytes),
                } as u8;
            },
        );
        self.column = self.column.wrapping_add(1 + usize::from(cell.glyph.is_wide()));
        // Terminals differ on where the cursor is after the last column.
        if self.column >= self.size.width as usize {
            self.column = UNKNOWN;
        }
    }

    /// Goes back to the terminal's own colours, so that no background spills past a line, and starts the next.
    pub(super) fn end_line(&mut self) {
        self.write(|room, pen| {
            if std::mem::take(pen) != Pen::default() {
                room.push(b"\x1b[m");
            }
            room.push(b"\n");
        });
    }

    /// Deletes `count` cells at `(x, y)`, which pulls the rest of the row left.
    pub(super) fn delete_cells(&mut self, x: usize, y: usize, count: usize) {
        self.move_to(x, y);
        self.write(|room, _| room.command(count, b'P'));
    }

    /// Inserts `count` cells at `(x, y)`, which pushes the rest of the row right.
    pub(super) fn insert_cells(&mut self, x: usize, y: usize, count: usize) {
        self.move_to(x, y);
        self.write(|room, _| room.command(count, b'@'));
    }

    /// Scrolls `rows` up by `distance`, or down if it is negative. The rows that come in are blank.
    pub(super) fn scroll(&mut self, rows: std::ops::Range<usize>, distance: isize) {
        let needs_margins = rows.end < self.size.height as usize;
        self.write(|room, pen| {
            if std::mem::take(pen) != Pen::default() {
                room.push(b"\x1b[m");
            }
            if needs_margins {
                room.push(b"\x1b[1;");
                room.number(rows.end);
                room.finish(b'r');
            }
            room.command(rows.start + 1, b'H');
            room.command(distance.unsigned_abs(), if distance > 0 { b'M' } else { b'L' });
            if needs_margins {
                room.push(b"\x1b[r");
            }
        });
        (self.column, self.row) = (UNKNOWN, UNKNOWN);
    }
}

#[cold]
fn rare_glyph(glyph: Glyph, bytes: &mut [u8]) -> usize {
    match glyph.grapheme() {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => glyph.to_char().encode_utf8(bytes).len(),
    }
}
