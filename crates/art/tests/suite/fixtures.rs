//! Small files of each format, and ways to load them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use image::codecs::gif::GifEncoder;
use runegrid_art::{ArtError, Artwork, save_png};
use runegrid_core::{AssetError, Assets, Color, Embedded, Picture, Point, Surface};

/// Assets of one borrowed file. `Embedded` would copy the bytes, and a test of memory should measure the reader alone.
struct OneFile<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl Assets for OneFile<'_> {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>, AssetError> {
        if path == self.name {
            Ok(self.bytes.into())
        } else {
            Err(AssetError { path: path.to_owned(), cause: io::ErrorKind::NotFound.into() })
        }
    }
}

pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Artwork, ArtError> {
    Artwork::load(&OneFile { name, bytes: bytes.as_ref() }, name)
}

pub fn load_surface(name: &str, bytes: impl AsRef<[u8]>) -> Surface {
    load(name, bytes).unwrap().surface()
}

pub fn load_error(name: &str, bytes: impl AsRef<[u8]>) -> String {
    load(name, bytes).unwrap_err().to_string()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn little_endian(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

#[derive(Default)]
pub struct SauceRecord<'a> {
    pub title: &'a [u8],
    pub columns: u16,
    pub rows: u16,
    pub font: &'a str,
    pub comment_count: u8,
    pub has_ice_colors: bool,
}

impl SauceRecord<'_> {
    /// A file of ANSI art: `body`, and then this record.
    pub fn appended_to(&self, body: &[u8]) -> Vec<u8> {
        let mut record = [0; 128];
        let mut put = |offset: usize, bytes: &[u8]| record[offset..][..bytes.len()].copy_from_slice(bytes);
        put(0, b"SAUCE00");
        put(7, self.title);
        // The data type is Character, and the file type is ANSI.
        put(94, &[1, 1]);
        put(96, &self.columns.to_le_bytes());
        put(98, &self.rows.to_le_bytes());
        put(106, self.font.as_bytes());
        put(104, &[self.comment_count]);
        if self.has_ice_colors {
            put(105, &[1]);
        }
        [body, b"\x1a", &record].concat()
    }
}

/// REXPaint art before it is compressed: two layers of 1x2, with no version.
pub fn rexpaint_layers() -> Vec<u8> {
    let cell = |code: u8, background: [u8; 3]| [&[code, 0, 0, 0][..], &[250, 200, 130], &background].concat();
    let layer_count = little_endian(&[2]);
    let size = little_endian(&[1, 2]);
    let bottom = [cell(b'a', [0, 0, 200]), cell(b'b', [0, 0, 0])].concat();
    let top = [cell(b'x', [255, 0, 255]), cell(1, [0, 0, 0])].concat();
    [layer_count, size.clone(), bottom, size, top].concat()
}

/// "abc", compressed, with a palette that is all white and a font of one row.
pub fn xbin() -> Vec<u8> {
    let header: &[u8] = b"XBIN\x1a\x03\0\x01\0\x01\x0f";
    let palette = [63; 48];
    let font = [0xf0; 256];
    let runs = b"\x81\x07ab\xc0c\x1f";
    [header, &palette, &font, runs].concat()
}

/// An outline, a block and a colour font, each with only an A.
pub fn thedraw_fonts() -> Vec<u8> {
    let mut file = b"\x13TheDraw FONTS file\x1a".to_vec();
    let letters: [&[u8]; 3] = [b"\x03\x01EAF\rCO@&\0", b"\x02\x02\xdc\xdc\r\xdb\0", b"\x02\x01x\x1ey\0\0"];
    for (kind, letter) in letters.into_iter().enumerate() {
        let spacing = 1;
        file.extend(b"\x55\xaa\x00\xff\x04Test\0\0\0\0\0\0\0\0\0\0\0\0");
        file.extend([kind as u8, spacing, letter.len() as u8, 0]);
        for code in b'!'..=b'~' {
            let offset = if code == b'A' { 0 } else { u16::MAX };
            file.extend(offset.to_le_bytes());
        }
        file.extend(letter);
    }
    file
}

pub fn png(size: (i32, i32), color_at: impl Fn(Point) -> Color) -> Vec<u8> {
    let mut picture = Picture::new(size);
    for at in picture.area().points() {
        picture.set(at, color_at(at));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    save_png(&picture, &path).unwrap();
    std::fs::read(path).unwrap()
}

/// A square GIF whose frames have delays of 0, 0.2, 0.4 seconds and so on.
pub fn gif(side: u32, frame_count: u8) -> Vec<u8> {
    let frame = |index: u8| {
        let pixels = image::RgbaImage::from_pixel(side, side, image::Rgba([255, index, 0, 255]));
        image::Frame::from_parts(pixels, 0, 0, image::Delay::from_numer_denom_ms(200 * u32::from(index), 1))
    };
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames((0..frame_count).map(frame)).unwrap();
    bytes
}

pub const PLAYSCII_PATH: &str = "game/art/a.psci";

pub const PLAYSCII: &str = r#"{
    "width": 2, "height": 1, "charset": "mine", "palette": "two",
    "frames": [
        {"delay": 0.5, "layers": [
            {"name": "a", "visible": 1,
             "tiles": [{"char": 1, "fg": 1, "bg": 2}, {"char": 2, "fg": 2, "bg": 0, "xform": 5}]},
            {"visible": false, "tiles": [{"char": 1, "fg": 1, "bg": 1}, {"char": 1, "fg": 1, "bg": 1}]}
        ]},
        {"layers": [{"tiles": [{"char": 2, "fg": 1, "bg": 0, "xform": 1}, {"char": 0, "fg": 1, "bg": 0}]}]}
    ]
}"#;

/// What [`PLAYSCII`] names: a palette of red and blue, and three tiles: a blank, a full one called Q, and an upper half.
pub fn playscii_assets() -> Embedded {
    let tiles = png((12, 4), |at| match at.x / 4 {
        1 => Color::WHITE,
        2 if at.y < 2 => Color::WHITE,
        _ => Color::BLACK,
    });
    let palette = png((3, 1), |at| if at.x < 2 { Color::RED } else { Color::BLUE });
    Embedded::new()
        .with("charsets/mine.char", "\u{feff}// mine\r\nmine.png\r\n3, 1\r\n Q\r\n".as_bytes())
        .with("charsets/mine.png", tiles)
        .with("game/art/two.png", palette)
}

pub fn playscii_art() -> Artwork {
    let assets = playscii_assets().with(PLAYSCII_PATH, PLAYSCII.as_bytes());
    Artwork::load(&assets, PLAYSCII_PATH).unwrap()
}

/// A decorated cell and a hidden one, with only the second in view.
pub const SADCONSOLE_SURFACE: &str = r#"{
    "$type": "SadConsole.ScreenSurface, SadConsole",
    "Position": {"X": 9, "Y": 9},
    "Surface": {
        "AreaBounds": {
            "_area": {"X": 1, "Y": 0, "Width": 1, "Height": 1},
            "_boundingBox": {"X": 0, "Y": 0, "Width": 2, "Height": 1}
        },
        "Cells": {"$values": [
            {"Glyph": 1, "Mirror": 1,
             "Foreground": {"R": 255, "G": 0, "B": 0, "A": 255}, "Background": {"R": 0, "G": 0, "B": 9, "A": 128},
             "Decorators": {"$values": [{"Glyph": 95, "Mirror": 2, "Color": {"R": 0, "G": 0, "B": 255, "A": 255}}]}},
            {"Glyph": 2, "IsVisible": false, "Decorators": null, "Foreground": {"R": 1, "G": 1, "B": 1, "A": 255}}
        ]}
    }
}"#;
