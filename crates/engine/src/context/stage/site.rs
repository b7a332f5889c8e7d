//! Showing a GUI on a node. The GUI calls such a node a site, and identifies it by a `SiteKey`.

use runegrid_core::{MouseEvent, Point};
use runegrid_ui::{Site, SiteHit, SiteKey};
use slotmap::KeyData;

use super::layout::{Placed, half_of, pixel_to_cell};
use super::{NodeId, Stage};

/// A position on the screen, for aiming a mouse event.
#[derive(Clone, Copy)]
pub(crate) struct ScreenPoint {
    pub(crate) cell: Point,
    /// The exact pixel, or `None` if the cell is precise enough.
    pub(crate) pixel: Option<Point>,
}

impl Stage {
    /// A node's view as a site on which to show [a GUI](runegrid_ui::Ui::on), or `None` if the node is hidden or has been
    /// removed.
    pub fn site(&self, id: NodeId) -> Option<Site> {
        let area = self.screen_area(id)?;
        let is_shown = self.ancestry(id).all(|id| self[id].visible);
        is_shown.then_some(Site { key: SiteKey(id.to_bits()), area })
    }

    fn node_of_site(&self, site: SiteKey) -> NodeId {
        self.id_of(KeyData::from_ffi(site.0).into())
    }

    /// The cell of a site under the mouse, and whether the mouse reaches the node there.
    pub(crate) fn locate_on_site(&self, site: SiteKey, mouse: MouseEvent) -> Option<SiteHit> {
        if site == SiteKey::SCREEN {
            return Some(SiteHit { cell: mouse.position, is_over: true });
        }
        let mut layout = Vec::new();
        self.place(|node| node.visible, &mut layout);
        let index = layout.iter().position(|placed| placed.id == self.node_of_site(site))?;
        let placed = &layout[index];

        let is_over = |placed: &Placed| self.is_over(placed, mouse.position, mouse.pixel);
        let is_covered = layout[index + 1..].iter().any(|in_front| {
            let node = &self[in_front.id];
            node.shade.is_some() || (node.blocks_mouse && is_over(in_front))
        });
        let is_reached = placed.enabled && is_over(placed) && !is_covered;
        Some(SiteHit { cell: self.cell_in_view(placed, mouse.position, mouse.pixel), is_over: is_reached })
    }

    /// The screen position of the centre of a site's cell `at`.
    pub(crate) fn site_to_screen(&self, site: SiteKey, at: Point) -> Option<ScreenPoint> {
        if site == SiteKey::SCREEN {
            return Some(ScreenPoint { cell: at, pixel: None });
        }
        let placed = self.locate(self.node_of_site(site))?;
        let (Some(pixels), Some(screen_cell)) = (placed.pixels, self.screen_cell) else {
            return Some(ScreenPoint { cell: placed.area.corner() + at, pixel: None });
        };
        let pixel = placed.pixel_of(at)? + half_of(pixels.cell_size);
        Some(ScreenPoint { cell: pixel_to_cell(pixel, screen_cell), pixel: Some(pixel) })
    }
}
