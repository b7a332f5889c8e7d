//! The compile-time half of `runegrid::assets!` and `runegrid::embed!`. A game uses those, and never names this crate.

mod listing;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use proc_macro::{TokenStream, TokenTree};

use listing::{LEFT_OUT_PREFIXES, LEFT_OUT_SUFFIXES};

/// Expands to the absolute path of a folder that is named from the crate's `Cargo.toml`. The folder must exist.
#[proc_macro]
pub fn folder_path(input: TokenStream) -> TokenStream {
    expand(input, |folder| Ok(path_expression(&folder.name)))
}

/// Expands to a slice that holds the name and the bytes of each file in a folder, and in the folders inside it.
#[proc_macro]
pub fn folder_files(input: TokenStream) -> TokenStream {
    expand(input, |folder| {
        let mut entries = String::new();
        for name in listing::files_in(&folder.path)? {
            // With `include_bytes!`, cargo builds the crate again when the file changes.
            let path = path_expression(&format!("{}/{name}", folder.name));
            write!(entries, "({name:?}, ::core::include_bytes!({path})),")
                .map_err(|error| error.to_string())?;
        }
        Ok(format!("&[{entries}]"))
    })
}

/// Expands to the beginnings of the names that [`folder_files!`] leaves out, in lower case.
#[proc_macro]
pub fn left_out_prefixes(_: TokenStream) -> TokenStream {
    tokens(&format!("{LEFT_OUT_PREFIXES:?}"))
}

/// Expands to the ends of the names that [`folder_files!`] leaves out, in lower case.
#[proc_macro]
pub fn left_out_suffixes(_: TokenStream) -> TokenStream {
    tokens(&format!("{LEFT_OUT_SUFFIXES:?}"))
}

/// The folder that a macro is given.
struct Folder {
    /// The folder as the author wrote it.
    name: String,
    path: PathBuf,
}

impl Folder {
    fn find(name: String) -> Result<Self, String> {
        if Path::new(&name).has_root() {
            return Err(format!("name the folder \"{name}\" by its path from the crate's Cargo.toml"));
        }
        let Some(package) = std::env::var_os("CARGO_MANIFEST_DIR") else {
            return Err("CARGO_MANIFEST_DIR is not set: build the game with cargo".to_owned());
        };
        let path = Path::new(&package).join(&name);
        if !path.is_dir() {
            return Err(format!("there is no folder of assets at {}", path.display()));
        }
        listing::check_not_the_package(&path, package.as_ref())?;
        Ok(Self { name, path })
    }
}

/// Expands to the code that `write_code` makes for the folder in `input`, or to a compile error.
fn expand(input: TokenStream, write_code: impl FnOnce(Folder) -> Result<String, String>) -> TokenStream {
    match folder_name(input).and_then(Folder::find).and_then(write_code) {
        Ok(code) => tokens(&code),
        Err(message) => tokens(&format!("::core::compile_error!({message:?})")),
    }
}

fn folder_name(input: TokenStream) -> Result<String, String> {
    let literal = match input.into_iter().next() {
        // A literal that another macro passes on is in an invisible group.
        Some(TokenTree::Group(group)) => return folder_name(group.stream()),
        Some(TokenTree::Literal(literal)) => literal.to_string(),
        _ => String::new(),
    };
    match literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(name) if !name.contains('\\') => Ok(name.to_owned()),
        _ => Err("name the folder in a plain string with forward slashes, such as \"assets\"".to_owned()),
    }
}

/// The code for the absolute path of `name`. It uses `env!`, so that cargo knows that the crate depends on where it is.
fn path_expression(name: &str) -> String {
    format!("::core::concat!(::core::env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?})")
}

fn tokens(code: &str) -> TokenStream {
    code.parse().expect("each name in the code is quoted")
}
