//! Windows' win32-input-mode, in which a terminal sends the console's record of each key that goes down or comes up.

mod holds;
mod record;
mod wrapped;

pub(super) use holds::{Holds, Releases};
pub(crate) use record::KeyRecord;
pub(super) use wrapped::{Unwrapper, unwrap_paste};
