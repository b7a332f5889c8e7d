//! Parsing a file as XML or JSON, whichever its content is.

use std::path::Path;

use super::error::{Location, MapError, Result, quoted};
use super::node::{JsonFields, MAX_NODES, Node, Syntax};

/// Parses `bytes`, and calls `read` with the root node. The root must be of the given `kind`: "map", "tileset" or "template".
pub(super) fn with_root<T>(
    file: &Path,
    bytes: &[u8],
    kind: &str,
    read: impl FnOnce(&Node) -> Result<T>,
) -> Result<T> {
    // A byte-order mark overrides UTF-8. Malformed bytes are replaced, since they are likely to be only in a name.
    let (source, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    let content = source.trim_start();

    let xml;
    let syntax = if content.starts_with('{') {
        Syntax::Json { written: content, fields: parse_json(file, &source)? }
    } else if content.starts_with('<') {
        xml = parse_xml(file, &source)?;
        Syntax::Xml(xml.root_element())
    } else if content.is_empty() {
        return Err(MapError::at(file, Location::of(&source, 0), "the file is empty"));
    } else {
        let cause = format!("not a Tiled {kind}: it is neither XML nor JSON");
        return Err(MapError::at(file, start_of_content(&source), cause));
    };

    let root = Node::root(file, &source, syntax);
    let found = root.kind()?;
    // Old JSON files do not say what they are.
    if found != kind && !found.is_empty() {
        return Err(root.error(format!("this is a {}, not a Tiled {kind}", quoted(&found))));
    }
    read(&root)
}

fn parse_json<'a>(file: &Path, source: &'a str) -> Result<JsonFields<'a>> {
    serde_json::from_str(source).map_err(|error| {
        let location = Location { line: error.line(), column: error.column().max(1) };
        let message = error.to_string();
        MapError::at(file, location, format!("malformed JSON: {}", without_location(&message, " at line ")))
    })
}

fn parse_xml<'a>(file: &Path, source: &'a str) -> Result<roxmltree::Document<'a>> {
    // Old maps have a DOCTYPE, but Tiled never declares entities, which can blow up a small file.
    if let Some(offset) = source.find("<!ENTITY") {
        return Err(MapError::at(file, Location::of(source, offset), "XML entities are not allowed"));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    roxmltree::Document::parse_with_options(source, options).map_err(|error| xml_error(file, source, &error))
}

fn xml_error(file: &Path, source: &str, error: &roxmltree::Error) -> MapError {
    match error {
        roxmltree::Error::NodesLimitReached => {
            let cause = format!("it has more than the limit of {MAX_NODES} XML nodes");
            MapError::at(file, start_of_content(source), cause)
        }
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            MapError::at(file, Location::of(source, source.len()), "the file ends in the middle of its XML")
        }
        _ => {
            let position = error.pos();
            let location = Location { line: position.row as usize, column: position.col as usize };
            let message = error.to_string();
            let cause = without_location(&message, &format!(" at {position}"));
            MapError::at(file, location, format!("malformed XML: {cause}"))
        }
    }
}

/// The location of the first character that is not white space.
fn start_of_content(source: &str) -> Location {
    Location::of(source, source.len() - source.trim_start().len())
}

/// A parser's `message` up to `location_start`, since a [`MapError`] gives the location itself.
fn without_location<'a>(message: &'a str, location_start: &str) -> &'a str {
    message.rsplit_once(location_start).map_or(message, |(start, _)| start)
}
