//! Text as glyphs: measuring, wrapping, styling and editing it, and making it safe to show.

pub use runegrid_core::text::{
    Align, Editor, Letter, Printable, Text, ToText, glyphs, single_line, width, wrap,
};
pub use runegrid_remote::rationed;
