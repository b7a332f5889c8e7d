//! Fewer colours, for terminals that have fewer.

use std::ops::RangeInclusive;

use runegrid_core::{Cell, Color, ColorDepth};

// The first sixteen entries of the palette. An index is a bit for each lit channel, and one for brightness.
const RED_BIT: u8 = 1;
const GREEN_BIT: u8 = 2;
const BLUE_BIT: u8 = 4;
pub(super) const BRIGHT_BIT: u8 = 8;
const BLACK: u8 = 0;
const LIGHT_GREY: u8 = 7;
const DARK_GREY: u8 = 8;
const WHITE: u8 = 15;
/// A colour with a channel at least this high maps to one of the eight bright entries.
const MIN_BRIGHT_LEVEL: u8 = 216;

// The other 240 are a cube of 6 x 6 x 6 colours, and then a ramp of 24 greys.
const CUBE_START: u8 = 16;
const GREYS_START: u8 = 232;
const GREY_COUNT: u8 = 24;

const BLOCK_ELEMENTS: RangeInclusive<char> = '\u{2580}'..='\u{259f}';

/// Whether `color` is one of the eight bright entries among the first sixteen.
pub(super) fn is_bright(color: Color) -> bool {
    matches!(color.index(), Some(DARK_GREY..=WHITE))
}

/// `cell` in the nearest colours of `depth`, which is less than true colour.
pub(super) fn reduce_cell(cell: Cell, depth: ColorDepth) -> Cell {
    let foreground = nearest(cell.foreground, depth);
    let background = nearest(cell.background, depth);
    let mut reduced = Cell { foreground, background, ..cell };

    let has_one_color = foreground == background && foreground != Color::DEFAULT;
    if has_one_color && BLOCK_ELEMENTS.contains(&cell.glyph.to_char()) {
        // A block of one colour looks like a space, which is shorter.
        reduced = Cell::new(' ', Color::DEFAULT.on(background).with(cell.attributes));
        reduced.foreground = reduced.background;
    } else if has_one_color && cell.foreground != cell.background {
        // Text must not vanish because its two colours were reduced to the same one.
        let is_dark = background.brightness() < 128;
        reduced.foreground = Color::indexed(if is_dark { WHITE } else { BLACK });
    }
    reduced
}

fn nearest(color: Color, depth: ColorDepth) -> Color {
    let [red, green, blue, _] = color.to_rgba();
    match (depth, color.index()) {
        (ColorDepth::None, _) => Color::DEFAULT,
        // The terminal has this entry of the palette.
        (_, Some(0..CUBE_START)) | (ColorDepth::Palette256, Some(_)) => color,
        _ if color == Color::DEFAULT || color == Color::TRANSPARENT => Color::DEFAULT,
        (ColorDepth::Palette16, _) => Color::indexed(nearest_of_16([red, green, blue])),
        _ => Color::indexed(nearest_of_256([red, green, blue])),
    }
}

/// The index of the nearest of 256 colours. Only the cube and the greys are used, since the first sixteen entries
/// depend on the player's theme.
fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let [red, green, blue] = rgb;
    let in_cube = CUBE_START + 36 * cube_step(red) + 6 * cube_step(green) + cube_step(blue);

    let mean = (u16::from(red) + u16::from(green) + u16::from(blue)) / 3;
    let grey = GREYS_START + grey_step(mean as u8);

    if distance_to_entry(rgb, grey) < distance_to_entry(rgb, in_cube) { grey } else { in_cube }
}

/// Which of the cube's levels is nearest. They are 0, 95, 135, 175, 215 and 255.
fn cube_step(level: u8) -> u8 {
    if level < 48 { 0 } else { (level.max(75) - 35) / 40 }
}

/// Which of the greys is nearest. They are 8, 18, 28 and so on.
fn grey_step(level: u8) -> u8 {
    (level.saturating_sub(3) / 10).min(GREY_COUNT - 1)
}

/// The squared distance to an entry of the palette, weighted as the eye weighs the channels.
fn distance_to_entry([red, green, blue]: [u8; 3], index: u8) -> u32 {
    let [entry_red, entry_green, entry_blue, _] = Color::indexed(index).to_rgba();
    let squared = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    3 * squared(red, entry_red) + 4 * squared(green, entry_green) + 2 * squared(blue, entry_blue)
}

/// The index of the nearest of 16 colours, chosen by hue first. Themes vary too much for distances to mean a lot, and
/// by distance most art would come out grey.
fn nearest_of_16([red, green, blue]: [u8; 3]) -> u8 {
    let max = red.max(green).max(blue);
    let min = red.min(green).min(blue);
    let chroma = max - min;

    let is_grey = chroma < 24 || chroma < max / 4;
    if is_grey {
        return match max {
            0..48 => BLACK,
            48..136 => DARK_GREY,
            136..MIN_BRIGHT_LEVEL => LIGHT_GREY,
            _ => WHITE,
        };
    }

    // A channel is lit if it is nearer to the highest than to the lowest.
    let bit_if_lit = |level: u8, bit: u8| if level - min >= chroma / 2 { bit } else { 0 };
    let hue = bit_if_lit(red, RED_BIT) | bit_if_lit(green, GREEN_BIT) | bit_if_lit(blue, BLUE_BIT);
    if max >= MIN_BRIGHT_LEVEL { hue | BRIGHT_BIT } else { hue }
}
