//! The gallery's files.

use runegrid::prelude::*;

/// They are built in even in a debug build, since the gallery is a part of the `runegrid` command.
pub fn assets() -> Embedded {
    runegrid::embed!("assets")
}
