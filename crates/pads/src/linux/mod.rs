//! The pads of Linux, by evdev.
//!
//! A thread sleeps on the pads and on their folder. All that makes sense of their events is free of I/O.

mod binding;
mod decoder;
mod description;
mod layout;
mod listener;
mod node;
mod sdl;
#[cfg(test)]
mod tests;

use std::io;

use runegrid_core::Rumble;

use crate::reporter::Reporter;
use listener::{Folders, ListenerHandle};
use node::EventNode;
use sdl::SdlConfig;

pub(crate) struct Backend(ListenerHandle);

impl Backend {
    pub(crate) fn start(reporter: Reporter) -> io::Result<Self> {
        let folders = Folders { nodes: "/dev/input".into(), sysfs: "/sys/class/input".into() };
        let handle = listener::spawn(folders, SdlConfig::from_environment(), EventNode::open, reporter)?;
        Ok(Self(handle))
    }

    pub(crate) fn rumble(&mut self, rumble: Rumble) {
        self.0.rumble(rumble);
    }
}
