//! A space on a canvas.

use std::cell::RefCell;

use glam::{Vec2, Vec3};
use runegrid_core::{Abilities, Canvas, Cell, ColorDepth, Picture, Point, Rect, Size, Surface};
use runegrid_raster::GlyphMode;

use crate::eye::Eye;
use crate::space::Space;
use crate::trace::{Hit, Tracer};

/// An eye on a [`Space`], and the way that its picture is turned into cells.
///
/// It traces again only when the space, the eye or the canvas's size has changed. Draw it in a scene's `draw`, so
/// that a slow frame is dropped and does not hold up the ticks.
///
/// ```
/// # use runegrid_core::*;
/// # use runegrid_raster::GlyphMode;
/// # use runegrid_ray::*;
/// let mut space = Space { ambient: Color::WHITE, ..Space::default() };
/// let wall = space.add(Solid::cuboid(vec3(2.0, 2.0, 0.1)).made_of(Color::WHITE));
/// let mut view = View::default();
/// view.glyphs = Some(GlyphMode::Ramp(" #"));
///
/// let mut canvas = Surface::new((8, 4));
/// view.draw(&space, &mut canvas, Abilities::default());
/// assert_eq!(canvas.text_rows(), ["", "  ####", "  ####", ""]);
/// assert_eq!(view.pick(&space, canvas.area(), (3, 1)).map(|hit| hit.solid), Some(wall));
/// ```
pub struct View {
    /// Where the space is seen from.
    pub eye: Eye,
    /// How the picture is shown. With none, it is the best way that the host can surely draw.
    pub glyphs: Option<GlyphMode>,
    /// A cell's width over its height. With none it is that of the screen's font, or 0.5 in a terminal.
    pub cell_aspect: Option<f32>,
    /// `draw` has read-only state, and nothing here can change a game.
    kept: RefCell<Kept>,
    host_aspect: std::cell::Cell<f32>,
}

#[derive(Default)]
struct Kept {
    tracer: Tracer,
    picture: Picture,
    cells: Surface,
    /// What the cells show.
    space: Space,
    settings: Option<(Eye, GlyphMode, ColorDepth, Size, f32)>,
    frames: u64,
}

impl Default for View {
    fn default() -> Self {
        Self::new(Eye::default())
    }
}

impl View {
    /// A view through `eye`.
    pub fn new(eye: Eye) -> Self {
        Self { eye, glyphs: None, cell_aspect: None, kept: RefCell::default(), host_aspect: 0.5.into() }
    }

    /// How many times as wide as high its picture is in `size` cells, as they were when it was last drawn.
    pub fn aspect(&self, size: Size) -> f32 {
        self.cell_aspect.unwrap_or(self.host_aspect.get()) * size.width as f32 / size.height as f32
    }

    /// Covers `canvas` with the picture. Where the sky is transparent, what was there shows through.
    pub fn draw(&self, space: &Space, canvas: &mut Canvas, abilities: Abilities) {
        let (kept, glyphs) =
            (&mut *self.kept.borrow_mut(), self.glyphs.unwrap_or(GlyphMode::best_for(abilities)));
        let size = Self::covered(canvas.area()).size();
        self.host_aspect.set(abilities.pixels_per_cell().x / abilities.pixels_per_cell().y);
        let settings = Some((self.eye, glyphs, abilities.colors, size, self.aspect(size)));
        if kept.settings != settings || kept.space != *space {
            // Where a glyph has few parts, each is the mean of several rays, which smooths the edges.
            let rows = if glyphs == GlyphMode::Sextants { 3 } else { 4 };
            let pixels = Size::new(2 * size.width, rows * size.height);
            if kept.picture.size() != pixels {
                kept.picture = Picture::new(pixels);
            }
            kept.tracer.render(space, &self.eye, self.aspect(size), &mut kept.picture);
            kept.cells.resize(size);
            glyphs.fit(&kept.picture, &mut kept.cells, abilities.colors);
            kept.space.clone_from(space);
            (kept.settings, kept.frames) = (settings, kept.frames + 1);
        }
        canvas.note_moving_picture();
        for y in 0..size.height {
            match Cell::all_opaque(kept.cells.row(y)) {
                true => canvas.set_row((0, y), kept.cells.row(y)),
                false => canvas.blend_from(&kept.cells, (0, y, size.width, 1), (0, y)),
            }
        }
    }

    /// The most columns or rows that it draws.
    pub const MAX_SIDE: i32 = 1024;

    fn covered(area: Rect) -> Rect {
        Rect { width: area.width.min(Self::MAX_SIDE), height: area.height.min(Self::MAX_SIDE), ..area }
    }

    /// What shows in the cell `at`, when the view is drawn on `area`.
    pub fn pick(&self, space: &Space, area: impl Into<Rect>, at: impl Into<Point>) -> Option<Hit> {
        let (area, at) = (Self::covered(area.into()), at.into());
        let place =
            area.contains(at).then(|| ((at - area.corner()).to_vec2() + 0.5) / area.size().to_vec2())?;
        self.kept.borrow_mut().tracer.cast(
            space,
            self.eye.position,
            self.eye.ray(place, self.aspect(area.size())),
        )
    }

    /// The cell in which `point` shows, when the view is drawn on `area`: the place for a label.
    pub fn locate(&self, point: Vec3, area: impl Into<Rect>) -> Option<Point> {
        let area = Self::covered(area.into());
        let place: Vec2 = self.eye.project(point, self.aspect(area.size()))?;
        Some(area.corner() + Point::containing(place * area.size().to_vec2())).filter(|&at| area.contains(at))
    }

    /// How many pictures it has traced.
    pub fn frames_traced(&self) -> u64 {
        self.kept.borrow().frames
    }
}
