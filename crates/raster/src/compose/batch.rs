//! What a host with pixels draws: batches of quads.

use runegrid_core::{Color, Point, Rect, Size};

use crate::frame::LayerId;

/// The units of [`Quad::rotation`] in a whole circle.
pub(super) const FULL_TURN: f32 = 65536.0;

/// A rectangle of the atlas, multiplied by a colour and drawn on a background. A host with pixels draws only quads.
///
/// Its layout is that of an instance in the window's vertex buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
pub struct Quad {
    /// The quad's x, y, width and height, in pixels from its layer's corner.
    pub destination: [f32; 4],
    /// The x, y, width and height of its pixels in the atlas. With a width of 0, only the background shows.
    pub source: [u16; 4],
    /// The RGBA colour that the atlas's pixels are multiplied by.
    pub foreground: [u8; 4],
    /// The RGBA colour behind those pixels.
    pub background: [u8; 4],
    /// The bits of a [`Flip`](runegrid_core::Flip).
    pub flip: u16,
    /// The quad's rotation about its centre, clockwise, in 65,536ths of a circle.
    pub rotation: u16,
}

impl Quad {
    /// A transparent quad over `area`.
    #[inline]
    pub(super) fn covering(area: Rect) -> Self {
        let destination = [area.x as f32, area.y as f32, area.width as f32, area.height as f32];
        Self { destination, ..Self::default() }
    }
}

/// The quads of one layer, to be drawn with one call.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The id of the layer that the batch shows.
    pub id: LayerId,
    /// A number that changes whenever the quads do, to show that they must be uploaded again.
    pub version: u64,
    /// The quads, bottom first.
    pub quads: Vec<Quad>,
    /// Where the layer's top-left corner is, in pixels.
    pub corner: Point,
    /// The pixels of the screen that the batch may cover.
    pub clip: Rect,
    /// What the alpha of every quad is multiplied by.
    pub opacity: f32,
    pub(super) built_from: Option<BatchInputs>,
}

/// All that a batch's quads depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BatchInputs {
    pub(super) layer_revision: u64,
    pub(super) font_version: u32,
    pub(super) cell_size: Size,
    pub(super) tint: Color,
    /// The visible area of a layer of sprites, in pixels from its corner. It is empty for cells, which are not culled.
    pub(super) visible: Rect,
}

/// Everything that decides how a batch looks. It is compared to find out whether a frame has changed.
#[derive(PartialEq)]
pub(super) struct Appearance {
    version: u64,
    corner: Point,
    clip: Rect,
    opacity: f32,
}

impl Batch {
    pub(super) fn new(id: LayerId) -> Self {
        Self {
            id,
            version: 0,
            quads: Vec::new(),
            corner: Point::ZERO,
            clip: Rect::default(),
            opacity: 1.0,
            built_from: None,
        }
    }

    pub(super) fn appearance(&self) -> Appearance {
        Appearance { version: self.version, corner: self.corner, clip: self.clip, opacity: self.opacity }
    }
}
