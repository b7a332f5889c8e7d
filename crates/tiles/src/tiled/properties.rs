//! Reading custom properties.

use runegrid_core::Color;

use super::Result;
use super::error::quoted;
use super::node::{Node, parse_flag};
use crate::properties::{Properties, Value, parse_color};

/// The properties of a map, tileset, tile, layer or object.
pub(super) fn read(owner: &Node) -> Result<Properties> {
    let Some(list) = owner.child("properties")? else { return Ok(Properties::default()) };
    // Before Tiled 1.2, JSON had them as one object.
    if let Some(properties) = members(&list)? {
        return Ok(properties);
    }
    let mut properties = Properties::default();
    for property in list.items(&["property"])? {
        properties.set(property.string("name")?, typed(&property)?);
    }
    Ok(properties)
}

/// The fields of a JSON object, which do not say their types.
pub(super) fn members(object: &Node) -> Result<Option<Properties>> {
    let Some(fields) = object.fields()? else { return Ok(None) };
    let mut properties = Properties::default();
    for (name, value) in fields {
        properties.set(name, untyped(&value)?);
    }
    Ok(Some(properties))
}

fn untyped(value: &Node) -> Result<Value> {
    let written = value.content();
    Ok(match written.as_bytes().first() {
        Some(b'{') => Value::Class(String::new(), members(value)?.unwrap_or_default()),
        Some(b'[') => Value::List(value.items(&[])?.iter().map(untyped).collect::<Result<_>>()?),
        Some(b't' | b'f') => Value::Bool(written == "true"),
        _ => match (written.parse(), written.parse()) {
            (Ok(whole), _) => Value::Int(whole),
            (_, Ok(number)) => Value::Float(number),
            _ => Value::Text(value.scalar()?.into_owned()),
        },
    })
}

fn typed(property: &Node) -> Result<Value> {
    let kind = property.string("type")?;
    if kind == "class" {
        let inner = if property.is_xml() {
            Some(read(property)?)
        } else {
            property.child("value")?.as_ref().map(members).transpose()?.flatten()
        };
        return Ok(Value::Class(property.string("propertytype")?, inner.unwrap_or_default()));
    } else if kind == "list" {
        return property
            .children(&["item"], "value")?
            .iter()
            .map(typed)
            .collect::<Result<_>>()
            .map(Value::List);
    }
    // XML has a string of several lines inside the element.
    let text = property
        .text("value")?
        .unwrap_or_else(|| if property.is_xml() { property.content() } else { "" }.into());
    let number = if text.is_empty() { "0" } else { text.trim() };
    let value = match kind.as_str() {
        "bool" => parse_flag(number).map(Value::Bool),
        "int" => number.parse().ok().map(Value::Int),
        "float" => number.parse().ok().map(Value::Float),
        "object" => number.parse().ok().map(Value::Object),
        "color" if text.is_empty() => Some(Value::Color(Color::TRANSPARENT)),
        "color" => parse_color(&text).map(Value::Color),
        "file" if text.is_empty() => Some(Value::File(Default::default())),
        "file" => Some(Value::File(property.resolve(&text))),
        _ => Some(Value::Text(text.replace("\r\n", "\n"))),
    };
    let name = property.string("name")?;
    value.ok_or_else(|| {
        property.error(format!("the {kind} property {} has the value {}", quoted(&name), quoted(&text)))
    })
}
