//! Laying a quad's colours on a run of pixels.
//!
//! The loops here have no branches and take a pixel as one `u32`, so that the compiler does several pixels at once.

use runegrid_core::Pixel;

use crate::compose::batch::Quad;
use crate::pixel::round_to_byte;

/// The bits of a pixel that is read as a little-endian `u32`.
const ALPHA_BITS: u32 = 0xff00_0000;
const COLOR_BITS: u32 = 0x00ff_ffff;
const WHITE: u32 = u32::MAX;

/// The pixels that are tested together for whether they need blending. It is the width of the built-in font.
const GROUP: usize = 8;

/// What all the texels of a run have in common.
#[derive(Clone, Copy)]
pub(super) enum Coverage {
    Transparent,
    Opaque,
    Mixed,
}

impl Coverage {
    pub(super) fn of(texels: &[Pixel]) -> Self {
        let mut in_any = 0;
        let mut in_all = u32::MAX;
        for &texel in texels {
            in_any |= u32::from_le_bytes(texel);
            in_all &= u32::from_le_bytes(texel);
        }
        if is_transparent(in_any) {
            Self::Transparent
        } else if is_opaque(in_all) {
            Self::Opaque
        } else {
            Self::Mixed
        }
    }
}

/// The colours and the opacity of one quad.
pub(super) struct Brush {
    foreground: u32,
    background: u32,
    opacity: f32,
    /// Whether the foreground hides what is beneath it, and the background either does so too or is not there.
    is_solid: bool,
}

impl Brush {
    #[inline]
    pub(super) fn new(quad: &Quad, opacity: f32) -> Self {
        let foreground = u32::from_le_bytes(quad.foreground);
        let background = u32::from_le_bytes(quad.background);
        let has_plain_background = is_opaque(background) || is_transparent(background);
        let is_solid = opacity >= 1.0 && is_opaque(foreground) && has_plain_background;
        Self { foreground, background, opacity, is_solid }
    }

    /// Paints `pixels` as a quad with no texels does.
    #[inline]
    pub(super) fn paint_background(&self, pixels: &mut [Pixel]) {
        if self.opacity >= 1.0 && is_opaque(self.background) {
            pixels.fill(self.background.to_le_bytes());
        } else if !is_transparent(self.background) {
            let color = Channels::of(self.background).premultiplied().scaled(self.opacity);
            for pixel in pixels {
                *pixel = color.laid_on(*pixel);
            }
        }
    }

    /// Paints each of `pixels` with the texel at the same index.
    #[inline(always)]
    pub(super) fn paint(&self, pixels: &mut [Pixel], texels: &[Pixel]) {
        if !self.is_solid {
            self.blend(pixels, texels);
            return;
        }
        let (pixel_groups, last_pixels) = pixels.as_chunks_mut::<GROUP>();
        let (texel_groups, last_texels) = texels.as_chunks::<GROUP>();
        // With a copy of the texels, the compiler need not fear that writing a pixel changes one.
        for (pixels, &texels) in pixel_groups.iter_mut().zip(texel_groups) {
            self.paint_solid(pixels, &texels);
        }
        if !last_pixels.is_empty() {
            self.paint_solid(last_pixels, last_texels);
        }
    }

    /// Paints as [`paint`](Self::paint) does, but more quickly for knowing the `coverage` of `texels`.
    #[inline]
    pub(super) fn paint_with_coverage(&self, pixels: &mut [Pixel], texels: &[Pixel], coverage: Coverage) {
        match coverage {
            Coverage::Transparent => self.paint_background(pixels),
            Coverage::Opaque if self.is_solid && self.foreground == WHITE => pixels.copy_from_slice(texels),
            _ => self.paint(pixels, texels),
        }
    }

    #[inline(always)]
    fn paint_solid(&self, pixels: &mut [Pixel], texels: &[Pixel]) {
        if self.can_stamp(texels) {
            self.stamp(pixels, texels);
        } else {
            self.blend(pixels, texels);
        }
    }

    /// Whether each texel is transparent, or else opaque with it or the foreground white. So it is with a bitmap font, and
    /// with pixel art that has no tint.
    #[inline(always)]
    fn can_stamp(&self, texels: &[Pixel]) -> bool {
        let free_bits = if self.foreground == WHITE { COLOR_BITS } else { 0 };
        let mut wrong_bits = 0;
        for &texel in texels {
            let texel = u32::from_le_bytes(texel);
            wrong_bits |= if is_transparent(texel) { 0 } else { !(texel | free_bits) };
        }
        wrong_bits == 0
    }

    /// Gives the same pixels as [`blend`](Self::blend) with no arithmetic, where [`can_stamp`](Self::can_stamp) allows it.
    #[inline(always)]
    fn stamp(&self, pixels: &mut [Pixel], texels: &[Pixel]) {
        let kept_bits = if is_opaque(self.background) { 0 } else { u32::MAX };
        let background = self.background & !kept_bits;
        for (pixel, &texel) in pixels.iter_mut().zip(texels) {
            let texel = u32::from_le_bytes(texel);
            let behind = (u32::from_le_bytes(*pixel) & kept_bits) | background;
            // One of the two is white, so their product is the bits that both have.
            let product = texel & self.foreground;
            *pixel = if is_transparent(texel) { behind } else { product }.to_le_bytes();
        }
    }

    #[inline(never)]
    fn blend(&self, pixels: &mut [Pixel], texels: &[Pixel]) {
        let foreground = Channels::of(self.foreground);
        let background = Channels::of(self.background).premultiplied();
        for (pixel, &texel) in pixels.iter_mut().zip(texels) {
            let glyph = Channels::of(u32::from_le_bytes(texel)).times(foreground).premultiplied();
            *pixel = glyph.over(background).scaled(self.opacity).laid_on(*pixel);
        }
    }
}

#[inline]
fn is_opaque(pixel: u32) -> bool {
    pixel & ALPHA_BITS == ALPHA_BITS
}

#[inline]
fn is_transparent(pixel: u32) -> bool {
    pixel & ALPHA_BITS == 0
}

/// A colour whose channels are from 0 to 1. A `Vec4` would tie the vector's lanes to the channels of one pixel, which is
/// slower than giving each lane a pixel.
#[derive(Clone, Copy)]
struct Channels {
    red: f32,
    green: f32,
    blue: f32,
    alpha: f32,
}

impl Channels {
    #[inline]
    fn of(pixel: u32) -> Self {
        let channel = |shift: u32| f32::from((pixel >> shift) as u8) * (1.0 / 255.0);
        Self { red: channel(0), green: channel(8), blue: channel(16), alpha: channel(24) }
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        Self {
            red: self.red * other.red,
            green: self.green * other.green,
            blue: self.blue * other.blue,
            alpha: self.alpha * other.alpha,
        }
    }

    #[inline]
    fn scaled(self, factor: f32) -> Self {
        self.times(Self { red: factor, green: factor, blue: factor, alpha: factor })
    }

    #[inline]
    fn premultiplied(self) -> Self {
        Self { alpha: 1.0, ..self }.scaled(self.alpha)
    }

    /// One premultiplied colour laid over another.
    #[inline]
    fn over(self, below: Self) -> Self {
        let showing = below.scaled(1.0 - self.alpha);
        Self {
            red: self.red + showing.red,
            green: self.green + showing.green,
            blue: self.blue + showing.blue,
            alpha: self.alpha + showing.alpha,
        }
    }

    /// This premultiplied colour laid over an opaque `pixel`.
    #[inline]
    fn laid_on(self, pixel: Pixel) -> Pixel {
        let Self { red, green, blue, .. } = self.over(Self::of(u32::from_le_bytes(pixel))).scaled(255.0);
        let bits = |channel: f32, shift: u32| u32::from(round_to_byte(channel)) << shift;
        (bits(red, 0) | bits(green, 8) | bits(blue, 16) | ALPHA_BITS).to_le_bytes()
    }
}
