//! Parsing a file as XML or JSON, whichever its content is.

use super::node::{MAX_NODES, Node, Syntax};
use crate::error::{Location, MapError, Result, quoted};
use crate::source::{Source, without_location};

/// Parses `source`, and calls `read` with the root node. The root must be of the given `kind`: "map", "tileset", "template" or
/// "world".
pub(super) fn with_root<T>(source: Source, kind: &str, read: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
    let content = source.text.trim_start();

    let xml;
    let syntax = if content.starts_with('{') {
        Syntax::Json { written: content, fields: source.parse_json(source.text)? }
    } else if content.starts_with('<') {
        xml = parse_xml(source)?;
        Syntax::Xml(xml.root_element())
    } else if content.is_empty() {
        return Err(source.place(0).error("the file is empty"));
    } else {
        return Err(source.start().error(format!("not a Tiled {kind}: it is neither XML nor JSON")));
    };

    let root = Node::root(source, syntax);
    let found = root.kind()?;
    // Old JSON files do not say what they are.
    if found != kind && !found.is_empty() {
        return Err(root.error(format!("this is a {}, not a Tiled {kind}", quoted(&found))));
    }
    read(&root)
}

fn parse_xml(source: Source<'_>) -> Result<roxmltree::Document<'_>> {
    // Old maps have a DOCTYPE, but Tiled never declares entities, which can blow up a small file.
    if let Some(offset) = source.text.find("<!ENTITY") {
        return Err(source.place(offset).error("XML entities are not allowed"));
    }
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    roxmltree::Document::parse_with_options(source.text, options).map_err(|error| xml_error(source, &error))
}

fn xml_error(source: Source, error: &roxmltree::Error) -> MapError {
    match error {
        roxmltree::Error::NodesLimitReached => {
            source.start().error(format!("it has more than the limit of {MAX_NODES} XML nodes"))
        }
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            source.place(source.text.len()).error("the file ends in the middle of its XML")
        }
        _ => {
            let position = error.pos();
            let location = Location { line: position.row as usize, column: position.col as usize };
            let message = error.to_string();
            let cause = without_location(&message, &format!(" at {position}"));
            MapError::at(source.file, location, format!("malformed XML: {cause}"))
        }
    }
}
