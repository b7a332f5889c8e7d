//! The first line of a font, such as `flf2a$ 6 5 16 15 11 0 24463`.

use super::layout::{Fit, Layout, Rules};
use crate::error::ArtErrorKind;

/// How the fonts of FIGlet and of TOIlet begin.
const SIGNATURES: [&str; 2] = ["flf2", "tlf2"];
const MAX_HEIGHT: i64 = 512;

// The bits of the full layout, after the six that are rules.
const KERNS: i64 = 1 << 6;
const SMUSHES: i64 = 1 << 7;
/// `figlet` takes only these rules from the old layout, and not the one for hard blanks.
const OLD_RULES: i64 = 0b1_1111;

pub(super) struct Header {
    pub(super) height: usize,
    pub(super) comment_lines: usize,
    pub(super) layout: Layout,
}

impl Header {
    /// Reads a file's first `line`, or returns `None` if it is not that of a font.
    pub(super) fn parse(line: &str) -> Result<Option<Self>, ArtErrorKind> {
        let Some(rest) = SIGNATURES.iter().find_map(|signature| line.strip_prefix(signature)) else {
            return Ok(None);
        };
        let mut characters = rest.chars();
        let _version = characters.next();
        let Some(hard_blank) = characters.next() else {
            return Err(ArtErrorKind::Truncated);
        };

        let mut numbers =
            characters.as_str().split_ascii_whitespace().map_while(|word| word.parse::<i64>().ok());
        let mut required = |name: &str| {
            numbers
                .next()
                .ok_or_else(|| ArtErrorKind::Other(format!("line 1: the header has no number for {name}")))
        };
        let height = required("the height")?;
        required("the baseline")?;
        required("the longest line")?;
        let old_layout = required("the layout")?;
        let comment_lines = required("the lines of comment")?;
        let direction = numbers.next().unwrap_or(0);
        let full_layout = numbers.next().unwrap_or(full_layout_of(old_layout));

        if !(1..=MAX_HEIGHT).contains(&height) {
            let message =
                format!("line 1: the letters are {height} rows high, and must be from 1 to {MAX_HEIGHT}");
            return Err(ArtErrorKind::Other(message));
        }
        Ok(Some(Self {
            height: height as usize,
            comment_lines: comment_lines.clamp(0, i32::MAX.into()) as usize,
            layout: Layout { fit: fit_of(full_layout), hard_blank, is_right_to_left: direction != 0 },
        }))
    }
}

fn full_layout_of(old_layout: i64) -> i64 {
    match old_layout {
        ..0 => 0,
        0 => KERNS,
        1.. => SMUSHES | (old_layout & OLD_RULES),
    }
}

fn fit_of(full_layout: i64) -> Fit {
    if full_layout & SMUSHES != 0 {
        let rules = Rules::from_bits_truncate(full_layout as u8);
        if rules.is_empty() { Fit::UniversalSmushing } else { Fit::Smushing(rules) }
    } else if full_layout & KERNS != 0 {
        Fit::Kerning
    } else {
        Fit::FullWidth
    }
}
