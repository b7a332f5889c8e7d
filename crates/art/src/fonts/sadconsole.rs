//! SadConsole's `.font`: loose JSON that describes a sheet.

use std::path::Path;

use runegrid_core::{Assets, Flip, Size, resolve_reference};
use runegrid_raster::{Font, SheetGrid};
use serde_json::Value;

use crate::images::decode_image;

/// Keys may be in any case.
fn field<'a>(object: &'a Value, name: &str) -> &'a Value {
    let found =
        object.as_object().and_then(|fields| fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)));
    found.map_or(&Value::Null, |(_, value)| value)
}

/// Numbers may be in quotes. One that is not there is 0.
fn number(object: &Value, name: &str) -> Result<i32, String> {
    let found = match field(object, name) {
        Value::Null => Some(0.0),
        Value::String(text) => text.trim().parse().ok(),
        value => value.as_f64(),
    };
    found
        .filter(|value| (0.0..=2e6).contains(value))
        .map(|value| value as i32)
        .ok_or_else(|| format!("{name} is not a number in range"))
}

fn mirror(definition: &Value) -> Flip {
    let (bits, names) = (
        number(definition, "Mirror").unwrap_or(0),
        field(definition, "Mirror").as_str().unwrap_or("").to_lowercase(),
    );
    let flips = [(1, "vertical", Flip::VERTICAL), (2, "horizontal", Flip::HORIZONTAL)];
    flips
        .into_iter()
        .filter(|(bit, name, _)| bits & bit != 0 || names.contains(name))
        .map(|(.., flip)| flip)
        .collect()
}

pub(super) fn read(assets: &dyn Assets, path: &Path, text: &str) -> Result<Font, String> {
    let depths = text.bytes().scan(0, |depth, byte| {
        *depth +=
            i32::from(matches!(byte, b'[' | b'{')) - i32::from(matches!(byte, b']' | b'}') && *depth > 0);
        Some(*depth)
    });
    if depths.max() > Some(64) {
        return Err("it is nested more deeply than the limit of 64".to_owned());
    }
    let root: Value = json5::from_str(text).map_err(|error| error.to_string())?;
    let tile = Size::new(number(&root, "GlyphWidth")?, number(&root, "GlyphHeight")?);
    let mapping = field(&root, "Mapping").as_array().into_iter().flatten();
    let grid = SheetGrid {
        tile: Some(tile),
        padding: number(&root, "GlyphPadding")?,
        count: Size::new(number(&root, "Columns")?, number(&root, "Rows")?),
        mapping: mapping
            .map(|pair| Ok((number(pair, "From")? as u32, number(pair, "To")? as u32)))
            .collect::<Result<_, String>>()?,
        only_mapped: *field(&root, "SkipGlyphGeneration") == true,
        ..SheetGrid::default()
    };
    let definitions = field(&root, "GlyphDefinitions")
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| value.is_object());
    let names = definitions.map(|(name, definition)| {
        Ok((name.clone(), (number(definition, "Glyph")? as u16, mirror(definition))))
    });

    let name = field(&root, "FilePath").as_str().ok_or("it has no FilePath")?;
    let bytes = assets.read(&resolve_reference(path, name.trim_start_matches("res:"))).map_err(|error| {
        format!(
            "cannot read the image {name}, which should hold its glyphs of {tile} pixels: {}",
            error.cause
        )
    })?;
    let picture = decode_image(&bytes).map_err(|error| format!("{name}: {error}"))?;
    let font = Font::from_sheet(picture, grid).map_err(|error| format!("{name}: {error}"))?;
    Ok(font.with_names(names.collect::<Result<Vec<_>, String>>()?))
}
