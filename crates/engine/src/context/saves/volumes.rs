//! Keeping the player's volumes from one run to the next.

use runegrid_audio::Volumes;
use runegrid_saves::{Save, SaveError, Slots};

use crate::context::Context;

const SLOT: &str = "volumes";
const VERSION: u32 = 1;
/// The volumes are saved once they have stood for this long, so that dragging a slider does not write a file in each tick.
const SETTLE_TICKS: u64 = 30;

pub(super) struct Remembered {
    folder: String,
    /// The volumes as they were loaded or last saved.
    saved: Volumes,
    /// The volumes in the last tick, and the tick from which they have been so.
    latest: Volumes,
    latest_since: u64,
}

fn read(save: &Save) -> Result<Volumes, SaveError> {
    Ok(Volumes { master: save.get("master")?, effects: save.get("effects")?, music: save.get("music")? })
}

fn write(slots: &Slots, volumes: Volumes) -> Result<(), SaveError> {
    // A write is refused if another copy of the game has written the slot since this one read it. The latest choice should win.
    slots.recover(SLOT, read);
    let mut save = Save::default();
    save.put("master", &volumes.master)?;
    save.put("effects", &volumes.effects)?;
    save.put("music", &volumes.music)?;
    slots.write(SLOT, &save)
}

impl Context {
    /// Loads the volumes that the player set in earlier runs, and saves each change to `cx.sound.volumes` from now on. Call it
    /// once as the game starts, after setting any volumes that the game has by default.
    ///
    /// The volumes are kept in the folder `GAME-sound`, beside the game's saves. If the file cannot be read or written, the
    /// reason is logged, and the game goes on.
    ///
    /// This needs the features `sound` and `saves`.
    pub fn remember_volumes(&mut self, game: &str) {
        self.save_volumes();
        let folder = format!("{game}-sound");
        let found = self.slots(&folder, VERSION).recover(SLOT, read);
        if let Some(error) = found.fault {
            log::warn!(target: "sound", "the player's volumes cannot be loaded: {error}");
        }
        let volumes = found.value.unwrap_or(self.sound.volumes);
        self.sound.volumes = volumes;
        self.host.saves.volumes =
            Some(Remembered { folder, saved: volumes, latest: volumes, latest_since: 0 });
    }

    /// Saves the volumes if they have changed and come to rest, and otherwise asks for the tick in which they will have.
    pub(crate) fn save_settled_volumes(&mut self) {
        let Some(remembered) = &mut self.host.saves.volumes else { return };
        if remembered.latest != self.sound.volumes {
            remembered.latest = self.sound.volumes;
            remembered.latest_since = self.clock.tick;
        }
        if remembered.latest == remembered.saved {
            return;
        }
        let due = remembered.latest_since + SETTLE_TICKS;
        if self.clock.tick >= due {
            self.save_volumes();
        } else {
            self.flow.wake_tick = self.flow.wake_tick.min(due);
        }
    }

    /// Saves the volumes now, if they are remembered and have changed.
    pub(crate) fn save_volumes(&mut self) {
        let volumes = self.sound.volumes;
        let Some(remembered) = &mut self.host.saves.volumes else { return };
        if remembered.saved == volumes {
            return;
        }
        remembered.saved = volumes;
        if let Err(error) = write(&self.host.saves.store.slots(&remembered.folder, VERSION), volumes) {
            log::error!(target: "sound", "the player's volumes are not saved: {error}");
        }
    }

    /// Saves the volumes for the last time.
    pub(crate) fn forget_volumes(&mut self) {
        self.save_volumes();
        self.host.saves.volumes = None;
    }
}
