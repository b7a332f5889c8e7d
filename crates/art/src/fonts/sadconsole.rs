//! SadConsole's `.font`: loose JSON that describes a sheet.

use std::collections::HashMap;
use std::path::Path;

use runegrid_core::{Assets, Flip, Size, resolve_reference};
use runegrid_raster::{Font, SheetGrid};
use serde_json::Value;

use crate::error::ArtErrorKind;
use crate::images::decode_image;

/// The deepest nesting allowed. The parser recurses, so deeper nesting could overflow the stack.
const MAX_DEPTH: usize = 64;
const MAX_NUMBER: f64 = 2e6;

const MIRROR_VERTICAL: i32 = 1;
const MIRROR_HORIZONTAL: i32 = 2;

pub(super) fn read(assets: &dyn Assets, path: &Path, text: &str) -> Result<Font, ArtErrorKind> {
    check_depth(text)?;
    let root: Value = json5::from_str(text).map_err(ArtErrorKind::other)?;

    let tile = Size::new(number(&root, "GlyphWidth")?, number(&root, "GlyphHeight")?);
    let grid = SheetGrid {
        tile: Some(tile),
        padding: number(&root, "GlyphPadding")?,
        count: Size::new(number(&root, "Columns")?, number(&root, "Rows")?),
        mapping: mapping(&root)?,
        only_mapped: field(&root, "SkipGlyphGeneration").as_bool().unwrap_or(false),
        ..SheetGrid::default()
    };

    let Some(image_name) = field(&root, "FilePath").as_str() else {
        return Err(ArtErrorKind::other("it has no FilePath"));
    };
    let image_path = resolve_reference(path, image_name.trim_start_matches("res:"));
    let bytes = assets.read(&image_path).map_err(|error| {
        let cause = error.cause;
        ArtErrorKind::Other(format!(
            "cannot read the image {image_name}, which should hold its glyphs of {tile} pixels: {cause}"
        ))
    })?;
    let picture = decode_image(&bytes).map_err(|error| ArtErrorKind::in_file(image_name, error))?;
    let font = Font::from_sheet(picture, grid).map_err(|error| ArtErrorKind::in_file(image_name, error))?;

    with_named_glyphs(font, &root)
}

fn check_depth(text: &str) -> Result<(), ArtErrorKind> {
    let mut depth: usize = 0;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(ArtErrorKind::Other(format!(
                "it is nested more deeply than the limit of {MAX_DEPTH}"
            )));
        }
    }
    Ok(())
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
