//! The `print` command.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use runegrid::prelude::*;
use runegrid::text::Printable;
use runegrid::{Error, FontFlags, Result};

use crate::files::banner;
use crate::flags::output_path_parser;
use crate::output::{counted, error_in, print_cells, save_art, warn};

#[derive(clap::Args)]
pub struct Print {
    /// The text, such as '[c:r f:gold]Treasure[c:u] ahead'
    #[arg(allow_hyphen_values = true)]
    markup: String,
    /// Draw it to a .png, .ans, .xp, .txt or .json file, just as large as the text
    #[arg(short, long, value_name = "OUT", value_parser = output_path_parser())]
    output: Option<PathBuf>,
    /// Read BBCode, such as '[b]Treasure[/b] ahead'
    #[arg(long)]
    bbcode: bool,
    /// Draw it in the large letters of a FIGlet, TOIlet or TheDraw font, in the colours of its first character
    #[arg(long, value_name = "FILE")]
    banner: Option<PathBuf>,
    /// Which of a TheDraw file's fonts, from 0
    #[arg(long, value_name = "N", requires = "banner", default_value_t)]
    banner_index: usize,
    /// Fail on a bad tag, instead of printing it as text
    #[arg(long)]
    strict: bool,
    /// When to print colours and styles
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    #[command(flatten)]
    fonts: FontFlags,
}

impl Print {
    pub fn run(self) -> Result<()> {
        let mut cells = self.draw_markup()?;
        if let Some(path) = &self.banner {
            let banner = load_banner(path, self.banner_index)?;
            cells = enlarge(&cells, &banner)?;
        }

        match self.output {
            Some(path) => {
                let font = self.fonts.load()?.unwrap_or_else(Font::built_in);
                save_art(cells, &font, &path)
            }
            None => print_cells(&cells, self.color),
        }
    }

    fn draw_markup(&self) -> Result<Surface> {
        let parser = if self.bbcode { Markup::bbcode() } else { Markup::new() };
        let text = if self.strict { parser.parse_strict(&self.markup)? } else { parser.parse(&self.markup) };
        let cells = Surface::from_text(&text);
        if cells.size() != text.size() {
            return Err(Error::new(format!("the text takes {} cells, which no surface holds", text.size())));
        }
        Ok(cells)
    }
}

fn load_banner(path: &Path, index: usize) -> Result<Banner> {
    let mut banners = banner::load(path)?;
    if index >= banners.len() {
        return Err(error_in(path, format!("it has {}, counted from 0", counted(banners.len(), "font"))));
    }
    Ok(banners.swap_remove(index))
}

/// The text of `cells` in the letters of `banner`, and in the colours of its first cell.
fn enlarge(cells: &Surface, banner: &Banner) -> Result<Surface> {
    let text = cells.text_rows().join("\n");
    let missing: BTreeSet<char> = text.chars().filter(|&character| !banner.has(character)).collect();
    if !missing.is_empty() {
        let missing: String = missing.into_iter().collect();
        warn(format!("the font has no {}", Printable(missing)));
    }
    let first = cells.get((0, 0)).unwrap_or_default();
    Ok(banner.draw(&text, first.foreground.on(first.background))?)
}
