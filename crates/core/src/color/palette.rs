//! The usual colours of a terminal's 256-colour palette: sixteen system colours, a 6x6x6 cube, and a ramp of greys.

use super::rgba::Rgba;

const FIRST_OF_CUBE: u8 = 16;
const FIRST_GREY: u8 = 232;

/// The system colours as a VGA card shows them, in the terminal's order.
const SYSTEM_COLORS: [u32; 16] = [
    0x000000, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa, 0x555555, 0xff5555,
    0x55ff55, 0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];

pub(super) fn to_rgba(index: u8) -> Rgba {
    match index {
        0..FIRST_OF_CUBE => {
            let [_, red, green, blue] = SYSTEM_COLORS[usize::from(index)].to_be_bytes();
            [red, green, blue, 255]
        }
        FIRST_OF_CUBE..FIRST_GREY => {
            let offset = index - FIRST_OF_CUBE;
            let red = cube_level(offset / 36);
            let green = cube_level(offset / 6 % 6);
            let blue = cube_level(offset % 6);
            [red, green, blue, 255]
        }
        FIRST_GREY.. => {
            let grey = 8 + 10 * (index - FIRST_GREY);
            [grey, grey, grey, 255]
        }
    }
}

/// The value of a channel at one of the cube's six steps, as xterm has it.
fn cube_level(step: u8) -> u8 {
    if step == 0 { 0 } else { 55 + 40 * step }
}
