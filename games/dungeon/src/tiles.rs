//! The square font that the map has in a window.

use runegrid::prelude::*;
use runegrid::raster::{Coverage, FontError};

pub const FONT: &str = "dungeon tiles";

/// A byte for each row of eight pixels, from the top.
const TILES: [(char, u64); 20] = [
    ('#', 0xf7f7_f700_7f7f_7f00),
    ('·', 0x0000_0010_0000_0200),
    ('"', 0x0028_1000_050a_4200),
    ('%', 0x0040_1c3e_7c18_0200),
    ('~', 0x0060_9900_0006_9900),
    ('>', 0x00c0_c0d8_d8db_dbff),
    ('@', 0x9898_80fc_9a1a_2424),
    ('r', 0x0000_041e_7dbe_9440),
    ('g', 0x00bd_5a3c_187e_1824),
    ('a', 0x3432_01f9_3132_5448),
    ('o', 0x3d5b_3d7f_fdbd_2466),
    ('T', 0x3c5a_7eff_bdbd_2466),
    ('D', 0x61a3_f737_3e7e_7d24),
    ('!', 0x3c18_1824_427e_7e3c),
    ('?', 0x7f45_7c44_7c44_7cf8),
    ('/', 0x0307_0e9c_f870_70d8),
    ('[', 0xffe7_8181_e766_3c18),
    ('*', 0x1018_3c76_66c3_663c),
    ('☼', 0x1034_3c18_ff7e_2442),
    ('♦', 0x1038_383a_bfff_7e3c),
];

pub fn font() -> Result<Font, FontError> {
    let size = Size::new(8, 8);
    let glyphs =
        TILES.iter().map(|(_, rows)| Coverage::from_fn(size, |x, y| (rows << (8 * y + x)) >> 63 == 1));
    Font::from_bitmaps(
        size,
        glyphs.collect(),
        TILES.iter().enumerate().map(|(index, (character, _))| (*character, index)).collect(),
    )
}
