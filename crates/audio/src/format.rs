//! Telling what kind of sound a file holds.

use std::fmt;
use std::path::Path;

/// The kind of a [`Sound`](crate::Sound).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundFormat {
    /// A WAV file.
    Wav,
    /// An Ogg Vorbis file.
    Ogg,
    /// A tune that is written as text.
    Tune,
    /// A MOD module.
    Mod,
    /// An XM module.
    Xm,
    /// An S3M module.
    S3m,
    /// An IT module.
    It,
    /// The work of a [`Synth`](crate::Synth), or samples that the game has made itself.
    Generated,
}

/// Bytes that stand at a fixed place in every file of one kind.
struct Signature<Kind> {
    offset: usize,
    bytes: &'static [u8],
    kind: Kind,
}

impl<Kind: Copy> Signature<Kind> {
    fn find(signatures: &[Self], file: &[u8]) -> Option<Kind> {
        let matches = |signature: &&Self| {
            file.get(signature.offset..).is_some_and(|rest| rest.starts_with(signature.bytes))
        };
        signatures.iter().find(matches).map(|signature| signature.kind)
    }
}

const SUPPORTED: [Signature<SoundFormat>; 5] = [
    Signature { offset: 0, bytes: b"OggS", kind: SoundFormat::Ogg },
    Signature { offset: 0, bytes: b"Extended Module:", kind: SoundFormat::Xm },
    Signature { offset: 0, bytes: b"IMPM", kind: SoundFormat::It },
    Signature { offset: 44, bytes: b"SCRM", kind: SoundFormat::S3m },
    Signature { offset: 8, bytes: b"WAVE", kind: SoundFormat::Wav },
];

const UNSUPPORTED: [Signature<&str>; 9] = [
    Signature { offset: 0, bytes: b"ID3", kind: "MP3" },
    Signature { offset: 0, bytes: b"\xff\xfb", kind: "MP3" },
    Signature { offset: 0, bytes: b"\xff\xf3", kind: "MP3" },
    Signature { offset: 0, bytes: b"fLaC", kind: "FLAC" },
    Signature { offset: 0, bytes: b"MThd", kind: "MIDI" },
    Signature { offset: 8, bytes: b"AIF", kind: "AIFF" },
    Signature { offset: 4, bytes: b"ftypM4A", kind: "AAC" },
    Signature { offset: 28, bytes: b"OpusHead", kind: "Opus" },
    Signature { offset: 29, bytes: b"FLAC", kind: "FLAC" },
];

/// The extensions that a sound's name may leave out, in the order in which they are tried.
pub(crate) const EXTENSIONS: [(&str, SoundFormat); 7] = [
    ("wav", SoundFormat::Wav),
    ("ogg", SoundFormat::Ogg),
    ("tune", SoundFormat::Tune),
    ("xm", SoundFormat::Xm),
    ("mod", SoundFormat::Mod),
    ("it", SoundFormat::It),
    ("s3m", SoundFormat::S3m),
];

/// The extensions of other kinds of sound. A name is looked for with these too, so that such a file gets its own error.
pub(crate) const OTHER_EXTENSIONS: [&str; 8] = ["mp3", "flac", "opus", "oga", "m4a", "aiff", "aif", "mid"];

impl SoundFormat {
    /// Whether a file is meant to be a sound, by its first bytes or its extension. That includes kinds that cannot be played,
    /// such as MP3, for which loading gives an error that says so.
    pub fn is_sound(path: &Path, bytes: &[u8]) -> bool {
        let extension = path.extension().unwrap_or_default();
        Signature::find(&SUPPORTED, bytes).is_some()
            || Self::of_extension(path).is_some()
            || OTHER_EXTENSIONS.iter().any(|other| extension.eq_ignore_ascii_case(other))
    }

    /// Identifies a file by its content. Tunes and MODs have no sure signature, so the extension decides for them.
    pub(crate) fn of(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let by_extension = Self::of_extension(path);
        if by_extension == Some(Self::Tune) {
            return Ok(Self::Tune);
        }
        if bytes.is_empty() {
            return Err("the file is empty".to_owned());
        }
        let by_content = Signature::find(&SUPPORTED, bytes);
        // A MOD begins with its title, which may read like a short signature. Other modules are often named as MODs.
        if by_extension == Some(Self::Mod) {
            return Ok(by_content.filter(|&format| format != Self::Wav).unwrap_or(Self::Mod));
        }
        if let Some(kind) = Signature::find(&UNSUPPORTED, bytes) {
            return Err(format!("it is {kind}, which is not supported; save it as Ogg Vorbis or WAV"));
        }
        match (by_content, by_extension) {
            (Some(format), _) => Ok(format),
            (None, Some(format)) => Err(format!("its content is not {format}")),
            (None, None) => Err("it is not WAV, Ogg Vorbis, a .tune or a tracker's module".to_owned()),
        }
    }

    /// The usual extension of such a file, or `None` for a sound that comes from no file.
    pub fn extension(self) -> Option<&'static str> {
        let (extension, _) = EXTENSIONS.iter().find(|(_, format)| *format == self)?;
        Some(extension)
    }

    fn of_extension(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let (_, format) = EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
        Some(*format)
    }
}

impl fmt::Display for SoundFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Wav => "WAV",
            Self::Ogg => "Ogg Vorbis",
            Self::Tune => "tune",
            Self::Mod => "MOD",
            Self::Xm => "XM",
            Self::S3m => "S3M",
            Self::It => "IT",
            Self::Generated => "generated",
        })
    }
}
