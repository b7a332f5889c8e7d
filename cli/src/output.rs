//! What the commands write: files, cells on standard output, warnings and faults.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use runegrid::art::{CellFormat, check_not_an_input, save_png};
use runegrid::prelude::*;
use runegrid::terminal::{color_depth, encode_lines};
use runegrid::text::Printable;
use runegrid::{Error, Result};

pub fn check_format(path: PathBuf) -> io::Result<PathBuf> {
    CellFormat::of(&path).map(|_| path).map_err(|error| error.cause)
}

pub fn fault_in(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("{}: {cause}", Printable(path.display())))
}

pub fn warn(warning: impl Display) {
    _ = writeln!(io::stderr(), "runegrid: warning: {warning}");
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes `picture` to `output`, unless the command has read that file.
pub fn save_picture(picture: &Picture, output: &Path) -> Result<()> {
    check_not_an_input(output)?;
    Ok(save_png(picture, output)?)
}

/// Writes `art` to `output`, unless the command has read that file, and says which glyphs it could not hold.
pub fn save(art: impl Into<Artwork>, font: &Font, output: &Path) -> Result<()> {
    check_not_an_input(output)?;
    let replacements = art.into().save(output, font)?;
    if !replacements.is_empty() {
        warn(fault_in(output, replacements));
    }
    Ok(())
}

/// Prints `cells`. Left to itself, it does so in colour on a terminal, and as plain text into a pipe.
pub fn to_stdout(cells: &Surface, color: clap::ColorChoice) -> Result<()> {
    let colored = match color {
        clap::ColorChoice::Auto => {
            io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        }
        choice => choice == clap::ColorChoice::Always,
    };
    let colors = color_depth(|name| std::env::var(name).ok());
    let bytes = if colored { encode_lines(cells, colors) } else { cells.to_string().into_bytes() };
    Ok(io::stdout().write_all(&bytes)?)
}
