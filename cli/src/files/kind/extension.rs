//! What a file's extension claims that it is.

use std::path::Path;

use runegrid::art::ArtFormat;
use runegrid::sound::SoundFormat;
use runegrid_art::Content;

use super::FileKind;
use crate::files::extension;

/// Other programs give these to files of their own: React's `.tsx`, a compiler's `.obj`, `go.mod`, `README.it`, Gazebo's
/// `.world`, Adobe's `.ase`, an editor's `.save`, and so on.
const SHARED_EXTENSIONS: &[&str] =
    &["asc", "ase", "bin", "it", "mod", "nfo", "obj", "previous", "save", "tsx", "txt", "world"];

#[derive(Clone, Copy)]
pub struct Claim {
    pub kind: FileKind,
    /// Whether a file with this extension and other content must be a mistake.
    pub is_sure: bool,
}

impl Claim {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = extension(path);
        let kind = match extension.as_str() {
            "tmx" | "tmj" | "world" | "ldtk" | "ldtkl" => FileKind::Map,
            "tsx" | "tsj" => FileKind::Tileset,
            "obj" => FileKind::Model,
            "font" | "bdf" | "psf" | "psfu" | "ttf" | "otf" | "ttc" => FileKind::Font,
            "replay" => FileKind::Replay,
            "save" | "previous" => FileKind::Save,
            _ if SoundFormat::is_sound(path, &[]) => FileKind::Sound,
            _ => ArtFormat::of(path)?.into(),
        };
        Some(Self { kind, is_sure: !SHARED_EXTENSIONS.contains(&extension.as_str()) })
    }

    /// Whether `content` is a hole where a file of this kind should be, whichever program it is for. Text may well be empty.
    pub fn is_missed_in(self, content: Content) -> bool {
        content == Content::Placeholder && !matches!(self.kind, FileKind::Art(_))
    }

    /// Whether a file of this kind could have `content`, if only through damage. Its reader can then say what is wrong.
    pub fn suits(self, content: Content) -> bool {
        match (self.kind, content) {
            (FileKind::Tileset, Content::Json | Content::Xml)
            | (FileKind::Model, Content::Text)
            | (FileKind::Sound, Content::Binary)
            | (FileKind::Font, Content::Json | Content::Text | Content::Binary | Content::Gzip)
            | (FileKind::Replay, Content::Json | Content::Text) => true,
            (FileKind::Map, Content::Json | Content::Xml | Content::Text)
            | (FileKind::Tileset | FileKind::Sound, Content::Text)
            | (FileKind::Image | FileKind::Banner, Content::Binary) => self.is_sure,
            _ => false,
        }
    }
}
