//! REXPaint's `.xp`.

use std::io::{self, BufReader, Read};

use flate2::bufread::GzDecoder;
use runegrid_core::{Color, Glyph, Size, Surface};

use crate::artwork::{ArtLayer, Artwork};
use crate::budget::CellBudget;
use crate::error::ArtErrorKind;
use crate::palette::REXPAINT_TRANSPARENT;

/// Codes below this are tiles of a font. From here they are Unicode, as libtcod writes them.
const FIRST_UNICODE: u32 = 0x400;
const MAX_LAYERS: i32 = 1024;

pub(super) fn read(packed: &[u8]) -> Result<Artwork, ArtErrorKind> {
    // The file is decompressed only as far as it is read, so the limit on cells also limits decompression.
    let file = &mut BufReader::new(GzDecoder::new(packed));

    // A version comes first, and is negative. The first releases wrote none.
    let first = read_i32(file)?;
    let layer_count = if first < 0 { read_i32(file)? } else { first };
    if !(1..=MAX_LAYERS).contains(&layer_count) {
        return Err(ArtErrorKind::Other(format!(
            "it claims {layer_count} layers, so it is not REXPaint art"
        )));
    }

    let mut budget = CellBudget::new();
    let mut layers = Vec::new();
    for _ in 0..layer_count {
        layers.push(read_layer(file, &mut budget)?);
    }

    // Reading to the end makes the decoder verify the checksum.
    file.read(&mut [0]).map_err(|error| ArtErrorKind::Other(format!("it is damaged: {error}")))?;
    Ok(Artwork::from_layers(layers))
}

fn read_layer(file: &mut impl Read, budget: &mut CellBudget) -> Result<ArtLayer, ArtErrorKind> {
    let width = read_i32(file)?;
    let height = read_i32(file)?;
    let size = Size::new(width, height);
    budget.spend(size)?;

    let mut cells = Surface::new(size);
    // The cells come column by column.
    for x in 0..width {
        for y in 0..height {
            let glyph = glyph_of(u32::from_le_bytes(read_array(file)?));
            let foreground = read_color(file)?;
            let background = read_color(file)?;
            if background != REXPAINT_TRANSPARENT {
                cells.put((x, y), glyph, foreground.on(background));
            }
        }
    }
    Ok(ArtLayer::from(cells))
}

fn glyph_of(code: u32) -> Glyph {
    if code < FIRST_UNICODE {
        return Glyph::tile(code as u16);
    }
    match char::from_u32(code).map(Glyph::from) {
        Some(glyph) if !glyph.is_wide() => glyph,
        _ => Glyph::REPLACEMENT,
    }
}

fn read_color(file: &mut impl Read) -> Result<Color, ArtErrorKind> {
    let [red, green, blue] = read_array(file)?;
    Ok(Color::rgb(red, green, blue))
}

fn read_i32(file: &mut impl Read) -> Result<i32, ArtErrorKind> {
    read_array(file).map(i32::from_le_bytes)
}

fn read_array<const N: usize>(file: &mut impl Read) -> Result<[u8; N], ArtErrorKind> {
    let mut bytes = [0; N];
    match file.read_exact(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(ArtErrorKind::Truncated),
        Err(error) => Err(ArtErrorKind::Other(format!("it is damaged, or not REXPaint art: {error}"))),
    }
}
