//! The `print` command.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use runegrid::art::{CellFormat, save_cells_in};
use runegrid::prelude::*;
use runegrid::terminal::{color_depth, encode_lines};
use runegrid::{Error, Result};

#[derive(clap::Args)]
pub struct Print {
    /// The text, such as '[c:r f:gold]Treasure[c:u] ahead'
    #[arg(allow_hyphen_values = true)]
    markup: String,
    /// Draw it to a .txt, .json or .png file, just as large as the text
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(check_format))]
    output: Option<PathBuf>,
    /// Read BBCode, such as '[b]Treasure[/b] ahead'
    #[arg(long)]
    bbcode: bool,
    /// Refuse a bad tag, where it would be printed as it stands
    #[arg(long)]
    strict: bool,
    /// When to print colours and styles
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    #[command(flatten)]
    fonts: runegrid::FontFlags,
}

pub fn check_format(path: PathBuf) -> io::Result<PathBuf> {
    CellFormat::of(&path).map(|_| path).map_err(|error| error.cause)
}

impl Print {
    pub fn run(self) -> Result<()> {
        let parser = if self.bbcode { Markup::bbcode() } else { Markup::new() };
        let text = if self.strict { parser.parse_strict(&self.markup)? } else { parser.parse(&self.markup) };
        let cells = Surface::from_text(&text);
        if cells.size() != text.size() {
            return Err(Error::new(format!("the text takes {} cells, which no surface holds", text.size())));
        }
        match self.output {
            Some(path) => {
                Ok(save_cells_in(&cells, &self.fonts.load([&*path])?.unwrap_or_else(Font::built_in), &path)?)
            }
            None => to_stdout(&cells, self.color),
        }
    }
}

/// Prints `cells` in colour on a terminal, and as plain text into a pipe.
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
