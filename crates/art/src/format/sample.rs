//! Telling what a file is from its two ends, and where they do not say, from its name.

use std::io::Read;
use std::path::Path;

use flate2::bufread::GzDecoder;
use icy_sauce::SauceDataType;
use icy_sauce::header::SauceHeader;

use super::identity::{Content, Identity};
use super::{ArtFormat, extensions, signatures, text};
use crate::bytes::decode_text;

/// So many control codes never make a file binary.
const ALLOWED_CONTROL_CODES: usize = 4;
/// A file that is named as art may have more, such as a chart of all the glyphs.
const ALLOWED_CONTROL_CODES_IN_ART: usize = 64;
/// How much of a gzip archive is unpacked, to see what is in it.
const UNPACKED_BYTES: u64 = 64;
const SAUCE_BYTES: usize = 128;

const RAW_FONT: Identity = Identity::new(Content::Font, "a raw VGA font");

/// The two ends of a file, which are enough to tell what it is.
///
/// ```
/// use runegrid_art::{Content, Sample};
///
/// let identity = Sample::of(b"%PDF-1.7").identify("manual.ans".as_ref());
/// assert_eq!(identity.content, Content::Foreign);
/// assert_eq!(identity.name, "a PDF document");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    /// The file's first [`START_BYTES`](Self::START_BYTES), or all of a shorter one.
    pub start: &'a [u8],
    /// The file's last [`END_BYTES`](Self::END_BYTES), or all of a shorter one.
    pub end: &'a [u8],
}

impl<'a> Sample<'a> {
    /// How much of a file's start is looked at.
    pub const START_BYTES: usize = 16 << 10;
    /// How much of a file's end is looked at: enough for a SAUCE record, and padding after it.
    pub const END_BYTES: usize = SAUCE_BYTES + 1024;

    /// Takes the sample of a whole `file`.
    pub fn of(file: &'a [u8]) -> Self {
        let start = &file[..file.len().min(Self::START_BYTES)];
        let end = &file[file.len().saturating_sub(Self::END_BYTES)..];
        Self { start, end }
    }

    /// Tells what the file is. Its `path` counts only where its content leaves a doubt.
    pub fn identify(self, path: &Path) -> Identity {
        if self.start.is_empty() {
            return Identity::new(Content::Placeholder, "an empty file");
        }
        let text = decode_text(self.start);
        // In text, a signature may follow a byte-order mark or blank lines.
        let signed = signatures::find(self.start).or_else(|| signatures::find(text.trim_start().as_bytes()));
        match signed {
            Some(identity) if identity.content == Content::Gzip => {
                self.identify_gzip(path).unwrap_or(identity)
            }
            // FIGlet and TOIlet take their fonts zipped, under the same name.
            Some(identity)
                if identity.content == Content::Zip && ArtFormat::of(path) == Some(ArtFormat::Figlet) =>
            {
                ArtFormat::Figlet.into()
            }
            Some(identity) => identity,
            None => self.identify_unsigned(path, &text),
        }
    }

    fn identify_gzip(self, path: &Path) -> Option<Identity> {
        let mut unpacked = Vec::new();
        // If the archive is damaged, what came before the damage is judged, and a reader reports the rest.
        _ = GzDecoder::new(self.start).take(UNPACKED_BYTES).read_to_end(&mut unpacked);

        if let Some(inner) = signatures::find(&unpacked)
            && matches!(inner.content, Content::Font | Content::Art(ArtFormat::Figlet))
        {
            return Some(inner);
        }
        if extensions::height_of_raw_font(path).is_some() {
            return Some(RAW_FONT);
        }
        if signatures::is_rexpaint(&unpacked) {
            return Some(ArtFormat::RexPaint.into());
        }
        // SadConsole packs its JSON as UTF-32.
        if unpacked.starts_with(b"{\0\0\0") {
            return Some(ArtFormat::SadConsole.into());
        }
        match ArtFormat::of(path)? {
            format @ (ArtFormat::RexPaint | ArtFormat::SadConsole) => Some(format.into()),
            _ => None,
        }
    }

    fn identify_unsigned(self, path: &Path, text: &str) -> Identity {
        let named = ArtFormat::of(path);
        let allowed = if named.is_some() { ALLOWED_CONTROL_CODES_IN_ART } else { ALLOWED_CONTROL_CODES };
        let is_binary = text::is_binary(text, allowed);
        if !is_binary && text::count_sequences(text) > 0 {
            return ArtFormat::Ansi.into();
        }

        match (self.sauce_data_type(), named) {
            (Some(_), Some(format @ (ArtFormat::Ansi | ArtFormat::Binary))) => return format.into(),
            (Some(SauceDataType::Character), _) => return ArtFormat::Ansi.into(),
            (Some(SauceDataType::BinaryText), _) => return ArtFormat::Binary.into(),
            _ => {}
        }

        if named == Some(ArtFormat::Binary) && text::is_screen_memory(self.start, allowed) {
            ArtFormat::Binary.into()
        } else if signatures::is_tga(self.start) {
            Identity::new(Content::Art(ArtFormat::Image), "a TGA image")
        } else if is_binary || named == Some(ArtFormat::Binary) {
            identify_binary(path)
        } else {
            self.identify_text(path, text)
        }
    }

    /// What the file's SAUCE record says that it holds, if it has one that can be read.
    fn sauce_data_type(self) -> Option<SauceDataType> {
        let record = self.end.windows(SAUCE_BYTES).rfind(|record| record.starts_with(b"SAUCE00"))?;
        let header = SauceHeader::from_bytes(record).ok()??;
        Some(header.data_type)
    }

    fn identify_text(self, path: &Path, text: &str) -> Identity {
        let named = ArtFormat::of(path);
        let extension = extensions::lowercase(path);
        if let Some(format @ (ArtFormat::Playscii | ArtFormat::SadConsole)) = named {
            return format.into();
        }
        if text::is_json(text)
            && let Some(format) = art_in_json(text)
        {
            return format.into();
        }
        if named == Some(ArtFormat::Ansi) {
            return ArtFormat::Ansi.into();
        }

        if let Some(name) = extensions::name_of_text(&extension) {
            Identity::new(Content::Foreign, name)
        } else if text::is_json(text) || matches!(extension.as_str(), "json" | "json5") {
            Identity::new(Content::Json, "JSON")
        } else if text::is_xml(text) || extension == "xml" {
            Identity::new(Content::Xml, "an XML document")
        } else if named.is_none() && (extensions::is_group_tag(path) || text::is_drawing(self.start, text)) {
            ArtFormat::Ansi.into()
        } else {
            Identity::new(Content::Text, "plain text")
        }
    }
}

fn identify_binary(path: &Path) -> Identity {
    if extensions::height_of_raw_font(path).is_some() {
        return RAW_FONT;
    }
    Identity::new(Content::Binary, "binary data")
}

fn art_in_json(text: &str) -> Option<ArtFormat> {
    let has_all = |keys: &[&str]| keys.iter().all(|key| text::has_key(text, key));
    if has_all(&["frames", "layers", "tiles", "char", "fg"]) {
        Some(ArtFormat::Playscii)
    } else if has_all(&["AreaBounds", "Cells"]) {
        Some(ArtFormat::SadConsole)
    } else {
        None
    }
}
