//! A frame as rectangles of one atlas: what the GPU draws, and what the CPU draws in its place.

mod atlas;
mod batch;
mod paint;
mod quad_builder;

use std::collections::HashMap;

use runegrid_core::{Picture, Point, Rect, Size, Typeface};

use crate::font::Fonts;
use crate::frame::{Content, Frame, Layer, LayerId, Placement};
use atlas::{Atlas, GlyphCacheKey};
use batch::{Appearance, BatchInputs};
pub use batch::{Batch, Quad};
pub use paint::CpuPainter;
use quad_builder::QuadBuilder;

const INITIAL_ATLAS_SIDE: i32 = 512;
const DEFAULT_MAX_ATLAS_SIDE: i32 = 8192;
/// The side of the largest atlas that fits in a [`Picture`].
const MAX_ATLAS_SIDE: i32 = 1 << 14;
/// The text cursor has a batch of its own, under this id.
const CURSOR_ID: LayerId = LayerId { group: u64::MAX, index: u64::MAX };

/// Turns [`Frame`]s into [`Batch`]es of quads and one texture atlas, for a host that has pixels.
///
/// Keep one from frame to frame: it holds the batches, and rebuilds only those whose layer has changed. After
/// [`compose`](Self::compose), either upload the [`atlas`](Self::atlas) and the [`batches`](Self::batches) to
/// a GPU, or give the composer to a [`CpuPainter`].
///
/// ```
/// use runegrid::host::{Composer, Frame, LayerId, Placement};
/// use runegrid::prelude::*;
///
/// let block = Surface::from_text(Text::new("█", Color::RED));
/// let three_pixels_in = Placement { pixels: Some(Point::new(3, 0)), ..Placement::default() };
/// let mut frame = Frame::default();
/// frame.begin(Size::new(2, 1));
/// frame.add_cells(LayerId { group: 0, index: 0 }, three_pixels_in, &block, block.area());
///
/// let picture = Composer::picture(&frame);
/// assert_eq!(picture.get((2, 0)), Color::BLACK);
/// assert_eq!(picture.get((3, 0)), Color::RED);
/// ```
pub struct Composer {
    atlas: Atlas,
    max_atlas_side: i32,
    batches: Vec<Batch>,
    /// The size of the last frame, in pixels.
    size: Size,
    /// The highest version that a batch has had.
    last_version: u64,
}

impl Default for Composer {
    fn default() -> Self {
        Self::new(DEFAULT_MAX_ATLAS_SIDE)
    }
}

impl Composer {
    /// A composer whose atlas grows to `max_atlas_side` pixels a side. What does not fit even then is not drawn.
    pub fn new(max_atlas_side: i32) -> Self {
        let max_atlas_side = max_atlas_side.clamp(1, MAX_ATLAS_SIDE);
        Self {
            atlas: Atlas::new(INITIAL_ATLAS_SIDE.min(max_atlas_side)),
            max_atlas_side,
            batches: Vec::new(),
            size: Size::default(),
            last_version: 0,
        }
    }

    /// A picture of `frame` as a window shows it, at the fonts' own size.
    pub fn picture(frame: &Frame) -> Picture {
        let mut composer = Self::default();
        composer.compose(frame, 1);
        let mut picture = Picture::default();
        composer.paint(&mut picture);
        picture
    }

    /// Updates the batches and the atlas to show `frame`, and returns whether it looks different from the last frame.
    ///
    /// Each pixel of a font takes `density` pixels of the display, across and down.
    pub fn compose(&mut self, frame: &Frame, density: i32) -> bool {
        self.atlas.patches.clear();
        let mut has_changed = self.update_batches(frame, density);

        // If the atlas is full, start again with an empty one. Try the same size first, since dropping unused glyphs
        // and art may free enough room, and then double the size until the frame fits.
        let mut side = self.atlas.side();
        while self.atlas.has_overflowed && side <= self.max_atlas_side {
            self.atlas = Atlas::new(side);
            self.batches.clear();
            has_changed |= self.update_batches(frame, density);
            side *= 2;
        }
        self.atlas.has_overflowed = false;
        has_changed
    }

    /// The size of the last frame, in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The batches of the last frame, bottom first. They are to be drawn on black.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The atlas that the quads take their pixels from.
    pub fn atlas(&self) -> &Picture {
        &self.atlas.picture
    }

    /// The areas of the [atlas](Self::atlas) that the last frame wrote.
    pub fn atlas_patches(&self) -> &[Rect] {
        &self.atlas.patches
    }

    /// Paints the last frame on the CPU, replacing the size and the pixels of `picture`.
    ///
    /// For one frame after another, a [`CpuPainter`] is faster.
    pub fn paint(&self, picture: &mut Picture) {
        let mut painter = CpuPainter::reusing(std::mem::take(picture));
        painter.paint(self);
        *picture = painter.into_picture();
    }

    /// Returns whether the batches look any different.
    fn update_batches(&mut self, frame: &Frame, density: i32) -> bool {
        let old_size = self.size;
        let old_appearances: Vec<Appearance> = self.batches.iter().map(Batch::appearance).collect();
        let mut old_batches: HashMap<_, _> = self.batches.drain(..).map(|batch| (batch.id, batch)).collect();
        let mut take_batch = |id| old_batches.remove(&id).unwrap_or_else(|| Batch::new(id));

        let cell_size = displayed_cell_size(frame.fonts.screen(), density);
        self.size = Size::new(frame.size.width * cell_size.width, frame.size.height * cell_size.height);
        for layer in frame.layers() {
            let mut batch = take_batch(layer.id());
            self.place(&mut batch, layer.placement(), &frame.fonts, density);
            self.update_quads(&mut batch, layer, &frame.fonts, density);
            self.batches.push(batch);
        }
        if let Some(at) = frame.cursor {
            let mut batch = take_batch(CURSOR_ID);
            self.update_cursor(&mut batch, at, cell_size);
            self.batches.push(batch);
        }

        self.size != old_size || self.batches.iter().map(Batch::appearance).ne(old_appearances)
    }

    /// Sets where `batch` is drawn and how opaque it is. Its quads depend on neither.
    fn place(&self, batch: &mut Batch, placement: Placement, fonts: &Fonts, density: i32) {
        let font_pixel = placement.pixels.unwrap_or(scaled(placement.position, fonts.screen().cell));
        batch.corner = scaled(font_pixel, Size::new(density, density));
        batch.opacity = placement.opacity.clamp(0.0, 1.0);

        batch.clip = self.size.into();
        if let Some(clip) = placement.clip {
            let cell_size = displayed_cell_size(placement.font.unwrap_or(fonts.screen()), density);
            let to_pixel = |cell: Point| batch.corner + scaled(cell - placement.position, cell_size);
            let min = to_pixel(clip.corner());
            let max = to_pixel(Point::new(clip.right(), clip.bottom()));
            batch.clip = Rect::from_min_max(min, max).intersection(batch.clip);
        }
    }

    /// Rebuilds the quads of `batch`, if anything that they depend on has changed.
    fn update_quads(&mut self, batch: &mut Batch, layer: &Layer, fonts: &Fonts, density: i32) {
        let typeface = layer.placement().font.unwrap_or(fonts.screen());
        let inputs = BatchInputs {
            layer_revision: layer.revision(),
            font_version: fonts.version(typeface),
            cell_size: displayed_cell_size(typeface, density),
            tint: layer.placement().tint,
            visible: match layer.content() {
                Content::Cells(_) => Rect::default(),
                Content::Sprites(_) => batch.clip.moved(Point::ZERO - batch.corner),
            },
        };
        if batch.built_from == Some(inputs) {
            return;
        }
        batch.built_from = Some(inputs);
        batch.version = self.next_version();
        batch.quads.clear();

        let key = GlyphCacheKey { typeface_id: typeface.id, cell_size: inputs.cell_size };
        let mut glyph_cache = self.atlas.take_glyph_cache(key, inputs.font_version);
        let mut builder = QuadBuilder {
            atlas: &mut self.atlas,
            glyph_cache: &mut glyph_cache,
            font: fonts.get(typeface),
            cell_size: inputs.cell_size,
            tint: inputs.tint,
            max_art_side: self.max_atlas_side / 2,
            quads: &mut batch.quads,
        };
        match layer.content() {
            Content::Cells(cells) => builder.add_cells(cells),
            Content::Sprites(sprites) => builder.add_sprites(sprites, inputs.visible),
        }
        self.atlas.return_glyph_cache(glyph_cache);
    }

    /// Makes `batch` a white bar on the left of the cell `at`.
    fn update_cursor(&mut self, batch: &mut Batch, at: Point, cell_size: Size) {
        let bar = Rect::new(0, 0, (cell_size.width / 4).max(1), cell_size.height);
        let quad = Quad { background: [255; 4], ..Quad::covering(bar) };
        if batch.quads != [quad] {
            batch.quads = vec![quad];
            batch.version = self.next_version();
        }
        batch.corner = scaled(at, cell_size);
        batch.clip = self.size.into();
    }

    fn next_version(&mut self) -> u64 {
        self.last_version += 1;
        self.last_version
    }
}

/// The size of a cell of `typeface`, in pixels of the display.
fn displayed_cell_size(typeface: Typeface, density: i32) -> Size {
    let cell_size = Typeface::clamp_cell(typeface.cell);
    Size::new(cell_size.width * density, cell_size.height * density)
}

fn scaled(point: Point, factor: Size) -> Point {
    Point::new(point.x.saturating_mul(factor.width), point.y.saturating_mul(factor.height))
}
