//! The colours of a PC's text screen.

use runegrid_core::{Color, Effect};

/// The sixteen colours in the order of ANSI's codes, in which red comes before blue.
pub(crate) const ANSI: [Color; 16] = [
    Color::hex(0x000000),
    Color::hex(0xaa0000),
    Color::hex(0x00aa00),
    Color::hex(0xaa5500),
    Color::hex(0x0000aa),
    Color::hex(0xaa00aa),
    Color::hex(0x00aaaa),
    Color::hex(0xaaaaaa),
    Color::hex(0x555555),
    Color::hex(0xff5555),
    Color::hex(0x55ff55),
    Color::hex(0xffff55),
    Color::hex(0x5555ff),
    Color::hex(0xff55ff),
    Color::hex(0x55ffff),
    Color::hex(0xffffff),
];

/// The same colours in the order of the screen's memory, in which blue comes before red.
pub(crate) const VGA: [Color; 16] = [
    ANSI[0], ANSI[4], ANSI[2], ANSI[6], ANSI[1], ANSI[5], ANSI[3], ANSI[7], //
    ANSI[8], ANSI[12], ANSI[10], ANSI[14], ANSI[9], ANSI[13], ANSI[11], ANSI[15],
];

/// The index of light grey, in either order.
pub(crate) const DEFAULT_FOREGROUND: usize = 7;
/// The index of black, in either order.
pub(crate) const DEFAULT_BACKGROUND: usize = 0;
/// The bit of an index that makes a colour bright. The eight dark colours come first.
pub(crate) const BRIGHT: usize = 8;

/// In REXPaint, a cell with this background is transparent.
pub(crate) const REXPAINT_TRANSPARENT: Color = Color::hex(0xff00ff);

/// The two indices that an attribute byte of the screen's memory holds.
#[derive(Clone, Copy)]
pub(crate) struct ColorIndices {
    pub(crate) foreground: usize,
    pub(crate) background: usize,
}

impl ColorIndices {
    pub(crate) fn from_attribute(attribute: u8) -> Self {
        Self { foreground: usize::from(attribute & 0x0f), background: usize::from(attribute >> 4) }
    }
}

/// One of the 256 colours of a terminal, with [`ANSI`] for the first sixteen.
pub(crate) fn extended(index: u8) -> Color {
    match ANSI.get(usize::from(index)) {
        Some(&color) => color,
        None => Color::indexed(index).to_rgba().into(),
    }
}

/// The index of the colour in `palette` that is most like `color`.
pub(crate) fn nearest(palette: &[Color], color: Color) -> usize {
    (0..palette.len()).min_by_key(|&index| distance(palette[index], color)).unwrap_or(0)
}

/// How different two colours look. Green weighs most, since the eye is most sensitive to it.
fn distance(one: Color, other: Color) -> u32 {
    let one = one.to_rgba();
    let other = other.to_rgba();
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    3 * squared(0) + 4 * squared(1) + 2 * squared(2)
}

/// A blink at the rate of a VGA card.
pub(crate) fn blink() -> Effect {
    Effect::blink(0.27)
}
