//! Making small maps in memory.

use base64::Engine;
use runegrid_core::*;
use runegrid_tiles::*;

/// A sheet of four 2x2 tiles in one row, a letter a pixel.
const SHEET: [&str; 2] = ["rgrrbbmm", "bwrrbbmw"];
const COLORS: [(char, Color); 5] =
    [('r', Color::RED), ('g', Color::LIME), ('b', Color::BLUE), ('w', Color::WHITE), ('m', Color::MAGENTA)];

pub const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art/sheet.png"/></tileset>"#;

pub fn sheet() -> Vec<u8> {
    let color = |x: u32, y: u32| {
        COLORS.iter().find(|(letter, _)| SHEET[y as usize][x as usize..].starts_with(*letter))
    };
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(8, 2, |x, y| image::Rgba(color(x, y).unwrap().1.to_rgba()));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

/// A picture in the letters of the sheet, with `.` for transparent and `?` for any other colour.
pub fn letters(picture: &Picture) -> Vec<String> {
    let letter = |color| match COLORS.iter().find(|(_, known)| *known == color) {
        Some((letter, _)) => *letter,
        None if color == Color::TRANSPARENT => '.',
        None => '?',
    };
    picture
        .area()
        .rows()
        .map(|y| picture.area().columns().map(|x| letter(picture.get((x, y)))).collect())
        .collect()
}

/// Loads the first of `files`. The sheet is at `art/sheet.png`.
pub fn load(files: &[(&str, &str)]) -> Result<Map, MapError> {
    let assets = Embedded::new().with("art/sheet.png", sheet());
    Map::load(
        &files.iter().fold(assets, |assets, (path, text)| assets.with(path, text.as_bytes().to_vec())),
        files[0].0,
    )
}

pub fn tmx(width: i32, height: i32, content: &str) -> String {
    format!("<map width=\"{width}\" height=\"{height}\" tilewidth=\"2\" tileheight=\"2\">\n{content}\n</map>")
}

pub fn map(width: i32, height: i32, content: &str) -> Map {
    load(&[("a.tmx", &tmx(width, height, content))]).unwrap()
}

pub fn layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{tiles}</data></layer>"#)
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    use std::io::Read;
    let (level, mut packed) = (flate2::Compression::fast(), Vec::new());
    match compression {
        "zlib" => _ = flate2::read::ZlibEncoder::new(bytes, level).read_to_end(&mut packed).unwrap(),
        "gzip" => _ = flate2::read::GzEncoder::new(bytes, level).read_to_end(&mut packed).unwrap(),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => packed = bytes.to_vec(),
    }
    base64(&packed)
}
