//! SAUCE: the credits at the end of a file of text art.

use icy_sauce::header::SauceHeader;
use icy_sauce::{SauceDataType, SauceRecord, SauceRecordBuilder};
use runegrid_core::{Size, cp437};

const END_OF_FILE: u8 = 0x1a;
const ICE_FLAG: u8 = 1;

/// Who made a piece. None of its texts has a control character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sauce {
    /// Up to 35 characters.
    pub title: String,
    /// Up to 20.
    pub author: String,
    /// Up to 20.
    pub group: String,
    /// The year, month and day, or zeros.
    pub date: (i32, u8, u8),
    /// Up to 255 lines of 64.
    pub comments: Vec<String>,
}

/// A file, apart from its record.
#[derive(Default)]
pub(crate) struct Split<'a> {
    pub(crate) body: &'a [u8],
    pub(crate) sauce: Option<Sauce>,
    pub(crate) columns: Option<i32>,
    /// Whether what would blink has a bright background instead.
    pub(crate) is_ice: bool,
}

pub(crate) fn split(bytes: &[u8]) -> Split<'_> {
    // A transfer may have padded the file.
    let padding = bytes
        .iter()
        .rev()
        .take(1024)
        .take_while(|byte| matches!(**byte, 0 | END_OF_FILE | b'\r' | b'\n'))
        .count();
    let found = (bytes.len() - padding..=bytes.len())
        .rev()
        .find_map(|end| Some((&bytes[..end], SauceHeader::from_bytes(&bytes[..end]).ok()??)));
    let Some((bytes, mut header)) = found else { return Split { body: bytes, ..Split::default() } };
    // Comments that it claims and does not have cost it nothing else.
    let comments = SauceRecord::from_bytes(bytes)
        .ok()
        .flatten()
        .map(|record| record.comments().to_vec())
        .unwrap_or_default();
    header.comments = comments.len() as u8;
    let text = |bytes: &[u8]| {
        bytes.iter().map(|&byte| cp437::to_char(byte)).collect::<String>().trim_end_matches(' ').to_owned()
    };
    let body = &bytes[..bytes.len().saturating_sub(header.total_length())];
    let columns = match header.data_type {
        SauceDataType::Character => header.t_info1.into(),
        SauceDataType::BinaryText => 2 * i32::from(header.file_type),
        _ => 0,
    };
    let sauce = Sauce {
        title: text(&header.title),
        author: text(&header.author),
        group: text(&header.group),
        date: (header.date.year, header.date.month, header.date.day),
        comments: comments.iter().map(|line| text(line)).collect(),
    };
    Split {
        body: body.strip_suffix(&[END_OF_FILE]).unwrap_or(body),
        sauce: Some(sauce),
        columns: Some(columns).filter(|&columns| columns > 0),
        is_ice: header.t_flags & ICE_FLAG != 0,
    }
}

impl Sauce {
    /// Ends the ANSI art in `bytes` with this record.
    pub(crate) fn append(&self, bytes: &mut Vec<u8>, size: Size, is_ice: bool) -> icy_sauce::Result<()> {
        let text = |text: &str| {
            text.chars()
                .take(64)
                .map(|character| cp437::from_char(character).unwrap_or(b'?'))
                .collect::<Vec<_>>()
                .into()
        };
        let [columns, rows] = [size.width, size.height].map(|side| side.try_into().unwrap_or(0));
        let record = SauceRecordBuilder::default()
            .title_truncate(text(&self.title))
            .author_truncate(text(&self.author))
            .group_truncate(text(&self.group))
            .date(icy_sauce::SauceDate::new(self.date.0, self.date.1, self.date.2))
            .file_size(bytes.len().try_into().unwrap_or(0))
            .data_type(SauceDataType::Character)
            .file_type(icy_sauce::CharacterFormat::Ansi.to_sauce())
            .t_info1(columns)
            .t_info2(rows)
            .t_flags(if is_ice { ICE_FLAG } else { 0 });
        self.comments
            .iter()
            .take(255)
            .try_fold(record, |record, line| record.add_comment(text(line)))?
            .build()
            .write(bytes)
    }
}
