//! Drawing the entities that lie in a view, in time linear in their number.

use hecs::{Entity, World};
use runegrid_core::{Canvas, Cell, Glyph, Point, Rect};

use super::{Figure, Inactive, Look, Position, Zone};

/// Keeps its buffers from frame to frame.
#[derive(Default)]
pub(crate) struct Painter {
    view: Rect,
    /// For each cell of the view, the front glyph and the front background, each with its depth.
    fronts: Vec<[(u64, Cell); 2]>,
    used: bool,
}

const NOTHING: (u64, Cell) = (0, Cell::EMPTY);

impl Painter {
    /// Finds what shows in `view`, and says whether anything may.
    ///
    /// It keeps the front glyph and the front background of each cell, as a depth buffer would, so there is nothing
    /// to sort.
    pub(crate) fn gather(&mut self, world: &World, view: Rect) -> bool {
        (self.view, self.used) = (view, false);
        for (entity, position, look) in
            world.query::<(Entity, &Position, &Look)>().without::<&Inactive>().iter()
        {
            let area = look.area().moved(position.cell());
            let shown = area.intersection(view);
            if shown.is_empty() || !look.visible {
                continue;
            }
            let depth = u64::from(look.z.abs_diff(i32::MIN)) << 32 | (u64::from(entity.id()) + 1);
            let dressed = |cell, at| look.effect().map_or(cell, |(effect, age)| effect.apply(cell, *age, at));
            match &look.figure {
                Figure::Cell(cell) => self.lay(area.corner(), depth, dressed(*cell, Point::ZERO)),
                Figure::Animation(animation) => {
                    let frame = animation.frame();
                    for at in shown.points() {
                        let own = at - area.corner();
                        self.lay(at, depth, frame.shown(own).map_or(Cell::EMPTY, |cell| dressed(cell, own)));
                    }
                }
            }
        }
        self.used || world.query::<&Zone>().iter().any(|zone| zone.cell.is_some())
    }

    #[inline]
    fn lay(&mut self, at: Point, depth: u64, cell: Cell) {
        if !self.view.contains(at) || cell.glyph == Glyph::TAIL {
            return;
        }
        if !std::mem::replace(&mut self.used, true) {
            self.fronts.clear();
            self.fronts.resize(self.view.size().area() as usize, [NOTHING; 2]);
        }
        let [glyph, background] =
            &mut self.fronts[((at.y - self.view.y) * self.view.width + (at.x - self.view.x)) as usize];
        if depth > glyph.0 && !cell.is_blank() {
            *glyph = (depth, cell);
        }
        if depth > background.0 && cell.background != Cell::EMPTY.background {
            *background = (depth, cell);
        }
    }

    /// Paints the zones and what was gathered on a canvas as large as the view.
    pub(crate) fn paint(&self, world: &World, canvas: &mut Canvas) {
        let mut zones = world.query::<(Entity, &Zone)>().without::<&Inactive>();
        let mut zones: Vec<_> =
            zones.iter().filter_map(|(entity, zone)| Some((entity.id(), zone.area, zone.cell?))).collect();
        zones.sort_by_key(|&(id, ..)| id);
        for (_, area, cell) in zones {
            let shown = area.intersection(self.view);
            canvas.update(Rect::at(shown.corner() - self.view.corner(), shown.size()), |_, below| {
                *below = cell.over(*below)
            });
        }
        for (at, &[glyph, background]) in canvas.area().points().zip(self.fronts.iter().filter(|_| self.used))
        {
            let cell = match glyph.0.cmp(&background.0) {
                std::cmp::Ordering::Equal if glyph.0 == 0 => continue,
                std::cmp::Ordering::Equal => glyph.1,
                std::cmp::Ordering::Greater => glyph.1.over(background.1),
                std::cmp::Ordering::Less => background.1.over(glyph.1),
            };
            canvas.set(at, cell.over(canvas.get(at).unwrap_or_default()));
        }
    }
}
