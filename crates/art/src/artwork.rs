//! Cell art, whatever file it came from.

use runegrid_core::{Animation, Cell, Picture, Size, Surface};
use runegrid_raster::{Font, rasterize};

use crate::error::Fault;
use crate::likeness::StandIns;
use crate::sauce::Sauce;

/// One sheet of a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct ArtLayer {
    /// It may be empty.
    pub name: String,
    /// Whether it shows.
    pub visible: bool,
    /// What is on it.
    pub cells: Surface,
}

impl From<Surface> for ArtLayer {
    fn from(cells: Surface) -> Self {
        Self { name: String::new(), visible: true, cells }
    }
}

/// One moment of an [`Artwork`].
#[derive(Clone, Debug, PartialEq)]
pub struct ArtFrame {
    /// Bottom first.
    pub layers: Vec<ArtLayer>,
    /// For how long it shows.
    pub seconds: f32,
}

impl ArtFrame {
    pub(crate) fn still(layers: Vec<ArtLayer>) -> Self {
        Self { layers, seconds: 1.0 }
    }

    /// The room that its layers take.
    pub fn size(&self) -> Size {
        let sizes = self.layers.iter().map(|layer| layer.cells.size());
        sizes.fold(Size::default(), |all, size| {
            Size::new(all.width.max(size.width), all.height.max(size.height))
        })
    }

    fn shown(&self) -> impl Iterator<Item = &Surface> {
        self.layers.iter().filter(|layer| layer.visible).map(|layer| &layer.cells)
    }

    /// Its visible layers as one, in the tiles of the art's own [font](Artwork::font).
    pub fn flattened(&self) -> Surface {
        let (mut flat, mut shown) = (Surface::new(self.size()), self.shown());
        // Copied, so that it keeps its blinking.
        if let Some(bottom) = shown.next() {
            flat.copy_from(bottom, bottom.area(), (0, 0));
            (bottom.view() != bottom.area()).then(|| flat.set_view(bottom.view()));
        }
        shown.for_each(|layer| flat.blend_from(layer, layer.area(), (0, 0)));
        flat
    }
}

/// Frames of layers of cells. [`load`](Self::load) reads one, and [`save`](Self::save) writes it.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_art::*;
/// let assets = Embedded::new().with("sign.ans", b"\x1b[33m\xdb Inn");
/// assert_eq!(Artwork::load(&assets, "sign.ans")?.surface().text_rows(), ["█ Inn"]);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Artwork {
    /// A file that is no animation has one.
    pub frames: Vec<ArtFrame>,
    /// The font that its file carries or names.
    pub font: Option<Font>,
    /// Its credits.
    pub sauce: Option<Sauce>,
    /// The character of each tile, or a space, where the font is not in the order of code page 437.
    pub(crate) characters: Option<Vec<char>>,
}

impl From<Surface> for Artwork {
    fn from(cells: Surface) -> Self {
        Self { frames: vec![ArtFrame::still(vec![cells.into()])], ..Self::default() }
    }
}

impl Artwork {
    /// The most cells that are read from one file, in all its layers and frames.
    pub const MAX_CELLS: u64 = 1 << 22;
    /// The most pixels that a frame is drawn in.
    pub const MAX_PIXELS: u64 = 1 << 27;

    /// The size of its first frame, in cells.
    pub fn size(&self) -> Size {
        self.frames.first().map(ArtFrame::size).unwrap_or_default()
    }

    pub(crate) fn stand_ins(&self) -> StandIns<'_> {
        StandIns::new(self.font.as_ref().zip(self.characters.as_deref()))
    }

    /// Its first frame, to show in any font. A tile that only its own font has becomes the character most like it.
    pub fn surface(&self) -> Surface {
        self.frames.first().map(|frame| self.stand_ins().applied(frame.flattened())).unwrap_or_default()
    }

    /// All its frames, in the same way.
    pub fn animation(&self) -> Animation {
        let mut stand_ins = self.stand_ins();
        Animation::timed(
            self.frames.iter().map(|frame| (stand_ins.applied(frame.flattened()), frame.seconds)),
        )
    }

    /// The pixels of a frame, in the art's own font, or else in `font`. Past the last frame it counts on from the first.
    pub fn picture(&self, frame: usize, font: &Font) -> Result<Picture, Fault> {
        let Some(frame) = self.frames.get(frame % self.frames.len().max(1)) else {
            return Ok(Picture::default());
        };
        let (font, size) = (self.font.as_ref().unwrap_or(font), frame.size());
        let pixels = size.area() * font.cell_size().area();
        if pixels > Self::MAX_PIXELS {
            return Err(Fault::Other(format!(
                "its picture would have {pixels} pixels, and the limit is {}",
                Self::MAX_PIXELS
            )));
        }
        let is_whole = |cell: &Cell| *cell == Cell::EMPTY || cell.is_opaque();
        if frame.shown().skip(1).all(|layer| (0..layer.height()).all(|y| layer.row(y).iter().all(is_whole))) {
            return Ok(rasterize(&frame.flattened(), font));
        }
        // One glyph shows through another, which no single cell can hold.
        let mut picture =
            Picture::new((size.width * font.cell_size().width, size.height * font.cell_size().height));
        for layer in frame.shown().map(|layer| rasterize(layer, font)) {
            layer.area().points().for_each(|at| picture.blend(at, layer.get(at)));
        }
        Ok(picture)
    }
}
