//! Box-drawing characters, described by the arms that reach each edge of their cell.

use std::array;

use crate::glyph::{Glyph, glyphs};

/// How one arm of a box-drawing character is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// There is no arm on this side.
    None,
    /// The arm is a thin line.
    Light,
    /// The arm is a thick line.
    Heavy,
    /// The arm is two thin lines.
    Double,
}

/// The arms of a box-drawing character: up, right, down and left, in that order.
pub type Arms = [Weight; 4];

/// The code point of `─`, the first box-drawing character.
const FIRST_CODE_POINT: u32 = 0x2500;

const BITS_PER_ARM: usize = 4;

/// The arms of each box-drawing character. Each hexadecimal digit is one arm: the index of its variant in [`Weight`].
#[rustfmt::skip]
const PACKED_ARMS: [u16; 128] = [
    0x0101, 0x0202, 0x1010, 0x2020, 0x0101, 0x0202, 0x1010, 0x2020, // ─━│┃┄┅┆┇
    0x0101, 0x0202, 0x1010, 0x2020, 0x0110, 0x0210, 0x0120, 0x0220, // ┈┉┊┋┌┍┎┏
    0x0011, 0x0012, 0x0021, 0x0022, 0x1100, 0x1200, 0x2100, 0x2200, // ┐┑┒┓└┕┖┗
    0x1001, 0x1002, 0x2001, 0x2002, 0x1110, 0x1210, 0x2110, 0x1120, // ┘┙┚┛├┝┞┟
    0x2120, 0x2210, 0x1220, 0x2220, 0x1011, 0x1012, 0x2011, 0x1021, // ┠┡┢┣┤┥┦┧
    0x2021, 0x2012, 0x1022, 0x2022, 0x0111, 0x0112, 0x0211, 0x0212, // ┨┩┪┫┬┭┮┯
    0x0121, 0x0122, 0x0221, 0x0222, 0x1101, 0x1102, 0x1201, 0x1202, // ┰┱┲┳┴┵┶┷
    0x2101, 0x2102, 0x2201, 0x2202, 0x1111, 0x1112, 0x1211, 0x1212, // ┸┹┺┻┼┽┾┿
    0x2111, 0x1121, 0x2121, 0x2112, 0x2211, 0x1122, 0x1221, 0x2212, // ╀╁╂╃╄╅╆╇
    0x1222, 0x2122, 0x2221, 0x2222, 0x0101, 0x0202, 0x1010, 0x2020, // ╈╉╊╋╌╍╎╏
    0x0303, 0x3030, 0x0310, 0x0130, 0x0330, 0x0013, 0x0031, 0x0033, // ═║╒╓╔╕╖╗
    0x1300, 0x3100, 0x3300, 0x1003, 0x3001, 0x3003, 0x1310, 0x3130, // ╘╙╚╛╜╝╞╟
    0x3330, 0x1013, 0x3031, 0x3033, 0x0313, 0x0131, 0x0333, 0x1303, // ╠╡╢╣╤╥╦╧
    0x3101, 0x3303, 0x1313, 0x3131, 0x3333, 0x0110, 0x0011, 0x1001, // ╨╩╪╫╬╭╮╯
    0x1100, 0x0000, 0x0000, 0x0000, 0x0001, 0x1000, 0x0100, 0x0010, // ╰╱╲╳╴╵╶╷
    0x0002, 0x2000, 0x0200, 0x0020, 0x0201, 0x1020, 0x0102, 0x2010, // ╸╹╺╻╼╽╾╿
];

/// Returns the arms of `character`, if it is a box-drawing character that has any.
pub fn arms(character: char) -> Option<Arms> {
    let index = u32::from(character).checked_sub(FIRST_CODE_POINT)?;
    let packed = *PACKED_ARMS.get(index as usize)?;
    if packed == 0 {
        return None;
    }
    Some(array::from_fn(|side| {
        let digit = (packed >> (BITS_PER_ARM * (3 - side))) & 0xf;
        match digit {
            0 => Weight::None,
            1 => Weight::Light,
            2 => Weight::Heavy,
            _ => Weight::Double,
        }
    }))
}

/// The plain box-drawing character with just these arms, if there is one.
pub(crate) fn with_arms(arms: Arms) -> Option<char> {
    let mut packed = 0;
    for weight in arms {
        packed = (packed << BITS_PER_ARM) | weight as u16;
    }
    if packed == 0 {
        return None;
    }
    // The dashed and rounded forms come later in the table than the plain ones.
    let index = PACKED_ARMS.iter().position(|&known| known == packed)?;
    char::from_u32(FIRST_CODE_POINT + index as u32)
}

/// The glyphs that a [border](crate::Canvas::border) is drawn with.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut surface = Surface::new((8, 2));
/// surface.border((0, 0, 4, 2), LineStyle::Rounded, Color::GRAY);
/// surface.border((4, 0, 4, 2), LineStyle::Double, Color::GRAY);
///
/// assert_eq!(surface.text_rows(), [
///     "╭──╮╔══╗",
///     "╰──╯╚══╝",
/// ]);
/// ```
#[doc(alias = "BorderStyle", alias = "BorderType")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum LineStyle {
    /// Thin lines: `┌─┐`.
    #[default]
    Thin,
    /// Thin lines with round corners: `╭─╮`.
    Rounded,
    /// Thick lines: `┏━┓`.
    Heavy,
    /// Double lines: `╔═╗`.
    Double,
    /// Thin lines above and on the left, and double ones on the shaded sides: `┌─╖`.
    Raised,
    /// Blocks at the very edge of the cells: `▛▀▜`.
    Block,
    /// Lines that any font has: `+-+`.
    Ascii,
    /// Spaces in place of lines.
    Empty,
    /// Any glyphs, in the order of `┌─┐│┼│└─┘┬┴├┤`: a box row by row with the crossing in its middle, then the tees.
    Custom([Glyph; 13]),
}

impl LineStyle {
    /// Makes a [custom](Self::Custom) style from the first thirteen glyphs of `pieces`. Missing ones are spaces.
    pub fn custom(pieces: &str) -> Self {
        Self::Custom(first_thirteen(glyphs(pieces)))
    }

    /// Returns the style's glyphs, in the order of [`LineStyle::Custom`].
    pub fn pieces(self) -> [Glyph; 13] {
        let characters = match self {
            Self::Thin => "┌─┐│┼│└─┘┬┴├┤",
            Self::Rounded => "╭─╮│┼│╰─╯┬┴├┤",
            Self::Heavy => "┏━┓┃╋┃┗━┛┳┻┣┫",
            Self::Double => "╔═╗║╬║╚═╝╦╩╠╣",
            Self::Raised => "┌─╖│┼║╘═╝┬╧├╢",
            Self::Block => "▛▀▜▌█▐▙▄▟████",
            Self::Ascii => "+-+|+|+-+++++",
            Self::Empty => "",
            Self::Custom(pieces) => return pieces,
        };
        first_thirteen(characters.chars().map(Glyph::from))
    }
}

/// Collects the first thirteen glyphs, and pads with spaces if there are fewer.
fn first_thirteen(mut glyphs: impl Iterator<Item = Glyph>) -> [Glyph; 13] {
    array::from_fn(|_| glyphs.next().unwrap_or(Glyph::SPACE))
}

/// The glyphs of a [`LineStyle`], in their order. A tee is named for the side of the box that it lies on.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    TopLeft,
    Top,
    TopRight,
    Left,
    Crossing,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
    TopTee,
    BottomTee,
    LeftTee,
    RightTee,
}

impl Piece {
    /// This piece's glyph, among those of a line style.
    pub fn of(self, pieces: &[Glyph; 13]) -> Glyph {
        pieces[self as usize]
    }
}
