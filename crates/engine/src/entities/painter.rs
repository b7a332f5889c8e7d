//! Drawing the looks and zones that lie in a view, in time linear in their number.

use std::cmp::Ordering;

use hecs::{Entity, World};
use runegrid_core::{Canvas, Cell, Color, Glyph, Point};
use runegrid_ecs::{Inactive, Position};

use super::look::{Figure, Look};
use super::viewport::Viewport;
use super::zone::Zone;

/// Paints the entities' looks. It keeps the front glyph and the front background of each cell, as a depth buffer does, so there
/// is nothing to sort.
#[derive(Default)]
pub(crate) struct LookPainter {
    viewport: Viewport,
    /// One entry for each cell of the view, row by row, or empty if no look is in view. The allocation is reused from frame to
    /// frame.
    depth_buffer: Vec<FrontMost>,
}

#[derive(Clone, Copy)]
struct FrontMost {
    glyph: Fragment,
    background: Fragment,
}

/// One cell of one entity.
#[derive(Clone, Copy)]
struct Fragment {
    depth: u64,
    cell: Cell,
}

impl Fragment {
    const NONE: Self = Self { depth: 0, cell: Cell::EMPTY };
}

impl FrontMost {
    const NONE: Self = Self { glyph: Fragment::NONE, background: Fragment::NONE };

    fn blended(&self) -> Option<Cell> {
        let Self { glyph, background } = self;
        match glyph.depth.cmp(&background.depth) {
            Ordering::Equal if glyph.depth == Fragment::NONE.depth => None,
            Ordering::Equal => Some(glyph.cell),
            Ordering::Greater => Some(glyph.cell.over(background.cell)),
            Ordering::Less => Some(background.cell.over(glyph.cell)),
        }
    }
}

/// One number that orders entities by `z`, and then by id. It is never 0, which stands for no entity.
fn depth_of(entity: Entity, look: &Look) -> u64 {
    let unsigned_z = u64::from(look.z.abs_diff(i32::MIN));
    (unsigned_z << 32) | (u64::from(entity.id()) + 1)
}

impl LookPainter {
    /// Finds the looks that show in `viewport`, and returns whether there may be anything to [`paint`](Self::paint).
    pub(crate) fn gather(&mut self, world: &World, viewport: Viewport) -> bool {
        self.viewport = viewport;
        self.depth_buffer.clear();
        for (entity, position, look) in
            &mut world.query::<(Entity, &Position, &Look)>().without::<&Inactive>()
        {
            let area = look.area().moved(viewport.cell_of(*position));
            let shown = area.intersection(viewport.area);
            if shown.is_empty() || !look.visible {
                continue;
            }
            let depth = depth_of(entity, look);
            match &look.figure {
                Figure::Cell(cell) => {
                    let cell = look.with_effect_applied(*cell, Point::ZERO);
                    self.add(area.corner(), Fragment { depth, cell });
                }
                Figure::Animation(animation) => {
                    let frame = animation.frame();
                    for at in shown.points() {
                        let in_frame = at - area.corner();
                        if let Some(cell) = frame.shown(in_frame) {
                            let cell = look.with_effect_applied(cell, in_frame);
                            self.add(at, Fragment { depth, cell });
                        }
                    }
                }
            }
        }
        !self.depth_buffer.is_empty() || world.query::<&Zone>().iter().any(|zone| zone.cell.is_some())
    }

    #[inline]
    fn add(&mut self, at: Point, fragment: Fragment) {
        let view = self.viewport.area;
        if !view.contains(at) || fragment.cell.glyph == Glyph::TAIL {
            return;
        }
        if self.depth_buffer.is_empty() {
            self.depth_buffer.resize(view.size().area() as usize, FrontMost::NONE);
        }
        let index = (at.y - view.y) * view.width + (at.x - view.x);
        let front = &mut self.depth_buffer[index as usize];
        if fragment.depth > front.glyph.depth && !fragment.cell.is_blank() {
            front.glyph = fragment;
        }
        if fragment.depth > front.background.depth && fragment.cell.background != Cell::EMPTY.background {
            front.background = fragment;
        }
    }

    /// Paints the zones, and then what was gathered, on a canvas as large as the view.
    pub(crate) fn paint(&self, world: &World, canvas: &mut Canvas) {
        let mut query = world.query::<(Entity, &Zone)>().without::<&Inactive>();
        let mut zones: Vec<_> = query.iter().collect();
        zones.sort_by_key(|(entity, _)| entity.id());
        for (_, zone) in zones {
            if let Some(cell) = zone.cell {
                canvas.update(self.viewport.on_canvas(zone.area), |_, below| *below = cell.over(*below));
            }
        }

        for (at, front) in canvas.area().points().zip(&self.depth_buffer) {
            if let Some(cell) = front.blended() {
                let below = canvas.get(at).unwrap_or_default();
                canvas.set(at, cell.over(below));
            }
        }
    }
}

/// For the inspector: tints the zones blue, and the hitboxes green.
pub(crate) fn tint_boxes(world: &World, viewport: Viewport, canvas: &mut Canvas) {
    let tint = |color: Color| Color::DEFAULT.on(color.with_alpha(80));
    for zone in &mut world.query::<&Zone>().without::<&Inactive>() {
        canvas.fill(viewport.on_canvas(zone.area), ' ', tint(Color::BLUE));
    }
    for (position, look) in &mut world.query::<(&Position, &Look)>().without::<&Inactive>() {
        canvas.fill(viewport.on_canvas(look.hitbox(*position)), ' ', tint(Color::LIME));
    }
}
