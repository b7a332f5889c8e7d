//! Telling Tiled's XML and OBJ models from other text, by how they start.

use super::FileKind;
use super::unread::Reason;

/// The words that begin the lines of an OBJ model.
const OBJ_KEYWORDS: &[&str] = &["v", "vt", "vn", "vp", "f", "l", "p", "g", "o", "s", "mtllib", "usemtl"];

/// The kind of XML that begins with `start`, or `None` if it is no known kind, or is not XML.
pub fn kind_of_xml(start: &str) -> Result<Option<FileKind>, Reason> {
    let Some(tag) = root_tag(start) else { return Ok(None) };
    let name = tag.split(char::is_whitespace).next().unwrap_or_default();
    // Other programs have elements of the same names.
    let has_tiles = tag.contains("tilewidth") || tag.contains("orientation");
    match name {
        "map" if has_tiles => Ok(Some(FileKind::Map)),
        "tileset" if has_tiles => Ok(Some(FileKind::Tileset)),
        "template" if start.contains("<object") => Err(Reason::Part { name: "a template", whole: "a map" }),
        "svg" => Err(Reason::Foreign("an SVG image".to_owned())),
        "COLLADA" => Err(Reason::Foreign("a COLLADA model".to_owned())),
        _ => Ok(None),
    }
}

/// What is between the brackets of the first element's tag. An XML parser is no help here, since it needs the whole file.
fn root_tag(mut xml: &str) -> Option<&str> {
    loop {
        let inside = xml.trim_start().strip_prefix('<')?;
        let end = if inside.starts_with("!--") { "-->" } else { ">" };
        let (tag, rest) = inside.split_once(end).unwrap_or((inside, ""));
        if !tag.starts_with(['?', '!']) {
            return Some(tag);
        }
        xml = rest;
    }
}

/// Whether the text that begins with `start` has vertices, and few lines that an OBJ model does not have.
pub fn is_obj(start: &str) -> bool {
    // Nearly all text is ruled out by this, without being split into words.
    if !start.contains("v ") && !start.contains("v\t") {
        return false;
    }
    let mut vertices = 0;
    let mut other_lines = 0;
    for line in start.split(['\n', '\r']) {
        let mut words = line.split_whitespace();
        let Some(keyword) = words.next() else { continue };
        if keyword == "v" && words.filter(|word| word.parse::<f32>().is_ok()).count() >= 3 {
            vertices += 1;
        } else if !keyword.starts_with('#') && !OBJ_KEYWORDS.contains(&keyword) {
            other_lines += 1;
        }
    }
    // Some programs add keywords of their own.
    vertices >= 3 && vertices > other_lines
}
