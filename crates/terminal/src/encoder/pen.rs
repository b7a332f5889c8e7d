//! The terminal's current colours and text styles, and the SGR (Select Graphic Rendition) sequences that change them.

use runegrid_core::{Attributes, Cell, Color, Glyph};

use super::palette::is_bright;
use super::sequence::{CSI, Plane, SequenceWriter};

/// The last byte of an SGR sequence.
const SELECT_GRAPHIC_RENDITION: u8 = b'm';
/// The code that turns off every style and both colours.
const RESET_CODE: u8 = 0;
/// The whole sequence that turns off every style and both colours.
pub(super) const RESET: &[u8; 3] = b"\x1b[m";

/// An attribute that no game has. It gives the Linux console its bright backgrounds.
pub(super) const BLINK: Attributes = Attributes::from_bits_retain(1 << 15);

const STYLE_CODES: [(Attributes, u8); 7] = [
    (Attributes::BOLD, 1),
    (Attributes::DIM, 2),
    (Attributes::ITALIC, 3),
    (Attributes::UNDERLINE, 4),
    (BLINK, 5),
    (Attributes::REVERSE, 7),
    (Attributes::STRIKETHROUGH, 9),
];

/// The foreground of a pen that has only spaces to draw, for which any will do.
pub(super) const UNDECIDED: Color = Color::TRANSPARENT;

/// Roughly the bytes that set a colour of each kind.
const RGB_BYTES: usize = 17;
const PALETTE_BYTES: usize = 10;
const SIXTEEN_COLOR_BYTES: usize = 5;

/// The colours and styles that the terminal will give the next glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    foreground: Color,
    background: Color,
    styles: Attributes,
}

impl Default for Pen {
    fn default() -> Self {
        Self { foreground: Color::DEFAULT, background: Color::DEFAULT, styles: Attributes::empty() }
    }
}

impl Pen {
    /// The pen that draws `cell` with the fewest changes from this pen.
    #[inline(always)]
    pub(super) fn for_cell(self, cell: Cell) -> Self {
        let is_space = cell.glyph == Glyph::SPACE;
        let has_visible_style = cell.attributes.intersects(Attributes::VISIBLE_ON_SPACE);
        #[expect(
            clippy::needless_bitwise_bool,
            reason = "`&&` is a branch, which is mispredicted at each word of a text"
        )]
        let hides_foreground = is_space & !has_visible_style;
        Self {
            foreground: if hides_foreground { self.foreground } else { cell.foreground },
            background: cell.background,
            styles: cell.attributes.difference(Attributes::FLIPS),
        }
    }

    /// The pen that draws `cell`. If the cell shows no foreground, the pen leaves that undecided.
    #[inline(always)]
    pub(super) fn undecided_for(cell: Cell) -> Self {
        Self { foreground: UNDECIDED, ..Self::default() }.for_cell(cell)
    }

    /// This pen, with the foreground of `current` if its own is undecided.
    #[inline(always)]
    pub(super) fn decided_by(self, current: Self) -> Self {
        let foreground = if self.foreground == UNDECIDED { current.foreground } else { self.foreground };
        Self { foreground, ..self }
    }

    /// Returns whether this pen can draw `cell` too, and if so lets the cell decide an undecided foreground.
    #[inline(always)]
    pub(super) fn take_on(&mut self, cell: Cell) -> bool {
        let needed = self.for_cell(cell);
        let can_draw = self.decided_by(needed) == needed;
        if can_draw {
            *self = needed;
        }
        can_draw
    }

    /// A number of `bits` bits, which is the same for all pens with one foreground and the same styles.
    #[inline(always)]
    pub(super) fn foreground_hash(self, bits: u32) -> usize {
        // Spaces on two backgrounds with one hash are kept apart by this.
        let color = if self.foreground == UNDECIDED { self.background } else { self.foreground };
        hash(bytemuck::cast::<_, u32>(color) ^ u32::from(self.styles.bits()), bits)
    }

    /// A number of `bits` bits, which is the same for all pens with one background.
    #[inline(always)]
    pub(super) fn background_hash(self, bits: u32) -> usize {
        hash(bytemuck::cast(self.background), bits)
    }

    /// Roughly the bytes that change this pen to `wanted`.
    #[inline(always)]
    pub(super) fn estimate_change(self, wanted: Self) -> usize {
        let changes_styles = self.styles != wanted.styles;
        let bytes_for = |old: Color, new: Color| {
            let bytes = match (new.channels(), new.index()) {
                (Some(_), _) => RGB_BYTES,
                (None, Some(16..)) => PALETTE_BYTES,
                (None, _) => SIXTEEN_COLOR_BYTES,
            };
            bytes * usize::from((old != new) | changes_styles)
        };
        bytes_for(self.foreground, wanted.foreground) + bytes_for(self.background, wanted.background)
    }

    pub(super) fn has_bright_foreground(self) -> bool {
        is_bright(self.foreground)
    }

    /// Changes the pen to `wanted`, writing at most one sequence.
    #[inline(always)]
    pub(super) fn change_to(&mut self, wanted: Self, writer: &mut SequenceWriter) {
        if *self == wanted {
            return;
        }
        writer.push(CSI);
        if self.styles != wanted.styles {
            self.change_styles(wanted.styles, writer);
        }
        if self.foreground != wanted.foreground {
            writer.color(Plane::Foreground, wanted.foreground);
        }
        if self.background != wanted.background {
            writer.color(Plane::Background, wanted.background);
        }
        writer.finish(SELECT_GRAPHIC_RENDITION);
        *self = wanted;
    }

    /// Writes the parameters that change the styles to `wanted`. Removing a style takes a reset, which clears the
    /// colours too.
    #[inline(always)]
    fn change_styles(&mut self, wanted: Attributes, writer: &mut SequenceWriter) {
        if !wanted.contains(self.styles) {
            writer.small_parameter(RESET_CODE);
            *self = Self::default();
        }
        let added = wanted.difference(self.styles);
        for &(style, code) in &STYLE_CODES {
            if added.contains(style) {
                writer.small_parameter(code);
            }
        }
    }

    /// Goes back to the terminal's own colours, with no styles.
    #[inline(always)]
    pub(super) fn reset(&mut self, writer: &mut SequenceWriter) {
        if *self != Self::default() {
            writer.push(RESET);
            *self = Self::default();
        }
    }
}

/// Fibonacci hashing: the top `bits` bits of the product with 2^32 over the golden ratio.
#[inline(always)]
fn hash(value: u32, bits: u32) -> usize {
    (value.wrapping_mul(0x9e37_79b1) >> (u32::BITS - bits)) as usize
}
