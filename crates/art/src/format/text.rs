//! Judging a file that has no signature by what its bytes are like.

use crate::encoding::{END_OF_FILE, ESCAPE};

/// One random byte in ten is a control code. Text is taken to have fewer than one in this many.
const BYTES_PER_CONTROL_CODE: usize = 16;
/// DOS shows control codes as faces, arrows and so on, so art may have this many more for each escape sequence.
const CONTROL_CODES_PER_SEQUENCE: usize = 8;
/// Text with fewer marks than this is too short to judge by their share.
const MIN_MARKS: usize = 8;

/// Counts the whole escape sequences in `text` that set a colour, move the cursor or erase.
pub(super) fn count_sequences(text: &str) -> usize {
    let is_parameter =
        |character: char| character.is_ascii_digit() || matches!(character, ';' | ':' | '?' | '=');
    let is_command = |character: char| "mABCDHfJKsuhlt".contains(character);
    let after_introducers = text.split("\x1b[").skip(1);
    after_introducers.filter(|rest| rest.trim_start_matches(is_parameter).starts_with(is_command)).count()
}

/// Whether `text` has too many control codes to be text or art. As many as `allowed` never are too many.
pub(super) fn is_binary(text: &str, allowed: usize) -> bool {
    // A transfer may have padded the file after the mark at which DOS stopped reading.
    let unpadded = text.trim_end_matches(['\0', char::from(END_OF_FILE)]);
    let text = if text[unpadded.len()..].starts_with(char::from(END_OF_FILE)) { unpadded } else { text };
    let is_odd = |byte: &u8| *byte < b' ' && !matches!(*byte, b'\t' | b'\n' | b'\r' | ESCAPE);
    let control_codes = text.bytes().filter(is_odd).count();
    let usual = text.chars().count() / BYTES_PER_CONTROL_CODE;
    control_codes > allowed.max(usual) + CONTROL_CODES_PER_SEQUENCE * count_sequences(text)
}

/// Whether `bytes` could be a PC's screen memory, in which a glyph and its colours alternate. Any byte is a colour, but few
/// glyphs are control codes; `allowed` of them are never too many.
pub(super) fn is_screen_memory(bytes: &[u8], allowed: usize) -> bool {
    let glyphs = bytes.iter().step_by(2);
    let usual = glyphs.len() / BYTES_PER_CONTROL_CODE;
    let control_codes = glyphs.filter(|glyph| (1..b' ').contains(glyph)).count();
    control_codes <= allowed.max(usual)
}

/// Whether a file draws more than it writes. `text` is its `bytes` as UTF-8.
pub(super) fn is_drawing(bytes: &[u8], text: &str) -> bool {
    let mut marks = 0;
    let mut letters = 0;
    let mut blocks = 0;
    for character in text.chars().filter(|character| !character.is_whitespace() && !character.is_control()) {
        marks += 1;
        if character.is_alphanumeric() {
            letters += 1;
        } else if is_block_or_line(character) {
            blocks += 1;
        }
    }
    if marks < MIN_MARKS {
        return false;
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return 10 * count_repeated_dos_blocks(bytes) > marks;
    }
    // Even dense source code is more than half letters and digits.
    4 * blocks > marks || 3 * letters < marks
}

/// Other code pages have letters where 437 has its shades, lines and blocks, but a letter is seldom doubled.
fn count_repeated_dos_blocks(bytes: &[u8]) -> usize {
    bytes.windows(2).filter(|pair| pair[0] == pair[1] && (0xb0..=0xdf).contains(&pair[0])).count()
}

fn is_block_or_line(character: char) -> bool {
    let is_braille = matches!(character, '\u{2800}'..='\u{28ff}');
    let is_legacy_block = matches!(character, '\u{1fb00}'..='\u{1fbff}');
    matches!(character, '─'..='◿') || is_braille || is_legacy_block
}

/// Whether `text` begins with an object of JSON or JSON5 and its first key, perhaps after comments.
pub(super) fn is_json(text: &str) -> bool {
    let Some(inside) = skip_comments(text).strip_prefix('{') else { return false };
    let inside = skip_comments(inside);
    let after_bare_key =
        inside.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
    let has_bare_key = after_bare_key.len() < inside.len() && after_bare_key.trim_start().starts_with(':');
    has_bare_key || inside.starts_with(['"', '\''])
}

/// Whether the JSON in `text` has `key` at any depth. A value, such as the name of a layer, does not count.
pub(super) fn has_key(text: &str, key: &str) -> bool {
    let quoted = format!("\"{key}\"");
    text.split(&quoted).skip(1).any(|rest| rest.trim_start().starts_with(':'))
}

fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let comment_and_rest = if text.starts_with("//") {
            text.split_once(['\n', '\r'])
        } else if text.starts_with("/*") {
            text.split_once("*/")
        } else {
            None
        };
        match comment_and_rest {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

/// Whether `text` begins as XML with no declaration does: with a comment, a document type, or a tag that has an attribute.
pub(super) fn is_xml(text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix('<') else { return false };
    let (tag, _) = inside.split_once('>').unwrap_or((inside, ""));
    let has_attribute = tag.starts_with(char::is_alphabetic) && (tag.contains("=\"") || tag.contains("='"));
    has_attribute || tag.starts_with("!-- ") || tag.starts_with("!DOCTYPE")
}
