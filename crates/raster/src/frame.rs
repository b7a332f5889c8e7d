//! What a game hands its host: ordered layers, and the settings that they are shown with.
//!
//! A frame lives on from one draw to the next, and takes in only what differs. That is how a layer's revision
//! advances only with its content, even when the game paints everything anew.

use runegrid_core::{
    Canvas, Cell, Color, Point, Rect, Revision, Size, Sprite, Surface, Typeface, WindowSettings,
};

use crate::font::Fonts;
use crate::glyph_mode::GlyphMode;

/// Names a layer from one frame to the next. Whoever builds the frame chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(pub u64, pub u64);

/// Where and how a layer is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The screen cell of its top-left corner.
    pub position: Point,
    /// The part of the screen that it may cover, if not all.
    pub clip: Option<Rect>,
    /// A colour laid over it.
    pub tint: Color,
    /// How much it hides of what lies beneath, from 0 to 1.
    pub opacity: f32,
    /// Its font, if not the screen's. Only a host with pixels looks at this and the next.
    pub font: Option<Typeface>,
    /// The pixel of its top-left corner, if not that of `position`.
    pub pixels: Option<Point>,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            position: Point::ZERO,
            clip: None,
            tint: Color::TRANSPARENT,
            opacity: 1.0,
            font: None,
            pixels: None,
        }
    }
}

/// What a layer holds.
#[derive(Debug)]
pub enum Content {
    /// A grid. Its [`changed_rows`](Canvas::changed_rows) are those that really differ.
    Cells(Surface),
    /// Sprites, bottom first.
    Sprites(Vec<Sprite>),
}

/// One sheet of the frame.
#[derive(Debug)]
pub struct Layer {
    id: LayerId,
    placement: Placement,
    revision: u64,
    content: Content,
    /// The state and the part of the canvas that the cells were last taken from.
    taken: (Revision, Rect),
}

impl Layer {
    /// The same in every frame that has this layer.
    pub fn id(&self) -> LayerId {
        self.id
    }

    /// Where and how it is shown.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// Advances only when the content differs.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What it holds.
    pub fn content(&self) -> &Content {
        &self.content
    }

    fn take_cells(&mut self, canvas: &Canvas, view: Rect, spare_row: &mut Vec<Cell>) -> bool {
        let (taken, taken_view) = std::mem::replace(&mut self.taken, (canvas.revision(), view));
        match &mut self.content {
            Content::Cells(shown) if shown.size() == view.size() => {
                let (before, since) =
                    (shown.revision(), if taken_view == view { taken } else { Revision::default() });
                for y in canvas.changed_rows(since).filter(|y| view.rows().contains(y)) {
                    let row = canvas.shown_row((view.x, y), view.width, spare_row);
                    if !Cell::same_rows(shown.row(y - view.y), row) {
                        shown.set_row((0, y - view.y), row);
                    }
                }
                shown.revision() != before
            }
            content => {
                (*content, self.taken) = (Content::Cells(Surface::new(view.size())), Default::default());
                self.take_cells(canvas, view, spare_row);
                true
            }
        }
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) -> bool {
        match &mut self.content {
            Content::Sprites(shown) if shown == sprites => return false,
            Content::Sprites(shown) => sprites.clone_into(shown),
            content => *content = Content::Sprites(sprites.to_vec()),
        }
        true
    }
}

/// Everything that a host shows. It holds only state, so a host that is behind may skip any number of frames.
#[derive(Debug, Default)]
pub struct Frame {
    /// The size of the game's screen, in cells.
    pub size: Size,
    /// Where the text cursor shows, if anywhere.
    pub cursor: Option<Point>,
    /// The title that the game asks for. Empty leaves the host's own.
    pub title: String,
    /// Where the player is typing, if anywhere: the place for an input method's own window.
    pub text_input: Option<Point>,
    /// The fonts that the layers name, for a host with pixels.
    pub fonts: Fonts,
    /// What the game wants of its window.
    pub window: WindowSettings,
    /// How a host without pixels shows sprites.
    pub sprite_glyphs: GlyphMode,
    /// Whether a layer [has a moving picture](Canvas::note_moving_picture).
    pub has_moving_picture: bool,
    /// The first `shown` are this frame's. The rest are left from the frame before, and may yet be shown again.
    layers: Vec<Layer>,
    shown: usize,
    /// Shared by all layers, so that one that goes and comes back never repeats a revision.
    revisions: u64,
    row: Vec<Cell>,
}

impl Frame {
    /// The layers, bottom first.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.shown]
    }

    /// Starts the next frame, with no layers.
    pub fn begin(&mut self, size: Size) {
        self.layers.truncate(self.shown);
        self.shown = 0;
        (self.size, self.has_moving_picture) = (size, false);
    }

    /// Adds the cells in `view` of `canvas` on top, as their effects show them.
    pub fn add_cells(&mut self, id: LayerId, placement: Placement, canvas: &Canvas, view: Rect) {
        self.has_moving_picture |= canvas.has_moving_picture();
        let mut row = std::mem::take(&mut self.row);
        self.add(id, placement, |layer| layer.take_cells(canvas, view.kept_within(canvas.area()), &mut row));
        self.row = row;
    }

    /// Adds `sprites` on top.
    pub fn add_sprites(&mut self, id: LayerId, placement: Placement, sprites: &[Sprite]) {
        self.add(id, placement, |layer| layer.take_sprites(sprites));
    }

    fn add(&mut self, id: LayerId, placement: Placement, take: impl FnOnce(&mut Layer) -> bool) {
        // Layers mostly come in the order of the frame before, so the search ends at once.
        let known = self.layers[self.shown..].iter().position(|layer| layer.id == id);
        if let Some(offset) = known {
            self.layers[self.shown..][..=offset].rotate_right(1);
        } else {
            let content = Content::Sprites(Vec::new());
            self.layers
                .insert(self.shown, Layer { id, placement, revision: 0, content, taken: Default::default() });
        }
        let layer = &mut self.layers[self.shown];
        layer.placement = placement;
        if take(layer) || known.is_none() {
            self.revisions += 1;
            layer.revision = self.revisions;
        }
        self.shown += 1;
    }
}
