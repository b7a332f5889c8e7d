//! Reading a font: a header, comments, the letters that every font lists, and then any letters that are tagged with their codes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::str::SplitTerminator;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::Font;
use super::header::Header;
use super::marks::Rows;
use crate::ansi::Pen;
use crate::encoding::{ESCAPE, Encoding};
use crate::error::ArtErrorKind;
use crate::fonts::unpack;

/// The limit on a font's length once it is unpacked.
const MAX_BYTES: usize = 1 << 24;
const MAX_LETTER_WIDTH: usize = 1024;

/// These follow the letters of ASCII, though many fonts end before them.
const GERMAN_LETTERS: [char; 7] = ['Ä', 'Ö', 'Ü', 'ä', 'ö', 'ü', 'ß'];

/// Reads a font, or returns `None` if `file` does not begin as one does.
pub(in crate::banner) fn read(file: &[u8]) -> Result<Option<Font>, ArtErrorKind> {
    let bytes = unpack(file, MAX_BYTES)?;
    if bytes.len() > MAX_BYTES {
        return Err(ArtErrorKind::Other(format!("it is longer than the limit of {MAX_BYTES} bytes")));
    }
    let text = decode(&bytes);
    let mut lines = Lines::new(&text);
    let Some(header) = Header::parse(lines.next().unwrap_or_default())? else {
        return Ok(None);
    };
    for _ in 0..header.comment_lines {
        if lines.next().is_none() {
            return Err(lines.cut_short("its comments"));
        }
    }

    let mut reader = LetterReader::new(lines, header.height);
    let letters = reader.read_all()?;
    Ok(Some(Font { height: header.height, layout: header.layout, letters, rows: reader.painter.rows }))
}

/// The format has two encodings, and no field that says which: FIGlet's is Latin-1, and TOIlet's is UTF-8.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    encoding.decode(bytes).0
}

struct Lines<'a> {
    rest: SplitTerminator<'a, char>,
    /// The number of the line that was last taken, from 1.
    number: usize,
}

impl<'a> Lines<'a> {
    /// The carriage returns of Windows stay, as white space at the end of each line.
    fn new(text: &'a str) -> Self {
        let terminator = if text.contains('\n') { '\n' } else { '\r' };
        Self { rest: text.split_terminator(terminator), number: 0 }
    }

    fn next(&mut self) -> Option<&'a str> {
        let line = self.rest.next()?;
        self.number += 1;
        Some(line)
    }

    fn cut_short(&self, part: &str) -> ArtErrorKind {
        ArtErrorKind::Other(format!("the file is cut short: it ends at line {}, in {part}", self.number))
    }
}

struct LetterReader<'a> {
    lines: Lines<'a>,
    height: usize,
    parser: vte::Parser,
    painter: Painter,
}

impl<'a> LetterReader<'a> {
    fn new(lines: Lines<'a>, height: usize) -> Self {
        let painter = Painter { rows: Rows::new(), pen: Pen::new(Encoding::Cp437) };
        Self { lines, height, parser: vte::Parser::new(), painter }
    }

    /// Reads the rest of the file, and returns the index of each letter's top row.
    fn read_all(&mut self) -> Result<HashMap<char, usize>, ArtErrorKind> {
        let mut letters = HashMap::new();
        for character in ' '..='~' {
            let Some(top) = self.read_letter()? else {
                return Err(self.lines.cut_short(&format!("the letter {character:?}")));
            };
            letters.insert(character, top);
        }
        for character in GERMAN_LETTERS {
            if let Some(top) = self.read_letter()? {
                letters.insert(character, top);
            }
        }
        // As in `figlet`, the first line that is no tag ends the font. Some fonts have notes there.
        while let Some(code) = self.lines.next().and_then(parse_code_tag)
            && let Some(top) = self.read_letter()?
        {
            // Only FIGlet's control files can reach a code that is not Unicode's.
            if let Some(character) = u32::try_from(code).ok().and_then(char::from_u32) {
                letters.insert(character, top);
            }
        }
        Ok(letters)
    }

    /// Reads a letter's rows, and returns the index of the first. Returns `None` if the file ends before the last.
    fn read_letter(&mut self) -> Result<Option<usize>, ArtErrorKind> {
        let top = self.painter.rows.len();
        for _ in 0..self.height {
            let Some(line) = self.lines.next() else {
                return Ok(None);
            };
            if line.as_bytes().contains(&ESCAPE) {
                self.parser.advance(&mut self.painter, line.as_bytes());
            } else {
                self.painter.rows.extend(line.chars());
            }
            let width = self.painter.rows.finish_row();
            if width > MAX_LETTER_WIDTH {
                let number = self.lines.number;
                let message =
                    format!("line {number}: a letter is {width} wide, and the limit is {MAX_LETTER_WIDTH}");
                return Err(ArtErrorKind::Other(message));
            }
        }
        Ok(Some(top))
    }
}

/// The number that a line begins with, written as in C: `233`, `0xE9` or `0351`, perhaps with a minus sign.
fn parse_code_tag(line: &str) -> Option<i64> {
    let line = line.trim_ascii_start();
    let unsigned = line.trim_start_matches(['-', '+']);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&unsigned[2..], 16),
        [b'0', ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    let length = digits.find(|digit: char| !digit.is_digit(radix)).unwrap_or(digits.len());
    let code = i64::from_str_radix(&digits[..length], radix).ok()?;
    Some(if line.starts_with('-') { -code } else { code })
}

/// Adds the characters of a line that has escape sequences. As in TOIlet, a colour lasts until it is changed.
struct Painter {
    rows: Rows,
    pen: Pen,
}

impl vte::Perform for Painter {
    fn print(&mut self, character: char) {
        self.rows.extend([character]);
    }

    /// A control code may be the font's hard blank or its end mark.
    fn execute(&mut self, control_code: u8) {
        self.rows.extend([char::from(control_code)]);
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, intermediates: &[u8], _ignore: bool, action: char) {
        if action == 'm' && intermediates.is_empty() {
            self.pen.apply_sgr(parameters);
            self.rows.set_style(self.pen.chosen_style());
        }
    }
}
