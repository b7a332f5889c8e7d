//! Finding a sound by its name, and keeping it.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::Location;
use std::rc::{Rc, Weak};

use runegrid_audio::{Sound, SoundError, Synth};
use runegrid_core::{Assets, mistakes};

use crate::context::reload::{Lifetime, Loaded, Reloader};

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
    /// A token for each name that has been looked for on disk. The name is reloaded for as long as its token is kept.
    reloading: BTreeMap<String, Rc<()>>,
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
            self.reloading.clear();
        }
    }

    fn known(&self, name: &str) -> Option<Sound> {
        self.added.get(name).or_else(|| self.found.get(name)).cloned()
    }

    /// The sound that `cue` names, if it has been added or found.
    pub(super) fn named_by(&self, cue: &Cue) -> Option<Sound> {
        match &cue.0 {
            CueKind::Name(name) => self.known(name),
            CueKind::Sound(_) | CueKind::Synth(_) => None,
        }
    }

    pub(super) fn load(
        &mut self,
        name: &str,
        assets: &Rc<dyn Assets>,
        reloader: &Reloader,
    ) -> Result<Sound, SoundError> {
        self.use_assets(&reloader.untracked(assets));
        // A loader follows only the files that it reads, so it is not given a sound that was found before.
        let must_read = reloader.is_loading(assets) && !self.added.contains_key(name);
        if !must_read && let Some(sound) = self.known(name) {
            return Ok(sound);
        }
        let Loaded { outcome, reading } = reloader.load(assets, |assets| Sound::find(&*assets, name));

        // A name that has no good file yet is watched too, since it may get one.
        if let Some(reading) = reading {
            let token = Rc::new(());
            let lifetime = Lifetime::of(&token);
            self.reloading.insert(name.to_owned(), token);
            let name = name.to_owned();
            reloader.add(reading, None, lifetime, move |cx| {
                cx.sound.library.keep_found(&name, Sound::find(&*cx.assets, &name)?);
                Ok(())
            });
        }
        Ok(self.keep_found(name, outcome?))
    }

    fn keep_found(&mut self, name: &str, sound: Sound) -> Sound {
        let sound = sound.named(name);
        self.found.insert(name.to_owned(), sound.clone());
        sound
    }

    /// The sound that `cue` means. If there is none, this reports why, at the `caller` that played it.
    pub(super) fn resolve(
        &mut self,
        cue: &Cue,
        assets: &Rc<dyn Assets>,
        reloader: &Reloader,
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
        match self.load(name, assets, reloader) {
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
