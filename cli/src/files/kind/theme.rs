//! Telling a theme from a game's own JSON, which may well have a `base` or a `palette`.

use std::path::Path;

use crate::files::extension;
use crate::files::json::Outline;

const TEXT_KEYS: &[&str] = &["base", "lines", "shade", "shadow"];
const SECTIONS: &[&str] = &["palette", "styles", "button", "field", "item", "marks"];
const PRESETS: &[&str] = &["night", "paper", "classic"];
/// The keys of a theme's `palette` and `styles`.
const PARTS: &[&str] = &[
    "accent",
    "backdrop",
    "border",
    "button",
    "error",
    "field",
    "muted",
    "on_accent",
    "panel",
    "selection",
    "text",
    "tooltip",
    "window",
];

/// A theme may have as little as one key, and a broken one has keys that no theme has. So this weighs them, and the name.
pub fn is_theme(path: &Path, outline: &Outline) -> bool {
    let top_keys: Vec<&str> = outline.keys().filter(|key| !key.contains('/')).collect();
    let known = top_keys.iter().filter(|key| is_as_in_a_theme(key, outline)).count();
    let unknown = top_keys.len() - known;
    let is_json5 = extension(path) == "json5";

    if is_named_as_theme(path) {
        let is_one_misspelt_section =
            is_json5 && matches!(top_keys[..], [key] if outline.text(key).is_none());
        return (known > 0 && known >= unknown) || is_one_misspelt_section;
    }
    if outline.text("base").is_some_and(|base| PRESETS.contains(&base)) {
        return known > unknown || (is_json5 && known == unknown);
    }
    unknown == 0 && names_mostly_parts(outline)
}

/// Whether a theme has `key`, and with such a value.
fn is_as_in_a_theme(key: &str, outline: &Outline) -> bool {
    if TEXT_KEYS.contains(&key) {
        return outline.text(key).is_some();
    }
    SECTIONS.contains(&key) && keys_in(key, outline).next().is_some()
}

fn names_mostly_parts(outline: &Outline) -> bool {
    let names: Vec<&str> = keys_in("palette", outline).chain(keys_in("styles", outline)).collect();
    let parts = names.iter().filter(|name| PARTS.contains(name)).count();
    parts > names.len() - parts
}

fn keys_in<'a>(section: &'a str, outline: &'a Outline) -> impl Iterator<Item = &'a str> {
    outline.keys().filter_map(move |key| key.strip_prefix(section)?.strip_prefix('/'))
}

/// Whether the file or its folder has "theme" in its name.
fn is_named_as_theme(path: &Path) -> bool {
    let mut names = path.iter().rev().take(2);
    names.any(|name| name.to_string_lossy().to_lowercase().contains("theme"))
}
