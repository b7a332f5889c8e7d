//! Why a game in a terminal could not start, or ended early.

use std::io;

/// Why a game in a terminal could not start, or ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerminalError {
    /// Standard input or output is a file or a pipe, or `TERM` is `dumb`.
    #[error(
        "there is no terminal to play in: start the game in one, with input and output not redirected \
         (`ssh -t`, `docker run -it`)"
    )]
    Missing,
    /// Another game of this process has the terminal.
    #[error("the terminal is already in use by another game")]
    InUse,
    /// The terminal's window was closed, or the connection to it lost.
    #[error("the terminal was closed")]
    Closed,
    /// The terminal refused to be set up.
    #[error("cannot use the terminal: {0}")]
    Io(#[from] io::Error),
}
