//! SAUCE: the credits at the end of a file of text art.

mod code_page;
mod font;

use icy_sauce::header::SauceHeader;
use icy_sauce::{CharacterFormat, SauceDataType, SauceRecord, SauceRecordBuilder};
use runegrid_core::{Size, cp437};

use crate::encoding::{Declaration, END_OF_FILE};
pub(crate) use code_page::CodePage;
pub(crate) use font::NamedFont;

const ICE_COLORS_FLAG: u8 = 1;
/// How far from the end of a file its record is looked for.
const MAX_PADDING: usize = 1024;
const MAX_COMMENTS: usize = 255;
/// The length of a comment, which is the longest field.
const MAX_FIELD_LENGTH: usize = 64;

/// The credits of a piece of text art, from the SAUCE record at the end of its file.
///
/// Text that is read from a file never contains control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sauce {
    /// The name of the piece, in up to 35 characters.
    pub title: String,
    /// The name of the artist, in up to 20 characters.
    pub author: String,
    /// The name of the artist's group, in up to 20 characters.
    pub group: String,
    /// When the piece was made.
    pub date: SauceDate,
    /// The artist's comments, in up to 255 lines of 64 characters.
    pub comments: Vec<String>,
}

/// The date in a [`Sauce`] record. It is all zeros if the record has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SauceDate {
    /// The year, in full.
    pub year: i32,
    /// The month, from 1.
    pub month: u8,
    /// The day of the month, from 1.
    pub day: u8,
}

/// A file of art, split into the art itself and what its record says.
#[derive(Default)]
pub(crate) struct SplitFile<'a> {
    pub(crate) body: &'a [u8],
    pub(crate) sauce: Option<Sauce>,
    pub(crate) columns: Option<i32>,
    /// The height that the record claims for ANSI art.
    pub(crate) rows: Option<i32>,
    pub(crate) font: Option<NamedFont>,
    /// Whether iCE colours are on: the blink attribute then selects a bright background instead.
    pub(crate) has_ice_colors: bool,
}

impl SplitFile<'_> {
    pub(crate) fn declaration(&self) -> Declaration {
        match (&self.sauce, &self.font) {
            (None, _) => Declaration::NoRecord,
            (Some(_), None) => Declaration::NoFont,
            (Some(_), Some(_)) => Declaration::Font,
        }
    }

    pub(crate) fn code_page(&self) -> CodePage {
        self.font.as_ref().map_or_else(CodePage::cp437, |font| font.code_page.clone())
    }
}

pub(crate) fn split(file: &[u8]) -> SplitFile<'_> {
    let Some((file, mut header)) = find_header(file) else {
        return SplitFile { body: file, ..SplitFile::default() };
    };

    // If a record claims comments that are missing, the rest of it is still used.
    let comments: Vec<String> = match SauceRecord::from_bytes(file) {
        Ok(Some(record)) => record.comments().iter().map(|line| decode_field(line)).collect(),
        Ok(None) | Err(_) => Vec::new(),
    };
    header.comments = comments.len() as u8;
    let body = &file[..file.len().saturating_sub(header.total_length())];

    let columns = match header.data_type {
        SauceDataType::Character => i32::from(header.t_info1),
        // Binary text has no subtypes, so `file_type` holds half of the art's width instead.
        SauceDataType::BinaryText => 2 * i32::from(header.file_type),
        _ => 0,
    };
    let sauce = Sauce {
        title: decode_field(&header.title),
        author: decode_field(&header.author),
        group: decode_field(&header.group),
        date: SauceDate { year: header.date.year, month: header.date.month, day: header.date.day },
        comments,
    };
    SplitFile {
        body: body.strip_suffix(&[END_OF_FILE]).unwrap_or(body),
        sauce: Some(sauce),
        columns: (columns > 0).then_some(columns),
        rows: (header.t_info2 > 0).then_some(header.t_info2.into()),
        font: NamedFont::parse(&header.t_info_s),
        has_ice_colors: header.t_flags & ICE_COLORS_FLAG != 0,
    }
}

/// The file up to the end of its record, and the record's header. A transfer may have padded the file after that.
fn find_header(file: &[u8]) -> Option<(&[u8], SauceHeader)> {
    let is_padding = |byte: u8| matches!(byte, 0 | END_OF_FILE | b'\r' | b'\n');
    let max_padding = file.iter().rev().take(MAX_PADDING).take_while(|&&byte| is_padding(byte)).count();
    // A record may end in zeros itself, so each length of padding is tried.
    for padding in 0..=max_padding {
        let unpadded = &file[..file.len() - padding];
        if let Ok(Some(header)) = SauceHeader::from_bytes(unpadded) {
            return Some((unpadded, header));
        }
    }
    None
}

fn decode_field(bytes: &[u8]) -> String {
    let text: String = bytes.iter().copied().map(cp437::to_char).collect();
    text.trim_end_matches(' ').to_owned()
}

fn encode_field(text: &str) -> Vec<u8> {
    text.chars().take(MAX_FIELD_LENGTH).map(|character| cp437::from_char(character).unwrap_or(b'?')).collect()
}

impl Sauce {
    /// Ends the ANSI art in `bytes` with this record.
    pub(crate) fn append_to(
        &self,
        bytes: &mut Vec<u8>,
        size: Size,
        font: Option<&NamedFont>,
        has_ice_colors: bool,
    ) -> icy_sauce::Result<()> {
        let SauceDate { year, month, day } = self.date;
        // A number that does not fit in its field is written as 0, which means that it is not known.
        let mut record = SauceRecordBuilder::default()
            .title_truncate(encode_field(&self.title).into())
            .author_truncate(encode_field(&self.author).into())
            .group_truncate(encode_field(&self.group).into())
            .date(icy_sauce::SauceDate::new(year, month, day))
            .file_size(bytes.len().try_into().unwrap_or(0))
            .data_type(SauceDataType::Character)
            .file_type(CharacterFormat::Ansi.to_sauce())
            .t_info1(size.width.try_into().unwrap_or(0))
            .t_info2(size.height.try_into().unwrap_or(0))
            .t_flags(if has_ice_colors { ICE_COLORS_FLAG } else { 0 });
        if let Some(font) = font {
            record = record.t_info_s(font.name.clone().into())?;
        }
        for line in self.comments.iter().take(MAX_COMMENTS) {
            record = record.add_comment(encode_field(line).into())?;
        }
        record.build().write(bytes)
    }
}
