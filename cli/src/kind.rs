//! Which kind of file a command has been given.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Map,
    Model,
    Font,
}

impl Kind {
    /// By the extension, in any case. Maps go by many, so a file of no known kind is tried as one.
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("obj") => Self::Model,
            Some("font" | "bdf" | "psf" | "psfu" | "gz" | "ttf" | "otf" | "ttc" | "png" | "bmp") => {
                Self::Font
            }
            None | Some("")
                if path.to_str().and_then(|name| runegrid::raster::Fonts::default().find(name)).is_some() =>
            {
                Self::Font
            }
            _ => Self::Map,
        }
    }
}
