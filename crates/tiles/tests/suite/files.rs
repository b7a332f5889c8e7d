//! Making small maps in memory, and showing what comes of them as text.

use std::io::{Cursor, Read};

use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use runegrid_core::{Bounds, Color, Embedded, Picture, Point};
use runegrid_physics::{Footing, Terrain};
use runegrid_tiles::{Level, Map, MapError};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// A sheet of four 2x2 tiles in one row, with a letter for each pixel.
const SHEET: [&str; 2] = ["rgrrbbmm", "bwrrbbmw"];
const COLORS: [(char, Color); 6] = [
    ('r', Color::RED),
    ('g', Color::LIME),
    ('b', Color::BLUE),
    ('w', Color::WHITE),
    ('m', Color::MAGENTA),
    ('.', Color::TRANSPARENT),
];

/// A tileset of the sheet, whose tiles have the global ids 1 to 4.
pub const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art/sheet.png"/></tileset>"#;

/// The sheet as a PNG file.
pub fn sheet() -> Vec<u8> {
    let image = image::RgbaImage::from_fn(8, 2, |x, y| {
        let letter = char::from(SHEET[y as usize].as_bytes()[x as usize]);
        let (_, color) = COLORS.iter().find(|(known, _)| *known == letter).unwrap();
        image::Rgba(color.to_rgba())
    });
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

/// A picture in the letters of the sheet, with `.` for transparent and `?` for any other colour.
pub fn letters(picture: &Picture) -> Vec<String> {
    let letter_of =
        |color| COLORS.iter().find(|(_, known)| *known == color).map_or('?', |(letter, _)| *letter);
    let mut rows = vec![String::new(); picture.size().height as usize];
    for at in picture.area().points() {
        rows[at.y as usize].push(letter_of(picture.get(at)));
    }
    rows
}

/// The top row of a level's ground, with a character for each kind of footing: `.` is open, `#` a whole block, `+` a smaller box,
/// `=` a platform, `H` a ladder and `T` its landing. `/` is a rising slope, and a backtick a falling one.
pub fn ground(level: &Level) -> String {
    let character_at = |x| match level.footing(Point::new(x, 0)) {
        Footing::Open => '.',
        Footing::Platform(_) => '=',
        Footing::Solid(Bounds::UNIT) => '#',
        Footing::Solid(_) => '+',
        Footing::Slope { left, right } if left < right => '/',
        Footing::Slope { .. } => '`',
        Footing::Ladder { landing: true } => 'T',
        Footing::Ladder { landing: false } => 'H',
    };
    (0..level.map().size.width).map(character_at).collect()
}

/// Loads the first of `files`, each of which is a path and a text. The sheet is at `art/sheet.png`.
pub fn load(files: &[(&str, &str)]) -> Result<Map, MapError> {
    let mut assets = Embedded::new().with("art/sheet.png", sheet());
    for (path, text) in files {
        assets = assets.with(path, text.as_bytes().to_vec());
    }
    let (first_path, _) = files[0];
    Map::load(&assets, first_path)
}

/// The text of a map with tiles of 2x2 pixels. `content` begins on its second line.
pub fn tmx(width: i32, height: i32, content: &str) -> String {
    format!("<map width=\"{width}\" height=\"{height}\" tilewidth=\"2\" tileheight=\"2\">\n{content}\n</map>")
}

/// Loads a map of these tilesets and layers.
pub fn map(width: i32, height: i32, parts: &[&str]) -> Map {
    load(&[("a.tmx", &tmx(width, height, &parts.concat()))]).unwrap()
}

/// [`TILESET`], with some `<tile>` elements in it.
pub fn tileset_with(tiles: &str) -> String {
    TILESET.replace("</tileset>", &format!("{tiles}</tileset>"))
}

pub fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

pub fn named_layer(name: &str, csv: &str) -> String {
    layer(&format!(r#"name="{name}""#), csv)
}

/// `bytes` as Tiled writes them with this compression: in base64.
pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let compressed = match compression {
        "zlib" => read_all(ZlibEncoder::new(bytes, Compression::fast())),
        "gzip" => read_all(GzEncoder::new(bytes, Compression::fast())),
        "zstd" => compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    };
    base64::engine::general_purpose::STANDARD.encode(compressed)
}

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}
