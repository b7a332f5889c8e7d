//! Controls, used through the harness by keyboard and by mouse.

mod any_area;
mod buttons;
mod choices;
mod dialogs;
mod drag_and_drop;
mod focus;
mod key_hints;
mod layout;
mod lists;
mod logs;
mod menus;
mod number_typing;
mod numbers;
mod pads;
mod pickers;
mod scrolling;
mod shortcuts;
mod support;
mod tables;
mod tabs;
mod theme_files;
mod themes;
mod tooltips;
mod typing;
mod windows;
