//! What a game hands its host: ordered layers, and the settings that they are shown with.
//!
//! A frame lives on from one draw to the next, and copies only what differs. That is how a layer's revision
//! advances only with its content, even when the game paints everything anew.

mod copier;

use std::ops::Range;

use runegrid_core::{
    Canvas, Cell, Color, Point, Rect, Revision, Size, Sprite, Surface, Typeface, WindowSettings,
};

use crate::font::Fonts;
use crate::glyph_mode::GlyphMode;
use copier::CellCopier;

/// Identifies a layer from one frame to the next. Whoever builds the frame chooses the two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId {
    /// What the layer belongs to, such as a scene.
    pub group: u64,
    /// Which layer of that group it is.
    pub index: u64,
}

/// Where and how a layer is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The screen cell of the layer's top-left corner.
    pub position: Point,
    /// The part of the screen that the layer may cover, or `None` for all of it.
    pub clip: Option<Rect>,
    /// A colour that is laid over the layer.
    pub tint: Color,
    /// How much the layer hides of what lies beneath it, from 0 to 1.
    pub opacity: f32,
    /// The layer's font, or `None` for the screen's. Only a host with pixels uses it.
    pub font: Option<Typeface>,
    /// The pixel of the layer's top-left corner, or `None` for that of `position`. Only a host with pixels uses it.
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

/// What a layer holds: cells or sprites.
#[derive(Debug)]
pub enum Content {
    /// A grid of cells. Its [`changed_rows`](Canvas::changed_rows) are only those that really differ.
    Cells(Surface),
    /// Sprites, bottom first.
    Sprites(Vec<Sprite>),
}

/// One layer of a [`Frame`]: cells or sprites, and where they show.
#[derive(Debug)]
pub struct Layer {
    id: LayerId,
    placement: Placement,
    /// The content's revision, which is 0 until the layer first has content.
    revision: u64,
    content: Content,
    copier: CellCopier,
}

impl Layer {
    fn new(id: LayerId) -> Self {
        Self {
            id,
            placement: Placement::default(),
            revision: 0,
            content: Content::Sprites(Vec::new()),
            copier: CellCopier::default(),
        }
    }

    /// The layer's id, which is the same in every frame that has the layer.
    pub fn id(&self) -> LayerId {
        self.id
    }

    /// Where and how the layer is shown.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// A number that advances only when the layer's content differs from the frame before.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The layer's cells or sprites.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Calls `on_change` with columns that hold all the changes to row `y` after `since`, a revision of the layer's cells.
    #[inline]
    pub(crate) fn for_each_change(&self, y: i32, since: Revision, mut on_change: impl FnMut(Range<i32>)) {
        match self.content {
            Content::Cells(_) => {
                for columns in self.copier.changed_columns(y, since) {
                    on_change(columns);
                }
            }
            Content::Sprites(_) => on_change(0..Canvas::MAX_SIDE),
        }
    }

    /// Makes the content the cells in `view` of `canvas`, and returns whether that changed it.
    fn copy_cells(&mut self, canvas: &Canvas, view: Rect, scratch_row: &mut Vec<Cell>) -> bool {
        if let Content::Cells(cells) = &mut self.content
            && cells.size() == view.size()
        {
            let old_revision = cells.revision();
            self.copier.copy(canvas, view, cells, scratch_row);
            return cells.revision() != old_revision;
        }

        let mut cells = Surface::new(view.size());
        self.copier = CellCopier::new(&cells);
        self.copier.copy(canvas, view, &mut cells, scratch_row);
        self.content = Content::Cells(cells);
        true
    }

    /// Makes the content `sprites`, and returns whether that changed it.
    fn copy_sprites(&mut self, sprites: &[Sprite]) -> bool {
        match &mut self.content {
            Content::Sprites(old) if old == sprites => return false,
            Content::Sprites(old) => sprites.clone_into(old),
            Content::Cells(_) => self.content = Content::Sprites(sprites.to_vec()),
        }
        true
    }
}

/// Everything that a host shows: layers, the cursor, the title and the window's settings.
///
/// A frame holds only state, so a host that is behind may skip any number of frames. A host turns it into cells with a
/// [`Flattener`](crate::Flattener), or into pixels with a [`Composer`](crate::Composer).
#[derive(Debug, Default)]
pub struct Frame {
    /// The size of the game's screen, in cells.
    pub size: Size,
    /// The cell in which the text cursor shows, if it does.
    pub cursor: Option<Point>,
    /// The title that the game asks for. If it is empty, the host keeps its own title.
    pub title: String,
    /// The cell at which the player is typing, if any, which is where an input method should open its window.
    pub text_input: Option<Point>,
    /// Whether what the player is typing is a secret, which an input method must neither show nor learn.
    pub is_typing_secret: bool,
    /// The fonts that the layers name, for a host with pixels.
    pub fonts: Fonts,
    /// What the game wants of its window.
    pub window: WindowSettings,
    /// How a host without pixels shows sprites.
    pub sprite_glyphs: GlyphMode,
    /// Whether a layer [has a moving picture](Canvas::note_moving_picture).
    pub has_moving_picture: bool,
    /// The first `layer_count` layers are this frame's. The rest are left from the frame before, and may yet be added again.
    layers: Vec<Layer>,
    layer_count: usize,
    /// The highest revision so far. All layers share it, so that a layer that is removed and added again never repeats
    /// a revision.
    last_revision: u64,
    scratch_row: Vec<Cell>,
}

impl Frame {
    /// The frame's layers, bottom first.
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.layer_count]
    }

    /// Starts the next frame, for a screen of `size` cells and with no layers.
    pub fn begin(&mut self, size: Size) {
        self.layers.truncate(self.layer_count);
        self.layer_count = 0;
        self.size = size;
        self.has_moving_picture = false;
    }

    /// Adds a layer on top, with the cells in `view` of `canvas` as their effects show them.
    pub fn add_cells(&mut self, id: LayerId, placement: Placement, canvas: &Canvas, view: Rect) {
        self.has_moving_picture |= canvas.has_moving_picture();
        let view = view.kept_within(canvas.area());
        let index = self.push_layer(id, placement);
        let has_changed = self.layers[index].copy_cells(canvas, view, &mut self.scratch_row);
        if has_changed {
            self.advance_revision(index);
        }
    }

    /// Adds a layer of `sprites` on top.
    pub fn add_sprites(&mut self, id: LayerId, placement: Placement, sprites: &[Sprite]) {
        let index = self.push_layer(id, placement);
        let is_new = self.layers[index].revision == 0;
        let has_changed = self.layers[index].copy_sprites(sprites);
        if has_changed || is_new {
            self.advance_revision(index);
        }
    }

    /// Adds the layer `id` on top and returns its index. The layer is reused if the frame before had it.
    fn push_layer(&mut self, id: LayerId, placement: Placement) -> usize {
        let index = self.layer_count;
        let left_over = &mut self.layers[index..];
        // Layers mostly come in the order of the frame before, so the search ends at once.
        match left_over.iter().position(|layer| layer.id == id) {
            Some(offset) => left_over[..=offset].rotate_right(1),
            None => self.layers.insert(index, Layer::new(id)),
        }
        self.layers[index].placement = placement;
        self.layer_count += 1;
        index
    }

    fn advance_revision(&mut self, index: usize) {
        self.last_revision += 1;
        self.layers[index].revision = self.last_revision;
    }
}
