//! The font that a SAUCE record names, such as "IBM VGA50 866" or "Amiga Topaz 2+".

use runegrid_core::Size;
use runegrid_raster::Font;

use super::code_page::CodePage;

/// The height in pixels of the VGA's usual glyphs. The Amiga's are drawn at this height too, as its pixels were tall.
const USUAL_HEIGHT: i32 = 16;

/// What the name of a font says. The glyphs themselves are not ours to give out.
#[derive(Clone, Debug)]
pub(crate) struct NamedFont {
    /// The name as the record has it.
    pub(super) name: Vec<u8>,
    pub(crate) code_page: CodePage,
    glyph_height: i32,
}

impl NamedFont {
    /// The font that the record's `field` names, if it is known.
    pub(super) fn parse(field: &[u8]) -> Option<Self> {
        let name = field.split(|&byte| byte == 0).next()?.trim_ascii();
        let capitals = String::from_utf8_lossy(name).to_ascii_uppercase();
        let mut words = capitals.split_ascii_whitespace();

        let (code_page, glyph_height) = match words.next()? {
            "AMIGA" => (CodePage::amiga(), USUAL_HEIGHT),
            "IBM" => {
                let glyph_height = height_of_mode(words.next()?)?;
                (words.next().and_then(CodePage::named).unwrap_or_else(CodePage::cp437), glyph_height)
            }
            _ => return None,
        };
        Some(Self { name: name.to_vec(), code_page, glyph_height })
    }

    /// `font`, with cells that are as much shorter or taller than usual as this font's are.
    pub(crate) fn fit(&self, font: &Font) -> Font {
        let Size { width, height } = font.cell_size();
        font.clone().with_cell_size((width, height * self.glyph_height / USUAL_HEIGHT))
    }
}

fn height_of_mode(mode: &str) -> Option<i32> {
    match mode {
        "VGA" => Some(USUAL_HEIGHT),
        "VGA50" | "EGA43" => Some(8),
        "EGA" => Some(14),
        "VGA25G" => Some(19),
        _ => None,
    }
}
