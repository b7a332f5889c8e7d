//! An immediate-mode GUI: a scene says what there is to show, as in `if ui.button("Play").clicked() { … }`.
//!
//! | To | See |
//! |---|---|
//! | Add controls and lay them out | [`Ui`], which has a method for each usual control, and [`Length`] |
//! | Give a control options | Its type, such as [`TextBox`], whose chain of calls ends in `show(ui)` |
//! | Learn what the player did | [`Response`] |
//! | Change the look | [`Theme`] |
//! | Write a control | [`Control`] and [`Shape`], from which the built-in ones are made too |
//!
//! [`Gui`], [`GuiHost`], [`GuiRequests`] and [`GuiEnvironment`] are how the engine runs a GUI. A game does not need them.

mod axis;
mod controls;
mod layout;
mod state;
mod theme;

pub use axis::PerAxis;
pub use controls::{
    Bars, Button, Column, ComboBox, Dialog, FilePicker, KeyHints, List, Number, NumberBox, ProgressBar,
    Scroll, ScrollBar, Select, Slider, Table, TextBox, Window, print_line,
};
pub use layout::{Flow, Layout, Length, Track, VerticalAlign};
pub use state::{
    Control, Gui, GuiEnvironment, GuiHost, GuiRequests, Inside, OfferedEvent, Response, Shape, Site,
    SiteArea, SiteHit, SiteKey, Ui,
};
#[cfg(feature = "serde")]
pub use theme::ThemeError;
pub use theme::{Marks, Palette, State, StateStyles, Theme};
