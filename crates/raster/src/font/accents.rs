//! Letters with accents that a font has no one glyph for.

use runegrid_core::{Picture, Point, Rect, Size};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, compose, is_combining_mark};

/// The most marks that are drawn on one letter. A cell has room for no more.
const MAX_MARKS: usize = 4;
/// A pixel that is fainter than this does not count towards a glyph's bounds.
const MIN_INK_ALPHA: u8 = 64;
/// The gap between a letter and its mark is a pixel for each so many of the cell's height.
const HEIGHT_PER_GAP: i32 = 16;
const DOTLESS_I: char = 'ı';

/// Marks that few fonts have, each with a character of the same shape.
const LOOKALIKES: [(char, char); 17] = [
    ('\u{309}', '¸'),
    ('\u{313}', 'ʼ'),
    ('\u{314}', 'ʽ'),
    ('\u{31b}', 'ʼ'),
    ('\u{323}', '\u{307}'),
    ('\u{324}', '\u{308}'),
    ('\u{325}', '\u{30a}'),
    ('\u{326}', ','),
    ('\u{327}', '¸'),
    ('\u{328}', '˛'),
    ('\u{32d}', '\u{302}'),
    ('\u{32e}', '\u{306}'),
    ('\u{330}', '\u{303}'),
    ('\u{331}', '\u{304}'),
    ('\u{332}', '\u{305}'),
    ('\u{336}', '─'),
    ('\u{338}', '/'),
];

/// Where a mark goes on its letter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Above,
    Below,
    /// Joined to the foot of the letter, as a cedilla is.
    Attached,
    /// Joined to the top right of the letter.
    Horn,
    /// Wherever the font has drawn it.
    Over,
}

impl Place {
    /// The numbers are Unicode's canonical combining classes.
    fn of(mark: char) -> Self {
        match canonical_combining_class(mark) {
            202 => Self::Attached,
            216 => Self::Horn,
            218 | 220 | 222 | 240 => Self::Below,
            228 | 230 | 232 => Self::Above,
            _ => Self::Over,
        }
    }
}

/// Draws the letter and the marks of `grapheme`, or returns `None` if it has no marks or no font has its letter. `find` gives
/// the picture of one character, always in the same size.
pub(super) fn draw(grapheme: &str, find: impl Fn(char) -> Option<Picture>) -> Option<Picture> {
    let mut characters = grapheme.nfd();
    let mut letter = characters.next()?;
    let marks: Vec<char> = characters.take_while(|&mark| is_combining_mark(mark)).take(MAX_MARKS).collect();
    if marks.is_empty() {
        return None;
    }
    if let Ok(whole) = grapheme.nfc().collect::<String>().parse()
        && let Some(picture) = find(whole)
    {
        return Some(picture);
    }

    // The font's own accented letter looks best, so as many marks as possible go into that.
    let mut loose_marks: Vec<char> = Vec::new();
    for mark in marks {
        let is_blocked = loose_marks.iter().any(|&loose| Place::of(loose) == Place::of(mark));
        match compose(letter, mark) {
            Some(composed) if !is_blocked && find(composed).is_some() => letter = composed,
            _ => loose_marks.push(mark),
        }
    }
    if letter == 'i' && loose_marks.iter().any(|&mark| Place::of(mark) == Place::Above) {
        letter = DOTLESS_I;
    }

    let mut picture = find(letter)?;
    for mark in loose_marks {
        if let Some(mark_picture) = find(mark).or_else(|| find(lookalike(mark)?)) {
            add_mark(&mut picture, &mark_picture, Place::of(mark));
        }
    }
    Some(picture)
}

fn lookalike(mark: char) -> Option<char> {
    let &(_, lookalike) = LOOKALIKES.iter().find(|&&(rare, _)| rare == mark)?;
    Some(lookalike)
}

fn add_mark(letter: &mut Picture, mark: &Picture, place: Place) {
    let source = ink_bounds(mark);
    let gap = (letter.size().height / HEIGHT_PER_GAP).max(1);
    if place == Place::Above {
        make_room_above(letter, source.height + gap);
    }

    let corner = corner_of_mark(ink_bounds(letter), source.size(), place, gap).unwrap_or(source.corner());
    let offset = Rect::at(corner, source.size()).kept_within(letter.area()).corner() - source.corner();
    for at in mark.area().points() {
        letter.blend(at + offset, mark.get(at));
    }
}

/// Where a mark of `size` goes on a letter within `bounds`, or `None` if it stays where the font has it.
fn corner_of_mark(bounds: Rect, size: Size, place: Place, gap: i32) -> Option<Point> {
    if bounds.is_empty() {
        return None;
    }
    let centered = bounds.x + (bounds.width - size.width) / 2;
    match place {
        Place::Above => Some(Point::new(centered, bounds.y - gap - size.height)),
        Place::Below => Some(Point::new(centered, bounds.bottom() + gap)),
        Place::Attached => Some(Point::new(centered, bounds.bottom())),
        Place::Horn => Some(Point::new(bounds.right() - 1, bounds.y + 1 - size.height)),
        Place::Over => None,
    }
}

/// The smallest rectangle that holds all that is drawn in `picture`.
fn ink_bounds(picture: &Picture) -> Rect {
    let inked = picture
        .area()
        .points()
        .filter(|&at| matches!(picture.get(at).to_rgba(), [.., MIN_INK_ALPHA..=u8::MAX]));
    inked.map(|at| Rect::at(at, (1, 1))).fold(Rect::default(), Rect::union)
}

/// Shortens a tall letter until `rows` are free above it. It takes out only rows that repeat, so the letter keeps its shape.
fn make_room_above(letter: &mut Picture, rows: i32) {
    let width = letter.size().width as usize;
    for _ in ink_bounds(letter).y..rows {
        let bounds = ink_bounds(letter);
        let row = |y: i32| &letter.pixels()[y as usize * width..][..width];
        let Some(repeated) = bounds.rows().skip(1).find(|&y| row(y) == row(y - 1)) else { return };

        let through_repeated = &mut letter.pixels_mut()[..(repeated as usize + 1) * width];
        through_repeated.rotate_right(width);
        through_repeated[..width].fill([0; 4]);
    }
}
