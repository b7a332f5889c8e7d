//! Where a row may end, by Unicode's line-breaking rules.
//!
//! The rules are asked about one place at a time, since wrapping needs only the last break of each row.

use unicode_linebreak::{BreakClass, break_property, linebreaks};

use crate::glyph::Glyph;

/// Any ideograph. A row may break on either side of one, unless punctuation forbids it.
const IDEOGRAPH: char = '一';

/// What the characters of no width after a glyph say about a break there. They have no glyphs of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum BreakHint {
    #[default]
    None,
    /// There is a zero-width space or a soft hyphen.
    Allowed,
    /// There is a word joiner.
    Forbidden,
}

impl BreakHint {
    /// Takes in the characters of `invisible`, of which the last that gives a hint decides.
    pub(super) fn update(&mut self, invisible: &str) {
        for character in invisible.chars() {
            match break_property(character.into()) {
                BreakClass::ZeroWidthSpace | BreakClass::After => *self = Self::Allowed,
                BreakClass::WordJoiner => *self = Self::Forbidden,
                _ => {}
            }
        }
    }
}

/// A glyph or a newline, in a text that is to be wrapped.
pub(crate) trait Piece {
    fn glyph(&self) -> Glyph;
    fn is_newline(&self) -> bool;
    fn break_hint(&self) -> BreakHint;
}

/// The index of the last of `pieces` that may start a row, and leave more than spaces on the row before.
pub(crate) fn last_break(pieces: &[impl Piece]) -> Option<usize> {
    let first_word = pieces.iter().position(|piece| piece.glyph() != Glyph::SPACE)?;
    (first_word + 1..pieces.len()).rfind(|&index| may_break_after(&pieces[..index], pieces[index].glyph()))
}

/// Whether a row may end after `pieces`, so that `next` starts another.
#[inline]
pub(crate) fn may_break_after(pieces: &[impl Piece], next: Glyph) -> bool {
    let Some(last) = pieces.last() else {
        return false;
    };
    // A space hangs over the edge of its row, and never starts one.
    if next == Glyph::SPACE {
        return false;
    }
    match last.break_hint() {
        BreakHint::Allowed => return true,
        BreakHint::Forbidden => return false,
        BreakHint::None => {}
    }

    // Some rules, such as that for an opening bracket, reach across spaces.
    let Some(before) = pieces.iter().map(Piece::glyph).rfind(|&glyph| glyph != Glyph::SPACE) else {
        return true;
    };
    let has_space = last.glyph() == Glyph::SPACE;
    if is_ascii_alphanumeric(before) && is_ascii_alphanumeric(next) {
        return has_space;
    }
    unicode_allows_break(before, has_space, next)
}

#[inline]
fn is_ascii_alphanumeric(glyph: Glyph) -> bool {
    glyph.narrow_char().is_some_and(|character| character.is_ascii_alphanumeric())
}

fn unicode_allows_break(before: Glyph, has_space: bool, after: Glyph) -> bool {
    // The sample is two characters and perhaps a space, which is too little to allocate for.
    let mut buffer = [b' '; 2 * char::MAX_LEN_UTF8 + 1];
    let mut place = stand_in(before).encode_utf8(&mut buffer).len();
    if has_space {
        place += 1;
    }
    let length = place + stand_in(after).encode_utf8(&mut buffer[place..]).len();
    let sample = str::from_utf8(&buffer[..length]).expect("it was written as UTF-8");
    linebreaks(sample).any(|(index, _)| index == place)
}

/// The character whose rules `glyph` follows. A wide glyph that Unicode takes for a letter, as it does some emoji, or for half
/// of a flag, breaks as other wide glyphs do.
fn stand_in(glyph: Glyph) -> char {
    let character = glyph.to_char();
    let is_like_a_letter = || {
        matches!(
            break_property(character.into()),
            BreakClass::Alphabetic
                | BreakClass::Ambiguous
                | BreakClass::Unknown
                | BreakClass::RegionalIndicator
        )
    };
    if glyph.is_wide() && is_like_a_letter() { IDEOGRAPH } else { character }
}
