//! The square font in which the map is drawn in a window.

use runegrid::prelude::*;
use runegrid::raster::{FontError, GlyphBitmap};

pub const NAME: &str = "dungeon tiles";
const TILE_SIZE: Size = Size::new(8, 8);

/// Each character with its 8x8 bitmap. Each byte is a row, from the top down, and its highest bit is the leftmost pixel.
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

pub fn install(cx: &mut Context) -> Result<(), FontError> {
    let mut glyphs = Vec::new();
    let mut indices = Vec::new();
    for (character, picture) in TILES {
        let rows = picture.to_be_bytes();
        indices.push((character, glyphs.len()));
        glyphs.push(GlyphBitmap::from_fn(TILE_SIZE, |x, y| rows[y as usize] & (0x80 >> x) != 0));
    }
    let font = Font::from_bitmaps(TILE_SIZE, glyphs, indices.into_iter().collect())?;

    // The cells are square, and as high as a line of text.
    let side = cx.fonts.screen().cell.height;
    cx.fonts.add(NAME, font.with_cell_size((side, side)));
    Ok(())
}
