//! Reading the values of an IntGrid.

use std::borrow::Cow;

use foldhash::HashSet;
use runegrid_core::{Point, Size};

use super::Reader;
use super::json::{Layer, LayerDefinition};
use crate::error::{Result, quoted};
use crate::grid::TileGrid;
use crate::limits::check_size;

impl Reader<'_, '_> {
    /// Gives each cell of `grid` the value that lies under its middle. The IntGrid's own cells may be larger.
    pub(super) fn read_values(
        &mut self,
        grid: &mut TileGrid,
        layer: &Layer,
        definition: &LayerDefinition,
    ) -> Result<()> {
        let size = Size::new(layer.columns.max(0), layer.rows.max(0));
        let values = self.values_of(layer, size)?;
        let place = self.place_of(&layer.identifier);
        let Some(ids) = self.value_ids.get(&definition.uid) else { return Ok(()) };

        let grid_size = self.project.grid_size;
        let own_cell = |cell: i32| (cell * grid_size + grid_size / 2) / definition.grid_size;
        let own_columns: Vec<i32> =
            (0..self.map.size.width).map(own_cell).take_while(|&x| x < size.width).collect();

        let mut undefined = HashSet::default();
        let mut row = Vec::with_capacity(own_columns.len());
        for y in (0..self.map.size.height).take_while(|&y| own_cell(y) < size.height) {
            row.clear();
            for &x in &own_columns {
                let value = values[(own_cell(y) * size.width + x) as usize];
                let id = if value <= 0 { Some(&0) } else { ids.get(&value) };
                if id.is_none() && undefined.insert(value) {
                    let name = quoted(&layer.identifier.text);
                    let cause = format!(
                        "the layer {name} has the value {value} at {x},{}, which it does not define",
                        own_cell(y)
                    );
                    self.warnings.add(place, cause);
                }
                row.push(id.copied().unwrap_or(0));
            }
            grid.set_row(Point::new(0, y), &row);
        }
        Ok(())
    }

    /// The value of each of the layer's own cells, row by row. An empty cell has 0.
    fn values_of<'l>(&mut self, layer: &'l Layer, size: Size) -> Result<Cow<'l, [i32]>> {
        let place = self.place_of(&layer.identifier);
        let what = format!("layer {}", quoted(&layer.identifier.text));
        check_size(place, &what, size)?;
        let expected = size.area() as usize;

        let found = layer.int_grid_csv.len();
        if found == expected {
            return Ok(Cow::Borrowed(&layer.int_grid_csv));
        }
        if found > 0 {
            return Err(place.error(format!("the {what} has {found} values, but {size} needs {expected}")));
        }

        self.tile_budget.spend(size.area(), place)?;
        let mut values = vec![0; expected];
        for cell in layer.int_grid.iter() {
            let Some(value) = values.get_mut(cell.coord_id as usize) else {
                return Err(place.error(format!(
                    "the {what} has cell {}, but {size} has only {expected}",
                    cell.coord_id
                )));
            };
            *value = cell.index.saturating_add(1);
        }
        Ok(Cow::Owned(values))
    }
}
