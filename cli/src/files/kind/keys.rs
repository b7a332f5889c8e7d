//! Telling the kinds of JSON apart by their keys.

use std::path::Path;

use super::FileKind;
use super::unread::Reason;
use crate::files::extension;
use crate::files::json::Outline;

const THEME_KEYS: &[&str] =
    &["base", "lines", "shade", "shadow", "palette", "styles", "button", "field", "item", "marks"];

/// The kind of the JSON or JSON5 that begins with `start`, or `None` if it is no known kind, or is not JSON.
pub fn kind_of_json(path: &Path, start: &str) -> Result<Option<FileKind>, Reason> {
    let outline = Outline::of_start(start);
    if outline.has("ogmoVersion") {
        return Err(Reason::Foreign("a level or a project of Ogmo Editor".to_owned()));
    }
    if outline.has("accessors") || (outline.has("asset/version") && outline.has_any(&["scenes", "meshes"])) {
        return Err(Reason::Foreign("a glTF model".to_owned()));
    }
    if outline.has("object") && outline.text("type") == Some("template") {
        return Err(Reason::Part { name: "a template", whole: "a map" });
    }

    let kind = if is_ldtk(&outline) || is_tiled_map(&outline) || is_tiled_world(&outline) {
        FileKind::Map
    } else if is_tileset(&outline) {
        FileKind::Tileset
    } else if is_sheet(&outline) {
        FileKind::Sheet
    } else if outline.has("FilePath") && outline.has_any(&["GlyphWidth", "GlyphHeight"]) {
        FileKind::Font
    } else if is_theme(path, &outline) {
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
    let has_a_header = outline.has_all(&["compressionlevel", "height"])
        || outline.has_all(&["orientation", "tilewidth"])
        || (outline.has("layers") && outline.has_any(&["tilewidth", "infinite"]));
    // The tiles may come first, so a map that is long or is cut short may show no more than these.
    let begins_with_layers = outline.has_any(&["layers/data", "layers/chunks", "layers/draworder"])
        || outline.has_all(&["height", "layers/opacity"]);
    has_a_header || outline.has("tilesets/firstgid") || (begins_with_layers && !outline.is_whole)
}

fn is_tiled_world(outline: &Outline) -> bool {
    outline.has_all(&["maps/fileName", "maps/x"])
        || outline.has_all(&["patterns/regexp", "patterns/multiplierX"])
}

fn is_tileset(outline: &Outline) -> bool {
    outline.has("tilecount")
        || outline.has_all(&["image", "imagewidth"])
        || outline.has_all(&["image", "imageheight"])
        || outline.has_all(&["columns", "grid/orientation"])
        || (outline.has("tilewidth") && outline.text("type") == Some("tileset"))
}

/// The frames are in a list, or in an object under their names. Other packers write the same.
fn is_sheet(outline: &Outline) -> bool {
    let frames_have =
        |field: &str| outline.keys().any(|key| key.starts_with("frames/") && key.ends_with(field));
    frames_have("/frame") && (frames_have("/duration") || frames_have("/sourceSize"))
}

/// A theme may have as little as one key, and a broken one has keys that no theme has. So this weighs them, and the name.
fn is_theme(path: &Path, outline: &Outline) -> bool {
    let top_keys: Vec<&str> = outline.keys().filter(|key| !key.contains('/')).collect();
    let known = top_keys.iter().filter(|key| THEME_KEYS.contains(key)).count();
    let unknown = top_keys.len() - known;

    let has_a_main_key = outline.text("base").is_some() || outline.has_any(&["palette", "styles"]);
    match (is_named_as_theme(path), extension(path) == "json5") {
        (true, true) => known > 0 || unknown == 1,
        (true, false) => known > 0 && known >= unknown,
        (false, true) => has_a_main_key && known >= unknown,
        (false, false) => has_a_main_key && known > unknown,
    }
}

/// Whether the file or its folder has "theme" in its name.
fn is_named_as_theme(path: &Path) -> bool {
    let mut names = path.iter().rev().take(2);
    names.any(|name| name.to_string_lossy().to_lowercase().contains("theme"))
}
