//! The bytes of a sound file, and reading its packets.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::default::formats::{OggReader, WavReader};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Wav,
    Ogg,
}

pub(super) struct Container {
    pub(super) kind: Kind,
    pub(super) bytes: Arc<[u8]>,
}

impl Container {
    /// Opens a reader at the first packet.
    pub(super) fn open(&self) -> Result<Box<dyn FormatReader>, String> {
        let cursor = Box::new(Cursor::new(Arc::clone(&self.bytes)));
        let source = MediaSourceStream::new(cursor, MediaSourceStreamOptions::default());
        let options = FormatOptions::default();
        match self.kind {
            Kind::Wav => Ok(Box::new(WavReader::try_new(source, options).map_err(describe)?)),
            Kind::Ogg => Ok(Box::new(OggReader::try_new(source, options).map_err(describe)?)),
        }
    }
}

/// Puts one of symphonia's errors as the cause in a message about a file.
pub(super) fn describe(error: Error) -> String {
    match error {
        Error::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => "it is cut short".to_owned(),
        Error::Unsupported(what) => {
            format!("its encoding is not supported ({what}); save it as PCM or Vorbis")
        }
        Error::ResetRequired => "it is a chain of several streams; save it as one".to_owned(),
        Error::DecodeError(what) => format!("it is damaged ({what})"),
        other => format!("it is damaged ({other})"),
    }
}
