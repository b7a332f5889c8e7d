//! Reading custom properties.

use std::path::PathBuf;

use runegrid_core::Color;

use super::attributes::{parse, parse_flag};
use super::node::Node;
use crate::error::{Result, quoted};
use crate::properties::{Properties, PropertyValue, parse_color};

/// The properties of a map, tileset, tile, layer or object.
pub(super) fn read(owner: &Node) -> Result<Properties> {
    let Some(list) = owner.child("properties")? else { return Ok(Properties::default()) };
    // Before Tiled 1.2, JSON had the properties as one object.
    if list.is_json_object() {
        return read_fields(&list);
    }

    let mut properties = Properties::default();
    for property in list.items(&["property"])? {
        let name = property.string("name")?;
        properties.set(name, read_typed(&property)?);
    }
    Ok(properties)
}

/// The fields of a JSON object, which do not say their types.
pub(super) fn read_fields(object: &Node) -> Result<Properties> {
    let mut properties = Properties::default();
    for (name, value) in object.fields()? {
        properties.set(name, read_untyped(&value)?);
    }
    Ok(properties)
}

/// A JSON value, as the type that it looks like.
fn read_untyped(value: &Node) -> Result<PropertyValue> {
    let written = value.content();
    if value.is_json_object() {
        Ok(PropertyValue::Class(String::new(), read_fields(value)?))
    } else if value.is_json_array() {
        let items = value.items(&[])?.iter().map(read_untyped).collect::<Result<_>>()?;
        Ok(PropertyValue::List(items))
    } else if let Ok(flag) = written.parse::<bool>() {
        Ok(PropertyValue::Bool(flag))
    } else if let Ok(integer) = written.parse::<i64>() {
        Ok(PropertyValue::Int(integer))
    } else if let Ok(float) = written.parse::<f64>() {
        Ok(PropertyValue::Float(float))
    } else {
        Ok(PropertyValue::Text(value.scalar()?.into_owned()))
    }
}

/// A property, or an item of a list, that has a `type`.
fn read_typed(property: &Node) -> Result<PropertyValue> {
    match property.string("type")?.as_str() {
        "class" => {
            let members = read_members(property)?;
            Ok(PropertyValue::Class(property.string("propertytype")?, members))
        }
        "list" => {
            let items =
                property.children(&["item"], "value")?.iter().map(read_typed).collect::<Result<_>>()?;
            Ok(PropertyValue::List(items))
        }
        kind => read_scalar(property, kind),
    }
}

/// The members of a property of a custom class.
fn read_members(property: &Node) -> Result<Properties> {
    if property.is_xml() {
        return read(property);
    }
    match property.child("value")? {
        Some(object) => read_fields(&object),
        None => Ok(Properties::default()),
    }
}

fn read_scalar(property: &Node, kind: &str) -> Result<PropertyValue> {
    let text = match property.text("value")? {
        Some(text) => text,
        // In XML, a string of several lines is the element's content.
        None if property.is_xml() => property.content().into(),
        None => "".into(),
    };

    let number = if text.is_empty() { "0" } else { text.trim() };
    let value = match kind {
        "bool" => parse_flag(number).map(PropertyValue::Bool),
        "int" => parse(number).map(PropertyValue::Int),
        "float" => parse(number).map(PropertyValue::Float),
        "object" => parse(number).map(PropertyValue::Object),
        "color" if text.is_empty() => Some(PropertyValue::Color(Color::TRANSPARENT)),
        "color" => parse_color(&text).map(PropertyValue::Color),
        "file" if text.is_empty() => Some(PropertyValue::File(PathBuf::new())),
        "file" => Some(PropertyValue::File(property.resolve(&text))),
        _ => Some(PropertyValue::Text(text.replace("\r\n", "\n"))),
    };

    let name = property.string("name")?;
    value.ok_or_else(|| {
        property.error(format!("the {kind} property {} has the value {}", quoted(&name), quoted(&text)))
    })
}
