//! The four blend modes that mix whole colours, and not each channel by itself. They are those of the W3C's "Compositing and
//! Blending", but for how Aseprite treats equal channels.

/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];

const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;

/// The hue of `source`, with the saturation and luminosity of `backdrop`.
pub(super) fn hue(backdrop: [u8; 3], source: [u8; 3]) -> [u8; 3] {
    let backdrop = to_fractions(backdrop);
    let saturated = with_saturation(to_fractions(source), saturation_of(backdrop));
    to_bytes(with_luminosity(saturated, luminosity_of(backdrop)))
}

/// The saturation of `source`, with the hue and luminosity of `backdrop`.
pub(super) fn saturation(backdrop: [u8; 3], source: [u8; 3]) -> [u8; 3] {
    let backdrop = to_fractions(backdrop);
    let saturated = with_saturation(backdrop, saturation_of(to_fractions(source)));
    to_bytes(with_luminosity(saturated, luminosity_of(backdrop)))
}

/// The hue and saturation of `color`, with the luminosity of `other`.
pub(super) fn with_luminosity_of(color: [u8; 3], other: [u8; 3]) -> [u8; 3] {
    to_bytes(with_luminosity(to_fractions(color), luminosity_of(to_fractions(other))))
}

fn to_fractions(color: [u8; 3]) -> Rgb {
    color.map(|channel| f64::from(channel) / 255.0)
}

fn to_bytes(color: Rgb) -> [u8; 3] {
    color.map(|channel| (255.0 * channel) as u8)
}

fn lowest([red, green, blue]: Rgb) -> f64 {
    red.min(green).min(blue)
}

fn highest([red, green, blue]: Rgb) -> f64 {
    red.max(green).max(blue)
}

fn luminosity_of([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn saturation_of(color: Rgb) -> f64 {
    highest(color) - lowest(color)
}

fn with_luminosity(color: Rgb, luminosity: f64) -> Rgb {
    let change = luminosity - luminosity_of(color);
    let mut color = color.map(|channel| channel + change);

    // A channel that has left its range is brought back by moving the whole colour towards the grey that is as bright.
    let grey = luminosity_of(color);
    let low = lowest(color);
    let high = highest(color);
    if low < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (high - grey));
    }
    color
}

fn with_saturation(mut color: Rgb, saturation: f64) -> Rgb {
    // Of equal channels, Aseprite takes the last as the lowest and as the highest.
    let lower = |one: usize, other: usize| if color[one] < color[other] { one } else { other };
    let higher = |one: usize, other: usize| if color[one] > color[other] { one } else { other };
    let low = lower(RED, lower(GREEN, BLUE));
    let high = higher(RED, higher(GREEN, BLUE));
    let middle = middle_channel(color);

    if color[high] > color[low] {
        color[middle] = (color[middle] - color[low]) * saturation / (color[high] - color[low]);
        color[high] = saturation;
    } else {
        color[middle] = 0.0;
        color[high] = 0.0;
    }
    color[low] = 0.0;
    color
}

/// The channel that Aseprite takes to lie between the others. It may also be the lowest or the highest, which leaves a third
/// channel as it was. That is a slip, which only its latest source mends, so it is what most artists have seen.
fn middle_channel([red, green, blue]: Rgb) -> usize {
    match (red > green, green > blue) {
        (true, true) | (false, false) => GREEN,
        (true, false) if red > blue => BLUE,
        (false, true) if blue > red => BLUE,
        _ => RED,
    }
}
