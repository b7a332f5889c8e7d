//! One view of Tiled's two syntaxes, so that a single reader serves both. An XML element with its attributes and a
//! JSON object with its fields are nearly the same thing; where they differ, the readers ask which they have.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use runegrid_core::{Color, Vec2, resolve_reference};
use serde_json::value::RawValue;

use super::Result;
use super::error::{MapError, Place, quoted};
use crate::properties::parse_color;

const MAX_NODES: u32 = 1 << 21;
/// How deep elements, objects and arrays may nest.
const MAX_DEPTH: u32 = 64;

pub(super) struct Node<'a> {
    file: &'a Path,
    source: &'a str,
    depth: u32,
    syntax: Syntax<'a>,
}

enum Syntax<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    /// A value as it is written, which tells its place; and, if it is an object, its fields, still unparsed.
    Json(&'a str, BTreeMap<String, &'a RawValue>),
}

/// Parses `bytes`, and gives `read` the root, which must be a `kind`: a map, tileset or template.
pub(super) fn with_root<T>(
    file: &Path,
    bytes: &[u8],
    kind: &str,
    read: impl FnOnce(&Node) -> Result<T>,
) -> Result<T> {
    let decoded = encoding_rs::UTF_8.decode(bytes).0;
    let source = &*decoded;
    let fail = |place, cause| MapError { file: file.to_owned(), place: Some(place), cause };
    let start = source.len() - source.trim_start().len();
    let document;
    let syntax = match source.as_bytes().get(start) {
        Some(b'{') => Syntax::Json(
            &source[start..],
            serde_json::from_str(source).map_err(|error| {
                let place = Place { line: error.line(), column: error.column().max(1) };
                fail(place, format!("malformed JSON: {}", before(&error.to_string(), " at line ")))
            })?,
        ),
        Some(b'<') => {
            // Old maps have a DOCTYPE, but Tiled never declares entities, which can blow up a small file.
            if let Some(offset) = source.find("<!ENTITY") {
                return Err(fail(Place::of(source, offset), "XML entities are not allowed".into()));
            }
            let options =
                roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
            document =
                roxmltree::Document::parse_with_options(source, options).map_err(|error| match error {
                    roxmltree::Error::NodesLimitReached => fail(
                        Place::of(source, start),
                        format!("it has more than the limit of {MAX_NODES} XML nodes"),
                    ),
                    roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                        fail(Place::of(source, source.len()), "the file ends in the middle of its XML".into())
                    }
                    _ => {
                        let place =
                            Place { line: error.pos().row as usize, column: error.pos().col as usize };
                        fail(
                            place,
                            format!(
                                "malformed XML: {}",
                                before(&error.to_string(), &format!(" at {}", error.pos()))
                            ),
                        )
                    }
                })?;
            Syntax::Xml(document.root_element())
        }
        Some(_) => {
            return Err(fail(
                Place::of(source, start),
                format!("not a Tiled {kind}: it is neither XML nor JSON"),
            ));
        }
        None => return Err(fail(Place::of(source, 0), "the file is empty".into())),
    };
    let root = Node { file, source, depth: 0, syntax };
    match root.kind()? {
        // Old JSON files do not say what they are.
        found if found == kind || found.is_empty() => read(&root),
        found => Err(root.error(format!("this is a {}, not a Tiled {kind}", quoted(&found)))),
    }
}

fn before<'a>(message: &'a str, suffix_start: &str) -> &'a str {
    message.rsplit_once(suffix_start).map_or(message, |(start, _)| start)
}

impl<'a> Node<'a> {
    pub(super) fn is_xml(&self) -> bool {
        matches!(self.syntax, Syntax::Xml(_))
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> MapError {
        let offset = match &self.syntax {
            Syntax::Xml(element) => element.range().start,
            Syntax::Json(written, _) => written.as_ptr().addr() - self.source.as_ptr().addr(),
        };
        MapError {
            file: self.file.to_owned(),
            place: Some(Place::of(self.source, offset)),
            cause: cause.into(),
        }
    }

    /// The element's name, or the object's `type`.
    pub(super) fn kind(&self) -> Result<Cow<'a, str>> {
        match &self.syntax {
            Syntax::Xml(element) => Ok(element.tag_name().name().into()),
            Syntax::Json(..) => Ok(self.text("type")?.unwrap_or_default()),
        }
    }

    /// The text inside an element, or a JSON value as it is written.
    pub(super) fn content(&self) -> &'a str {
        match &self.syntax {
            Syntax::Xml(element) => element.text().unwrap_or_default(),
            Syntax::Json(written, _) => written,
        }
    }

    /// The text inside an element, or what a JSON string, number or bool says.
    pub(super) fn scalar(&self) -> Result<Cow<'a, str>> {
        match (&self.syntax, self.content()) {
            (Syntax::Json(..), written) if written.starts_with('"') => {
                serde_json::from_str(written).map(Cow::Owned).map_err(|error| self.error(error.to_string()))
            }
            (_, content) => Ok(content.into()),
        }
    }

    fn nested(&self, syntax: Syntax<'a>) -> Result<Self> {
        let node = Self { file: self.file, source: self.source, depth: self.depth + 1, syntax };
        if node.depth > MAX_DEPTH {
            return Err(node.error(format!("this is nested more than the limit of {MAX_DEPTH} deep")));
        }
        Ok(node)
    }

    fn nested_json(&self, value: &'a RawValue) -> Result<Self> {
        let written = value.get();
        let fields =
            if written.starts_with('{') { serde_json::from_str(written) } else { Ok(BTreeMap::new()) };
        self.nested(Syntax::Json(written, fields.map_err(|error| self.error(error.to_string()))?))
    }

    /// The first element of this name, or this field unless it is null or false.
    pub(super) fn child(&self, name: &str) -> Result<Option<Self>> {
        match &self.syntax {
            Syntax::Xml(element) => element
                .children()
                .find(|child| child.has_tag_name(name))
                .map(|child| self.nested(Syntax::Xml(child))),
            Syntax::Json(_, fields) => fields
                .get(name)
                .filter(|value| !matches!(value.get(), "null" | "false"))
                .map(|value| self.nested_json(value)),
        }
        .transpose()
    }

    /// The elements with one of these names, or the items of this JSON array.
    pub(super) fn items(&self, names: &[&str]) -> Result<Vec<Self>> {
        match &self.syntax {
            Syntax::Xml(element) => element
                .children()
                .filter(|child| names.contains(&child.tag_name().name()))
                .map(|child| self.nested(Syntax::Xml(child)))
                .collect(),
            Syntax::Json(written, _) => {
                let items: Vec<&RawValue> =
                    serde_json::from_str(written).map_err(|_| self.error("a list was expected here"))?;
                if items.len() > MAX_NODES as usize {
                    return Err(self.error(format!("this list has more than the limit of {MAX_NODES} items")));
                }
                items.into_iter().map(|item| self.nested_json(item)).collect()
            }
        }
    }

    /// What XML has as elements of this node, and JSON as an array in `field`.
    pub(super) fn children(&self, names: &[&str], field: &str) -> Result<Vec<Self>> {
        if self.is_xml() { self.items(names) } else { self.wrapped(field, names) }
    }

    /// What XML has as elements inside one called `wrapper`, and JSON as an array in that field.
    pub(super) fn wrapped(&self, wrapper: &str, names: &[&str]) -> Result<Vec<Self>> {
        self.child(wrapper)?.map_or(Ok(Vec::new()), |list| list.items(names))
    }

    /// The fields, if this is a JSON object.
    pub(super) fn fields(&self) -> Result<Option<Vec<(&str, Self)>>> {
        let (Syntax::Json(_, fields), true) = (&self.syntax, self.content().starts_with('{')) else {
            return Ok(None);
        };
        fields
            .iter()
            .map(|(name, value)| Ok((name.as_str(), self.nested_json(value)?)))
            .collect::<Result<_>>()
            .map(Some)
    }

    /// An attribute or field, as text.
    pub(super) fn text(&self, name: &str) -> Result<Option<Cow<'a, str>>> {
        match &self.syntax {
            Syntax::Xml(element) => Ok(element.attribute(name).map(Cow::Borrowed)),
            Syntax::Json(_, fields) => {
                let value = fields.get(name).filter(|value| value.get() != "null");
                value.map(|value| self.nested_json(value)?.scalar()).transpose()
            }
        }
    }

    /// An attribute or field that may be left out when empty.
    pub(super) fn string(&self, name: &str) -> Result<String> {
        Ok(self.text(name)?.unwrap_or_default().into_owned())
    }

    fn parsed<T>(&self, name: &str, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.text(name)?.filter(|text| !text.is_empty()) else { return Ok(None) };
        parse(text.trim())
            .map(Some)
            .ok_or_else(|| self.error(format!("`{name}` is {}, which is not {what}", quoted(&text))))
    }

    pub(super) fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.parsed(name, "a whole number in range", |text| {
            text.strip_suffix(".0").unwrap_or(text).parse().ok()
        })
    }

    /// A whole number that must be there and within `range`.
    pub(super) fn required(&self, name: &str, range: std::ops::RangeInclusive<i32>) -> Result<i32> {
        self.limited(name, range)?.ok_or_else(|| self.error(format!("`{name}` is missing")))
    }

    pub(super) fn limited(&self, name: &str, range: std::ops::RangeInclusive<i32>) -> Result<Option<i32>> {
        let Some(value) = self.whole::<i64>(name)? else { return Ok(None) };
        let (least, most) = (range.start(), range.end());
        let checked = i32::try_from(value).ok().filter(|value| range.contains(value));
        checked
            .map(Some)
            .ok_or_else(|| self.error(format!("`{name}` is {value}, and the limit is {least} to {most}")))
    }

    pub(super) fn float(&self, name: &str) -> Result<Option<f32>> {
        self.parsed(name, "a number", parse_float)
    }

    /// Two numbers, each of which may be left out.
    pub(super) fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.float(x)?.unwrap_or(default.x), self.float(y)?.unwrap_or(default.y)))
    }

    pub(super) fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "true or false", parse_flag)
    }

    pub(super) fn color(&self, name: &str) -> Result<Option<Color>> {
        self.parsed(name, "a colour", parse_color)
    }

    /// The file that an attribute or field refers to.
    pub(super) fn path(&self, name: &str) -> Result<Option<PathBuf>> {
        Ok(self.text(name)?.filter(|text| !text.is_empty()).map(|text| self.resolve(&text)))
    }

    pub(super) fn resolve(&self, reference: &str) -> PathBuf {
        resolve_reference(self.file, reference)
    }

    /// Tiled 1.9 calls it the class; versions before and after call it the type.
    pub(super) fn class_or_type(&self) -> Result<String> {
        self.string("class").and_then(|class| if class.is_empty() { self.string("type") } else { Ok(class) })
    }
}

pub(super) fn parse_float(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
