//! Measuring the lines of art in a DOS code page, without drawing it.

use runegrid_core::Surface;

use crate::encoding::{END_OF_FILE, ESCAPE};

const BELL: u8 = 0x07;

/// How many columns each line of some art takes if it is never wrapped. Empty lines at its end are left out.
pub(super) struct LineWidths {
    widths: Vec<usize>,
}

impl LineWidths {
    /// Measures `body`, unless it moves the cursor about or has more lines than art may have rows.
    pub(super) fn of(body: &[u8]) -> Option<Self> {
        let art = body.split(|&byte| byte == END_OF_FILE).next()?;
        let mut widths = Vec::new();
        for line in art.split(|&byte| byte == b'\n') {
            if widths.len() > Surface::MAX_SIDE as usize {
                return None;
            }
            widths.push(width_of_line(line, widths.is_empty())?);
        }
        while widths.last() == Some(&0) {
            widths.pop();
        }
        Some(Self { widths })
    }

    /// The rows that the art takes under DOS, where a line break after a full row leaves a blank one.
    pub(super) fn rows_in_dos(&self, columns: usize) -> usize {
        let Some((last, earlier)) = self.widths.split_last() else { return 0 };
        let earlier_rows: usize = earlier.iter().map(|width| width / columns + 1).sum();
        earlier_rows + last.div_ceil(columns)
    }

    pub(super) fn rows_in_terminal(&self, columns: usize) -> usize {
        self.widths.iter().map(|width| width.div_ceil(columns).max(1)).sum()
    }

    /// The width of the longest line, if most lines have it. Art that counts on being wrapped has no such straight edge.
    pub(super) fn right_edge(&self) -> Option<usize> {
        let longest = *self.widths.iter().max()?;
        let full_lines = self.widths.iter().filter(|&&width| width == longest).count();
        let is_straight = full_lines > 1 && 2 * full_lines > self.widths.len();
        if is_straight { Some(longest) } else { None }
    }
}

fn width_of_line(line: &[u8], is_first: bool) -> Option<usize> {
    let mut parts = line.split(|&byte| byte == ESCAPE);
    let mut width = count_glyphs(parts.next()?);
    for part in parts {
        match part {
            [b'[', rest @ ..] => {
                let length = rest.iter().position(|byte| !(b'0'..=b'?').contains(byte))?;
                match rest[length] {
                    b'm' | b't' | b'h' | b'l' | b'K' => {}
                    b'C' => width += usize::from(count_in(&rest[..length])?),
                    // Art often begins by clearing the screen.
                    b'H' | b'J' if is_first && width == 0 => {}
                    _ => return None,
                }
                width += count_glyphs(&rest[length + 1..]);
            }
            // A link or a title runs to a bell, or else to the next escape.
            [b']', rest @ ..] => {
                if let Some(bell) = rest.iter().position(|&byte| byte == BELL) {
                    width += count_glyphs(&rest[bell + 1..]);
                }
            }
            [b'\\', text @ ..] | [b'(', b'B', text @ ..] => width += count_glyphs(text),
            _ => return None,
        }
    }
    Some(width)
}

fn count_glyphs(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte != b'\r').count()
}

/// The count of a move, which is 1 unless its `parameters` give more.
fn count_in(parameters: &[u8]) -> Option<u16> {
    if parameters.is_empty() {
        return Some(1);
    }
    let count: u16 = str::from_utf8(parameters).ok()?.parse().ok()?;
    Some(count.max(1))
}
