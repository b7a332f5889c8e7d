//! The text of a map's file: decoding it, and parsing JSON with errors that point into it.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use runegrid_core::Assets;
use serde::Deserialize;
use serde_json::error::Category;

use crate::error::{MapError, Place, Result, quoted};

/// The whole text of one file.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) file: &'a Path,
    pub(crate) text: &'a str,
}

impl<'a> Source<'a> {
    pub(crate) fn place(self, offset: usize) -> Place<'a> {
        Place { file: self.file, text: self.text, offset }
    }

    /// The place of the first character that is not white space.
    pub(crate) fn start(self) -> Place<'a> {
        self.place_of(self.text.trim_start())
    }

    /// The place of `part`, which must be a slice of the text. Its address tells where it is.
    pub(crate) fn place_of(self, part: &str) -> Place<'a> {
        self.place(part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// Parses `part`, which must be a slice of the text, as JSON.
    pub(crate) fn parse_json<'p, T: Deserialize<'p>>(self, part: &'p str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| self.json_error(part, &error))
    }

    fn json_error(self, part: &str, error: &serde_json::Error) -> MapError {
        let lines_before = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let line_start: usize = lines_before.map(str::len).sum();
        let offset = part.floor_char_boundary(line_start + error.column().saturating_sub(1));
        let place = self.place_of(&part[offset..]);

        let message = error.to_string();
        let cause = without_location(&message, " at line ");
        match error.classify() {
            Category::Data => place.error(shortened(cause)),
            _ => place.error(format!("malformed JSON: {cause}")),
        }
    }
}

/// The text of the file that a caller has named, which no other file refers to.
pub(crate) fn read_text<'a>(assets: &'a dyn Assets, file: &Path) -> Result<Cow<'a, str>> {
    match assets.read(file) {
        Ok(Cow::Borrowed(bytes)) => decode(file, bytes),
        Ok(Cow::Owned(bytes)) => decode_owned(file, bytes).map(Cow::Owned),
        Err(error) => Err(MapError::in_file(&error.path, format!("cannot read it: {}", error.cause))),
    }
}

/// [`decode`], without a copy of a file that is plain UTF-8.
fn decode_owned(file: &Path, bytes: Vec<u8>) -> Result<String> {
    match decode(file, &bytes)? {
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            Ok(String::from_utf8(bytes).expect("these bytes are the text"))
        }
        text => Ok(text.into_owned()),
    }
}

/// The text of a file, in the encoding that its byte-order mark or XML declaration names, or else in UTF-8.
pub(crate) fn decode<'a>(file: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let mut encoding = UTF_8;
    if let Some(label) = declared_encoding(bytes) {
        let Some(declared) = Encoding::for_label_no_replacement(label.as_bytes()) else {
            // Most maps are plain ASCII, and then it does not matter what a converter has called that.
            let start = Place { file, text: "", offset: 0 };
            let unknown =
                |_| start.error(format!("it declares the encoding {}, which is unknown", quoted(label)));
            return str::from_utf8(bytes).map(Cow::Borrowed).map_err(unknown);
        };
        // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
        encoding = declared.output_encoding();
    }
    // Malformed bytes are replaced, since they are likely to be only in a name.
    let (text, _encoding, _had_errors) = encoding.decode(bytes);
    Ok(text)
}

/// The label in a first line such as `<?xml version="1.0" encoding="ISO-8859-1"?>`.
fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let after_name = bytes.strip_prefix(b"<?xml")?;
    let end = after_name.iter().position(|&byte| byte == b'>')?;
    // A declaration is ASCII, and the XML parser reports one that is not.
    let declaration = str::from_utf8(&after_name[..end]).ok()?;
    let (_, after_key) = declaration.split_once("encoding")?;
    after_key.split(['"', '\'']).nth(1)
}

/// A parser's `message` up to `location_start`, since a [`MapError`] gives the location itself.
pub(crate) fn without_location<'a>(message: &'a str, location_start: &str) -> &'a str {
    message.rsplit_once(location_start).map_or(message, |(start, _)| start)
}

/// A message of serde's, which quotes the whole of a string that it did not expect.
fn shortened(message: &str) -> String {
    const MAX_CHARACTERS: usize = 200;
    match message.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &message[..end]),
        None => message.to_owned(),
    }
}
