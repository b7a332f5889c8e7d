//! Looking at single layers, within the part of the map that is judged.

use runegrid_core::{Point, Rect};

use crate::grid::Tile;
use crate::level::conventions::Role;
use crate::level::marks::TileMarks;
use crate::level::placement::{offset_in_tiles, tiles_within};
use crate::level::rules::LayerRule;
use crate::level::shapes::{ObjectCutter, footing_of_tile};
use crate::level::sketch::Sketch;
use crate::map::Map;

pub(super) struct Survey<'a> {
    pub(super) map: &'a Map,
    pub(super) marks: &'a TileMarks,
    pub(super) area: Rect,
    cutter: ObjectCutter,
}

/// The tiles of a layer that have none above them, and so could be stood on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surface {
    /// Those that are marked solid, or seem to be.
    pub(super) marked: usize,
    /// Those that have no marks. A tuft of grass on a marked tile is not counted.
    pub(super) plain: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn new(map: &'a Map, marks: &'a TileMarks, area: Rect) -> Self {
        Self { map, marks, area, cutter: ObjectCutter::within(area) }
    }

    /// The tiles of the layer with this index.
    pub(super) fn tiles(&self, index: usize) -> Vec<(Point, Tile)> {
        tiles_within(self.map, &self.map.layers[index], self.area)
    }

    /// The ground that `rule` finds in the layer with this index.
    pub(super) fn sketch(&mut self, index: usize, rule: &LayerRule) -> Sketch {
        let mut sketch = Sketch::empty(self.area);
        self.draw(index, rule, &mut sketch);
        sketch
    }

    /// Adds the ground that `rule` finds in the layer with this index to `sketch`.
    pub(super) fn draw(&mut self, index: usize, rule: &LayerRule, sketch: &mut Sketch) {
        let layer = &self.map.layers[index];
        if layer.has_parallax() {
            return;
        }
        if rule.default_role().is_some() || !self.marks.is_empty() {
            for (at, tile) in self.tiles(index) {
                sketch.put(at, footing_of_tile(tile, rule, self.marks));
            }
        }
        for (object, role) in rule.solid_objects(self.map, layer) {
            let cut = self.cutter.cut(self.map, layer, object, role, |at, footing| sketch.put(at, footing));
            // Past the limit the sketch is left unfinished. If this layer is chosen, gathering its ground gives the error.
            if cut.is_err() {
                return;
            }
        }
    }

    pub(super) fn surface(&self, index: usize) -> Surface {
        let offset = offset_in_tiles(self.map, &self.map.layers[index]);
        let tile_at = |at: Point| self.map.tile(index, at - offset);
        let is_marked =
            |tile| LayerRule::WhereMarked.role_of_tile(tile, self.marks.of(tile)) == Some(Role::Solid);

        let mut surface = Surface::default();
        for (at, tile) in self.tiles(index) {
            let above = tile_at(at + (0, -1));
            let marks = self.marks.of(tile);
            if is_marked(tile) {
                if !above.is_some_and(is_marked) {
                    surface.marked += 1;
                }
            } else if above.is_none() && marks.role.is_none() && !marks.is_passable {
                let mut column = (1..).map_while(|down| tile_at(at + (0, down)));
                if !column.any(is_marked) {
                    surface.plain += 1;
                }
            }
        }
        surface
    }
}
