//! Running in a process of the player's computer, or of a server.

mod duties;
mod hosts;
mod outputs;
#[cfg(feature = "saves")]
mod recording;
#[cfg(feature = "art")]
mod screenshot;
pub mod signals;
mod watchdog;

use std::hash::{BuildHasher, RandomState};
use std::panic::PanicHookInfo;
use std::rc::Rc;

use runegrid_core::Storage;
use runegrid_engine::{Result, Setup};

use crate::launch::Player;
use crate::options::RunOptions;
pub(crate) use duties::Duties;
pub(crate) use hosts::play;

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Whether the program takes flags, so that an error may advise one.
fn has_read_flags() -> bool {
    #[cfg(feature = "flags")]
    return crate::flags::HAS_READ.load(std::sync::atomic::Ordering::Relaxed);
    #[cfg(not(feature = "flags"))]
    false
}

/// Where saves last, if anywhere.
#[cfg_attr(not(feature = "saves"), expect(unused_variables, reason = "there is nothing to save with"))]
pub(crate) fn storage(options: &RunOptions, player: &Player) -> Option<Rc<dyn Storage>> {
    #[cfg(feature = "saves")]
    {
        use runegrid_saves::Disk;

        match (player, &options.saves) {
            (Player::Local | Player::Nobody, Some(folder)) => return Some(Rc::new(Disk::new(folder))),
            (Player::Local, None) if Disk::default().has_folder() => return Some(Rc::new(Disk::default())),
            _ => {}
        }
    }
    match player {
        Player::Remote(storage) => storage.clone(),
        _ => None,
    }
}

/// Reads the files that `options` name.
#[cfg_attr(
    not(any(feature = "art", feature = "saves")),
    expect(unused_variables, reason = "they can name none")
)]
pub(crate) fn read_inputs(options: &RunOptions, setup: &mut Setup) -> Result<()> {
    #[cfg(feature = "art")]
    {
        setup.font = options.fonts.load()?;
    }
    #[cfg(feature = "saves")]
    {
        setup.record = options.record.is_some();
        if let Some(path) = &options.replay {
            setup.replay = Some(runegrid_engine::Replay::load(&runegrid_engine::Folder::default(), path)?);
        }
    }
    Ok(())
}

/// Rust's own hook prints it.
pub(crate) fn show_panic(_: &PanicHookInfo) {}
