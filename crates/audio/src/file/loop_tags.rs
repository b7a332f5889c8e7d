//! The loop points in an Ogg file's comments.

use std::ops::Range;

use symphonia::core::formats::FormatReader;

/// Reads `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`. The range is empty if one of them makes no sense.
pub(super) fn read(reader: &mut dyn FormatReader, sample_rate: u32) -> Option<Range<u64>> {
    let metadata = reader.metadata();
    let tags = &metadata.current()?.media.tags;
    let value = |key: &str| {
        let tag = tags.iter().find(|tag| tag.raw.key.replace(['_', '-'], "").eq_ignore_ascii_case(key))?;
        Some(tag.raw.value.to_string())
    };
    let position = |text: &str| parse_position(text.trim(), sample_rate);
    let start = position(&value("LOOPSTART")?);
    let end = match (value("LOOPLENGTH"), value("LOOPEND")) {
        (Some(length), _) => position(&length).zip(start).map(|(length, start)| start.saturating_add(length)),
        (None, Some(end)) => position(&end),
        (None, None) => Some(u64::MAX),
    };
    match (start, end) {
        (Some(start), Some(end)) => Some(start..end),
        _ => Some(0..0),
    }
}

/// A whole number counts samples. Anything else is a time, such as `12.5` or `1:02.5`.
fn parse_position(text: &str, sample_rate: u32) -> Option<u64> {
    if let Ok(samples) = text.parse() {
        return Some(samples);
    }
    let mut seconds = 0.0;
    for part in text.split(':') {
        seconds = seconds * 60.0 + part.parse::<f64>().ok()?;
    }
    Some((seconds * f64::from(sample_rate)).round() as u64)
}
