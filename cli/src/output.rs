//! What the commands write: files, cells on standard output, warnings and errors.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ColorChoice;
use runegrid::art::save_png;
use runegrid::host::{color_depth, encode_lines};
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::{Error, Result};
use runegrid_art::check_not_an_input;

/// An error that begins with the name of the file that it is in.
pub fn error_in(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("{}: {cause}", Printable(path.display())))
}

pub fn warn(warning: impl Display) {
    // A warning that cannot be printed is no reason to stop.
    _ = writeln!(io::stderr(), "runegrid: warning: {warning}");
}

/// Formats a count with its noun, such as "1 frame" or "2 frames".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// Writes `picture` to `output`, unless the command has read that file.
pub fn save_picture(picture: &Picture, output: &Path) -> Result<()> {
    check_not_an_input(output)?;
    save_png(picture, output)?;
    Ok(())
}

/// Writes `art` to `output`, unless the command has read that file. Warns of any glyphs that the format cannot hold.
pub fn save_art(art: impl Into<Artwork>, font: &Font, output: &Path) -> Result<()> {
    check_not_an_input(output)?;
    let replacements = art.into().save(output, font)?;
    if !replacements.is_empty() {
        warn(error_in(output, replacements));
    }
    Ok(())
}

/// Prints `cells`. With [`ColorChoice::Auto`] they are in colour on a terminal, and plain text into a pipe.
pub fn print_cells(cells: &Surface, color: ColorChoice) -> Result<()> {
    let is_colored = match color {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
            io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
        }
    };
    let bytes = if is_colored {
        // A variable that is not Unicode counts as unset.
        let depth = color_depth(|name| env::var(name).ok());
        encode_lines(cells, depth)
    } else {
        cells.to_string().into_bytes()
    };
    io::stdout().write_all(&bytes)?;
    Ok(())
}
