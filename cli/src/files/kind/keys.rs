//! Telling the kinds of JSON apart by their keys.

use std::path::Path;

use runegrid::prelude::*;

use super::FileKind;
use super::theme::is_theme;
use super::unread::Reason;
use crate::files::extension;
use crate::files::json::Outline;

const ORIENTATIONS: &[&str] = &["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];

/// The kind of the JSON or JSON5 that begins with `start`, or `None` if it is no known kind, or is not JSON.
///
/// A game's own data may have any one key, so each kind needs several of its editor's.
pub fn kind_of_json(path: &Path, start: &str) -> Result<Option<FileKind>, Reason> {
    let outline = Outline::of_start(start);
    let kind = kind_of_outline(path, &outline)?;
    // A long list of tiles or frames may come before the keys that tell.
    let may_tell_later = !outline.is_whole && outline.has_any(&["layers", "frames"]);
    if kind.is_some() || !may_tell_later {
        return Ok(kind);
    }
    let folder = Folder::default();
    let bytes = folder.read(path).map_err(|error| Reason::Unreadable(error.cause))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    kind_of_outline(path, &Outline::of_strict_json(&text))
}

fn kind_of_outline(path: &Path, outline: &Outline) -> Result<Option<FileKind>, Reason> {
    if outline.has("ogmoVersion") {
        return Err(Reason::Foreign("a level or a project of Ogmo Editor".to_owned()));
    }
    if outline.has("accessors") || (outline.has("asset/version") && outline.has_any(&["scenes", "meshes"])) {
        return Err(Reason::Foreign("a glTF model".to_owned()));
    }
    if outline.has("object") && outline.text("type") == Some("template") {
        return Err(Reason::Part { name: "a template", whole: "a map" });
    }

    let kind = if is_ldtk(outline) || is_tiled_map(outline) || is_tiled_world(path, outline) {
        FileKind::Map
    } else if is_tileset(outline) {
        FileKind::Tileset
    } else if is_sheet(outline) {
        FileKind::Sheet
    } else if outline.has("FilePath") && outline.has_any(&["GlyphWidth", "GlyphHeight"]) {
        FileKind::Font
    } else if is_theme(path, outline) {
        FileKind::Theme
    } else {
        return Ok(None);
    };
    Ok(Some(kind))
}

fn is_ldtk(outline: &Outline) -> bool {
    outline.text("__header__/app") == Some("LDtk")
        || outline.has("layerInstances")
        || (outline.has("jsonVersion") && outline.has_any(&["defs", "defaultGridSize"]))
}

fn is_tiled_map(outline: &Outline) -> bool {
    let has_an_orientation = outline.text("orientation").is_some_and(|name| ORIENTATIONS.contains(&name));
    outline.has_all(&["compressionlevel", "height"])
        || (has_an_orientation && outline.has("tilewidth"))
        || outline.has_all(&["layers", "tilewidth", "tileheight", "width", "height"])
        || outline.has("tilesets/firstgid")
}

fn is_tiled_world(path: &Path, outline: &Outline) -> bool {
    let is_called_a_world = extension(path) == "world" || outline.text("type") == Some("world");
    is_called_a_world && outline.has_any(&["maps/fileName", "patterns/regexp", "onlyShowAdjacentMaps"])
}

fn is_tileset(outline: &Outline) -> bool {
    let has_a_tile_size = outline.has_any(&["tilewidth", "tileheight"]);
    let has_tiles = outline.has("tilecount") || outline.has_all(&["image", "imagewidth"]);
    (has_a_tile_size && (has_tiles || outline.text("type") == Some("tileset")))
        || outline.has_all(&["image", "imagewidth", "imageheight", "margin"])
        || outline.has_all(&["columns", "grid/orientation"])
}

/// The frames are in a list, or in an object under their names. Other packers write the same.
fn is_sheet(outline: &Outline) -> bool {
    let frames_have =
        |field: &str| outline.keys().any(|key| key.starts_with("frames/") && key.ends_with(field));
    frames_have("/frame") && (frames_have("/sourceSize") || (frames_have("/duration") && outline.has("meta")))
}
