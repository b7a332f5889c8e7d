//! Cell art, whatever file it came from.

use runegrid_core::{Animation, Cell, Picture, Size, Surface};
use runegrid_raster::{Font, rasterize};

use crate::error::ArtErrorKind;
use crate::limits;
use crate::sauce::{NamedFont, Sauce};
use crate::substitutes::TileSubstitutes;

/// One layer of an [`ArtFrame`].
#[derive(Clone, Debug, PartialEq)]
pub struct ArtLayer {
    /// What the artist called the layer. It may be empty.
    pub name: String,
    /// Whether the layer is drawn.
    pub visible: bool,
    /// The cells of the layer.
    pub cells: Surface,
}

impl From<Surface> for ArtLayer {
    fn from(cells: Surface) -> Self {
        Self { name: String::new(), visible: true, cells }
    }
}

/// One frame of an [`Artwork`]: a stack of layers, and for how long they show.
#[derive(Clone, Debug, PartialEq)]
pub struct ArtFrame {
    /// The frame's layers, from the bottom up.
    pub layers: Vec<ArtLayer>,
    /// For how long the frame shows in an animation.
    pub seconds: f32,
}

impl ArtFrame {
    /// The size in cells that holds every layer of the frame, hidden ones too.
    pub fn size(&self) -> Size {
        let mut size = Size::default();
        for layer in &self.layers {
            size.width = size.width.max(layer.cells.width());
            size.height = size.height.max(layer.cells.height());
        }
        size
    }

    /// The frame's visible layers as one surface, in the tiles of the art's own [font](Artwork::font).
    pub fn flattened(&self) -> Surface {
        let mut flat = Surface::new(self.size());
        let mut layers = self.visible_layers();
        // The bottom layer is copied, not blended, so that it keeps its blinking.
        if let Some(bottom) = layers.next() {
            flat.copy_from(bottom, bottom.area(), (0, 0));
            if bottom.view() != bottom.area() {
                flat.set_view(bottom.view());
            }
        }
        for layer in layers {
            flat.blend_from(layer, layer.area(), (0, 0));
        }
        flat
    }

    pub(crate) fn visible_layers(&self) -> impl Iterator<Item = &Surface> {
        self.layers.iter().filter(|layer| layer.visible).map(|layer| &layer.cells)
    }

    fn picture(&self, font: &Font) -> Result<Picture, ArtErrorKind> {
        let size = self.size();
        let cell = font.cell_size();
        let pixels = size.area() * cell.area();
        if pixels > Artwork::MAX_PIXELS {
            let limit = Artwork::MAX_PIXELS;
            let message = format!("its picture would have {pixels} pixels, and the limit is {limit}");
            return Err(ArtErrorKind::Other(message));
        }

        let mut upper_layers = self.visible_layers().skip(1);
        if !upper_layers.any(has_see_through_cells) {
            return Ok(rasterize(&self.flattened(), font));
        }

        // One glyph shows through another, which no single cell can hold.
        let mut picture = Picture::new((size.width * cell.width, size.height * cell.height));
        for layer in self.visible_layers() {
            let pixels = rasterize(layer, font);
            for at in pixels.area().points() {
                picture.blend(at, pixels.get(at));
            }
        }
        Ok(picture)
    }
}

/// Whether any cell of `layer` hides only a part of what is below it.
fn has_see_through_cells(layer: &Surface) -> bool {
    let is_see_through = |cell: &Cell| *cell != Cell::EMPTY && !cell.is_opaque();
    (0..layer.height()).any(|y| layer.row(y).iter().any(is_see_through))
}

/// Cell art from a file: ANSI, XBin, REXPaint, Playscii or SadConsole art, or an image turned into cells.
///
/// An artwork has [`frames`](Self::frames), and each frame has layers. Most games need neither. They
/// [`load`](Self::load) the file once, as a scene starts, and keep one of these:
///
/// | Method | Gives |
/// |---|---|
/// | [`surface`](Self::surface) | The first frame as cells, for a `Node` or `Canvas::copy_from` |
/// | [`animation`](Self::animation) | All the frames with their times, for `Node::animated` |
/// | [`picture`](Self::picture) | One frame as pixels |
///
/// [`load_with`](Self::load_with) takes options, such as the size to fit an image to, and [`save`](Self::save)
/// writes the art in another format. It needs the feature `art` of `runegrid`.
///
/// # Traps
///
/// - `surface` and `animation` make their cells anew at each call, so do not call them in `draw`.
/// - DOS art is 80 columns wide unless its file says otherwise, however short its lines are, and its background is
///   black, not transparent.
/// - XBin and Playscii art may have a [`font`](Self::font) of its own. `surface` returns characters that suit any font. For
///   the real tiles in a window, show [`ArtFrame::flattened`] in the art's font.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// // In a scene, the assets are `&*cx.assets`.
/// let assets = Embedded::new().with("sign.ans", b"\x1b[1;33m\xdb Inn\r\n\xdb Beds");
/// let art = Artwork::load(&assets, "sign.ans")?;
/// assert_eq!(art.size(), Size::new(80, 2));
///
/// let sign = art.surface();
/// assert_eq!(sign.text_rows(), ["█ Inn", "█ Beds"]);
/// assert_eq!(sign.row(0)[0].foreground, Color::hex(0xffff55));
/// # Ok::<(), runegrid::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Artwork {
    /// The art's frames, in order. A file that is not animated has one.
    pub frames: Vec<ArtFrame>,
    /// The font that the art's file carries, or whose file it names.
    pub font: Option<Font>,
    /// The credits at the end of the art's file.
    pub sauce: Option<Sauce>,
    /// The font that the art's SAUCE record names, which gives its code page and the height of its cells.
    pub(crate) named_font: Option<NamedFont>,
    /// If the font is not in the order of code page 437: the character for each tile, or a space if it has none.
    pub(crate) tile_characters: Option<Vec<char>>,
}

impl From<Surface> for Artwork {
    fn from(cells: Surface) -> Self {
        Self::from_layers(vec![ArtLayer::from(cells)])
    }
}

impl Artwork {
    /// The most cells that are read from one file, in all its layers and frames.
    pub const MAX_CELLS: u64 = limits::MAX_CELLS;
    /// The most pixels that [`picture`](Self::picture) draws a frame in.
    pub const MAX_PIXELS: u64 = 1 << 27;

    /// Art of one frame.
    pub(crate) fn from_layers(layers: Vec<ArtLayer>) -> Self {
        Self { frames: vec![ArtFrame { layers, seconds: 1.0 }], ..Self::default() }
    }

    /// The size of the art's first frame, in cells.
    pub fn size(&self) -> Size {
        self.frames.first().map(ArtFrame::size).unwrap_or_default()
    }

    /// The art's first frame as cells, to show in any font.
    ///
    /// A tile that only the art's own font has becomes the character that looks most like it.
    pub fn surface(&self) -> Surface {
        match self.frames.first() {
            Some(frame) => self.substitutes().apply(frame.flattened()),
            None => Surface::default(),
        }
    }

    /// All the art's frames with their times, each made as [`surface`](Self::surface) makes the first.
    pub fn animation(&self) -> Animation {
        let mut substitutes = self.substitutes();
        let frames = self.frames.iter().map(|frame| (substitutes.apply(frame.flattened()), frame.seconds));
        Animation::timed(frames)
    }

    /// The pixels of the frame at index `frame`, in the font that [`font_or`](Self::font_or) gives for `font`.
    ///
    /// An index past the last frame wraps round to the first.
    ///
    /// # Errors
    ///
    /// [`ArtErrorKind::Other`] if the picture would have more than [`MAX_PIXELS`](Self::MAX_PIXELS).
    pub fn picture(&self, frame: usize, font: &Font) -> Result<Picture, ArtErrorKind> {
        if self.frames.is_empty() {
            return Ok(Picture::default());
        }
        let frame = &self.frames[frame % self.frames.len()];
        frame.picture(&self.font_or(font))
    }

    /// The font to draw the art in: its own [`font`](field@Self::font) if it has one, and otherwise `font`.
    ///
    /// If `font` is the built-in one, its cells get the height that the art's SAUCE record asks for. Art that was made for 50
    /// lines then has cells of 8x8 pixels.
    pub fn font_or(&self, font: &Font) -> Font {
        match (&self.font, &self.named_font) {
            (Some(own), _) => own.clone(),
            (None, Some(named)) if font.is_built_in() => named.fit(font),
            (None, _) => font.clone(),
        }
    }

    /// The layers of the first frame, which is the one that is saved.
    pub(crate) fn first_layers(&self) -> &[ArtLayer] {
        self.frames.first().map_or(&[], |frame| &frame.layers)
    }

    pub(crate) fn substitutes(&self) -> TileSubstitutes<'_> {
        match (&self.font, &self.tile_characters) {
            (Some(font), Some(characters)) => TileSubstitutes::for_font(font, characters),
            _ => TileSubstitutes::default(),
        }
    }
}
