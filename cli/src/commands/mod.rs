//! The subcommands. Each is a struct of its arguments, whose doc comments are its `--help`, with a method `run`.

#![expect(clippy::doc_markdown, reason = "the text of --help is not Markdown")]

mod check;
mod convert;
mod demo;
mod info;
mod new;
#[cfg(not(feature = "ssh"))]
mod no_ssh;
mod play;
mod print;
mod serve;
#[cfg(feature = "ssh")]
mod ssh;
mod view;
mod web;

pub use check::Check;
pub use convert::Convert;
pub use demo::Demo;
pub use info::Info;
pub use new::New;
#[cfg(not(feature = "ssh"))]
pub use no_ssh::Ssh;
pub use play::Play;
pub use print::Print;
pub use serve::Serve;
#[cfg(feature = "ssh")]
pub use ssh::Ssh;
pub use view::View;
pub use web::Web;
