//! Colours: RGBA, the terminal's own default, and the terminal's palette.

mod gradient;
mod names;
mod parse;

use std::fmt;

pub use gradient::{Gradient, Shades};
pub use parse::ColorError;
pub(crate) use parse::parse_channels;

/// A colour in four bytes.
///
/// Besides RGBA it can be [`Color::DEFAULT`] or [`Color::indexed`], which follow the player's terminal theme.
///
/// ```
/// # use runegrid_core::Color;
/// assert_eq!(Color::hex(0xffd700), Color::GOLD);
/// assert_eq!(Color::WHITE.with_alpha(128).over(Color::BLACK), Color::rgb(128, 128, 128));
/// ```
// `0xAARRGGBB`. A colour with no alpha has no use for its channels, which leaves room for the special ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Color(u32);

const INDEXED: u32 = 0x0002_0000;

/// The first sixteen palette entries, as a VGA card shows them, in the terminal's order.
const SYSTEM_PALETTE: [u32; 16] = [
    0x000000, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa, 0x555555, 0xff5555,
    0x55ff55, 0xffff55, 0x5555ff, 0xff55ff, 0x55ffff, 0xffffff,
];

impl Color {
    /// Shows what lies beneath.
    pub const TRANSPARENT: Self = Self(0);
    /// The terminal's own foreground or background. It is opaque.
    pub const DEFAULT: Self = Self(0x0001_0000);
    /// What [`Color::DEFAULT`] text is taken to be when it must be blended, or drawn in pixels.
    pub const ASSUMED_FOREGROUND: Self = Self::hex(0xcccccc);
    /// What a [`Color::DEFAULT`] background is taken to be when it must be blended, or drawn in pixels.
    pub const ASSUMED_BACKGROUND: Self = Self::BLACK;

    /// An opaque colour.
    #[inline]
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([255, red, green, blue]))
    }

    /// A colour with an alpha from 0 (transparent) to 255 (opaque).
    #[inline]
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        if alpha == 0 { Self::TRANSPARENT } else { Self(u32::from_be_bytes([alpha, red, green, blue])) }
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// An entry of the terminal's 256-colour palette. The first sixteen follow the player's theme.
    pub const fn indexed(index: u8) -> Self {
        Self(INDEXED | index as u32)
    }

    /// The palette entry, if this is one.
    #[inline]
    pub const fn index(self) -> Option<u8> {
        if self.0 & !0xff == INDEXED { Some(self.0 as u8) } else { None }
    }

    /// The channels, if this is an RGBA colour that shows at all.
    #[inline]
    pub const fn channels(self) -> Option<[u8; 4]> {
        let [alpha, red, green, blue] = self.0.to_be_bytes();
        if alpha == 0 { None } else { Some([red, green, blue, alpha]) }
    }

    /// Red, green, blue and alpha. A palette entry gives its usual colour, and the default gives light grey.
    #[inline]
    pub fn to_rgba(self) -> [u8; 4] {
        match (self.channels(), self.index()) {
            (Some(channels), _) => channels,
            (_, Some(index)) => palette_color(index),
            _ if self == Self::DEFAULT => [0xcc, 0xcc, 0xcc, 255],
            _ => [0; 4],
        }
    }

    /// Whether nothing beneath shows through.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        // Everything but the run from transparent to the last translucent pattern, special colours aside.
        (self.0 >= 0xff00_0000) | (self.0.wrapping_sub(1) < 0x00ff_ffff)
    }

    /// This colour, or `assumed` if it is [`Color::DEFAULT`].
    #[inline]
    pub fn or_assumed(self, assumed: Self) -> Self {
        if self == Self::DEFAULT { assumed } else { self }
    }

    /// The same colour with another alpha.
    pub fn with_alpha(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.to_rgba();
        Self::rgba(red, green, blue, alpha)
    }

    /// The same colour, with its alpha multiplied by `opacity` (0 to 1).
    pub fn faded(self, opacity: f32) -> Self {
        if opacity >= 1.0 {
            self
        } else {
            self.with_alpha((f32::from(self.to_rgba()[3]) * opacity).round() as u8)
        }
    }

    /// This colour laid over `below`.
    #[inline]
    pub fn over(self, below: Self) -> Self {
        if self.is_opaque() || below == Self::TRANSPARENT {
            self
        } else if self == Self::TRANSPARENT {
            below
        } else {
            blend(self.to_rgba(), below.or_assumed(Self::ASSUMED_BACKGROUND).to_rgba()).into()
        }
    }

    /// The colour `amount` (0 to 1) of the way from this one to `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        if amount <= 0.0 || self == other {
            return self;
        } else if amount >= 1.0 {
            return other;
        }
        // Fading to nothing must not pass through black.
        let visible = |color: Self, hue: Self| match hue.to_rgba() {
            [red, green, blue, _] if color == Self::TRANSPARENT => [red, green, blue, 0],
            _ => color.to_rgba(),
        };
        let (from, to) = (visible(self, other), visible(other, self));
        std::array::from_fn(|i| (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * amount) as u8)
            .into()
    }

    /// Each channel scaled by that of `other`, as a tint does. White changes nothing.
    pub fn multiply(self, other: Self) -> Self {
        multiply(self.to_rgba(), other.to_rgba()).into()
    }

    /// How bright it looks, from 0 to 255.
    pub fn brightness(self) -> u8 {
        let [red, green, blue, _] = self.to_rgba().map(u32::from);
        ((77 * red + 150 * green + 29 * blue) >> 8) as u8
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self::rgba(red, green, blue, alpha)
    }
}

/// `#rrggbb`, `#rrggbbaa`, `default` or `palette` with an index: text that parses back to the same colour.
impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let packed = u32::from_be_bytes(self.to_rgba());
        match self.index() {
            Some(index) => write!(formatter, "palette{index}"),
            None if *self == Self::DEFAULT => formatter.write_str("default"),
            None if self.is_opaque() => write!(formatter, "#{:06x}", packed >> 8),
            None => write!(formatter, "#{packed:08x}"),
        }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

fn palette_color(index: u8) -> [u8; 4] {
    match index {
        0..16 => (SYSTEM_PALETTE[usize::from(index)] << 8 | 255).to_be_bytes(),
        16..232 => {
            let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
            let cube = index - 16;
            [level(cube / 36), level(cube / 6 % 6), level(cube % 6), 255]
        }
        _ => {
            let grey = 8 + 10 * (index - 232);
            [grey, grey, grey, 255]
        }
    }
}

/// `above` over `below`, both with straight alpha.
#[inline]
pub(crate) fn blend(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    let above_share = u32::from(above[3]) * 255;
    let below_share = u32::from(below[3]) * u32::from(255 - above[3]);
    let total = above_share + below_share;
    if total == 0 {
        return [0; 4];
    }
    let channel = |i: usize| {
        ((u32::from(above[i]) * above_share + u32::from(below[i]) * below_share + total / 2) / total) as u8
    };
    [channel(0), channel(1), channel(2), ((total + 127) / 255) as u8]
}

#[inline]
pub(crate) fn multiply(color: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|i| ((u16::from(color[i]) * u16::from(tint[i]) + 127) / 255) as u8)
}
