//! The colours of a PC's text screen.

use runegrid_core::{Color, Effect};

/// In the order of ANSI's codes, in which red comes before blue.
pub(crate) const ANSI: [Color; 16] = {
    let (mut colors, mut index) = ([Color::BLACK; 16], 0);
    while index < 16 {
        let (bits, lift) = (index as u8, 0x55 * (index as u8 >> 3));
        let green = if index == 3 { 0x55 } else { 0xaa * (bits >> 1 & 1) + lift };
        colors[index] = Color::rgb(0xaa * (bits & 1) + lift, green, 0xaa * (bits >> 2 & 1) + lift);
        index += 1;
    }
    colors
};

/// In the order of the screen's memory, in which blue comes before red.
pub(crate) fn vga() -> [Color; 16] {
    std::array::from_fn(|index| ANSI[(index & 0b1010) | (index & 1) << 2 | (index & 4) >> 2])
}

/// The 256 of a terminal, with these for the first sixteen.
pub(crate) fn extended(index: u8) -> Color {
    ANSI.get(usize::from(index)).copied().unwrap_or_else(|| Color::indexed(index).to_rgba().into())
}

/// The index of the colour that is most like `color`.
pub(crate) fn nearest(palette: &[Color], color: Color) -> usize {
    let distance = |index: &usize| {
        let pairs = palette[*index].to_rgba().into_iter().zip(color.to_rgba()).zip([3, 4, 2]);
        pairs.map(|((one, other), weight)| weight * u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
    };
    (0..palette.len()).min_by_key(distance).unwrap_or(0)
}

/// As a VGA card blinks.
pub(crate) fn blink() -> Effect {
    Effect::blink(0.27)
}
