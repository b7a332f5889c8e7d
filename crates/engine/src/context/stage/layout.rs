//! Working out where on the screen each node is.

use runegrid_core::{Point, Rect, Size, Typeface, Vec2, vec2};

use super::node::Node;
use super::{NodeId, Stage};

/// The size of a cell in pixels, as assumed on a host without pixels.
const ASSUMED_CELL_SIZE: Vec2 = vec2(8.0, 16.0);

/// A node, with where it is on the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub(crate) id: NodeId,
    /// The cells of the screen that the node covers.
    pub(crate) area: Rect,
    /// The part of its picture that fills `area`.
    pub(crate) view: Rect,
    /// The node's opacity, times those of its ancestors.
    pub(crate) opacity: f32,
    /// Whether the node and all its ancestors are enabled.
    pub(crate) enabled: bool,
    /// Where its children's positions are counted from.
    origin: Point,
    pub(crate) font: Option<Typeface>,
    /// The node's place in pixels, or `None` on a host without pixels.
    pub(crate) pixels: Option<PixelPlacement>,
    /// Where its parent is in the list that [`Stage::place`] makes.
    pub(super) parent_index: Option<usize>,
    /// How many of its children [`Stage::place`] has visited.
    children_visited: usize,
}

/// Where a node is, in pixels of the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PixelPlacement {
    /// The size of a cell in the node's font.
    pub(super) cell_size: Size,
    /// The top left corner of its view.
    corner: Point,
    /// Where its children's positions are counted from.
    origin: Point,
}

/// The pixel at the top left corner of `cell`.
fn cell_to_pixel(cell: Point, cell_size: Size) -> Point {
    Point::new(cell.x.saturating_mul(cell_size.width), cell.y.saturating_mul(cell_size.height))
}

/// The cell that `pixel` lies in.
pub(super) fn pixel_to_cell(pixel: Point, cell_size: Size) -> Point {
    Point::new(pixel.x.div_euclid(cell_size.width), pixel.y.div_euclid(cell_size.height))
}

/// The offset from a cell's corner to its middle, in pixels.
pub(super) fn half_of(cell_size: Size) -> Point {
    Point::new(cell_size.width / 2, cell_size.height / 2)
}

fn rounded(offset: Vec2) -> Point {
    Point::containing(offset + 0.5)
}

impl Placed {
    /// The top left pixel of the cell that is `offset` from the node's corner, on a host that has pixels.
    pub(crate) fn pixel_of(&self, offset: Point) -> Option<Point> {
        let pixels = self.pixels?;
        Some(pixels.corner + cell_to_pixel(offset, pixels.cell_size))
    }
}

impl PixelPlacement {
    /// Places a node in pixels. Its position is relative to `parent`, or to the screen if that is `None`.
    fn of(node: &Node, font: Option<Typeface>, parent: Option<Self>, screen_cell: Size) -> Self {
        let screen = Self { cell_size: screen_cell, corner: Point::ZERO, origin: Point::ZERO };
        let parent = parent.unwrap_or(screen);
        let from_parent = cell_to_pixel(node.position + node.offset, parent.cell_size);
        let origin = parent.origin + from_parent + rounded(node.pixel_offset);
        let cell_size = font.map_or(screen_cell, |font| Typeface::clamp_cell(font.cell));
        Self { cell_size, corner: origin - cell_to_pixel(node.pivot(), cell_size), origin }
    }
}

impl Stage {
    /// The cells of the screen that a node covers, or `None` if the id is stale.
    pub fn screen_area(&self, id: NodeId) -> Option<Rect> {
        self.locate(id).map(|placed| placed.area)
    }

    /// How many cells of a node's own font fit in `size` cells of the screen. Give the node's view this size to fill that
    /// space.
    pub fn cells_within(&self, id: NodeId, size: impl Into<Size>) -> Size {
        let size = size.into();
        let Some(screen_cell) = self.screen_cell else { return size };
        let Some(own) = self.locate(id).and_then(|placed| placed.pixels) else { return size };
        let pixels = cell_to_pixel(Point::new(size.width, size.height), screen_cell);
        Size::new(pixels.x / own.cell_size.width, pixels.y / own.cell_size.height)
    }

    /// The cell of a node's surface that shows at `cell` of the screen, or more exactly at `pixel`.
    pub(crate) fn cell_at(&self, id: NodeId, cell: Point, pixel: Option<Point>) -> Option<Point> {
        let placed = self.locate(id)?;
        let at = self.cell_in_view(&placed, cell, pixel) + placed.view.corner();
        placed.view.contains(at).then_some(at)
    }

    /// The mouse's position relative to the corner of a node's view, in the node's own cells. The result may be outside the
    /// view.
    pub(super) fn cell_in_view(&self, placed: &Placed, cell: Point, pixel: Option<Point>) -> Point {
        let (Some(pixels), Some(screen_cell)) = (placed.pixels, self.screen_cell) else {
            return cell - placed.area.corner();
        };
        let pixel = pixel.unwrap_or(cell_to_pixel(cell, screen_cell) + half_of(screen_cell));
        pixel_to_cell(pixel - pixels.corner, pixels.cell_size)
    }

    /// Whether a mouse at `cell` of the screen, or more exactly at `pixel`, is over a node.
    pub(super) fn is_over(&self, placed: &Placed, cell: Point, pixel: Option<Point>) -> bool {
        Rect::from(placed.area.size()).contains(self.cell_in_view(placed, cell, pixel))
    }

    /// Places one node, by way of its ancestors.
    pub(super) fn locate(&self, id: NodeId) -> Option<Placed> {
        let ancestry: Vec<_> = self.ancestry(id).collect();
        let mut placed = None;
        for &id in ancestry.iter().rev() {
            placed = Some(self.place_child(id, placed.as_ref()));
        }
        placed
    }

    /// Places a node whose parent has been placed. Only the root has no parent.
    fn place_child(&self, id: NodeId, parent: Option<&Placed>) -> Placed {
        let node = &self[id];
        let relative_to = if node.absolute { None } else { parent };
        let origin = relative_to.map_or(Point::ZERO, |parent| parent.origin)
            + node.position
            + node.offset
            + rounded(node.pixel_offset / ASSUMED_CELL_SIZE);
        let view = match parent {
            Some(parent) if node.shares_view => parent.view.kept_within(node.picture().area()),
            _ => node.picture().view(),
        };

        let font = node.font.or(parent.and_then(|parent| parent.font));
        let parent_pixels = relative_to.and_then(|parent| parent.pixels);
        let pixels = self.screen_cell.map(|cell| PixelPlacement::of(node, font, parent_pixels, cell));
        Placed {
            id,
            area: Rect::at(origin - node.pivot(), view.size()),
            view,
            opacity: parent.map_or(1.0, |parent| parent.opacity) * node.opacity.clamp(0.0, 1.0),
            enabled: node.enabled && parent.is_none_or(|parent| parent.enabled),
            origin,
            font,
            pixels,
            parent_index: None,
            children_visited: 0,
        }
    }

    /// Lists the nodes back to front in `layout`, leaving out unwanted nodes and their descendants.
    ///
    /// This does not recurse, so a deep tree cannot overflow the stack.
    pub(crate) fn place(&self, is_wanted: impl Fn(&Node) -> bool, layout: &mut Vec<Placed>) {
        layout.clear();
        if !is_wanted(&self[self.root]) {
            return;
        }
        layout.push(self.place_child(self.root, None));

        let mut current = Some(0);
        while let Some(index) = current {
            let parent = layout[index];
            let Some(&child) = self[parent.id].children.get(parent.children_visited) else {
                current = parent.parent_index;
                continue;
            };
            layout[index].children_visited += 1;
            if is_wanted(&self[child]) {
                current = Some(layout.len());
                layout.push(Placed { parent_index: Some(index), ..self.place_child(child, Some(&parent)) });
            }
        }
    }

    /// [Places](Self::place) the wanted nodes in a list that reuses the allocation of `spare_layout`. The caller puts the list
    /// back afterwards.
    pub(super) fn take_layout(&mut self, is_wanted: impl Fn(&Node) -> bool) -> Vec<Placed> {
        let mut layout = std::mem::take(&mut self.spare_layout);
        self.place(is_wanted, &mut layout);
        layout
    }
}
