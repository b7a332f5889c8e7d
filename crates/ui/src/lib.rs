//! An immediate-mode GUI. Games use it through `runegrid::ui`, and the engine runs it through a [`Gui`] and a [`GuiHost`].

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
    Control, Dropped, Gui, GuiEnvironment, GuiHost, GuiRequests, Inside, OfferedEvent, Response, Shape, Site,
    SiteArea, SiteHit, SiteKey, Ui,
};
#[cfg(feature = "serde")]
pub use theme::ThemeError;
pub use theme::{Marks, Palette, State, StateStyles, Theme};
