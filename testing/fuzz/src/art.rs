//! Text art, TheDraw's fonts and images. An input's first byte chooses the format, and the rest is the file.

use flate2::Compression;
use flate2::read::GzEncoder;
use runegrid::art::{count_frames, decode_frames};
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
    Image,
}

impl Format {
    /// In the order of their numbers.
    const ALL: [Self; 8] = [
        Self::Ansi,
        Self::Bin,
        Self::XBin,
        Self::RexPaint,
        Self::Playscii,
        Self::SadConsole,
        Self::TheDraw,
        Self::Image,
    ];

    fn file_name(self) -> &'static str {
        match self {
            Self::Ansi => "main.ans",
            Self::Bin => "main.bin",
            Self::XBin => "main.xb",
            Self::RexPaint => "main.xp",
            Self::Playscii => "main.psci",
            Self::SadConsole => "main.surface",
            Self::TheDraw => "main.tdf",
            Self::Image => "main.png",
        }
    }
}

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let Some((&number, file)) = input.split_first() else { return Ok(()) };
    let format = Format::ALL[usize::from(number) % Format::ALL.len()];
    let name = format.file_name();

    let art = match format {
        Format::TheDraw => return read_banners(file, name),
        Format::Image => return read_image(file),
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

fn read_image(file: &[u8]) -> runegrid::Result<()> {
    // A small file may hold a minute of video, which takes longer than the fuzzer waits.
    const MAX_FRAMES: usize = 4;

    let count = count_frames(file)?;
    let frames: Vec<_> = decode_frames(file)?.take(MAX_FRAMES).collect::<Result<_, _>>()?;
    assert_eq!(frames.len(), count.min(MAX_FRAMES));
    Ok(())
}

/// Two frames of one pixel on a canvas of 2 x 2. The first is undone before the second.
const GIF: &[u8] = b"GIF89a\x02\0\x02\0\x80\0\0\xff\0\0\0\0\0\
    !\xf9\x04\x0c\x05\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0\
    ,\x01\0\x01\0\x01\0\x01\0\0\x02\x02D\x01\0;";
/// One run of 2 x 2 pixels.
const TGA: &[u8] = b"\0\0\x0a\0\0\0\0\0\0\0\0\0\x02\0\x02\0\x20\x08\x83\x10\x20\x30\xff";
/// Two lossless frames of 2 x 2 pixels.
const WEBP: &[u8] = b"RIFF\x84\0\0\0WEBPVP\x38X\x0a\0\0\0\x12\0\0\0\x01\0\0\x01\0\0AN\
    IM\x06\0\0\0\0\0\0\0\0\0ANMF\x28\0\0\0\0\0\0\0\0\0\x01\0\0\x01\0\0\
    \x32\0\0\x02VP\x38L\x0f\0\0\0\x2f\x01\x40\0\0\x07\x10\xfd\x8f\xfe\x07\x22\xa2\xff\x01\0ANMF\
    \x28\0\0\0\0\0\0\0\0\0\x01\0\0\x01\0\0\x32\0\0\x02VP\x38L\x0f\0\0\0\x2f\x01\x40\0\
    \x10\x07\x10\xd1\xff\x02\x06\x22\xa2\xff\x01\0";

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
        seed(Format::Image, GIF),
        seed(Format::Image, TGA),
        seed(Format::Image, WEBP),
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
