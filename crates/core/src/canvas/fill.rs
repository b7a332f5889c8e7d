//! Filling areas: with a glyph, a gradient or a picture's colours, and by flooding.

use glam::{Vec2, vec2};

use super::{Canvas, mend_halves};
use crate::cell::{Cell, Mark, Style};
use crate::color::{Color, Shades};
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::picture::Picture;

/// A cell is about twice as tall as it is wide.
const CELL_SHAPE: Vec2 = vec2(1.0, 2.0);

impl Canvas {
    /// Draws `mark` all over `area`. With [`Keep`](crate::Keep) it only restyles.
    pub fn fill(&mut self, area: impl Into<Rect>, mark: impl Mark, style: impl Into<Style>) {
        self.fill_with(area.into(), mark.glyph(), style.into());
    }

    pub(super) fn fill_with(&mut self, area: Rect, glyph: Option<Glyph>, style: Style) {
        let Some(glyph) = glyph else { return self.update(area, |_, cell| *cell = cell.restyled(style)) };
        if style.foreground.is_some()
            && style.background.is_some()
            && style.kept.is_empty()
            && !glyph.is_half()
        {
            return self.replace_all(area, Cell::new(glyph, style));
        }
        for y in area.intersection(self.window.visible).rows() {
            self.edit_row(Point::new(area.x, y), area.width, |skipped, run| {
                run.iter_mut().for_each(|cell| *cell = cell.drawn(glyph, style));
                if glyph.is_half() {
                    run.iter_mut().skip(1 - skipped % 2).step_by(2).for_each(|cell| cell.glyph = Glyph::TAIL);
                    mend_halves(run);
                }
            });
        }
    }

    /// `cell` is narrow.
    fn replace_all(&mut self, area: Rect, cell: Cell) {
        let area = area.intersection(self.window.visible);
        for y in area.rows() {
            self.edit_row(Point::new(area.x, y), area.width, |_, run| run.fill(cell));
        }
    }

    /// Makes every cell [blank](Self::blank), with no effect. To clear a part, clear a [`region`](Self::region).
    pub fn clear(&mut self) {
        let visible = self.window.visible;
        self.replace_all(visible, self.blank);
        self.has_moving_picture &= visible.size() != self.extent;
        if visible.size() == self.extent { self.drop_effects() } else { self.remove_effects(visible) }
    }

    /// Takes the glyphs off `area`, and leaves its colours.
    pub fn erase(&mut self, area: impl Into<Rect>) {
        self.fill_with(area.into(), Some(self.blank.glyph), Style::new());
    }

    /// Lays `color`, which is usually translucent, over both colours of each cell of `area`.
    pub fn tint(&mut self, area: impl Into<Rect>, color: Color) {
        self.update(area, |_, cell| *cell = cell.tinted(color));
    }

    /// Colours `area` with `shades`, running at `degrees` clockwise from rightwards. The glyphs stay.
    ///
    /// ```
    /// # use runegrid_core::*;
    /// let mut sky = Surface::new((10, 3));
    /// sky.fill_gradient(sky.area(), Gradient::new([Color::NAVY, Color::ORANGE]).behind(), 90.0);
    /// assert_eq!(sky.get((4, 2)).unwrap().background, Color::ORANGE);
    /// ```
    pub fn fill_gradient(&mut self, area: impl Into<Rect>, shades: impl Into<Shades>, degrees: f32) {
        let (area, shades) = (area.into(), shades.into());
        // Rounded, so that a right angle runs exactly along the rows or columns.
        let direction = (Vec2::from_angle(degrees.to_radians()) * 1e5).round() * CELL_SHAPE;
        let reach = (area.size().to_vec2() - 1.0) * direction;
        let (start, length) = (reach.min(Vec2::ZERO).element_sum(), reach.abs().element_sum().max(1.0));
        self.update(area, |at, cell| {
            *cell =
                cell.restyled(shades.at(((at - area.corner()).to_vec2().dot(direction) - start) / length));
        });
    }

    /// Gives one cell the background of each pixel of `picture`, whose corner goes to `at`.
    pub fn fill_backgrounds(&mut self, at: impl Into<Point>, picture: &Picture) {
        let corner = at.into();
        self.update(Rect::at(corner, picture.size()), |at, cell| cell.background = picture.get(at - corner));
    }

    /// Draws `mark` on the cell at `start`, and on all cells just like it that are joined to it by their sides.
    pub fn flood_fill(&mut self, start: impl Into<Point>, mark: impl Mark, style: impl Into<Style>) {
        let (start, glyph, style, visible) = (start.into(), mark.glyph(), style.into(), self.window.visible);
        let Some(target) = self.get(start) else { return };
        let alike = |cell: Cell| {
            cell == target || (cell.is_blank() && target.is_blank() && cell.background == target.background)
        };
        // Runs are found first and drawn after, since drawing may leave a cell as it was.
        let mut found = vec![false; visible.size().area() as usize];
        let index = |at: Point| ((at.y - visible.y) * visible.width + (at.x - visible.x)) as usize;
        let (mut seeds, mut runs) = (vec![start], Vec::new());
        while let Some(seed) = seeds.pop() {
            let open = |at: Point| self.get(at).is_some_and(alike) && !found[index(at)];
            if !open(seed) {
                continue;
            }
            let left = (visible.x..seed.x).rev().take_while(|&x| open(Point::new(x, seed.y))).count() as i32;
            let right = (seed.x..visible.right()).take_while(|&x| open(Point::new(x, seed.y))).count() as i32;
            let run = Rect::new(seed.x - left, seed.y, left + right, 1);
            for beside in [run.moved((0, -1)), run.moved((0, 1))] {
                seeds.extend(beside.points().filter(|&at| open(at) && (at.x == run.x || !open(at - (1, 0)))));
            }
            found[index(run.corner())..][..run.width as usize].fill(true);
            runs.push(run);
        }
        runs.into_iter().for_each(|run| self.fill_with(run, glyph, style));
    }
}
