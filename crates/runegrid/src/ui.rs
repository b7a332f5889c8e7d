//! An immediate-mode GUI: a scene declares what to show, as in `if ui.button("Play").clicked() { … }`.
//!
//! | To | See |
//! |---|---|
//! | Add controls and lay them out | [`Ui`], which has a method for each usual control, and [`Length`] |
//! | Give a control options | The control's type, such as [`TextBox`], whose chain of calls ends in `show(ui)` |
//! | Learn what the player did | [`Response`] |
//! | Drag and drop | [`Ui::drag_source`], [`Ui::drag_rows`] and [`Ui::drop_target`] |
//! | Change the look | [`Theme`] |
//! | Write a control | [`Control`] and [`Shape`], from which the built-in ones are made too |

#[cfg(any(feature = "art", feature = "saves"))]
pub use runegrid_ui::ThemeError;
pub use runegrid_ui::{
    Bars, Button, Column, ComboBox, Control, Dialog, Dropped, FilePicker, Flow, Inside, KeyHints, Layout,
    Length, List, Marks, Number, NumberBox, Palette, PerAxis, ProgressBar, Response, Scroll, ScrollBar,
    Select, Shape, Site, Slider, State, StateStyles, Table, TextBox, Theme, Track, Ui, VerticalAlign, Window,
    print_line,
};
