//! Filling areas: with a glyph, a gradient or a picture's colours, and by flooding.

use glam::{Vec2, vec2};

use super::{Canvas, Mark, wide};
use crate::cell::Cell;
use crate::color::Color;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::picture::Picture;
use crate::shades::Shades;
use crate::style::Style;

/// A cell is about twice as tall as it is wide.
const CELL_SHAPE: Vec2 = vec2(1.0, 2.0);

/// A gradient's direction is scaled by this and rounded, so that a right angle runs exactly along the rows or columns.
const DIRECTION_SCALE: f32 = 1e5;

impl Canvas {
    /// Draws `mark` on every cell of `area`. With [`Keep`](crate::Keep) in place of a glyph, it only restyles them.
    pub fn fill(&mut self, area: impl Into<Rect>, mark: impl Mark, style: impl Into<Style>) {
        self.fill_with(area.into(), mark.glyph(), style.into());
    }

    /// Fills `area` with `glyph` in `style`. If `glyph` is `None`, the cells keep their glyphs and are only restyled.
    pub(super) fn fill_with(&mut self, area: Rect, glyph: Option<Glyph>, style: Style) {
        let Some(glyph) = glyph else {
            self.update(area, |_, cell| *cell = cell.restyled(style));
            return;
        };
        let keeps_nothing = style.foreground.is_some() && style.background.is_some() && style.kept.is_empty();
        if keeps_nothing && !glyph.is_half() {
            self.replace_all(area, Cell::new(glyph, style));
            return;
        }

        for y in self.clip.visible_part(area).rows() {
            self.edit_run(Point::new(area.x, y), area.width, |clipped, run| {
                for cell in run.iter_mut() {
                    *cell = cell.drawn(glyph, style);
                }
                if glyph.is_half() {
                    // Every second cell is a tail, counting from the area's left edge even if that edge is clipped.
                    let first_tail = (clipped + 1) % 2;
                    for cell in run.iter_mut().skip(first_tail).step_by(2) {
                        cell.glyph = Glyph::TAIL;
                    }
                    wide::repair(run);
                }
            });
        }
    }

    /// Replaces every cell of `area` with `cell`, whose glyph must be one column wide.
    fn replace_all(&mut self, area: Rect, cell: Cell) {
        let area = self.clip.visible_part(area);
        for y in area.rows() {
            self.edit_run(Point::new(area.x, y), area.width, |_, run| run.fill(cell));
        }
    }

    /// Makes every cell [blank](Self::blank), with no effect. To clear a part, clear a [`region`](Self::region).
    pub fn clear(&mut self) {
        let visible = self.clip.visible;
        self.replace_all(visible, self.blank);

        let is_whole_surface = visible.size() == self.full_size;
        if is_whole_surface {
            self.has_moving_picture = false;
            self.effects.clear();
        } else {
            self.remove_effects(visible);
        }
    }

    /// Erases the glyphs in `area`, and keeps the colours.
    pub fn erase(&mut self, area: impl Into<Rect>) {
        self.fill_with(area.into(), Some(self.blank.glyph), Style::new());
    }

    /// Lays `color`, which is usually translucent, over both colours of each cell of `area`.
    pub fn tint(&mut self, area: impl Into<Rect>, color: Color) {
        self.update(area, |_, cell| *cell = cell.tinted(color));
    }

    /// Colours `area` with a gradient, and leaves its glyphs.
    ///
    /// `degrees` is the direction, clockwise: 0 runs to the right, and 90 runs down.
    ///
    /// ```
    /// use runegrid::prelude::*;
    ///
    /// let dusk = Gradient::new([Color::NAVY, Color::ORANGE]);
    /// let mut sky = Surface::new((10, 3));
    /// sky.fill_gradient(sky.area(), dusk.behind(), 90.0);
    /// assert_eq!(sky.row(2)[0].background, Color::ORANGE);
    /// ```
    pub fn fill_gradient(&mut self, area: impl Into<Rect>, shades: impl Into<Shades>, degrees: f32) {
        let area = area.into();
        let shades = shades.into();
        let direction = (Vec2::from_angle(degrees.to_radians()) * DIRECTION_SCALE).round() * CELL_SHAPE;

        // How far along the gradient it is from the first column to the last, and from the first row to the last.
        let reach = (area.size().to_vec2() - 1.0) * direction;
        let start = reach.min(Vec2::ZERO).element_sum();
        let length = reach.abs().element_sum().max(1.0);

        self.update(area, |at, cell| {
            let distance = (at - area.corner()).to_vec2().dot(direction);
            let position = (distance - start) / length;
            *cell = cell.restyled(shades.at(position));
        });
    }

    /// Sets the backgrounds of cells from `picture`, one pixel to a cell, with the picture's corner at `at`.
    pub fn fill_backgrounds(&mut self, at: impl Into<Point>, picture: &Picture) {
        let corner = at.into();
        let area = Rect::at(corner, picture.size());
        self.update(area, |at, cell| cell.background = picture.get(at - corner));
    }

    /// Draws `mark` on the cell at `start`, and on all equal cells that are connected to it horizontally or vertically.
    ///
    /// Two blank cells count as equal if they have the same background.
    pub fn flood_fill(&mut self, start: impl Into<Point>, mark: impl Mark, style: impl Into<Style>) {
        let start = start.into();
        let glyph = mark.glyph();
        let style = style.into();
        let Some(target) = self.get(start) else { return };

        // The runs are all found before any is drawn, since drawing may leave a cell as it was.
        let runs = Flood::new(self, target).find_runs(start);
        for run in runs {
            self.fill_with(run, glyph, style);
        }
    }
}

/// The search for the cells of a flood fill. It works on one horizontal run of cells at a time.
struct Flood<'a> {
    canvas: &'a Canvas,
    /// The cell that the flood spreads over.
    target: Cell,
    /// For each visible cell, whether it is in a run already.
    is_found: Vec<bool>,
}

impl<'a> Flood<'a> {
    fn new(canvas: &'a Canvas, target: Cell) -> Self {
        let cell_count = canvas.clip.visible.size().area() as usize;
        Self { canvas, target, is_found: vec![false; cell_count] }
    }

    fn find_runs(mut self, start: Point) -> Vec<Rect> {
        let mut runs = Vec::new();
        let mut seeds = vec![start];
        while let Some(seed) = seeds.pop() {
            if !self.can_enter(seed) {
                continue;
            }
            let run = self.run_through(seed);
            self.add_seeds(run.moved(Point::UP), &mut seeds);
            self.add_seeds(run.moved(Point::DOWN), &mut seeds);

            let first = self.index(run.corner());
            self.is_found[first..][..run.width as usize].fill(true);
            runs.push(run);
        }
        runs
    }

    /// The longest run of cells that contains `seed` and that the flood can enter.
    fn run_through(&self, seed: Point) -> Rect {
        let mut first = seed;
        while self.can_enter(first + Point::LEFT) {
            first += Point::LEFT;
        }
        let mut last = seed;
        while self.can_enter(last + Point::RIGHT) {
            last += Point::RIGHT;
        }
        Rect::between(first, last)
    }

    /// Adds the first cell of each stretch of `row` that the flood can enter.
    fn add_seeds(&self, row: Rect, seeds: &mut Vec<Point>) {
        let mut is_in_stretch = false;
        for x in row.columns() {
            let at = Point::new(x, row.y);
            let can_enter = self.can_enter(at);
            if can_enter && !is_in_stretch {
                seeds.push(at);
            }
            is_in_stretch = can_enter;
        }
    }

    #[inline]
    fn can_enter(&self, at: Point) -> bool {
        let Some(cell) = self.canvas.get(at) else { return false };
        self.is_like_target(cell) && !self.is_found[self.index(at)]
    }

    #[inline]
    fn is_like_target(&self, cell: Cell) -> bool {
        let target = self.target;
        cell == target || (cell.is_blank() && target.is_blank() && cell.background == target.background)
    }

    #[inline]
    fn index(&self, at: Point) -> usize {
        let visible = self.canvas.clip.visible;
        ((at.y - visible.y) * visible.width + (at.x - visible.x)) as usize
    }
}
