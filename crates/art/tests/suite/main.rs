//! Tests of the art crate, through its public API.

mod ansi;
mod fonts;
mod formats;

use std::{fs, io};

use runegrid_art::*;
use runegrid_core::*;
use runegrid_raster::{Font, GlyphMode};
use serde_json::json;

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Artwork, ArtError> {
    struct One<'a>(&'a str, &'a [u8]);
    impl Assets for One<'_> {
        fn read(&self, path: &std::path::Path) -> Result<std::borrow::Cow<'_, [u8]>, AssetError> {
            let missing = AssetError { path: path.to_owned(), cause: io::ErrorKind::NotFound.into() };
            (path == self.0).then_some(self.1.into()).ok_or(missing)
        }
    }
    Artwork::load(&One(name, bytes.as_ref()), name)
}

fn sample() -> Surface {
    let mut cells = Surface::new((3, 1));
    cells.put((0, 0), '░', Style::from(Color::RED).bold().with(Attributes::FLIP_VERTICAL));
    cells.put((1, 0), '勇', Color::DEFAULT.on(Color::NAVY));
    cells
}

#[test]
fn cells_are_saved_in_the_format_that_the_extension_names() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str| {
        save_cells(&sample(), folder.path().join(name)).unwrap();
        fs::read(folder.path().join(name)).unwrap()
    };
    assert_eq!(saved("a.TXT"), "░勇\n".as_bytes());
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&saved("a.json")).unwrap(),
        json!({"width": 3, "height": 1, "layers": [{"name": "", "rows": [[
            {"text": "░", "tile": 176, "fg": "ff0000ff", "bg": "00000000", "flip": "v", "styles": ["bold"]},
            {"text": "勇", "tile": null, "fg": "default", "bg": "000080ff"},
            {"text": "", "tile": null, "fg": "default", "bg": "000080ff"},
        ]]}]})
    );
    let picture = decode_image(&saved("a.png")).unwrap();
    assert_eq!((picture.size(), picture.get((23, 0))), (Size::new(24, 16), Color::NAVY));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    fs::write(&path, "old").unwrap();
    let failed =
        write_file(&path, |file| file.write_all(b"half").and(Err(io::Error::other("the disk is full"))));
    assert!(failed.unwrap_err().to_string().ends_with("kept.txt: the disk is full"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_image_that_claims_too_many_pixels_is_refused_before_decoding() {
    let header = b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    assert!(matches!(decode_image(header), Err(ImageError::TooLarge(65535, 65535))));
    assert!(matches!(decode_image(b"<map/>"), Err(ImageError::Unreadable(_))));
}
