//! The shortcuts of splitting and printing text, each compared with its plain definition on random text.

use fastrand::Rng;
use runegrid_core::{Canvas, Cell, Color, Cursor, Glyph, Point, Rect, Surface, Text, text};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const ROUNDS: u64 = 3000;

/// Characters of each class that the rules for graphemes and for widths tell apart.
const TRICKY: &str = "ab  -,éя勇。𠀀\t\r\n\0\x1b\x7f\u{85}\u{ad}\u{2028}\u{200b}\u{200c}\u{200d}\u{301}\u{fe0e}\u{fe0f}\u{20e3}\
    👩🚀❤🏽🇫🇷\u{e0067}\u{1100}\u{1161}\u{11a8}가각क\u{94d}\u{93f}\u{1cf5}\u{600}\u{d4e}\u{e33}\u{17d8}\u{ff9e}لا";

fn random_text(random: &mut Rng) -> String {
    let tricky: Vec<char> = TRICKY.chars().collect();
    // Taking only the first few gives texts that are all ASCII, and texts with many spaces.
    let choices = &tricky[..random.usize(4..=tricky.len())];
    let mut text = String::new();
    for _ in 0..random.usize(..20) {
        let is_any = random.u8(..20) == 0;
        text.push(if is_any { random.char(..'\u{20000}') } else { choices[random.usize(..choices.len())] });
    }
    text
}

fn random_line(random: &mut Rng) -> String {
    random_text(random).replace(['\r', '\n'], "")
}

/// The glyphs of `line` by definition: unicode-segmentation finds each grapheme, which is then converted by itself.
fn plain_glyphs(line: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for grapheme in line.graphemes(true) {
        if grapheme == "\t" {
            glyphs.push(Glyph::SPACE);
        } else if grapheme.chars().any(|character| character.width() != Some(0)) {
            glyphs.push(Glyph::from(grapheme));
        }
    }
    glyphs
}

/// Prints by definition, a glyph at a time.
fn print_plainly(canvas: &mut Canvas, mut at: Point, line: &str) -> Point {
    for glyph in plain_glyphs(line) {
        if glyph.is_wide() && canvas.get(at).is_none() {
            canvas.put(at + Point::RIGHT, ' ', Color::RED);
        } else {
            canvas.put(at, glyph, Color::RED);
        }
        at.x += glyph.width();
    }
    at
}

/// All that a way of printing has done.
#[derive(Debug, PartialEq)]
struct Printed {
    end: Point,
    cells: Vec<Cell>,
    changed_rows: Vec<i32>,
}

/// Calls `print` with a region of a surface that has wide glyphs and many colours, a point and a line. All follow from `seed`.
fn printed_by(seed: u64, print: impl Fn(&mut Canvas, Point, &str) -> Point) -> Printed {
    let mut random = Rng::with_seed(seed);
    let mut surface = Surface::new((12, 3));
    for at in surface.area().points() {
        if surface.get(at) == Some(Cell::EMPTY) {
            let glyph = if random.bool() { '者' } else { '.' };
            surface.put(at, glyph, Color::WHITE.on(Color::hex(random.u32(..0x100_0000))));
        }
    }
    let before = surface.revision();

    let area = Rect::new(random.i32(-2..4), random.i32(-1..2), random.i32(0..14), 3);
    let at = Point::new(random.i32(-5..12), random.i32(-1..3));
    let end = print(&mut surface.region(area), at, &random_line(&mut random));
    let cells = surface.area().points().filter_map(|at| surface.get(at)).collect();
    Printed { end, cells, changed_rows: surface.changed_rows(before).collect() }
}

#[test]
fn glyphs_are_those_of_the_graphemes() {
    for seed in 0..ROUNDS {
        let text = random_text(&mut Rng::with_seed(seed));
        assert_eq!(text::glyphs(&text).collect::<Vec<_>>(), plain_glyphs(&text), "{text:?}");
    }
}

#[test]
fn every_character_joins_its_neighbours_as_unicode_says() {
    for character in '\0'..='\u{20100}' {
        let text = String::from_iter(['가', character, character, 'क', character, '🚀']);
        assert_eq!(text::glyphs(&text).collect::<Vec<_>>(), plain_glyphs(&text), "{text:?}");
    }
}

#[test]
fn a_glyph_is_wide_if_its_text_is() {
    for seed in 0..ROUNDS {
        for glyph in text::glyphs(&random_text(&mut Rng::with_seed(seed))) {
            assert_eq!(glyph.is_wide(), glyph.to_string().width() > 1, "{glyph:?}");
        }
    }
}

#[test]
fn the_width_of_a_line_is_that_of_its_glyphs() {
    for seed in 0..ROUNDS {
        let line = random_line(&mut Rng::with_seed(seed));
        let expected: i32 = plain_glyphs(&line).into_iter().map(Glyph::width).sum();
        assert_eq!(text::width(&line), expected, "{line:?}");
    }
}

#[test]
fn printing_a_string_is_putting_each_glyph() {
    for seed in 0..ROUNDS {
        let printed = printed_by(seed, |canvas, at, line| canvas.print(at, line, Color::RED));
        assert_eq!(printed, printed_by(seed, print_plainly), "seed {seed}");
    }
}

#[test]
fn printing_a_text_is_putting_each_glyph() {
    for seed in 0..ROUNDS {
        let printed = printed_by(seed, |canvas, at, line| canvas.print_text(at, Text::new(line, Color::RED)));
        assert_eq!(printed, printed_by(seed, print_plainly), "seed {seed}");
    }
}

#[test]
fn a_cursor_writes_a_text_as_it_writes_each_letter() {
    let written_by = |seed, write: fn(&mut Cursor, &mut Canvas, &Text)| {
        printed_by(seed, |canvas, at, line| {
            let mut cursor = Cursor::default();
            cursor.style = Color::GOLD.into();
            cursor.move_to(at);
            write(&mut cursor, canvas, &Text::from(format!("{line}\n{line}")));
            write(&mut cursor, canvas, &Text::from(line));
            cursor.position()
        })
    };
    for seed in 0..ROUNDS {
        let whole = written_by(seed, |cursor, canvas, text| {
            cursor.on(canvas).write_text(text);
        });
        let by_letters = written_by(seed, |cursor, canvas, text| {
            let mut writer = cursor.on(canvas);
            for letter in text.letters() {
                writer.write_letter(letter);
            }
        });
        assert_eq!(whole, by_letters, "seed {seed}");
    }
}
