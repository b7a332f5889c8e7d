//! Saves in the page's local storage. Each file is an item, in Base64.

use std::io;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use runegrid_core::Storage;
use wasm_bindgen::JsValue;

/// Returns the page's local storage, or `None` if the browser does not allow this page any.
pub fn local_storage() -> Option<Rc<dyn Storage>> {
    if items().is_ok() { Some(Rc::new(LocalStorage)) } else { None }
}

struct LocalStorage;

fn items() -> io::Result<web_sys::Storage> {
    if let Some(window) = web_sys::window()
        && let Ok(Some(items)) = window.local_storage()
    {
        return Ok(items);
    }
    Err(io::Error::other("the browser keeps nothing for this page"))
}

fn key(game: &str, file: &str) -> String {
    format!("runegrid/{game}/{file}")
}

fn to_io_error(_: JsValue) -> io::Error {
    io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full, or closed to this page")
}

impl Storage for LocalStorage {
    fn read(&self, game: &str, file: &str) -> io::Result<Option<Vec<u8>>> {
        let item = items()?.get_item(&key(game, file)).map_err(to_io_error)?;
        let Some(text) = item else { return Ok(None) };
        match BASE64_STANDARD.decode(&text) {
            Ok(bytes) => Ok(Some(bytes)),
            // Text that is not Base64 is returned as it is, so that the loader finds the save damaged and keeps it.
            Err(_) => Ok(Some(text.into_bytes())),
        }
    }

    fn write(&self, game: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        items()?.set_item(&key(game, file), &BASE64_STANDARD.encode(bytes)).map_err(to_io_error)
    }

    fn remove(&self, game: &str, file: &str) -> io::Result<()> {
        items()?.remove_item(&key(game, file)).map_err(to_io_error)
    }

    fn list(&self, game: &str) -> io::Result<Vec<String>> {
        let items = items()?;
        let prefix = key(game, "");
        let mut files = Vec::new();
        for index in 0..items.length().map_err(to_io_error)? {
            // An item whose key cannot be read cannot be loaded either.
            if let Ok(Some(key)) = items.key(index)
                && let Some(file) = key.strip_prefix(&prefix)
            {
                files.push(file.to_owned());
            }
        }
        Ok(files)
    }
}
