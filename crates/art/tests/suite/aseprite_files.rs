//! Writing small Aseprite files, and seeing their frames as text.

use std::io::Write;

use runegrid_art::{ArtError, Sheet};
use runegrid_core::{Embedded, Picture, Pixel};

pub const RED: Pixel = [255, 0, 0, 255];
pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BLUE: Pixel = [0, 0, 255, 255];
pub const WHITE: Pixel = [255; 4];
pub const CLEAR: Pixel = [0; 4];

/// The letter that stands for each colour in the text of a picture.
const LETTERS: [(char, Pixel); 5] = [('R', RED), ('G', GREEN), ('B', BLUE), ('W', WHITE), ('.', CLEAR)];

pub const HIDDEN: u16 = 0;
pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = VISIBLE | 8;
pub const REFERENCE: u16 = VISIBLE | 64;

pub const LAYERS_HAVE_OPACITY: u32 = 1;
pub const GROUPS_ARE_COMPOSED: u32 = 2;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

pub type Chunk = Vec<u8>;

pub fn color_of(letter: char) -> Pixel {
    LETTERS.iter().find(|(known, _)| *known == letter).unwrap().1
}

/// The rows of `picture`, with `?` for a colour that has no letter.
pub fn text_of(picture: &Picture) -> Vec<String> {
    let letter_of =
        |pixel: &Pixel| LETTERS.iter().find(|(_, known)| known == pixel).map_or('?', |found| found.0);
    picture
        .pixels()
        .chunks(picture.size().width as usize)
        .map(|row| row.iter().map(letter_of).collect())
        .collect()
}

/// Each frame of `sheet` as text, with `/` between its rows.
pub fn frames_of(sheet: &Sheet) -> Vec<String> {
    (0..sheet.frame_count()).map(|index| text_of(&sheet.picture(index).unwrap()).join("/")).collect()
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn long_words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn name(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn rgba(rows: &[&str]) -> Vec<u8> {
    rows.concat().chars().flat_map(color_of).collect()
}

pub fn chunk(kind: u16, parts: &[&[u8]]) -> Chunk {
    let body = parts.concat();
    [long_words(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

#[derive(Clone)]
pub struct Sprite {
    pub width: u16,
    pub height: u16,
    pub bits_per_pixel: u16,
    pub flags: u32,
    pub transparent_index: u8,
    /// The chunks of each frame. The frames show for 100, 200, 300 milliseconds and so on.
    pub frames: Vec<Vec<Chunk>>,
}

impl Sprite {
    /// An RGBA sprite of one frame.
    pub fn new(width: u16, height: u16, chunks: impl Into<Vec<Chunk>>) -> Self {
        let frames = vec![chunks.into()];
        Self { width, height, bits_per_pixel: 32, flags: LAYERS_HAVE_OPACITY, transparent_index: 0, frames }
    }

    pub fn and_frame(mut self, chunks: impl Into<Vec<Chunk>>) -> Self {
        self.frames.push(chunks.into());
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let default_milliseconds = 70;
        let mut file = vec![0; 4];
        file.extend(words(&[0xa5e0, self.frames.len() as u16, self.width, self.height, self.bits_per_pixel]));
        file.extend(self.flags.to_le_bytes());
        file.extend(words(&[default_milliseconds, 0, 0, 0, 0]));
        file.push(self.transparent_index);
        file.resize(128, 0);

        for (index, chunks) in self.frames.iter().enumerate() {
            let body = chunks.concat();
            let milliseconds = (index as u16 + 1).saturating_mul(100);
            file.extend(long_words(&[body.len() as u32 + 16]));
            file.extend(words(&[0xf1fa, chunks.len() as u16, milliseconds, 0]));
            file.extend(long_words(&[chunks.len() as u32]));
            file.extend(body);
        }
        let length = file.len() as u32;
        file[..4].copy_from_slice(&length.to_le_bytes());
        file
    }

    pub fn assets(&self) -> Embedded {
        Embedded::new().with("a.aseprite", self.bytes())
    }

    pub fn try_load(&self) -> Result<Sheet, ArtError> {
        Sheet::load(&self.assets(), "a.aseprite")
    }

    pub fn load(&self) -> Sheet {
        self.try_load().unwrap()
    }

    pub fn text(&self) -> Vec<String> {
        frames_of(&self.load())
    }

    pub fn first_pixel(&self) -> Pixel {
        self.load().picture(0).unwrap().pixels()[0]
    }
}

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub name: &'a str,
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub blend_mode: u16,
    pub opacity: u8,
}

impl<'a> Layer<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, flags: VISIBLE, kind: 0, depth: 0, blend_mode: 0, opacity: 255 }
    }

    pub fn group(name: &'a str) -> Self {
        Self { kind: 1, ..Self::new(name) }
    }

    /// A layer that uses the tileset with the id 0.
    pub fn tilemap(name: &'a str) -> Self {
        Self { kind: 2, ..Self::new(name) }
    }

    pub fn chunk(self) -> Chunk {
        let numbers = words(&[self.flags, self.kind, self.depth, 0, 0, self.blend_mode]);
        let tileset: &[u8] = if self.kind == 2 { &[0; 4] } else { &[] };
        chunk(0x2004, &[&numbers, &[self.opacity, 0, 0, 0], &name(self.name), tileset])
    }
}

pub fn layer(name: &str) -> Chunk {
    Layer::new(name).chunk()
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
}

impl Cel {
    pub fn on(layer: u16) -> Self {
        Self { layer, x: 0, y: 0, opacity: 255, z_index: 0 }
    }

    pub fn drawing(self, rows: &[&str]) -> Chunk {
        self.compressed(rows[0].len() as u16, rows.len() as u16, &rgba(rows))
    }

    pub fn compressed(self, width: u16, height: u16, pixels: &[u8]) -> Chunk {
        self.chunk(2, &[words(&[width, height]), zlib(pixels)].concat())
    }

    pub fn raw(self, width: u16, height: u16, pixels: &[u8]) -> Chunk {
        self.chunk(0, &[&words(&[width, height]), pixels].concat())
    }

    pub fn linked_to(self, frame: u16) -> Chunk {
        self.chunk(1, &words(&[frame]))
    }

    /// One row of tiles.
    pub fn tiles(self, numbers: &[u32]) -> Chunk {
        let masks = long_words(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
        let size_and_bits = words(&[numbers.len() as u16, 1, 32]);
        self.chunk(3, &[size_and_bits, masks, vec![0; 10], zlib(&long_words(numbers))].concat())
    }

    fn chunk(self, kind: u16, content: &[u8]) -> Chunk {
        let place = words(&[self.layer, self.x as u16, self.y as u16]);
        chunk(0x2005, &[&place, &[self.opacity], &words(&[kind, self.z_index as u16]), &[0; 5], content])
    }
}

/// A tileset of the empty tile, and then one that has these `rows`.
pub fn tileset(rows: &[&str]) -> Chunk {
    let has_tiles_and_first_is_empty = 2 | 4;
    let tile = rgba(rows);
    let tiles = zlib(&[vec![0; tile.len()], tile].concat());
    let head = long_words(&[0, has_tiles_and_first_is_empty, 2]);
    let size = words(&[rows[0].len() as u16, rows.len() as u16]);
    chunk(0x2023, &[&head, &size, &[0; 16], &name("Tiles"), &long_words(&[tiles.len() as u32]), &tiles])
}

/// A palette that sets the colours from the index `first` on. Each colour has a name.
pub fn palette(first: u32, colors: &[Pixel]) -> Chunk {
    let end = first + colors.len() as u32;
    let mut body = long_words(&[end, first, end - 1, 0, 0]);
    for color in colors {
        body.extend([words(&[1]), color.to_vec(), name("Colour")].concat());
    }
    chunk(0x2019, &[&body])
}

#[derive(Clone, Copy, Default)]
pub struct TagRecord<'a> {
    pub name: &'a str,
    pub from: u16,
    pub to: u16,
    pub direction: u8,
    pub repeat: u16,
}

pub fn tags(tags: &[TagRecord]) -> Chunk {
    let mut body = words(&[tags.len() as u16, 0, 0, 0, 0]);
    for tag in tags {
        body.extend(words(&[tag.from, tag.to]));
        body.push(tag.direction);
        body.extend(words(&[tag.repeat, 0, 0, 0, 0, 0]));
        body.extend(name(tag.name));
    }
    chunk(0x2018, &[&body])
}

pub const NINE_PATCH: u32 = 1;
pub const PIVOT: u32 = 2;

/// A slice. Each key is its frame and its rectangle, and then a centre and a pivot if `flags` say so.
pub fn slice(slice_name: &str, flags: u32, keys: &[&[u32]]) -> Chunk {
    chunk(
        0x2022,
        &[&long_words(&[keys.len() as u32, flags, 0]), &name(slice_name), &long_words(&keys.concat())],
    )
}
