//! Finding a sound by its name, and keeping it.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::Location;
use std::rc::{Rc, Weak};

use runegrid_audio::{Sound, SoundError, Synth};
use runegrid_core::{Assets, mistakes};

/// What to play: a name, a [`Sound`] or a [`Synth`]. Each of those converts to this by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue(CueKind);

#[derive(Clone, Debug, PartialEq)]
enum CueKind {
    Name(String),
    Sound(Sound),
    Synth(Synth),
}

impl From<&str> for Cue {
    fn from(name: &str) -> Self {
        Self::from(name.to_owned())
    }
}

impl From<&String> for Cue {
    fn from(name: &String) -> Self {
        Self::from(name.clone())
    }
}

impl From<String> for Cue {
    fn from(name: String) -> Self {
        Self(CueKind::Name(name))
    }
}

impl From<&Sound> for Cue {
    fn from(sound: &Sound) -> Self {
        Self::from(sound.clone())
    }
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self(CueKind::Sound(sound))
    }
}

impl From<Synth> for Cue {
    fn from(synth: Synth) -> Self {
        Self(CueKind::Synth(synth))
    }
}

#[derive(Default)]
pub(super) struct Library {
    added: BTreeMap<String, Sound>,
    /// The assets in which `found` and `failed` were looked for. A game may put others in their place.
    assets: Option<Weak<dyn Assets>>,
    found: BTreeMap<String, Sound>,
    /// The names that have been played in vain. They are not looked for, or reported, in every tick.
    failed: BTreeSet<String>,
}

impl Library {
    pub(super) fn add(&mut self, name: &str, sound: Sound) {
        self.added.insert(name.to_owned(), sound.named(name));
    }

    fn use_assets(&mut self, assets: &Rc<dyn Assets>) {
        let assets = Rc::downgrade(assets);
        if !self.assets.as_ref().is_some_and(|known| known.ptr_eq(&assets)) {
            self.assets = Some(assets);
            self.found.clear();
            self.failed.clear();
        }
    }

    fn known(&self, name: &str) -> Option<Sound> {
        self.added.get(name).or_else(|| self.found.get(name)).cloned()
    }

    pub(super) fn load(&mut self, name: &str, assets: &Rc<dyn Assets>) -> Result<Sound, SoundError> {
        self.use_assets(assets);
        if let Some(sound) = self.known(name) {
            return Ok(sound);
        }
        let sound = Sound::find(&**assets, name)?.named(name);
        self.found.insert(name.to_owned(), sound.clone());
        Ok(sound)
    }

    /// The sound that `cue` means. If there is none, this reports why, at the `caller` that played it.
    pub(super) fn resolve(
        &mut self,
        cue: &Cue,
        assets: &Rc<dyn Assets>,
        caller: &'static Location<'static>,
    ) -> Option<Sound> {
        let name = match &cue.0 {
            CueKind::Sound(sound) => return Some(sound.clone()),
            CueKind::Synth(synth) => return Some(Sound::from(*synth)),
            CueKind::Name(name) => name,
        };
        self.use_assets(assets);
        if self.failed.contains(name) {
            return self.known(name);
        }
        match self.load(name, assets) {
            Ok(sound) => Some(sound),
            Err(error) => {
                self.failed.insert(name.clone());
                // A mistake is logged too, but only by a debug build.
                if cfg!(debug_assertions) {
                    mistakes::report_about(name, caller, error);
                } else {
                    log::error!(target: "sound", "{error}");
                }
                None
            }
        }
    }
}
