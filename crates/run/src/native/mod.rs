//! Running in a process of the player's computer, or of a server.

#[cfg(feature = "sound")]
mod audio_out;
mod hosts;
mod lifecycle;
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
pub(crate) use hosts::play;
pub(crate) use lifecycle::Lifecycle;

/// The standard library gives each hasher random keys, which spares a dependency.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Whether the program takes flags, so that an error may suggest one.
fn has_read_flags() -> bool {
    #[cfg(feature = "flags")]
    return crate::flags::HAS_READ.load(std::sync::atomic::Ordering::Relaxed);
    #[cfg(not(feature = "flags"))]
    false
}

/// Returns the storage in which saves outlast the run, if there is any.
pub(crate) fn storage(options: &RunOptions, player: &Player) -> Option<Rc<dyn Storage>> {
    match player {
        Player::Remote(storage) => storage.clone(),
        Player::Local | Player::Headless => disk(options, player),
    }
}

#[cfg(feature = "saves")]
fn disk(options: &RunOptions, player: &Player) -> Option<Rc<dyn Storage>> {
    use runegrid_saves::Disk;

    let disk = match (&options.saves, player) {
        (Some(folder), _) => Disk::new(folder),
        (None, Player::Local) => Disk::default(),
        (None, _) => return None,
    };
    if disk.has_folder() { Some(Rc::new(disk)) } else { None }
}

#[cfg(not(feature = "saves"))]
fn disk(_: &RunOptions, _: &Player) -> Option<Rc<dyn Storage>> {
    None
}

/// Reads the files that `options` name.
#[cfg_attr(
    not(any(feature = "art", feature = "saves")),
    expect(unused_variables, clippy::unnecessary_wraps, reason = "they can name none")
)]
pub(crate) fn read_inputs(options: &RunOptions, setup: &mut Setup) -> Result<()> {
    #[cfg(feature = "art")]
    {
        setup.font = options.fonts.load()?;
    }
    #[cfg(feature = "saves")]
    {
        use runegrid_engine::{Folder, Replay};

        setup.record = options.record.is_some();
        if let Some(path) = &options.replay {
            setup.replay = Some(Replay::load(&Folder::default(), path)?);
        }
    }
    Ok(())
}

/// Does nothing, since Rust's own hook prints the panic.
pub(crate) fn show_panic(_: &PanicHookInfo) {}
