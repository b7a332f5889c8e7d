//! The blend modes of layers. The sums are rounded just as Aseprite rounds them, so that each pixel is the same as in its
//! exports.

use runegrid_core::Pixel;

use super::hsl;

const OPAQUE: u8 = u8::MAX;
const SHARE_BITS: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

impl BlendMode {
    /// In the order of their numbers in a file.
    const ALL: [Self; 19] = [
        Self::Normal,
        Self::Multiply,
        Self::Screen,
        Self::Overlay,
        Self::Darken,
        Self::Lighten,
        Self::ColorDodge,
        Self::ColorBurn,
        Self::HardLight,
        Self::SoftLight,
        Self::Difference,
        Self::Exclusion,
        Self::Hue,
        Self::Saturation,
        Self::Color,
        Self::Luminosity,
        Self::Addition,
        Self::Subtract,
        Self::Divide,
    ];

    pub(super) fn from_number(number: u16) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// Lays `sources` over the start of `row`.
    pub(super) fn blend_row(self, row: &mut [Pixel], sources: impl Iterator<Item = Pixel>, opacity: u8) {
        let is_plain = self == Self::Normal && opacity == OPAQUE;
        for (backdrop, source) in row.iter_mut().zip(sources) {
            match alpha(source) {
                0 => {}
                OPAQUE if is_plain => *backdrop = source,
                _ => *backdrop = self.blend(*backdrop, source, opacity),
            }
        }
    }

    #[inline]
    fn blend(self, backdrop: Pixel, source: Pixel, opacity: u8) -> Pixel {
        let coverage = multiply(alpha(source), opacity);
        if self == Self::Normal || alpha(backdrop) == 0 {
            return over(backdrop, color(source), coverage);
        }
        let blended = over(backdrop, self.mix(color(backdrop), color(source)), coverage);
        if alpha(backdrop) == OPAQUE {
            return blended;
        }
        // The mode counts only as far as there is something below to blend with. Aseprite fades it in twice.
        let plain = over(backdrop, color(source), coverage);
        let faded = fade(plain, blended, alpha(backdrop));
        fade(faded, blended, multiply(alpha(backdrop), coverage))
    }

    /// The colour that an opaque `source` makes on an opaque `backdrop`.
    #[inline]
    fn mix(self, backdrop: [u8; 3], source: [u8; 3]) -> [u8; 3] {
        let by_channel = |mix: fn(u8, u8) -> u8| {
            [mix(backdrop[0], source[0]), mix(backdrop[1], source[1]), mix(backdrop[2], source[2])]
        };
        match self {
            Self::Normal => source,
            Self::Hue => hsl::hue(backdrop, source),
            Self::Saturation => hsl::saturation(backdrop, source),
            Self::Color => hsl::with_luminosity_of(source, backdrop),
            Self::Luminosity => hsl::with_luminosity_of(backdrop, source),
            Self::Multiply => by_channel(multiply),
            Self::Screen => by_channel(screen),
            Self::Overlay => by_channel(|backdrop, source| hard_light(source, backdrop)),
            Self::Darken => by_channel(u8::min),
            Self::Lighten => by_channel(u8::max),
            Self::ColorDodge => by_channel(|backdrop, source| divide(backdrop, invert(source))),
            Self::ColorBurn => by_channel(|backdrop, source| invert(divide(invert(backdrop), source))),
            Self::HardLight => by_channel(hard_light),
            Self::SoftLight => by_channel(soft_light),
            Self::Difference => by_channel(u8::abs_diff),
            Self::Exclusion => {
                by_channel(|backdrop, source| screen(backdrop, source) - multiply(backdrop, source))
            }
            Self::Addition => by_channel(u8::saturating_add),
            Self::Subtract => by_channel(u8::saturating_sub),
            Self::Divide => by_channel(divide),
        }
    }
}

fn color([color @ .., _]: Pixel) -> [u8; 3] {
    color
}

fn alpha([.., alpha]: Pixel) -> u8 {
    alpha
}

/// Lays `source` over `backdrop`, of which it hides the fraction `coverage`.
#[inline]
fn over(backdrop: Pixel, source: [u8; 3], coverage: u8) -> Pixel {
    let total = screen(alpha(backdrop), coverage);
    if total == 0 {
        return backdrop;
    }
    // This is `coverage / total`. With 24 bits of fraction, rounded up, multiplying by it gives just what dividing would.
    let share = (u32::from(coverage) << SHARE_BITS).div_ceil(total.into());
    let [red, green, blue] = std::array::from_fn(|channel| {
        let below = backdrop[channel];
        let step = ((u32::from(below.abs_diff(source[channel])) * share) >> SHARE_BITS) as u8;
        if source[channel] < below { below - step } else { below + step }
    });
    [red, green, blue, total]
}

/// Goes the fraction `amount` of the way between two pixels, neither of which is transparent.
fn fade(from: Pixel, to: Pixel, amount: u8) -> Pixel {
    std::array::from_fn(|channel| {
        let start = i32::from(from[channel]);
        (start + scale(i32::from(to[channel]) - start, amount)) as u8
    })
}

/// `value * fraction / 255`, rounded. The shifts are Aseprite's, and round a negative value in their own way.
fn scale(value: i32, fraction: u8) -> i32 {
    let product = value * i32::from(fraction) + 0x80;
    ((product >> 8) + product) >> 8
}

/// The product of two fractions, in which 255 stands for 1.
pub(super) fn multiply(one: u8, other: u8) -> u8 {
    scale(one.into(), other) as u8
}

/// The quotient of two fractions, or 1 if it would be more.
fn divide(dividend: u8, divisor: u8) -> u8 {
    if dividend == 0 {
        0
    } else if dividend >= divisor {
        u8::MAX
    } else {
        let divisor = u32::from(divisor);
        ((u32::from(dividend) * 255 + divisor / 2) / divisor) as u8
    }
}

fn invert(value: u8) -> u8 {
    u8::MAX - value
}

fn screen(backdrop: u8, source: u8) -> u8 {
    backdrop + (source - multiply(backdrop, source))
}

fn hard_light(backdrop: u8, source: u8) -> u8 {
    if source < 128 { multiply(backdrop, 2 * source) } else { screen(backdrop, source - invert(source)) }
}

fn soft_light(backdrop: u8, source: u8) -> u8 {
    let backdrop = f64::from(backdrop) / 255.0;
    let source = f64::from(source) / 255.0;
    let mixed = if source <= 0.5 {
        backdrop - (1.0 - 2.0 * source) * backdrop * (1.0 - backdrop)
    } else {
        let lightest = if backdrop <= 0.25 {
            ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop
        } else {
            backdrop.sqrt()
        };
        backdrop + (2.0 * source - 1.0) * (lightest - backdrop)
    };
    (mixed * 255.0 + 0.5) as u8
}

#[cfg(test)]
mod tests {
    use super::{OPAQUE, over, scale, screen};

    #[test]
    fn laying_one_pixel_over_another_rounds_as_a_division_does() {
        for (alpha, coverage) in
            (0..=255).step_by(5).flat_map(|alpha| (1..=255).map(move |coverage| (alpha, coverage)))
        {
            for value in 0..=255 {
                let step =
                    (u32::from(value) * u32::from(coverage) / u32::from(screen(alpha, coverage))) as u8;
                let [risen, fallen, ..] = over([0, value, 0, alpha], [value, 0, 0], coverage);
                assert_eq!([risen, fallen], [step, value - step]);
            }
        }
    }

    /// An opaque backdrop needs no fading because of this.
    #[test]
    fn scaling_by_a_whole_changes_nothing() {
        for value in -255..=255 {
            assert_eq!(scale(value, OPAQUE), value);
        }
    }
}
