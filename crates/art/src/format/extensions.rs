//! What a file's name says of it, where the file has no signature.

use std::path::Path;

const SOURCE_CODE: &[&str] = &[
    "asm", "bat", "c", "cc", "cpp", "cs", "css", "dart", "frag", "gd", "glsl", "go", "h", "hpp", "hx",
    "java", "js", "jsx", "kt", "lua", "pas", "php", "pl", "ps1", "py", "rb", "rs", "sh", "sql", "swift",
    "ts", "vert", "wgsl", "zig",
];

/// These are named in capitals too, as `LICENSE.MIT` is.
const NOTICES: &[&str] = &["copying", "install", "licence", "license", "readme"];

/// The extension of `path` in lower case. It is empty if there is none.
pub(super) fn lowercase(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// What text with this `extension` is called, if that is known and is not art.
pub(super) fn name_of_text(extension: &str) -> Option<&'static str> {
    match extension {
        "md" | "markdown" | "rst" | "tex" => Some("a document"),
        "toml" | "yaml" | "yml" | "ini" | "cfg" | "lock" => Some("a file of settings"),
        "csv" | "tsv" => Some("a table"),
        "html" | "htm" => Some("a web page"),
        "svg" => Some("an SVG image"),
        "gltf" => Some("a glTF model"),
        "fbx" => Some("an FBX model"),
        "stl" => Some("an STL model"),
        "ply" => Some("a PLY model"),
        "rip" => Some("RIPscrip art"),
        _ if SOURCE_CODE.contains(&extension) => Some("source code"),
        _ => None,
    }
}

/// The height of the glyphs, if `path` is named as a raw VGA font is: `.F16`, `.f08` or `.F14.gz`.
pub(crate) fn height_of_raw_font(path: &Path) -> Option<u8> {
    const MAX_HEIGHT: u8 = 32;

    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let (_, digits) = name.trim_end_matches(".gz").rsplit_once(".f")?;
    digits.parse().ok().filter(|height| (1..=MAX_HEIGHT).contains(height))
}

/// Whether `path` ends as the files of an art group did under DOS, in its tag of three capitals, as `LOGO.CIA` does.
pub(super) fn is_group_tag(path: &Path) -> bool {
    let tag = path.extension().unwrap_or_default().as_encoded_bytes();
    let is_in_capitals = tag.iter().any(u8::is_ascii_uppercase) && !tag.iter().any(u8::is_ascii_lowercase);
    let stem = path.file_stem().unwrap_or_default();
    tag.len() == 3 && is_in_capitals && !NOTICES.iter().any(|notice| stem.eq_ignore_ascii_case(notice))
}
