//! REXPaint's `.xp`.

use std::io::{BufReader, ErrorKind, Read};

use runegrid_core::{Color, Glyph, Size, Surface};

use crate::artwork::{ArtFrame, Artwork};
use crate::error::{Budget, Fault};

/// Codes below this are tiles of a font. From here they are Unicode, as libtcod writes them.
const FIRST_UNICODE: u32 = 0x400;

fn bytes<const N: usize>(file: &mut impl Read) -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => Fault::CutShort,
        _ => Fault::Other(format!("it is damaged, or not REXPaint art: {error}")),
    })
}

pub(super) fn read(packed: &[u8]) -> Result<Artwork, Fault> {
    // It is unpacked only as far as it is read, so the limit on cells is a limit on that too.
    let file = &mut BufReader::new(flate2::bufread::GzDecoder::new(packed));
    let count = match i32::from_le_bytes(bytes(file)?) {
        // A version is negative. The first releases wrote none.
        ..0 => i32::from_le_bytes(bytes(file)?),
        count => count,
    };
    if !(1..=1024).contains(&count) {
        return Err(Fault::Other(format!("it claims {count} layers, so it is not REXPaint art")));
    }
    let (mut budget, mut layers) = (Budget::new(), Vec::new());
    for _ in 0..count {
        let size =
            budget.spend(Size::new(i32::from_le_bytes(bytes(file)?), i32::from_le_bytes(bytes(file)?)))?;
        let mut cells = Surface::new(size);
        for at in (0..size.width).flat_map(|x| (0..size.height).map(move |y| (x, y))) {
            let glyph = match u32::from_le_bytes(bytes(file)?) {
                code @ ..FIRST_UNICODE => Glyph::tile(code as u16),
                code => char::from_u32(code)
                    .map(Glyph::from)
                    .filter(|glyph| !glyph.is_wide())
                    .unwrap_or(Glyph::REPLACEMENT),
            };
            let [front, back] =
                [bytes(file)?, bytes(file)?].map(|[red, green, blue]| Color::rgb(red, green, blue));
            if back != crate::write::REXPAINT_CLEAR {
                cells.put(at, glyph, front.on(back));
            }
        }
        layers.push(cells.into());
    }
    // Reading to the end is what compares the checksum.
    file.read(&mut [0]).map_err(|error| Fault::Other(format!("it is damaged: {error}")))?;
    Ok(Artwork { frames: vec![ArtFrame::still(layers)], ..Artwork::default() })
}
