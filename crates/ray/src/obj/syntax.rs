//! The syntax that OBJ and MTL files share.

use std::borrow::Cow;

use super::error::quoted;

/// Only this many characters of a malformed number are looked at.
const MAX_NUMBER_CHARACTERS: usize = 40;
const BLANKS: [char; 2] = [' ', '\t'];

/// A keyword and what follows it.
pub(super) struct Statement<'a> {
    /// The statement's first line, counted from 1.
    pub(super) line: usize,
    /// How many bytes of the file come after that line.
    pub(super) bytes_remaining: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The keyword, and the rest with any comment still on it, since a name may hold a `#`.
    pub(super) fn keyword_and_rest(&self) -> (&str, &str) {
        split_first_word(&self.text)
    }
}

/// The statements of a file. A line may end in LF, CRLF or CR, and a backslash at its end joins it to the next line.
pub(super) struct Statements<'a> {
    rest: &'a str,
    lines_read: usize,
}

impl<'a> Statements<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, lines_read: 0 }
    }

    /// The next line, without the spaces and control characters at its ends.
    fn next_line(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(self.rest.len());
        let (line, after) = self.rest.split_at(end);
        let ending_length = if after.starts_with("\r\n") { 2 } else { 1 };
        self.rest = after.get(ending_length..).unwrap_or("");
        self.lines_read += 1;
        Some(line.trim_matches(|character: char| character <= ' '))
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = Statement<'a>;

    fn next(&mut self) -> Option<Statement<'a>> {
        let mut text = Cow::Borrowed(self.next_line()?);
        let line = self.lines_read;
        let bytes_remaining = self.rest.len();

        while text.ends_with('\\') && !text.starts_with('#') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(self.next_line().unwrap_or(""));
        }
        Some(Statement { line, bytes_remaining, text })
    }
}

/// The first word of `text`, and what follows the blanks after it.
pub(super) fn split_first_word(text: &str) -> (&str, &str) {
    match text.split_once(BLANKS) {
        Some((word, rest)) => (word, rest.trim_start()),
        None => (text, ""),
    }
}

/// A name without the comment after it. Only a `#` that starts a word starts a comment, since a name may hold one.
pub(super) fn name_without_comment(text: &str) -> &str {
    for (index, _) in text.match_indices('#') {
        let before = &text[..index];
        if before.is_empty() || before.ends_with(BLANKS) {
            return before.trim_end();
        }
    }
    text
}

/// The words of `text` before any comment, which may start in the middle of a word.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    for (index, _) in text.match_indices('#') {
        let before = &text[..index];
        let after = &text[index + 1..];
        // Old C libraries print NaN and infinity in forms such as `1.#QNAN` or `-1.#IND`.
        let is_in_number = before.ends_with("1.") && after.starts_with(['I', 'Q', 'S']);
        if !is_in_number {
            return before.split_ascii_whitespace();
        }
    }
    text.split_ascii_whitespace()
}

pub(super) struct Number {
    pub(super) value: f32,
    /// Whether the number was written correctly. If not, it deserves a warning.
    pub(super) is_well_formed: bool,
}

/// Reads `word` as a finite number. As in C, it may have rubbish after it. A comma counts as a decimal point.
pub(super) fn number(word: &str) -> Result<Number, String> {
    let number = match word.parse() {
        Ok(value) => Some(Number { value, is_well_formed: true }),
        Err(_) => leading_number(word).map(|value| Number { value, is_well_formed: false }),
    };
    match number {
        Some(number) if number.value.is_finite() => Ok(number),
        _ => Err(format!("{} is not a finite number", quoted(word))),
    }
}

/// The longest prefix of `word` that is a number.
fn leading_number(word: &str) -> Option<f32> {
    // `1.#QNAN` must not be read as 1.
    if word.contains('#') {
        return None;
    }
    let start: String = word.chars().take(MAX_NUMBER_CHARACTERS).collect();
    let mut start = start.replace(',', ".");
    while !start.is_empty() {
        if let Ok(value) = start.parse() {
            return Some(value);
        }
        start.pop();
    }
    None
}
