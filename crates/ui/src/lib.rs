//! An immediate-mode GUI: a scene says what there is to show, as in `if ui.button("Play").clicked() { … }`.
//!
//! [`Ui`] has a method for each usual control. Those with options are also a type, such as [`TextBox`], that ends in
//! `show(ui)`. All of them are made with [`Ui::control`], as an author's own is.

mod controls;
mod layout;
mod state;
mod theme;

pub use controls::*;
pub use layout::{Flow, Layout, Length, Track, VerticalAlign};
pub use state::{Control, Environment, Gui, GuiHost, GuiRequests, Inside, Response, Shape, Site, Ui};
#[cfg(feature = "serde")]
pub use theme::ThemeError;
pub use theme::{Marks, Palette, State, StateStyles, Theme};
