use runegrid::art::{FontOptions, load_font};
use runegrid::prelude::*;

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let sheet = crate::Files(&[]).read("a.png".as_ref())?.into_owned();
    let font = load_font(
        &Embedded::new().with("main", input.to_vec()).with("a.png", sheet),
        "main",
        FontOptions::default(),
    )?;
    for glyph in ['A'.into(), '勇'.into(), '┼'.into(), Glyph::tile(3), Glyph::tile(u16::MAX)] {
        font.picture(glyph, Attributes::BOLD | Attributes::ITALIC, Size::new(4, 6));
    }
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    vec![
        b"STARTFONT 2.1\nFONTBOUNDINGBOX 2 2 0 -1\nCHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\nSTARTCHAR A\nENCODING 65\n\
          DWIDTH 2 0\nBBX 1 1 1 0\nBITMAP\n80\nENDCHAR\nENDFONT\n"
            .into(),
        [&b"\x72\xb5\x4a\x86"[..], [0, 32, 1, 2, 2, 2, 2].map(u32::to_le_bytes).as_flattened(), b"\0\0\x40\0B\xfeA\xffaA\xff"].concat(),
        [&b"\x36\x04\x02\x01"[..], &[0x0f; 256], &b"A\0\xff\xff".repeat(256)].concat(),
        b"{FilePath: 'a.png', GlyphWidth: 2, GlyphHeight: '2', GlyphPadding: 1, Columns: 2, Mapping: [{From: 65, To: 3}],
           GlyphDefinitions: {dot: {Glyph: 3, Mirror: 'Vertical'}}}"
            .into(),
    ]
}
