//! One view of Tiled's two syntaxes, so that a single reader serves both. An XML element with its attributes and a
//! JSON object with its fields are nearly the same thing; where they differ, the readers ask which they have.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use runegrid_core::resolve_reference;
use serde_json::value::RawValue;

use crate::error::{MapError, Place, Result};
use crate::source::Source;

/// The maximum number of nodes in an XML file, and of items in a JSON array.
pub(super) const MAX_NODES: u32 = 1 << 21;
/// How deep elements, objects and arrays may nest.
const MAX_DEPTH: u32 = 64;

/// An XML element or a JSON value. `attributes` has the methods that read numbers, flags and the like from it.
pub(super) struct Node<'a> {
    source: Source<'a>,
    depth: u32,
    syntax: Syntax<'a>,
}

pub(super) enum Syntax<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json {
        /// The value as it is written. It is a slice of the source, so its address reveals its location.
        written: &'a str,
        /// The value's fields. This is empty unless the value is an object.
        fields: JsonFields<'a>,
    },
}

/// The fields of a JSON object, still unparsed.
pub(super) type JsonFields<'a> = BTreeMap<String, &'a RawValue>;

impl<'a> Node<'a> {
    pub(super) fn root(source: Source<'a>, syntax: Syntax<'a>) -> Self {
        Self { source, depth: 0, syntax }
    }

    pub(super) fn is_xml(&self) -> bool {
        matches!(self.syntax, Syntax::Xml(_))
    }

    pub(super) fn is_json(&self) -> bool {
        !self.is_xml()
    }

    pub(super) fn is_json_object(&self) -> bool {
        self.is_json() && self.content().starts_with('{')
    }

    pub(super) fn is_json_array(&self) -> bool {
        self.is_json() && self.content().starts_with('[')
    }

    pub(super) fn place(&self) -> Place<'a> {
        match &self.syntax {
            Syntax::Xml(element) => self.source.place(element.range().start),
            Syntax::Json { written, .. } => self.source.place_of(written),
        }
    }

    /// An error that points to this node.
    pub(super) fn error(&self, cause: impl Into<String>) -> MapError {
        self.place().error(cause)
    }

    /// The path that `reference` means in this node's file.
    pub(super) fn resolve(&self, reference: &str) -> PathBuf {
        resolve_reference(self.source.file, reference)
    }

    /// The element's name, or the object's `type`.
    pub(super) fn kind(&self) -> Result<Cow<'a, str>> {
        match &self.syntax {
            Syntax::Xml(element) => Ok(element.tag_name().name().into()),
            Syntax::Json { .. } => Ok(self.text("type")?.unwrap_or_default()),
        }
    }

    /// The text inside an element, or a JSON value as it is written.
    pub(super) fn content(&self) -> &'a str {
        match &self.syntax {
            Syntax::Xml(element) => element.text().unwrap_or_default(),
            Syntax::Json { written, .. } => written,
        }
    }

    /// The text inside an element, or what a JSON string, number or bool says.
    pub(super) fn scalar(&self) -> Result<Cow<'a, str>> {
        let content = self.content();
        if self.is_json() && content.starts_with('"') {
            let unescaped = serde_json::from_str(content).map_err(|error| self.error(error.to_string()))?;
            return Ok(Cow::Owned(unescaped));
        }
        Ok(Cow::Borrowed(content))
    }

    /// An attribute or field, as text.
    pub(super) fn text(&self, name: &str) -> Result<Option<Cow<'a, str>>> {
        match &self.syntax {
            Syntax::Xml(element) => Ok(element.attribute(name).map(Cow::Borrowed)),
            Syntax::Json { fields, .. } => match fields.get(name) {
                Some(value) if value.get() != "null" => Ok(Some(self.nested_json(value)?.scalar()?)),
                _ => Ok(None),
            },
        }
    }

    /// The first element of this name, or this field unless it is null or false.
    pub(super) fn child(&self, name: &str) -> Result<Option<Self>> {
        match &self.syntax {
            Syntax::Xml(element) => match element.children().find(|child| child.has_tag_name(name)) {
                Some(child) => Ok(Some(self.nested(Syntax::Xml(child))?)),
                None => Ok(None),
            },
            Syntax::Json { fields, .. } => match fields.get(name) {
                Some(value) if !matches!(value.get(), "null" | "false") => Ok(Some(self.nested_json(value)?)),
                _ => Ok(None),
            },
        }
    }

    /// The elements that have one of `xml_names`, or the items of this JSON array.
    pub(super) fn items(&self, xml_names: &[&str]) -> Result<Vec<Self>> {
        match &self.syntax {
            Syntax::Xml(element) => element
                .children()
                .filter(|child| xml_names.contains(&child.tag_name().name()))
                .map(|child| self.nested(Syntax::Xml(child)))
                .collect(),
            Syntax::Json { written, .. } => {
                // The file has been parsed whole, so this can fail only if the value is not an array.
                let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(written) else {
                    return Err(self.error("a list was expected here"));
                };
                if items.len() > MAX_NODES as usize {
                    return Err(self.error(format!("this list has more than the limit of {MAX_NODES} items")));
                }
                items.into_iter().map(|item| self.nested_json(item)).collect()
            }
        }
    }

    /// In XML, the child elements that have one of `xml_names`. In JSON, the items of the array in `json_field`.
    pub(super) fn children(&self, xml_names: &[&str], json_field: &str) -> Result<Vec<Self>> {
        if self.is_xml() { self.items(xml_names) } else { self.items_of_child(json_field, xml_names) }
    }

    /// The [`items`](Self::items) of the child element or the field called `name`, if there is one.
    pub(super) fn items_of_child(&self, name: &str, xml_names: &[&str]) -> Result<Vec<Self>> {
        match self.child(name)? {
            Some(list) => list.items(xml_names),
            None => Ok(Vec::new()),
        }
    }

    /// The name and value of each field. Only a JSON object has any.
    pub(super) fn fields(&self) -> Result<Vec<(&str, Self)>> {
        let mut nodes = Vec::new();
        if let Syntax::Json { fields, .. } = &self.syntax {
            for (name, value) in fields {
                nodes.push((name.as_str(), self.nested_json(value)?));
            }
        }
        Ok(nodes)
    }

    fn nested(&self, syntax: Syntax<'a>) -> Result<Self> {
        let node = Self { source: self.source, depth: self.depth + 1, syntax };
        if node.depth > MAX_DEPTH {
            return Err(node.error(format!("this is nested more than the limit of {MAX_DEPTH} deep")));
        }
        Ok(node)
    }

    fn nested_json(&self, value: &'a RawValue) -> Result<Self> {
        let written = value.get();
        let fields = if written.starts_with('{') {
            serde_json::from_str(written).map_err(|error| self.error(error.to_string()))?
        } else {
            JsonFields::new()
        };
        self.nested(Syntax::Json { written, fields })
    }
}
