//! Drawing a space on a canvas.

use std::cell::RefCell;

use glam::Vec3;
use runegrid_core::{Abilities, Canvas, Cell, ColorDepth, Picture, Point, Rect, Size, Surface};
use runegrid_raster::GlyphMode;

use crate::eye::Eye;
use crate::space::Space;
use crate::trace::{Hit, Tracer};

/// A cell's width over its height, until a host has reported the real ratio.
const DEFAULT_CELL_ASPECT: f32 = 0.5;

/// Draws a [`Space`] in cells, as its [`Eye`] sees it.
///
/// Keep one in a scene, move its `eye` in `update`, and call [`draw`](Self::draw) in the scene's `draw`. A
/// slow frame is then dropped, and does not hold up the ticks. A view keeps its last picture, and traces
/// again only when the space, the eye, the glyphs or the canvas's size has changed. So a view that is made
/// anew in each frame is always slow.
///
/// [`pick`](Self::pick) finds what shows in a cell, and [`locate`](Self::locate) finds the cell in which a point shows.
///
/// ```
/// use runegrid::prelude::*;
///
/// let mut space = Space { ambient: Color::WHITE, ..Space::default() };
/// let wall = space.add(Solid::cuboid(vec3(2.0, 2.0, 0.1)).made_of(Color::WHITE));
/// let mut view = View::default();
/// view.glyphs = Some(GlyphMode::Ramp(" #"));
///
/// // In a scene, these are `cx.canvas` and `cx.abilities`.
/// let mut canvas = Surface::new((8, 4));
/// view.draw(&space, &mut canvas, Abilities::default());
/// assert_eq!(canvas.text_rows(), ["", "  ####", "  ####", ""]);
///
/// let hit = view.pick(&space, canvas.area(), (3, 1)).unwrap();
/// assert_eq!(hit.solid, wall);
/// ```
///
/// To fill only a part of the screen, draw on a `region` of the canvas, and give that area to `pick` and `locate`.
#[doc(alias = "viewport")]
pub struct View {
    /// Where the space is seen from.
    pub eye: Eye,
    /// How the picture becomes cells. With `None`, the view uses the best mode that the host can surely draw.
    pub glyphs: Option<GlyphMode>,
    /// A cell's width over its height. With `None`, the ratio comes from the screen's font, or is 0.5 in a terminal.
    pub cell_aspect: Option<f32>,
    /// The cache is in a `RefCell`, since a scene's `draw` has only `&self`. Changing it there is safe, since nothing
    /// in it affects the game.
    cache: RefCell<Cache>,
    /// The cell aspect of the host that the view was last drawn for.
    host_cell_aspect: std::cell::Cell<f32>,
}

/// The last picture, and all that it was made from.
#[derive(Default)]
struct Cache {
    tracer: Tracer,
    picture: Picture,
    cells: Surface,
    space: Space,
    settings: Option<Settings>,
    frames_traced: u64,
}

/// All that a view's cells depend on, apart from the space.
#[derive(Clone, Copy, PartialEq)]
struct Settings {
    eye: Eye,
    glyphs: GlyphMode,
    colors: ColorDepth,
    /// The size of the picture, in cells.
    size: Size,
    aspect: f32,
}

impl Default for View {
    fn default() -> Self {
        Self::new(Eye::default())
    }
}

impl View {
    /// The maximum number of columns or rows that a view draws. It leaves the rest of a larger canvas as it is.
    pub const MAX_SIDE: i32 = 1024;

    /// A view through `eye`.
    pub fn new(eye: Eye) -> Self {
        Self {
            eye,
            glyphs: None,
            cell_aspect: None,
            cache: RefCell::default(),
            host_cell_aspect: DEFAULT_CELL_ASPECT.into(),
        }
    }

    /// The width over the height of a picture of `size` cells, on the host that the view was last drawn for.
    pub fn aspect(&self, size: Size) -> f32 {
        let cell_aspect = self.cell_aspect.unwrap_or(self.host_cell_aspect.get());
        cell_aspect * size.width as f32 / size.height as f32
    }

    /// Covers `canvas` with a picture of `space`. Where the sky is transparent, what was there shows through.
    pub fn draw(&self, space: &Space, canvas: &mut Canvas, abilities: Abilities) {
        let cell_pixels = abilities.pixels_per_cell();
        self.host_cell_aspect.set(cell_pixels.x / cell_pixels.y);

        let size = drawn_area(canvas.area()).size();
        let settings = Settings {
            eye: self.eye,
            glyphs: self.glyphs.unwrap_or(GlyphMode::best_for(abilities)),
            colors: abilities.colors,
            size,
            aspect: self.aspect(size),
        };
        let mut cache = self.cache.borrow_mut();
        if cache.settings != Some(settings) || cache.space != *space {
            cache.trace(space, settings);
        }

        canvas.note_moving_picture();
        for y in 0..size.height {
            let row = cache.cells.row(y);
            if Cell::all_opaque(row) {
                canvas.set_row((0, y), row);
            } else {
                canvas.blend_from(&cache.cells, (0, y, size.width, 1), (0, y));
            }
        }
    }

    /// Finds the solid of `space` that shows in the cell `at`, when the view is drawn on `area`.
    ///
    /// Returns `None` for the sky, and for a cell outside `area`.
    #[doc(alias = "raycast")]
    pub fn pick(&self, space: &Space, area: impl Into<Rect>, at: impl Into<Point>) -> Option<Hit> {
        let area = drawn_area(area.into());
        let at = at.into();
        if !area.contains(at) {
            return None;
        }
        let on_picture = ((at - area.corner()).to_vec2() + 0.5) / area.size().to_vec2();
        let direction = self.eye.ray(on_picture, self.aspect(area.size()));
        self.cache.borrow_mut().tracer.cast(space, self.eye.position, direction)
    }

    /// The cell in which `point` shows when the view is drawn on `area`, which is where to put a label.
    ///
    /// Returns `None` for a point that is out of view. A solid in front of the point makes no difference.
    #[doc(alias = "project")]
    pub fn locate(&self, point: Vec3, area: impl Into<Rect>) -> Option<Point> {
        let area = drawn_area(area.into());
        let on_picture = self.eye.project(point, self.aspect(area.size()))?;
        let at = area.corner() + Point::containing(on_picture * area.size().to_vec2());
        area.contains(at).then_some(at)
    }

    /// How many pictures the view has traced. A draw in which nothing has changed does not count.
    pub fn frames_traced(&self) -> u64 {
        self.cache.borrow().frames_traced
    }
}

impl Cache {
    fn trace(&mut self, space: &Space, settings: Settings) {
        let Settings { eye, glyphs, colors, size, aspect } = settings;
        // Where a glyph mode shows fewer pixels in a cell than there are rays, each pixel is the mean of several rays,
        // which smooths the edges.
        let rays_per_cell = if glyphs == GlyphMode::Sextants { Size::new(2, 3) } else { Size::new(2, 4) };
        let pixels = Size::new(rays_per_cell.width * size.width, rays_per_cell.height * size.height);
        if self.picture.size() != pixels {
            self.picture = Picture::new(pixels);
        }

        self.tracer.render(space, &eye, aspect, &mut self.picture);
        self.cells.resize(size);
        glyphs.fit(&self.picture, &mut self.cells, colors);

        self.space.clone_from(space);
        self.settings = Some(settings);
        self.frames_traced += 1;
    }
}

/// The part of `area` that a view draws on.
fn drawn_area(area: Rect) -> Rect {
    Rect { width: area.width.min(View::MAX_SIDE), height: area.height.min(View::MAX_SIDE), ..area }
}
