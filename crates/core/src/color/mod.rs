//! Colours: RGBA, the terminal's own default, and the terminal's palette.

mod gradient;
mod names;
mod palette;
mod parse;
pub(crate) mod rgba;

use std::fmt;

pub use gradient::Gradient;
pub use parse::ColorError;
pub(crate) use parse::PartialColor;
use rgba::{ALPHA, ALPHA_BITS, Rgba};

/// A colour, in four bytes: red, green, blue and alpha, or one that follows the player's terminal theme.
///
/// | Write | For |
/// |---|---|
/// | `Color::GOLD` | Any colour that CSS names |
/// | [`Color::hex`], [`Color::rgb`], [`Color::rgba`] | Any other colour |
/// | `"gold".parse()`, `"#ffd700".parse()` | A colour from a file |
/// | [`Color::DEFAULT`] | The terminal's own foreground or background |
/// | [`Color::indexed`] | An entry of the terminal's palette |
///
/// Draw in full colour: a terminal with fewer colours gets the nearest. A colour converts to the
/// [`Style`](crate::Style) with that foreground, and [`on`](Self::on) adds a background.
///
/// The game cannot see the player's theme. Mixing or fading a default or palette colour therefore starts from its usual
/// value, and produces a plain RGBA colour.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// assert_eq!(Color::hex(0xffd700), Color::GOLD);
/// assert_eq!(Color::BLACK.mix(Color::RED, 0.5), Color::rgb(127, 0, 0));
///
/// let mist = Color::WHITE.with_alpha(128);
/// assert_eq!(mist.over(Color::BLACK), Color::rgb(128, 128, 128));
/// ```
// The value is `0xAARRGGBB`. With alpha 0 the RGB bits are unused, so they encode `DEFAULT` and palette entries.
#[doc(alias = "Colour")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Color(u32);

const RGB_BITS: u32 = 0x00ff_ffff;
const DEFAULT_TAG: u32 = 0x0001_0000;
const INDEXED_TAG: u32 = 0x0002_0000;
const INDEX_BITS: u32 = 0x0000_00ff;

impl Color {
    /// No colour at all, so that what lies beneath shows.
    pub const TRANSPARENT: Self = Self(0);
    /// The terminal's own foreground or background. It is opaque.
    #[doc(alias = "RESET")]
    pub const DEFAULT: Self = Self(DEFAULT_TAG);
    /// What a [`Color::DEFAULT`] foreground is taken to be when it must be blended, or drawn in pixels.
    pub const ASSUMED_FOREGROUND: Self = Self::hex(0xcccccc);
    /// What a [`Color::DEFAULT`] background is taken to be when it must be blended, or drawn in pixels.
    pub const ASSUMED_BACKGROUND: Self = Self::BLACK;

    /// Makes an opaque colour from its three channels.
    #[inline]
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([255, red, green, blue]))
    }

    /// Makes a colour with an alpha from 0 (transparent) to 255 (opaque). With alpha 0 this returns [`Color::TRANSPARENT`].
    #[inline]
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        if alpha == 0 { Self::TRANSPARENT } else { Self(u32::from_be_bytes([alpha, red, green, blue])) }
    }

    /// Makes an opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self(ALPHA_BITS | rgb)
    }

    /// Makes the colour for an entry of the terminal's 256-colour palette. The first sixteen follow the player's theme.
    #[doc(alias = "ansi", alias = "palette")]
    pub const fn indexed(index: u8) -> Self {
        Self(INDEXED_TAG | index as u32)
    }

    /// Returns the colour's index in the terminal's palette, if it was made by [`Color::indexed`].
    #[inline]
    pub const fn index(self) -> Option<u8> {
        if self.0 & !INDEX_BITS == INDEXED_TAG { Some(self.0 as u8) } else { None }
    }

    /// Returns red, green, blue and alpha, or `None` if the colour is transparent, the default or a palette entry.
    #[inline]
    pub const fn channels(self) -> Option<[u8; 4]> {
        let [alpha, red, green, blue] = self.0.to_be_bytes();
        if alpha == 0 { None } else { Some([red, green, blue, alpha]) }
    }

    /// Returns red, green, blue and alpha. A palette entry is taken as its usual colour, and the default as light grey.
    #[inline]
    pub fn to_rgba(self) -> [u8; 4] {
        if let Some(channels) = self.channels() {
            channels
        } else if let Some(index) = self.index() {
            palette::to_rgba(index)
        } else if self == Self::DEFAULT {
            let [alpha, red, green, blue] = Self::ASSUMED_FOREGROUND.0.to_be_bytes();
            [red, green, blue, alpha]
        } else {
            [0; 4]
        }
    }

    #[inline]
    pub(crate) fn alpha(self) -> u8 {
        self.to_rgba()[ALPHA]
    }

    /// Returns whether the colour hides all that lies beneath it.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        // `DEFAULT` and palette entries have alpha 0 and non-zero RGB bits. Subtracting 1 lets one comparison test both facts.
        let follows_theme = self.0.wrapping_sub(1) < RGB_BITS;
        // `|` in place of `||` keeps a branch out of the loops that compose layers.
        self.has_full_alpha() | follows_theme
    }

    /// Returns this colour, or `assumed` if this is [`Color::DEFAULT`].
    // Public for the rasteriser and the writers of art.
    #[doc(hidden)]
    #[inline]
    pub fn or_assumed(self, assumed: Self) -> Self {
        if self == Self::DEFAULT { assumed } else { self }
    }

    /// Returns the colour with another alpha, from 0 (transparent) to 255 (opaque).
    pub fn with_alpha(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.to_rgba();
        Self::rgba(red, green, blue, alpha)
    }

    /// Returns the colour with its alpha multiplied by `opacity`, which is from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        if opacity >= 1.0 {
            return self;
        }
        let alpha = f32::from(self.alpha()) * opacity;
        self.with_alpha(alpha.round() as u8)
    }

    /// Returns what shows when this colour is laid over `below`.
    #[doc(alias = "blend")]
    #[inline]
    pub fn over(self, below: Self) -> Self {
        if self.is_opaque() || below == Self::TRANSPARENT {
            return self;
        }
        if self == Self::TRANSPARENT {
            return below;
        }
        let below = below.or_assumed(Self::ASSUMED_BACKGROUND);
        if below.has_full_alpha() {
            return self.over_rgb(below);
        }
        rgba::blend(self.to_rgba(), below.to_rgba()).into()
    }

    /// Whether the colour is opaque red, green and blue.
    #[inline]
    pub(crate) const fn has_full_alpha(self) -> bool {
        self.0 >= ALPHA_BITS
    }

    /// [`over`](Self::over) with no branch, for a colour that is not opaque over one that has full alpha.
    #[inline]
    pub(crate) fn over_rgb(self, below: Self) -> Self {
        Self(rgba::blend_on_opaque(self.0, below.0))
    }

    /// [`mix`](Self::mix) with no branch, for two colours with full alpha and an `amount` from 0 to 1.
    #[inline]
    pub(crate) fn mix_rgb(self, other: Self, amount: f32) -> Self {
        let mixed = |shift: u32| {
            rgba::lerp_in_range((self.0 >> shift) & 0xff, (other.0 >> shift) & 0xff, amount) << shift
        };
        Self(ALPHA_BITS | mixed(16) | mixed(8) | mixed(0))
    }

    /// Returns the colour that is `amount` of the way from this one to `other`, where `amount` is from 0 to 1.
    #[doc(alias = "lerp")]
    #[inline]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        if amount <= 0.0 || self == other {
            return self;
        }
        if amount >= 1.0 {
            return other;
        }
        let from = self.rgba_to_mix_with(other);
        let to = other.rgba_to_mix_with(self);
        rgba::lerp(from, to, amount).into()
    }

    /// The channels to use when mixing this colour with `other`. A transparent colour takes the hue of `other`, so that
    /// fading out does not pass through black.
    #[inline]
    fn rgba_to_mix_with(self, other: Self) -> Rgba {
        if self == Self::TRANSPARENT {
            let [red, green, blue, _] = other.to_rgba();
            [red, green, blue, 0]
        } else {
            self.to_rgba()
        }
    }

    /// Multiplies each channel by that of `other`, as a coloured light does. White changes nothing.
    pub fn multiply(self, other: Self) -> Self {
        rgba::multiply(self.to_rgba(), other.to_rgba()).into()
    }

    /// Returns how bright the colour looks, from 0 to 255.
    #[doc(alias = "luma", alias = "luminance")]
    pub fn brightness(self) -> u8 {
        let [red, green, blue, _] = self.to_rgba();
        // The weights are those of luma in BT.601, in 256ths.
        let weighted = 77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue);
        (weighted / 256) as u8
    }
}

/// Makes a colour from red, green, blue and alpha.
impl From<[u8; 4]> for Color {
    #[inline]
    fn from([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self::rgba(red, green, blue, alpha)
    }
}

/// Writes text that parses back to the same colour: `#rrggbb`, `#rrggbbaa`, `default`, or `palette` with an index.
impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(index) = self.index() {
            write!(formatter, "palette{index}")
        } else if *self == Self::DEFAULT {
            formatter.write_str("default")
        } else if self.is_opaque() {
            write!(formatter, "#{:06x}", self.0 & RGB_BITS)
        } else {
            write!(formatter, "#{:06x}{:02x}", self.0 & RGB_BITS, self.alpha())
        }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
