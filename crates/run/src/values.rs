//! Reading the values of flags.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use runegrid_art::CellFormat;
use runegrid_core::Size;
use runegrid_engine::Game;
use runegrid_raster::SheetLayout;

/// Centuries of play, and far from where sums of ticks would overflow.
const MAX_TICKS: u64 = (1 << 40) - 1;

/// Reads a size in the form of `--size`, such as `80x24`, for a flag of your own. It needs the feature `flags`.
///
/// # Errors
///
/// Returns a message for the user, unless `text` is two numbers from 1 to [`Game::MAX_SIDE`] with an `x` between them.
pub fn parse_size(text: &str) -> Result<Size, String> {
    if let Some((width, height)) = text.split_once(['x', 'X'])
        && let Ok(width @ 1..=Game::MAX_SIDE) = width.parse()
        && let Ok(height @ 1..=Game::MAX_SIDE) = height.parse()
    {
        return Ok(Size::new(width, height));
    }
    Err(format!("give columns and rows from 1 to {}, as in 80x24", Game::MAX_SIDE))
}

pub(crate) fn parse_ticks(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(ticks @ 1..=MAX_TICKS) => Ok(ticks),
        _ => Err("give a whole number from 1 up"),
    }
}

pub(crate) fn screenshot_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match CellFormat::of(&path) {
        Ok(_) => Ok(path),
        Err(error) => Err(error.cause),
    })
}

pub(crate) fn layout_parser() -> impl TypedValueParser<Value = SheetLayout> {
    PossibleValuesParser::new(["cp437", "columns", "tcod"]).map(|name| match name.as_str() {
        "columns" => SheetLayout::Cp437Columns,
        "tcod" => SheetLayout::Tcod,
        _ => SheetLayout::Cp437,
    })
}

/// Accepts the path of a WAV file.
#[cfg(feature = "sound")]
pub(crate) fn wav_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_wav = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"));
        if is_wav { Ok(path) } else { Err("sound is saved as WAV, so the name must end in .wav") }
    })
}
