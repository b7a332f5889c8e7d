//! The `print` command.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::{Error, Result};

use crate::output::{check_format, counted, fault_in, save, to_stdout, warn};

#[derive(clap::Args)]
pub struct Print {
    /// The text, such as '[c:r f:gold]Treasure[c:u] ahead'
    #[arg(allow_hyphen_values = true)]
    markup: String,
    /// Draw it to a .png, .ans, .xp, .txt or .json file, just as large as the text
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(check_format))]
    output: Option<PathBuf>,
    /// Read BBCode, such as '[b]Treasure[/b] ahead'
    #[arg(long)]
    bbcode: bool,
    /// Draw it in the large letters of a TheDraw font, in the colours that it begins with
    #[arg(long, value_name = "FILE.tdf")]
    banner: Option<PathBuf>,
    /// Which of that file's fonts, from 0
    #[arg(long, value_name = "N", requires = "banner", default_value_t)]
    banner_index: usize,
    /// Refuse a bad tag, where it would be printed as it stands
    #[arg(long)]
    strict: bool,
    /// When to print colours and styles
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    #[command(flatten)]
    fonts: runegrid::FontFlags,
}

impl Print {
    pub fn run(self) -> Result<()> {
        let parser = if self.bbcode { Markup::bbcode() } else { Markup::new() };
        let text = if self.strict { parser.parse_strict(&self.markup)? } else { parser.parse(&self.markup) };
        let mut cells = Surface::from_text(&text);
        if cells.size() != text.size() {
            return Err(Error::new(format!("the text takes {} cells, which no surface holds", text.size())));
        }
        if let Some(path) = &self.banner {
            let (banners, words) =
                (Banner::load_all(&Folder::default(), path)?, cells.text_rows().join("\n"));
            let too_few =
                || fault_in(path, format!("it has {}, counted from 0", counted(banners.len(), "font")));
            let banner = banners.get(self.banner_index).ok_or_else(too_few)?;
            let missing: std::collections::BTreeSet<_> =
                words.chars().filter(|&character| !banner.has(character)).collect();
            if !missing.is_empty() {
                warn(format!("the font has no {}", Printable(String::from_iter(missing))));
            }
            let first = cells.get((0, 0)).unwrap_or_default();
            cells = banner.draw(&words, first.foreground.on(first.background))?;
        }
        match self.output {
            Some(path) => save(cells, &self.fonts.load()?.unwrap_or_else(Font::built_in), &path),
            None => to_stdout(&cells, self.color),
        }
    }
}
