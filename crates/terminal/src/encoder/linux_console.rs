//! Bright colours on the Linux console.
//!
//! The console keeps three bits of each colour. It reads codes 90 to 97 as a dark colour and bold, which then stays on, and
//! codes 100 to 107 as a dark colour alone. The fourth bit of the text's colour is bold, and that of the background is
//! blink, which a console on a framebuffer shows as brightness. Reverse video swaps only the three bits.

use runegrid_core::{Attributes, Cell, Color};

use super::palette::{BRIGHT_BIT, is_bright};
use super::pen::BLINK;

/// `cell`, which has 16 colours, with its brightness spelled out as attributes.
pub(super) fn for_linux_console(mut cell: Cell) -> Cell {
    let is_reversed = cell.attributes.contains(Attributes::REVERSE);
    let text = if is_reversed { cell.background } else { cell.foreground };
    let behind_text = if is_reversed { cell.foreground } else { cell.background };

    // Bold and dim are one setting, and dim is dark grey whatever the colour. The dark colour is nearer to what is meant.
    if is_bright(text) {
        let was_dim = cell.attributes.contains(Attributes::DIM);
        cell.attributes.remove(Attributes::DIM);
        cell.attributes.set(Attributes::BOLD, !was_dim);
    } else if cell.attributes.contains(Attributes::DIM) || would_hide_if_bold(text, behind_text) {
        cell.attributes.remove(Attributes::BOLD);
    }
    if is_bright(behind_text) {
        cell.attributes.insert(BLINK);
    }

    // A bright background keeps its code, which does no harm, so that the encoder can tell two spaces apart by it.
    if let Some(index) = cell.foreground.index() {
        cell.foreground = Color::indexed(index & !BRIGHT_BIT);
    }
    cell
}

/// Whether the bright form of `text` is the colour behind it.
fn would_hide_if_bold(text: Color, behind_text: Color) -> bool {
    text.index().is_some_and(|index| behind_text.index() == Some(index | BRIGHT_BIT))
}
