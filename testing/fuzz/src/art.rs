//! Text art and TheDraw's fonts. An input's first byte chooses the format, and the rest is the file.

use flate2::Compression;
use flate2::read::GzEncoder;
use runegrid::prelude::*;

use crate::support::{InputFiles, check_printable, read_all};

#[derive(Clone, Copy)]
enum Format {
    Ansi,
    Bin,
    XBin,
    RexPaint,
    Playscii,
    SadConsole,
    TheDraw,
}

impl Format {
    /// In the order of their numbers.
    const ALL: [Self; 7] =
        [Self::Ansi, Self::Bin, Self::XBin, Self::RexPaint, Self::Playscii, Self::SadConsole, Self::TheDraw];

    fn file_name(self) -> &'static str {
        match self {
            Self::Ansi => "main.ans",
            Self::Bin => "main.bin",
            Self::XBin => "main.xb",
            Self::RexPaint => "main.xp",
            Self::Playscii => "main.psci",
            Self::SadConsole => "main.surface",
            Self::TheDraw => "main.tdf",
        }
    }
}

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let Some((&number, file)) = input.split_first() else { return Ok(()) };
    let format = Format::ALL[usize::from(number) % Format::ALL.len()];
    let name = format.file_name();

    let art = match format {
        Format::TheDraw => return read_banners(file, name),
        // A Playscii file names a character set and a palette, which are other files.
        Format::Playscii => Artwork::load(&InputFiles::new(file), name)?,
        // A REXPaint file is compressed here, since a fuzzer would not get past the checksum.
        Format::RexPaint => {
            let compressed = read_all(GzEncoder::new(file, Compression::none()));
            Artwork::load(&Embedded::new().with(name, compressed), name)?
        }
        _ => Artwork::load(&Embedded::new().with(name, file.to_vec()), name)?,
    };
    check_printable(&art.surface());
    check_printable(art.animation().frame());
    Ok(())
}

fn read_banners(file: &[u8], name: &'static str) -> runegrid::Result<()> {
    let assets = Embedded::new().with(name, file.to_vec());
    for banner in Banner::load_all(&assets, name)? {
        check_printable(&banner.draw("A a!~", Color::RED)?);
    }
    Ok(())
}

const CP437_ANSI: &[u8] =
    b"\x1b[1;5;33;44m\xdb\x1b[s\x1b[2;3H\x1b[K\x1b[u\x1b[2J\x1b[1;1;2;3t\x1b[4b\r\n\x1b[?7l\x1b[9C\t.";
const UTF8_ANSI: &str = "\x1b[38;2;1;2;3m勇e\u{301}\x1b[48;5;200m\x1b[A\x1b[2D█\n";

const PLAYSCII: &str = r#"{"width": 1, "height": 1, "charset": "a", "palette": "b", "frames": [{"delay": 0.5, "layers":
        [{"name": "a", "z": 1, "visible": 1, "tiles": [{"char": 1, "fg": 1, "bg": 2, "xform": 5}]}]}]}"#;
const PLAYSCII_CHARSET: &str = "// a\na.png\n2, 2\n Q\nab\n";

const SADCONSOLE: &str = r#"{"Position": {"X": 1}, "Children": {"$values": []}, "Surface": {"AreaBounds": {"_area": {"Width": 1, "Height": 1},
        "_boundingBox": {"Width": 1, "Height": 1}}, "Cells": {"$values": [{"Glyph": 1, "Mirror": 1, "Foreground": {"R": 1, "G": 2, "B": 3, "A": 255}}]}}}"#;

pub fn seeds() -> Vec<Vec<u8>> {
    vec![
        seed(Format::Ansi, &with_sauce(CP437_ANSI)),
        seed(Format::Ansi, UTF8_ANSI.as_bytes()),
        seed(Format::Bin, &with_sauce(&b"a\x1e".repeat(40))),
        seed(Format::XBin, &xbin()),
        seed(Format::RexPaint, &rexpaint()),
        seed(Format::Playscii, &InputFiles::join(PLAYSCII, PLAYSCII_CHARSET)),
        seed(Format::SadConsole, SADCONSOLE.as_bytes()),
        seed(Format::TheDraw, &thedraw()),
    ]
}

fn seed(format: Format, file: &[u8]) -> Vec<u8> {
    [&[format as u8], file].concat()
}

/// `body`, and then a record that says it is ANSI art of 20 by 2 cells, in iCE colours.
fn with_sauce(body: &[u8]) -> Vec<u8> {
    let blank_credits = [b' '; 83];
    let numbers = [0, 0, 0, 0, 1, 1, 20, 0, 2, 0, 0, 0, 0, 0, 0, 1];
    let font_name = [b"IBM VGA".as_slice(), &[0; 15]].concat();
    [body, b"\x1aSAUCE00", &blank_credits, &numbers, &font_name].concat()
}

/// Three cells, with a palette, a font and compression.
fn xbin() -> Vec<u8> {
    let header = b"XBIN\x1a\x03\0\x01\0\x01\x0f".as_slice();
    let palette = [63; 48];
    let font = [0xf0; 256];
    let cells = b"\x81\x07ab\xc0c\x1f";
    [header, &palette, &font, cells].concat()
}

/// One layer of one cell, not compressed.
fn rexpaint() -> Vec<u8> {
    // The version, the layers, the width, the height and the cell's glyph.
    let numbers = [-1, 1, 1, 1, 97].map(i32::to_le_bytes);
    let colors = [9, 9, 9, 255, 0, 255];
    [numbers.as_flattened(), &colors].concat()
}

/// An outline font and a colour font.
fn thedraw() -> Vec<u8> {
    const OUTLINE: u8 = 0;
    const COLOR: u8 = 2;
    let outline_font = thedraw_font(OUTLINE, b"\x03\x01EAF\rCO@&\0");
    let color_font = thedraw_font(COLOR, b"\x02\x01x\x1ey\0\0");
    [b"\x13TheDraw FONTS file\x1a".as_slice(), &outline_font, &color_font].concat()
}

/// A font in which all 94 characters are `letter`.
fn thedraw_font(kind: u8, letter: &[u8]) -> Vec<u8> {
    let start_and_name = [b"\x55\xaa\0\xff\x04Test".as_slice(), &[0; 12]].concat();
    let spacing = 1;
    let data_length = (letter.len() as u16).to_le_bytes();
    let letter_offsets = [0; 2 * 94];
    [start_and_name.as_slice(), &[kind, spacing], &data_length, &letter_offsets, letter].concat()
}
