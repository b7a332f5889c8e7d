//! Chords, gamepads and touch. [`Input`](crate::Input) is where a game asks about them.

pub use runegrid_core::{
    Chord, ChordError, Pad, PadAction, PadAxis, PadEvent, Rumble, TouchEvent, TouchPhase,
};
