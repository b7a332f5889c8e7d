//! The macros that make a folder a game's assets.

/// Makes a folder the game's assets, and builds it into the program. The path is from the crate's `Cargo.toml`.
///
/// A debug build reads the folder from disk instead, wherever the game is started from, so editing a file rebuilds nothing. A
/// browser always has the files built in. Either way the result is an [`AssetFolder`](crate::AssetFolder).
///
/// Hidden files and editors' backups are left out. Cargo builds a release again when one of its files changes. It notices a
/// new file only through a `build.rs` that names the folder, such as the one that `runegrid new` writes.
///
/// It is a compile error to name a folder that does not exist, or the one that holds `Cargo.toml`.
///
/// # Examples
///
/// ```no_run
/// use runegrid::prelude::*;
///
/// fn main() -> runegrid::Result<()> {
///     runegrid::run_with_assets(Context::wait, runegrid::assets!("assets"))
/// }
/// ```
///
/// ```compile_fail
/// let assets = runegrid::assets!("no such folder");
/// ```
#[macro_export]
#[doc(alias = "include_dir", alias = "include_assets")]
macro_rules! assets {
    ($folder:literal) => {{
        #[cfg(all(debug_assertions, not(target_family = "wasm")))]
        let assets =
            $crate::AssetFolder::on_disk($crate::macros::folder_path!($folder), $crate::macros::LEFT_OUT);
        #[cfg(not(all(debug_assertions, not(target_family = "wasm"))))]
        let assets = $crate::AssetFolder::built_in($crate::embed!($folder));
        assets
    }};
}

/// Builds a folder into the program in every build, as an [`Embedded`](crate::Embedded). The path is from the crate's
/// `Cargo.toml`.
///
/// Most games want [`assets!`], which does this for a release. Use `embed!` where no build may need the disk, as in a library
/// or for the visitors of an SSH server. It leaves out the same files.
///
/// Each use may put its own copy of the files in the program, so write it once, in a function.
///
/// # Examples
///
/// ```
/// use runegrid::prelude::*;
///
/// fn assets() -> Embedded {
///     runegrid::embed!("assets")
/// }
///
/// assert!(assets().read("maze.txt".as_ref()).is_ok());
/// ```
#[macro_export]
macro_rules! embed {
    ($folder:literal) => {{
        static FILES: &[(&str, &[u8])] = $crate::macros::folder_files!($folder);
        $crate::Embedded::of_folder($folder, FILES)
    }};
}

pub use runegrid_macros::{folder_files, folder_path};

/// The names that [`embed!`] leaves out, which a debug build therefore refuses to read.
pub const LEFT_OUT: runegrid_files::LeftOut = runegrid_files::LeftOut {
    prefixes: &runegrid_macros::left_out_prefixes!(),
    suffixes: &runegrid_macros::left_out_suffixes!(),
};
