//! SadConsole's `.font`: loose JSON that describes a sheet.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use runegrid_core::{AssetError, Assets, Flip, Size, resolve_reference};
use runegrid_raster::{Font, SheetGrid};
use serde_json::Value;

use super::loose_json;
use crate::error::ArtErrorKind;
use crate::images::decode_image;

const MAX_NUMBER: f64 = 2e6;

const MIRROR_VERTICAL: i32 = 1;
const MIRROR_HORIZONTAL: i32 = 2;

pub(super) fn read(assets: &dyn Assets, path: &Path, text: &str) -> Result<Font, ArtErrorKind> {
    let root = loose_json::parse(text)?;

    let tile = Size::new(glyph_measure(&root, "Width")?, glyph_measure(&root, "Height")?);
    let grid = SheetGrid {
        tile: Some(tile),
        padding: glyph_measure(&root, "Padding")?,
        count: Size::new(number(&root, "Columns")?, number(&root, "Rows")?),
        mapping: mapping(&root)?,
        only_mapped: field(&root, "SkipGlyphGeneration").as_bool().unwrap_or(false),
        ..SheetGrid::default()
    };

    let Some(image_name) = field(&root, "FilePath").as_str() else {
        return Err(ArtErrorKind::other("it has no FilePath"));
    };
    let bytes = read_image(assets, path, image_name).map_err(|error| {
        let cause = error.cause;
        ArtErrorKind::Other(format!(
            "cannot read the image {image_name}, which should hold its glyphs of {tile} pixels: {cause}"
        ))
    })?;
    let picture = decode_image(&bytes).map_err(|error| ArtErrorKind::in_file(image_name, error))?;
    let font = Font::from_sheet(picture, grid).map_err(|error| ArtErrorKind::in_file(image_name, error))?;

    with_named_glyphs(font, &root)
}

/// Reads the image that the font at `path` names. Early fonts name it from the program's folder, though it lies beside them.
fn read_image<'a>(assets: &'a dyn Assets, path: &Path, name: &str) -> Result<Cow<'a, [u8]>, AssetError> {
    let name = name.trim_start_matches("res:");
    assets.read(&resolve_reference(path, name)).or_else(|error| match name.rsplit_once(['/', '\\']) {
        // If that fails too, the place that the font names is the one to report.
        Some((_, file_name)) => assets.read(&resolve_reference(path, file_name)).map_err(|_| error),
        None => Err(error),
    })
}

/// The glyphs' `Width`, `Height` or `Padding`. Early versions of SadConsole said "cell" for "glyph".
fn glyph_measure(root: &Value, measure: &str) -> Result<i32, ArtErrorKind> {
    let name = format!("Glyph{measure}");
    if field(root, &name).is_null() { number(root, &format!("Cell{measure}")) } else { number(root, &name) }
}

/// Maps each remapped code to the tile that it is drawn with.
fn mapping(root: &Value) -> Result<HashMap<u32, u32>, ArtErrorKind> {
    let mut mapping = HashMap::new();
    if let Some(pairs) = field(root, "Mapping").as_array() {
        for pair in pairs {
            let from = number(pair, "From")?;
            let to = number(pair, "To")?;
            mapping.insert(from as u32, to as u32);
        }
    }
    Ok(mapping)
}

fn with_named_glyphs(font: Font, root: &Value) -> Result<Font, ArtErrorKind> {
    let Some(definitions) = field(root, "GlyphDefinitions").as_object() else {
        return Ok(font);
    };
    let mut names = Vec::new();
    for (name, definition) in definitions {
        // The serialiser's own entries, such as `$type`, are not objects.
        if definition.is_object() {
            let tile = number(definition, "Glyph")? as u16;
            names.push((name.clone(), (tile, mirror(definition))));
        }
    }
    Ok(font.with_names(names))
}

/// Reads a glyph's `Mirror` field, which holds either bit flags or their names.
fn mirror(definition: &Value) -> Flip {
    // Names do not parse as a number, so that error is ignored and they are read below.
    let bits = number(definition, "Mirror").unwrap_or(0);
    let names = field(definition, "Mirror").as_str().unwrap_or("").to_lowercase();

    let mut flip = Flip::empty();
    flip.set(Flip::VERTICAL, bits & MIRROR_VERTICAL != 0 || names.contains("vertical"));
    flip.set(Flip::HORIZONTAL, bits & MIRROR_HORIZONTAL != 0 || names.contains("horizontal"));
    flip
}

/// The field called `name`, ignoring case, or null if there is none.
fn field<'a>(object: &'a Value, name: &str) -> &'a Value {
    let Some(fields) = object.as_object() else {
        return &Value::Null;
    };
    let found = fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map_or(&Value::Null, |(_, value)| value)
}

/// The field `name` as a number. It may be in quotes, and is 0 if it is not there.
fn number(object: &Value, name: &str) -> Result<i32, ArtErrorKind> {
    let out_of_range = || ArtErrorKind::Other(format!("{name} is not a number in range"));
    let number: f64 = match field(object, name) {
        Value::Null => 0.0,
        Value::String(text) => text.trim().parse().map_err(|_| out_of_range())?,
        value => value.as_f64().ok_or_else(out_of_range)?,
    };
    if (0.0..=MAX_NUMBER).contains(&number) { Ok(number as i32) } else { Err(out_of_range()) }
}
