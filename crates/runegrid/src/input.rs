//! Bindings, chords, gamepads, touch, and the menu that rebinds keys. [`Input`](crate::Input) is where a game asks about them.

pub use runegrid_core::{
    Chord, ChordError, Pad, PadAction, PadAxis, PadEvent, Rumble, TouchEvent, TouchPhase,
};
pub use runegrid_engine::{Binding, IntoBindings, KeyMenu, Label, Source, Stick, TOUCH_CROSS, Wheel};
