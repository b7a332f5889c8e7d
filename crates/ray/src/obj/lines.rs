//! The syntax that OBJ and MTL files share.

use std::borrow::Cow;

/// A keyword and what follows it.
pub(super) struct Statement<'a> {
    /// Its first line, from 1.
    pub(super) line: usize,
    /// How many bytes of the file come after it.
    pub(super) remaining: usize,
    text: Cow<'a, str>,
}

/// Lines may end in LF, CRLF or CR, and one that ends in a backslash goes on in the next.
pub(super) fn statements(mut rest: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = 0;
    let mut next_line = move || {
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
        let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        rest = after.strip_prefix("\r\n").unwrap_or(after.get(1..).unwrap_or(""));
        lines += 1;
        Some((line.trim_matches(|character: char| character <= ' '), lines, rest.len()))
    };
    std::iter::from_fn(move || {
        let (first, line, remaining) = next_line()?;
        let mut text = Cow::Borrowed(first);
        while text.ends_with('\\') && !text.starts_with('#') {
            text.to_mut().pop();
            text.to_mut().extend([" ", next_line().map_or("", |(more, ..)| more)]);
        }
        Some(Statement { line, remaining, text })
    })
}

impl Statement<'_> {
    /// The keyword, and the rest with any comment still on it: a name may hold a `#`.
    pub(super) fn parts(&self) -> (&str, &str) {
        self.text
            .split_once([' ', '\t'])
            .map_or((&self.text, ""), |(keyword, rest)| (keyword, rest.trim_start()))
    }
}

/// `text` up to a `#` that starts a word.
pub(super) fn uncommented(text: &str) -> &str {
    let starts_word = |&(at, _): &(usize, _)| at == 0 || text[..at].ends_with([' ', '\t']);
    text.match_indices('#').find(starts_word).map_or(text, |(at, _)| text[..at].trim_end())
}

/// The words of `text` before any comment, be that joined to the last.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    // Old C libraries print what is not a number as `1.#QNAN` or `-1.#IND`.
    let is_comment =
        |&(at, _): &(usize, _)| !(text[..at].ends_with("1.") && text[at + 1..].starts_with(['I', 'Q', 'S']));
    text.match_indices('#').find(is_comment).map_or(text, |(at, _)| &text[..at]).split_ascii_whitespace()
}

/// The value of `word`, and whether it is written as it should be. As in C, a number may have rubbish after it; and a
/// comma is a decimal point.
pub(super) fn number(word: &str) -> Result<(f32, bool), String> {
    let read = word.parse().ok().map(|value| (value, true)).or_else(|| {
        let start: String =
            word.chars().take(40).map(|character| if character == ',' { '.' } else { character }).collect();
        let mut prefixes = (1..=start.len()).rev().filter_map(|end| start.get(..end));
        Some((prefixes.find_map(|prefix| prefix.parse().ok())?, false)).filter(|_| !word.contains('#'))
    });
    read.filter(|(value, _): &(f32, _)| value.is_finite())
        .ok_or_else(|| format!("{} is not a finite number", quoted(word)))
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(80).collect::<String>())
}
