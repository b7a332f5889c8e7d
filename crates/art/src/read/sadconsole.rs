//! SadConsole's `.surface`: JSON, or gzipped UTF-32 JSON.

use std::io::{self, BufReader, Read};

use flate2::bufread::GzDecoder;
use runegrid_core::{Cell, Color, Decorator, Decorators, Flip, Glyph, Point, Rect, Size, Surface};
use serde::Deserialize;

use crate::artwork::{ArtLayer, Artwork};
use crate::budget::CellBudget;
use crate::bytes::{GZIP_MAGIC, decode_text};
use crate::error::ArtErrorKind;

/// The limit on the decompressed size. It is large because each cell takes over 2 KB of UTF-32 JSON.
const MAX_UNPACKED_BYTES: u64 = 512 << 20;

const MIRROR_VERTICAL: u8 = 1;
const MIRROR_HORIZONTAL: u8 = 2;

pub(super) fn read(bytes: &[u8]) -> Result<Artwork, ArtErrorKind> {
    let root = if bytes.starts_with(GZIP_MAGIC) { parse_compressed(bytes)? } else { parse_plain(bytes)? };

    let mut collector = LayerCollector { layers: Vec::new(), budget: CellBudget::new() };
    collector.add_object(&root, Placement { corner: Point::ZERO, visible: true })?;
    if collector.layers.is_empty() {
        return Err(ArtErrorKind::other("there is no surface in it"));
    }
    Ok(Artwork::from_layers(collector.layers))
}

fn parse_plain(bytes: &[u8]) -> Result<Object, ArtErrorKind> {
    serde_json::from_str(&decode_text(bytes)).map_err(|error| json_error(&error))
}

fn parse_compressed(bytes: &[u8]) -> Result<Object, ArtErrorKind> {
    let mut unpacked = GzDecoder::new(bytes).take(MAX_UNPACKED_BYTES);
    let parsed = serde_json::from_reader(BufReader::new(Utf32Reader(&mut unpacked)));
    parsed.map_err(|error| {
        if unpacked.limit() == 0 {
            ArtErrorKind::Other(format!("it unpacks to more than the limit of {MAX_UNPACKED_BYTES} bytes"))
        } else {
            json_error(&error)
        }
    })
}

fn json_error(error: &serde_json::Error) -> ArtErrorKind {
    if error.is_eof() {
        ArtErrorKind::Truncated
    } else {
        ArtErrorKind::Other(format!("not a SadConsole surface: {error}"))
    }
}

/// Reads UTF-32 as UTF-8. Each read needs room for one character.
struct Utf32Reader<R>(R);

impl<R: Read> Read for Utf32Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // No character is longer in UTF-8 than its four bytes here, so all of these will fit.
        let character_count = buffer.len() as u64 / 4;
        let mut utf32 = Vec::new();
        self.0.by_ref().take(4 * character_count).read_to_end(&mut utf32)?;

        let (units, _) = utf32.as_chunks::<4>();
        let mut length = 0;
        for &unit in units {
            let character = char::from_u32(u32::from_le_bytes(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
            length += character.encode_utf8(&mut buffer[length..]).len();
        }
        Ok(length)
    }
}

/// A surface; or an object on the screen, which may have a surface, and children.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Object {
    area_bounds: Option<Bounds>,
    cells: Option<List<ColoredGlyph>>,
    surface: Option<Box<Object>>,
    #[serde(default)]
    position: Rectangle,
    is_visible: Option<bool>,
    children: Option<List<Object>>,
}

#[derive(Deserialize)]
struct List<T> {
    #[serde(rename = "$values")]
    values: Vec<T>,
}

#[derive(Deserialize)]
struct Bounds {
    #[serde(rename = "_area")]
    view: Rectangle,
    #[serde(rename = "_boundingBox")]
    whole: Rectangle,
}

/// A rectangle, or a position, whose width and height are then 0.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Rectangle {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Rgba {
    r: u8,
    g: u8,
    b: u8,
    a: u8,
}

impl From<Rgba> for Color {
    fn from(Rgba { r, g, b, a }: Rgba) -> Self {
        Self::rgba(r, g, b, a)
    }
}

/// A cell, or a decorator.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ColoredGlyph {
    glyph: u16,
    #[serde(alias = "Color")]
    foreground: Rgba,
    #[serde(default)]
    background: Rgba,
    #[serde(default)]
    mirror: u8,
    is_visible: Option<bool>,
    decorators: Option<List<ColoredGlyph>>,
}

impl ColoredGlyph {
    fn flip(&self) -> Flip {
        let mut flip = Flip::empty();
        flip.set(Flip::VERTICAL, self.mirror & MIRROR_VERTICAL != 0);
        flip.set(Flip::HORIZONTAL, self.mirror & MIRROR_HORIZONTAL != 0);
        flip
    }

    fn to_decorator(&self) -> Decorator {
        Decorator { glyph: Glyph::tile(self.glyph), color: self.foreground.into(), flip: self.flip() }
    }

    fn to_cell(&self) -> Cell {
        let style = Color::from(self.foreground).on(self.background.into()).with(self.flip().into());
        let mut cell = Cell::new(Glyph::tile(self.glyph), style);
        if let Some(list) = &self.decorators {
            let decorators: Vec<_> = list.values.iter().map(Self::to_decorator).collect();
            cell.decorators = Decorators::new(&decorators);
        }

        let draws_nothing = cell.is_blank() && self.background.a == 0;
        if self.is_visible == Some(false) || draws_nothing { Cell::EMPTY } else { cell }
    }
}

/// What an object inherits from its parents.
#[derive(Clone, Copy)]
struct Placement {
    corner: Point,
    visible: bool,
}

/// Makes a layer of each surface in a tree of objects.
struct LayerCollector {
    layers: Vec<ArtLayer>,
    budget: CellBudget,
}

impl LayerCollector {
    fn add_object(&mut self, object: &Object, mut placement: Placement) -> Result<(), ArtErrorKind> {
        if object.is_visible == Some(false) {
            placement.visible = false;
        }
        if let Some(bounds) = &object.area_bounds
            && let Some(cells) = &object.cells
        {
            self.add_layer(bounds, &cells.values, placement)?;
        }
        if let Some(surface) = &object.surface {
            self.add_object(surface, placement)?;
        }
        if let Some(children) = &object.children {
            for child in &children.values {
                let corner = placement.corner + (child.position.x, child.position.y);
                self.add_object(child, Placement { corner, ..placement })?;
            }
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        bounds: &Bounds,
        glyphs: &[ColoredGlyph],
        placement: Placement,
    ) -> Result<(), ArtErrorKind> {
        let Bounds { view, whole } = bounds;
        let area = Rect::at(placement.corner, (whole.width, whole.height));
        if area.size().area() != glyphs.len() as u64 {
            return Err(ArtErrorKind::Other(format!(
                "a surface of {} has {} cells",
                area.size(),
                glyphs.len()
            )));
        }

        // Every layer begins at the art's own corner.
        let size = Size::new(area.right().max(1), area.bottom().max(1));
        self.budget.spend(size)?;
        let mut cells = Surface::new(size);
        for (at, glyph) in area.points().zip(glyphs) {
            cells.set(at, glyph.to_cell());
        }

        let is_bottom_layer = self.layers.is_empty();
        let shows_a_part = view.width != whole.width || view.height != whole.height;
        if is_bottom_layer && shows_a_part {
            cells.set_view((view.x, view.y, view.width, view.height));
        }
        self.layers.push(ArtLayer { visible: placement.visible, ..ArtLayer::from(cells) });
        Ok(())
    }
}
