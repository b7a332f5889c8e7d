//! Fonts: BDF, PSF, raw VGA, and SadConsole's descriptions of a sheet.

use runegrid::art::{FontOptions, load_font};
use runegrid::prelude::*;

use crate::support::SHEET_PNG;

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    // The extension lets an input of the right length be a raw VGA font of two rows. Any other is told by its content.
    let assets = Embedded::new().with("main.f02", input.to_vec()).with("a.png", SHEET_PNG);
    let font = load_font(&assets, "main.f02", FontOptions::default())?;
    for glyph in ['A'.into(), '勇'.into(), '┼'.into(), Glyph::tile(3), Glyph::tile(u16::MAX)] {
        font.picture(glyph, Attributes::BOLD | Attributes::ITALIC, Size::new(4, 6));
    }
    Ok(())
}

const BDF: &str = "STARTFONT 2.1\nFONTBOUNDINGBOX 2 2 0 -1\nCHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\n\
                   STARTCHAR A\nENCODING 65\nDWIDTH 2 0\nBBX 1 1 1 0\nBITMAP\n80\nENDCHAR\nENDFONT\n";

const SADCONSOLE: &str =
    "{FilePath: 'a.png', GlyphWidth: 2, GlyphHeight: '2', GlyphPadding: 1, Columns: 2, Mapping: [{From: 65, To: 3}],
           GlyphDefinitions: {dot: {Glyph: 3, Mirror: 'Vertical'}}}";

pub fn seeds() -> Vec<Vec<u8>> {
    vec![BDF.into(), psf2(), psf1(), SADCONSOLE.into(), vec![0x0f; 512]]
}

/// Two glyphs of 2 by 2 pixels.
fn psf2() -> Vec<u8> {
    let magic = b"\x72\xb5\x4a\x86".as_slice();
    // The version, the header's size, the flags, the glyphs, the bytes of each, the height and the width.
    let header = [0, 32, 1, 2, 2, 2, 2].map(u32::to_le_bytes);
    let bitmaps = b"\0\0\x40\0";
    let unicode_table = b"B\xfeA\xffaA\xff";
    [magic, header.as_flattened(), bitmaps, unicode_table].concat()
}

/// 256 glyphs of one row.
fn psf1() -> Vec<u8> {
    let header = b"\x36\x04\x02\x01".as_slice();
    let bitmaps = [0x0f; 256];
    let unicode_table = b"A\0\xff\xff".repeat(256);
    [header, &bitmaps, &unicode_table].concat()
}
