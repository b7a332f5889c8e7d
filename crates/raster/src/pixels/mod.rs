//! A frame as rectangles of one atlas: what the GPU draws, and what the CPU draws in its place.

mod atlas;
mod paint;
mod quads;

use std::collections::HashMap;

use runegrid_core::{Color, Picture, Point, Rect, Size, Typeface};

use crate::font::Fonts;
use crate::frame::{Content, Frame, Layer, LayerId};
use atlas::Atlas;
use quads::Maker;
pub use quads::Quad;

const FIRST_ATLAS_SIDE: i32 = 512;
const CURSOR: LayerId = LayerId(u64::MAX, u64::MAX);

/// Turns frames into [`Batch`]es. It keeps them, and makes anew only those whose layer has changed.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_raster::*;
/// let (mut frame, cells) = (Frame::default(), Surface::from_text(Text::new("█", Color::RED)));
/// frame.begin(Size::new(2, 1));
/// frame.add_cells(LayerId(0, 0), Placement { pixels: Some(Point::new(3, 0)), ..Placement::default() }, &cells, cells.area());
///
/// let picture = Composer::picture(&frame);
/// assert_eq!([2, 3].map(|x| picture.get((x, 0))), [Color::BLACK, Color::RED]);
/// ```
pub struct Composer {
    atlas: Atlas,
    most_side: i32,
    batches: Vec<Batch>,
    size: Size,
    versions: u64,
}

/// One layer, to be drawn with one call.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The layer's.
    pub id: LayerId,
    /// It is another whenever the quads are.
    pub version: u64,
    /// Bottom first.
    pub quads: Vec<Quad>,
    /// Where the layer's corner is, in pixels.
    pub corner: Point,
    /// The pixels that it may cover.
    pub clip: Rect,
    /// What the alpha of all of it is multiplied by.
    pub opacity: f32,
    made_from: Option<Recipe>,
}

/// The layer's revision, font, cell, tint, and for sprites the part that shows.
type Recipe = (u64, u32, Size, Color, Rect);

impl Default for Composer {
    fn default() -> Self {
        Self::new(8192)
    }
}

impl Composer {
    /// A composer whose atlas grows to `most_side` pixels a side. What does not fit even then is left out.
    pub fn new(most_side: i32) -> Self {
        let most_side = most_side.clamp(1, 1 << 14);
        Self {
            atlas: Atlas::new(FIRST_ATLAS_SIDE.min(most_side)),
            most_side,
            batches: Vec::new(),
            size: Size::default(),
            versions: 0,
        }
    }

    /// `frame` as a window shows it.
    pub fn picture(frame: &Frame) -> Picture {
        let (mut composer, mut picture) = (Self::default(), Picture::default());
        composer.compose(frame, 1);
        composer.paint(&mut picture);
        picture
    }

    /// Takes in `frame`, at `density` pixels to each of a font's, and says whether it looks any different.
    pub fn compose(&mut self, frame: &Frame, density: i32) -> bool {
        self.atlas.patches.clear();
        let mut changed = self.take(frame, density);
        // First what is no longer used is thrown out, and only then does the atlas grow.
        let mut side = self.atlas.side();
        while std::mem::take(&mut self.atlas.is_full) && side <= self.most_side {
            self.atlas = Atlas::new(side);
            self.batches.clear();
            changed |= self.take(frame, density);
            side *= 2;
        }
        changed
    }

    fn take(&mut self, frame: &Frame, density: i32) -> bool {
        let fonts = &frame.fonts;
        let screen = scaled(fonts.screen().cell, density);
        let size = Size::new(frame.size.width * screen.width, frame.size.height * screen.height);
        let looks = |batches: &[Batch]| {
            batches
                .iter()
                .map(|batch| (batch.version, batch.corner, batch.clip, batch.opacity))
                .collect::<Vec<_>>()
        };
        let before = (std::mem::replace(&mut self.size, size), looks(&self.batches));
        let mut kept: HashMap<_, _> = self.batches.drain(..).map(|batch| (batch.id, batch)).collect();
        let mut batch = |id| {
            let new = || Batch {
                id,
                version: 0,
                quads: Vec::new(),
                corner: Point::ZERO,
                clip: size.into(),
                opacity: 1.0,
                made_from: None,
            };
            kept.remove(&id).unwrap_or_else(new)
        };
        for layer in frame.layers() {
            let mut batch = batch(layer.id());
            self.update(&mut batch, layer, fonts, density);
            self.batches.push(batch);
        }
        if let Some(at) = frame.cursor {
            let (mut batch, place) =
                (batch(CURSOR), [0, 0, (screen.width / 4).max(1), screen.height].map(|edge| edge as f32));
            let quads = vec![Quad { place, paper: [255; 4], ..Quad::default() }];
            if batch.quads != quads {
                self.versions += 1;
                (batch.quads, batch.version) = (quads, self.versions);
            }
            self.batches.push(Batch { corner: times(at, screen), clip: size.into(), ..batch });
        }
        before != (size, looks(&self.batches))
    }

    fn update(&mut self, batch: &mut Batch, layer: &Layer, fonts: &Fonts, density: i32) {
        let placement = layer.placement();
        let typeface: Typeface = placement.font.unwrap_or(fonts.screen());
        let (cell, screen) = (scaled(typeface.cell, density), Rect::from(self.size));
        batch.corner = times(
            placement.pixels.unwrap_or(times(placement.position, fonts.screen().cell)),
            Size::new(density, density),
        );
        batch.opacity = placement.opacity.clamp(0.0, 1.0);
        batch.clip = placement.clip.map_or(screen, |clip| {
            let [start, end] = [clip.corner(), Point::new(clip.right(), clip.bottom())]
                .map(|at| batch.corner + times(at - placement.position, cell));
            Rect::from_min_max(start, end).intersection(screen)
        });
        let shown = if let Content::Sprites(_) = layer.content() {
            batch.clip.moved(Point::ZERO - batch.corner)
        } else {
            Rect::default()
        };
        let recipe = Some((layer.revision(), fonts.version(typeface), cell, placement.tint, shown));
        if std::mem::replace(&mut batch.made_from, recipe) == recipe {
            return;
        }
        self.versions += 1;
        batch.version = self.versions;
        batch.quads.clear();
        self.atlas.with_face(typeface.id, fonts.version(typeface), cell, |atlas, face| {
            let (font, quads) = (fonts.get(typeface), &mut batch.quads);
            let mut maker =
                Maker { atlas, face, font, cell, tint: placement.tint, most_side: self.most_side / 2, quads };
            match layer.content() {
                Content::Cells(cells) => maker.cells(cells),
                Content::Sprites(sprites) => maker.sprites(sprites, shown),
            }
        });
    }

    /// The size of the last frame, in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its layers, bottom first. They lie on black.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// What their quads are cut from, and the parts of that which the last frame wrote.
    pub fn atlas(&self) -> (&Picture, &[Rect]) {
        (&self.atlas.picture, &self.atlas.patches)
    }

    /// Makes `picture` the last frame, on the CPU.
    pub fn paint(&self, picture: &mut Picture) {
        if picture.size() != self.size {
            *picture = Picture::new(self.size);
        }
        picture.pixels_mut().fill([0, 0, 0, 255]);
        self.batches.iter().for_each(|batch| paint::paint(picture, &self.atlas.picture, batch));
    }
}

fn scaled(cell: Size, density: i32) -> Size {
    let cell = Typeface::fitted(cell);
    Size::new(cell.width * density, cell.height * density)
}

fn times(at: Point, by: Size) -> Point {
    Point::new(at.x.saturating_mul(by.width), at.y.saturating_mul(by.height))
}
