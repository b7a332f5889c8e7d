//! Nodes as places for a GUI.

use runegrid_core::{MouseEvent, Point, Rect};
use runegrid_ui::Site;
use slotmap::KeyData;

use super::{NodeId, Stage};

impl Stage {
    /// A node's view, as a place for [a GUI](runegrid_ui::Ui::on), unless the node is hidden or gone.
    pub fn site(&self, id: NodeId) -> Option<Site> {
        let area = self.screen_area(id)?;
        self.ancestry(id).all(|id| self[id].visible).then_some(Site { key: id.to_bits(), area })
    }

    fn node_of(&self, site: u64) -> NodeId {
        NodeId { key: KeyData::from_ffi(site).into(), ..self.root }
    }

    /// The cell of a site under the mouse, and whether the mouse reaches the node there.
    pub(crate) fn locate_on_site(
        &self,
        site: u64,
        MouseEvent { position, pixel, .. }: MouseEvent,
    ) -> Option<(Point, bool)> {
        let mut list = Vec::new();
        self.place(|node| node.visible, &mut list);
        let index = list.iter().position(|placed| placed.id == self.node_of(site))?;
        let cell = |index: usize| list[index].cell_under(position, pixel, self.screen_cell);
        let is_over = |index: usize| Rect::from(list[index].area.size()).contains(cell(index));
        let hides = |other: usize| {
            self[list[other].id].shade.is_some() || (self[list[other].id].blocks_mouse && is_over(other))
        };
        Some((cell(index), list[index].enabled && is_over(index) && !(index + 1..list.len()).any(hides)))
    }

    /// The cell and the pixel of the screen in the middle of the cell `at` of a site.
    pub(crate) fn aim_at_site(&self, site: u64, at: Point) -> Option<(Point, Option<Point>)> {
        if site == 0 {
            return Some((at, None));
        }
        let placed = self.locate(self.node_of(site))?;
        let pixel = placed
            .pixel_of(at)
            .zip(placed.pixels)
            .map(|(corner, (cell, ..))| corner + (cell.width / 2, cell.height / 2));
        let cell = pixel
            .zip(self.screen_cell)
            .map(|(pixel, cell)| Point::new(pixel.x.div_euclid(cell.width), pixel.y.div_euclid(cell.height)));
        Some((cell.unwrap_or(placed.area.corner() + at), pixel))
    }
}
