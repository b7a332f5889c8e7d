//! SadConsole's `.surface`: JSON, or gzipped UTF-32 JSON.

use std::io::{self, BufReader, Read};

use runegrid_core::{Cell, Color, Decorator, Decorators, Flip, Glyph, Point, Rect, Size, Surface};
use serde::Deserialize;

use crate::artwork::{ArtFrame, ArtLayer, Artwork};
use crate::error::{Budget, Fault};

/// A cell takes over 2 KB of this.
const MAX_UNPACKED: u64 = 512 << 20;

#[derive(Deserialize)]
struct List<T> {
    #[serde(rename = "$values")]
    values: Vec<T>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Numbers {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

#[derive(Deserialize)]
struct Bounds {
    #[serde(rename = "_area")]
    view: Numbers,
    #[serde(rename = "_boundingBox")]
    whole: Numbers,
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
struct Mark {
    glyph: u16,
    #[serde(alias = "Color")]
    foreground: Rgba,
    #[serde(default)]
    background: Rgba,
    #[serde(default)]
    mirror: u8,
    is_visible: Option<bool>,
    decorators: Option<List<Mark>>,
}

impl Mark {
    fn flip(&self) -> Flip {
        Flip::from_bits_truncate((self.mirror & 1) << 1 | (self.mirror & 2) >> 1)
    }

    fn cell(&self) -> Cell {
        let over = |mark: &Self| Decorator {
            glyph: Glyph::tile(mark.glyph),
            color: mark.foreground.into(),
            flip: mark.flip(),
        };
        let decorators = Decorators::new(
            &self.decorators.iter().flat_map(|list| &list.values).map(over).collect::<Vec<_>>(),
        );
        let cell = Cell::new(
            Glyph::tile(self.glyph),
            Color::from(self.foreground).on(self.background.into()).with(self.flip().into()),
        );
        let cell = Cell { decorators, ..cell };
        if self.is_visible == Some(false) || (cell.is_blank() && self.background.a == 0) {
            Cell::EMPTY
        } else {
            cell
        }
    }
}

/// A surface; or an object on the screen, which may have one, and children.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Object {
    area_bounds: Option<Bounds>,
    cells: Option<List<Mark>>,
    surface: Option<Box<Object>>,
    #[serde(default)]
    position: Numbers,
    is_visible: Option<bool>,
    children: Option<List<Object>>,
}

impl Object {
    /// Adds its surfaces as layers, with its corner at `corner`.
    fn gather(
        &self,
        corner: Point,
        visible: bool,
        budget: &mut Budget,
        layers: &mut Vec<ArtLayer>,
    ) -> Result<(), Fault> {
        let visible = visible && self.is_visible != Some(false);
        if let Some((Bounds { view, whole }, List { values })) =
            self.area_bounds.as_ref().zip(self.cells.as_ref())
        {
            let area = Rect::at(corner, (whole.width, whole.height));
            if area.size().area() != values.len() as u64 {
                return Err(Fault::Other(format!("a surface of {} has {} cells", area.size(), values.len())));
            }
            let mut cells = Surface::new(budget.spend(Size::new(area.right().max(1), area.bottom().max(1)))?);
            area.points().zip(values).for_each(|(at, mark)| cells.set(at, mark.cell()));
            if (view.width, view.height) != (whole.width, whole.height) && layers.is_empty() {
                cells.set_view((view.x, view.y, view.width, view.height));
            }
            layers.push(ArtLayer { visible, ..cells.into() });
        }
        self.surface.iter().try_for_each(|surface| surface.gather(corner, visible, budget, layers))?;
        let mut children = self.children.iter().flat_map(|list| &list.values);
        children.try_for_each(|child| {
            child.gather(corner + (child.position.x, child.position.y), visible, budget, layers)
        })
    }
}

/// UTF-32 in, and UTF-8 out. Each read needs room for one character.
struct Narrowed<R>(R);

impl<R: Read> Read for Narrowed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut wide = Vec::new();
        self.0.by_ref().take(buffer.len() as u64 / 4 * 4).read_to_end(&mut wide)?;
        let characters = wide
            .as_chunks()
            .0
            .iter()
            .map(|&unit| char::from_u32(u32::from_le_bytes(unit)).unwrap_or(char::REPLACEMENT_CHARACTER));
        Ok(characters
            .fold(0, |length, character| length + character.encode_utf8(&mut buffer[length..]).len()))
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Artwork, Fault> {
    let mut unpacked = flate2::bufread::GzDecoder::new(bytes).take(MAX_UNPACKED);
    let object = if bytes.starts_with(b"\x1f\x8b") {
        serde_json::from_reader::<_, Object>(BufReader::new(Narrowed(&mut unpacked)))
    } else {
        serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
    };
    let object = object.map_err(|error| match unpacked.limit() {
        0 => Fault::Other(format!("it unpacks to more than the limit of {MAX_UNPACKED} bytes")),
        _ if error.is_eof() => Fault::CutShort,
        _ => Fault::Other(format!("not a SadConsole surface: {error}")),
    })?;
    let mut layers = Vec::new();
    object.gather(Point::ZERO, true, &mut Budget::new(), &mut layers)?;
    if layers.is_empty() {
        Err(Fault::other("there is no surface in it"))
    } else {
        Ok(Artwork { frames: vec![ArtFrame::still(layers)], ..Artwork::default() })
    }
}
