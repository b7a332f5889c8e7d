//! Drawing the layers of a frame as one picture.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use runegrid_core::{Pixel, Point, Rect, Size};

use super::blend;
use super::brush::{Brush, index_in};
use super::cel::{Cel, TileBits};
use super::document::Document;
use super::layer;
use super::pixels::Unpacker;
use super::plan::{self, Step};
use crate::error::ArtErrorKind;
use crate::limits::MAX_BLENDED_PIXELS;

/// Draws the frames of a document.
pub(crate) struct Flattener<'a> {
    document: Document<'a>,
    /// Whether each layer is drawn.
    shown: Vec<bool>,
    buffers: Buffers,
}

/// The memory that is kept from one cel to the next.
struct Buffers {
    unpacker: Unpacker,
    /// The unpacked tiles of each tileset that has been needed, by its id.
    tilesets: BTreeMap<u32, Vec<u8>>,
}

impl<'a> Flattener<'a> {
    /// Prepares to draw the `chosen` layers, or else the visible ones. It refuses if drawing `frames` is too much work.
    pub(crate) fn new(
        document: Document<'a>,
        chosen: Option<&[String]>,
        frames: Range<usize>,
    ) -> Result<Self, ArtErrorKind> {
        let shown = layer::shown(&document.layers, chosen)?;
        let mut cost = 0;
        for frame in frames {
            cost += plan::cost(&document, &plan::plan(&document, frame, &shown));
            if cost > MAX_BLENDED_PIXELS {
                let message =
                    format!("its layers have more than the limit of {MAX_BLENDED_PIXELS} pixels to blend");
                return Err(ArtErrorKind::Other(message));
            }
        }
        let buffers = Buffers { unpacker: Unpacker::new(), tilesets: BTreeMap::new() };
        Ok(Self { document, shown, buffers })
    }

    pub(crate) fn document(&self) -> &Document<'a> {
        &self.document
    }

    pub(crate) fn into_document(self) -> Document<'a> {
        self.document
    }

    /// Draws the frame with this index on `canvas`, which is transparent and has the document's size.
    pub(crate) fn draw(&mut self, frame: usize, canvas: &mut [Pixel]) -> Result<(), ArtErrorKind> {
        let steps = plan::plan(&self.document, frame, &self.shown);
        let mut painter = Painter { document: &self.document, frame, buffers: &mut self.buffers };
        painter.draw_steps(&steps, canvas)
    }
}

/// Draws the steps of one frame.
struct Painter<'a> {
    document: &'a Document<'a>,
    frame: usize,
    buffers: &'a mut Buffers,
}

impl Painter<'_> {
    fn draw_steps(&mut self, steps: &[Step], canvas: &mut [Pixel]) -> Result<(), ArtErrorKind> {
        for step in steps {
            match step {
                Step::Cel(cel) => self.draw_cel(cel, canvas).map_err(|cause| {
                    let layer = &self.document.layers[cel.layer].name;
                    ArtErrorKind::Other(format!("frame {}, layer \"{layer}\": {cause}", self.frame + 1))
                })?,
                Step::Group { layer, steps } => {
                    let mut group = vec![Pixel::default(); canvas.len()];
                    self.draw_steps(steps, &mut group)?;
                    layer.blend_mode.blend_row(canvas, group.into_iter(), layer.opacity);
                }
            }
        }
        Ok(())
    }

    fn draw_cel(&mut self, cel: &Cel, canvas: &mut [Pixel]) -> Result<(), ArtErrorKind> {
        let header = &self.document.header;
        let layer = &self.document.layers[cel.layer];
        let mut brush = Brush {
            canvas,
            canvas_size: header.size,
            color_mode: header.color_mode,
            palette: &self.document.frames[self.frame].palette,
            transparent_index: if layer.is_background { None } else { Some(header.transparent_index) },
            blend_mode: layer.blend_mode,
            opacity: blend::multiply(cel.opacity, layer.opacity),
        };
        if let Some(bits) = cel.content.tile_bits {
            return self.draw_tilemap(cel, bits, &mut brush);
        }
        let pixels = self.buffers.unpacker.unpack(cel.content.packed)?;
        brush.draw(Rect::at(cel.corner, cel.content.size), pixels);
        Ok(())
    }

    fn draw_tilemap(&mut self, cel: &Cel, bits: TileBits, brush: &mut Brush) -> Result<(), ArtErrorKind> {
        let id = self.document.layers[cel.layer].tileset;
        let Some(tileset) = id.and_then(|id| self.document.tilesets.get(&id)) else {
            return Err(ArtErrorKind::other("it has tiles, and no tileset"));
        };
        let Some(packed_tiles) = tileset.packed else {
            return Err(ArtErrorKind::other("its tileset is in another file, which is not supported"));
        };
        let Buffers { unpacker, tilesets } = self.buffers;
        let tiles = match tilesets.entry(tileset.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(unpacker.unpack(packed_tiles)?.to_vec()),
        };
        let (numbers, _) = unpacker.unpack(cel.content.packed)?.as_chunks();

        let size = tileset.tile_size;
        let tile_length = size.area() as usize * brush.color_mode.bytes_per_pixel();
        for place in places_on_canvas(cel, size, brush.canvas_size).points() {
            let number = u32::from_le_bytes(numbers[index_in(cel.content.size, place)]);
            let index = number & bits.index;
            if !tileset.has_tile(index) {
                continue;
            }
            let tile = &tiles[index as usize * tile_length..][..tile_length];
            let area = Rect::at(cel.corner + (place.x * size.width, place.y * size.height), size);
            if number == index {
                brush.draw(area, tile);
            } else {
                brush.draw_mapped(area, tile, |at| unflip(at, size, number, bits));
            }
        }
        Ok(())
    }
}

/// The columns and rows of the tiles of `cel` that lie on the canvas.
fn places_on_canvas(cel: &Cel, tile: Size, canvas: Size) -> Rect {
    let area = plan::area_of_tilemap(cel, tile, canvas);
    if area.is_empty() {
        return Rect::default();
    }
    let place_of =
        |x: i32, y: i32| Point::new((x - cel.corner.x) / tile.width, (y - cel.corner.y) / tile.height);
    Rect::between(place_of(area.x, area.y), place_of(area.right() - 1, area.bottom() - 1))
}

/// The pixel of a tile of `size` that shows at `at`, once the tile is flipped as its `number` says.
fn unflip(mut at: Point, size: Size, number: u32, bits: TileBits) -> Point {
    if number & bits.flip_x != 0 {
        at.x = size.width - 1 - at.x;
    }
    if number & bits.flip_y != 0 {
        at.y = size.height - 1 - at.y;
    }
    if number & bits.flip_diagonal != 0 {
        at = Point::new(at.y, at.x);
    }
    at
}
