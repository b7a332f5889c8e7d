//! Reading the values of flags.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use runegrid_art::CellFormat;
use runegrid_core::Size;
use runegrid_engine::Game;
use runegrid_raster::SheetLayout;

/// Reads a size in the form of `--size`, such as `80x24`, for a flag of your own.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Game::MAX_SIDE).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("give columns and rows from 1 to {}, as in 80x24", Game::MAX_SIDE))
}

pub(crate) fn parse_ticks(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|ticks| (1..1 << 40).contains(ticks)).ok_or("give a whole number from 1 up")
}

pub(crate) fn screenshot_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match CellFormat::of(&path) {
        Ok(_) => Ok(path),
        Err(error) => Err(error.cause),
    })
}

pub(crate) fn layout_parser() -> impl TypedValueParser<Value = SheetLayout> {
    PossibleValuesParser::new(["cp437", "tcod"])
        .map(|name| if name == "tcod" { SheetLayout::Tcod } else { SheetLayout::Cp437 })
}
