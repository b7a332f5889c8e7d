//! Reading the fields of entities and levels as properties.

use runegrid_core::Point;
use serde_json::value::RawValue;

use super::Reader;
use super::json::{EntityRef, Field, GridPoint, MAX_ITEMS, TileRect};
use super::values::List;
use crate::error::{Result, quoted};
use crate::properties::{Properties, PropertyValue, parse_color};

impl<'a> Reader<'a, '_> {
    /// Reads the fields that have a value. `layer_grid_size` is the size of the cells that their points count in.
    pub(super) fn read_fields(&mut self, fields: &[Field<'a>], layer_grid_size: i32) -> Result<Properties> {
        let mut properties = Properties::default();
        for field in fields {
            let Some(value) = field.value else { continue };
            let item_kind = field.kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
            let value = match item_kind {
                Some(kind) => self.read_array(value, kind, layer_grid_size)?,
                None => self.read_counted(value, &field.kind, layer_grid_size)?,
            };
            properties.set(&field.identifier.text, value);
        }
        Ok(properties)
    }

    fn read_array(&mut self, array: &'a RawValue, kind: &str, layer_grid_size: i32) -> Result<PropertyValue> {
        let written: List<Option<&RawValue>, MAX_ITEMS> = self.source.parse_json(array.get())?;
        let mut items = Vec::new();
        for &item in written.iter().flatten() {
            items.push(self.read_counted(item, kind, layer_grid_size)?);
        }
        Ok(PropertyValue::List(items))
    }

    /// Reads a value and counts it against the limit, since a few bytes of it may stand for a long path.
    fn read_counted(
        &mut self,
        written: &'a RawValue,
        kind: &str,
        layer_grid_size: i32,
    ) -> Result<PropertyValue> {
        let value = self.read_value(written, kind, layer_grid_size)?;
        self.byte_budget.spend(value.memory_size() as u64, self.source.place_of(written.get()))?;
        Ok(value)
    }

    fn read_value(&self, value: &'a RawValue, kind: &str, layer_grid_size: i32) -> Result<PropertyValue> {
        let source = self.source;
        let written = value.get();
        Ok(match kind {
            // LDtk writes any number as JavaScript does, so a large integer may have an exponent.
            "Int" => PropertyValue::Int(source.parse_json::<f64>(written)? as i64),
            "Float" => PropertyValue::Float(source.parse_json(written)?),
            "Bool" => PropertyValue::Bool(source.parse_json(written)?),
            "Color" => {
                let text: String = source.parse_json(written)?;
                let not_a_color =
                    || source.place_of(written).error(format!("{} is not a colour", quoted(&text)));
                PropertyValue::Color(parse_color(&text).ok_or_else(not_a_color)?)
            }
            "FilePath" => PropertyValue::File(self.project.resolve(&source.parse_json::<String>(written)?)),
            "Point" => self.point(&source.parse_json(written)?, layer_grid_size),
            "Tile" => self.tile(&source.parse_json(written)?),
            "EntityRef" => self.entity_ref(source.parse_json(written)?),
            // Strings, texts of several lines, and enums.
            _ if written.starts_with('"') => {
                PropertyValue::Text(source.parse_json::<String>(written)?.replace("\r\n", "\n"))
            }
            // A type of a later version is kept as its JSON.
            _ => PropertyValue::Text(written.to_owned()),
        })
    }

    /// The tile of the map that is under the middle of the cell.
    fn point(&self, point: &GridPoint, layer_grid_size: i32) -> PropertyValue {
        let middle = (Point::new(point.cx, point.cy).to_vec2() + 0.5) * layer_grid_size as f32;
        let Point { x, y } = Point::containing(middle / self.map.tile_size.to_vec2());
        class("Point", [("x", PropertyValue::Int(x.into())), ("y", PropertyValue::Int(y.into()))])
    }

    fn tile(&self, tile: &TileRect) -> PropertyValue {
        let tileset = tile.tileset_uid.and_then(|uid| self.tileset_definitions.get(&uid));
        let reference = tileset.and_then(|tileset| tileset.rel_path.as_deref());
        let image = reference.map(|reference| self.project.resolve(reference)).unwrap_or_default();
        let rect = tile.rect();
        let members = [
            ("image", PropertyValue::File(image)),
            ("x", PropertyValue::Int(rect.x.into())),
            ("y", PropertyValue::Int(rect.y.into())),
            ("width", PropertyValue::Int(rect.width.into())),
            ("height", PropertyValue::Int(rect.height.into())),
        ];
        class("Tile", members)
    }

    fn entity_ref(&self, reference: EntityRef) -> PropertyValue {
        let level = self.level_names_by_iid.get(reference.level_iid.as_str()).copied().unwrap_or_default();
        let object = self.object_ids_by_iid.get(reference.entity_iid.as_str()).copied().unwrap_or(0);
        let members = [
            ("iid", PropertyValue::Text(reference.entity_iid)),
            ("level", PropertyValue::Text(level.to_owned())),
            ("level_iid", PropertyValue::Text(reference.level_iid)),
            ("object", PropertyValue::Object(object)),
        ];
        class("EntityRef", members)
    }
}

fn class<'a>(name: &str, members: impl IntoIterator<Item = (&'a str, PropertyValue)>) -> PropertyValue {
    let mut properties = Properties::default();
    for (member, value) in members {
        properties.set(member, value);
    }
    PropertyValue::Class(name.to_owned(), properties)
}
