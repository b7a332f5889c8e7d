//! A system on which no pad is ever found.

use std::io;

use runegrid_core::Rumble;

use crate::reporter::Reporter;

pub(crate) struct Backend;

#[expect(clippy::unused_self, reason = "these have the signatures of other platforms")]
impl Backend {
    pub(crate) fn start(_: Reporter) -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn rumble(&mut self, _: Rumble) {}
}
