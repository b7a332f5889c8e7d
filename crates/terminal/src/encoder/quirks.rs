//! The ways in which a terminal may differ from the ordinary one.

/// How a terminal differs from the ordinary one that an [`Encoder`](crate::Encoder) assumes. The default has no quirks.
///
/// A [`Session`](crate::Session) finds these out by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "a terminal may have any mix of them")]
pub struct Quirks {
    /// The terminal gives two columns to the characters whose East Asian width is "ambiguous", such as box drawing, blocks
    /// and Cyrillic. Narrow characters that look like them are sent in their place.
    pub has_wide_ambiguous: bool,
    /// The terminal is the Linux console, which makes colours bright only by way of bold and blink. This applies with 16 colours.
    pub is_linux_console: bool,
    /// The terminal may have more columns than the cells that it is sent. Those to the right of them are kept blank.
    pub has_extra_columns: bool,
    /// The terminal may have more rows than the cells that it is sent. Those below them are kept blank.
    pub has_extra_rows: bool,
}
