//! Spelling out escape sequences, with no formatting machinery and no bounds checks.

use runegrid_core::{Color, Glyph};

/// The Control Sequence Introducer, with which most sequences begin.
pub(super) const CSI: &[u8; 2] = b"\x1b[";

/// More than the longest move, style and glyph together, with slack for writing digits four bytes at a time.
const MAX_CELL_BYTES: usize = 128 + Glyph::MAX_BYTES;
const _: () = assert!(MAX_CELL_BYTES <= u8::MAX as usize, "a writer's position is a `u8`");

/// The maximum number of bytes that one `push` may copy.
const MAX_PUSH_BYTES: usize = 8;
/// Room for a push at any position that a `u8` can hold. The compiler sees that, and leaves out the bounds checks.
const ROOM_BYTES: usize = 256 + MAX_PUSH_BYTES;

/// A number in decimal with a semicolon after it, as a sequence takes its parameters.
#[derive(Clone, Copy)]
struct Decimal {
    /// The characters, padded so that every number is copied with one store.
    text: [u8; 4],
    length: u8,
}

impl Decimal {
    const fn new(value: u8) -> Self {
        let hundreds = b'0' + value / 100;
        let tens = b'0' + value / 10 % 10;
        let ones = b'0' + value % 10;
        match value {
            0..10 => Self { text: [ones, b';', 0, 0], length: 2 },
            10..100 => Self { text: [tens, ones, b';', 0], length: 3 },
            _ => Self { text: [hundreds, tens, ones, b';'], length: 4 },
        }
    }
}

/// Every `u8` as a [`Decimal`].
static DECIMALS: [Decimal; 256] = {
    let mut table = [Decimal::new(0); 256];
    let mut value = 0;
    while value < table.len() {
        table[value] = Decimal::new(value as u8);
        value += 1;
    }
    table
};

/// Which of a cell's two colours to set. Its value is the tens digit of that colour's codes.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    Foreground = 3,
    Background = 4,
}

/// Writes the bytes of one cell, or of one command, at the end of the output.
pub(super) struct SequenceWriter<'a> {
    room: &'a mut [u8; ROOM_BYTES],
    position: u8,
}

impl<'a> SequenceWriter<'a> {
    /// A writer at the start of `buffer`, if that has room for any cell.
    #[inline(always)]
    pub(super) fn new(buffer: &'a mut [u8]) -> Option<Self> {
        Some(Self { room: buffer.first_chunk_mut()?, position: 0 })
    }

    /// How many bytes have been written.
    #[inline(always)]
    pub(super) fn written(&self) -> usize {
        usize::from(self.position)
    }

    #[inline(always)]
    fn unwritten(&mut self) -> &mut [u8] {
        &mut self.room[usize::from(self.position)..]
    }

    #[inline(always)]
    pub(super) fn push<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.unwritten()[..N].copy_from_slice(bytes);
        self.position += N as u8;
    }

    /// Writes a parameter that fits in a byte, and the semicolon after it.
    #[inline(always)]
    pub(super) fn small_parameter(&mut self, value: u8) {
        let decimal = &DECIMALS[usize::from(value)];
        self.unwritten()[..decimal.text.len()].copy_from_slice(&decimal.text);
        self.position += decimal.length;
    }

    /// Writes any parameter, and the semicolon after it.
    #[inline(always)]
    pub(super) fn parameter(&mut self, value: usize) {
        if let Ok(value) = u8::try_from(value) {
            self.small_parameter(value);
            return;
        }
        for place in (0..=value.ilog10()).rev() {
            let digit = value / 10usize.pow(place) % 10;
            self.push(&[b'0' + digit as u8]);
        }
        self.push(b";");
    }

    /// Ends a sequence, by putting `command` in place of the last semicolon.
    #[inline(always)]
    pub(super) fn finish(&mut self, command: u8) {
        self.room[usize::from(self.position.wrapping_sub(1))] = command;
    }

    /// Writes a whole sequence with one parameter, which is left out when it is the default of 1.
    #[inline(always)]
    pub(super) fn command(&mut self, command: u8, parameter: usize) {
        self.push(CSI);
        if parameter == 1 {
            // This semicolon is a placeholder, which `finish` replaces.
            self.push(b";");
        } else {
            self.parameter(parameter);
        }
        self.finish(command);
    }

    /// Writes the parameters that set a colour. For the foreground they are `38;2;R;G;B`, 39 for the default, 30 to 37 and 90
    /// to 97 for the first sixteen of the palette, and `38;5;INDEX` for the rest. The background's are 10 higher.
    #[inline(always)]
    pub(super) fn color(&mut self, plane: Plane, color: Color) {
        let tens = plane as u8;
        if let Some([red, green, blue, _]) = color.channels() {
            self.push(&[b'0' + tens, b'8', b';', b'2', b';']);
            self.small_parameter(red);
            self.small_parameter(green);
            self.small_parameter(blue);
            return;
        }

        let first_normal = 10 * tens;
        let first_bright = first_normal + 60;
        let default = first_normal + 9;
        match color.index() {
            None => self.small_parameter(default),
            Some(index @ 0..8) => self.small_parameter(first_normal + index),
            Some(index @ 8..16) => self.small_parameter(first_bright + (index - 8)),
            Some(index) => {
                self.push(&[b'0' + tens, b'8', b';', b'5', b';']);
                self.small_parameter(index);
            }
        }
    }

    #[inline(always)]
    pub(super) fn glyph(&mut self, glyph: Glyph) {
        let room = self.unwritten();
        let length = match glyph.narrow_char() {
            Some(character) => character.encode_utf8(room).len(),
            None => encode_rare_glyph(glyph, room),
        };
        self.position += length as u8;
    }
}

/// Writes a wide glyph, a grapheme or a tile as UTF-8, and returns its length.
#[cold]
fn encode_rare_glyph(glyph: Glyph, room: &mut [u8]) -> usize {
    match glyph.grapheme() {
        Some(text) => {
            room[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => glyph.to_char().encode_utf8(room).len(),
    }
}
