//! Finding loose names in folders, without listing a folder again for each name.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use runegrid_core::loose_name;

/// How long a listing is kept. Some network drives do not update a folder's time, and some tools set it back.
const MAX_AGE: Duration = Duration::from_secs(1);
/// The longest step of a file system's clock that has fractions of a second. On Windows it is 16 ms.
const FINE_CLOCK_STEP: Duration = Duration::from_millis(20);
/// The longest step of a clock that has only whole seconds, which is FAT's.
const COARSE_CLOCK_STEP: Duration = Duration::from_secs(2);

/// The folders that have been searched, by path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listings(HashMap<PathBuf, Listing>);

#[derive(Clone, Debug)]
struct Listing {
    /// The entry that each loose name stands for.
    entries: HashMap<String, OsString>,
    /// `None` if the system does not tell when a folder was modified.
    times: Option<Times>,
}

#[derive(Clone, Copy, Debug)]
struct Times {
    /// When an entry of the folder was last added, removed or renamed.
    modified: SystemTime,
    /// When that was asked.
    seen: SystemTime,
}

impl Listings {
    /// Finds the entry of `folder` that loosely matches `name`. If several do, it takes the first in sorted order, so that every
    /// system makes the same choice.
    pub(crate) fn find(&mut self, folder: &Path, name: &str) -> Option<OsString> {
        let folder = Path::new(".").join(folder);
        // The times are taken first, so that a change during the listing makes it out of date.
        let times = Times::of(&folder);
        let is_current = self.0.get(&folder).is_some_and(|listing| listing.is_current(times));
        if !is_current {
            // The error is dropped because the caller then tries the exact name, and reports the error from that.
            let entries = entries_by_loose_name(&folder).ok()?;
            self.0.insert(folder.clone(), Listing { entries, times });
        }
        self.0[&folder].entries.get(&loose_name(name)).cloned()
    }
}

impl Listing {
    fn is_current(&self, now: Option<Times>) -> bool {
        let (Some(then), Some(now)) = (self.times, now) else { return false };
        now.modified == then.modified && then.is_settled() && distance(then.seen, now.seen) < MAX_AGE
    }
}

impl Times {
    fn of(folder: &Path) -> Option<Self> {
        // A browser returns here, before it would panic for lack of a clock.
        let modified = folder.metadata().ok()?.modified().ok()?;
        Some(Self { modified, seen: SystemTime::now() })
    }

    /// Whether any later change must give the folder another time. Two changes within one step of the clock get the same.
    fn is_settled(self) -> bool {
        let has_fractions = distance(SystemTime::UNIX_EPOCH, self.modified).subsec_nanos() != 0;
        let step = if has_fractions { FINE_CLOCK_STEP } else { COARSE_CLOCK_STEP };
        distance(self.modified, self.seen) > step
    }
}

fn distance(one: SystemTime, other: SystemTime) -> Duration {
    one.duration_since(other).unwrap_or_else(|reversed| reversed.duration())
}

fn entries_by_loose_name(folder: &Path) -> io::Result<HashMap<String, OsString>> {
    let mut names: Vec<OsString> = readable_entries(folder)?.map(|entry| entry.file_name()).collect();
    names.sort_unstable();
    let mut entries = HashMap::with_capacity(names.len());
    for name in names {
        entries.entry(loose_name(&name.to_string_lossy())).or_insert(name);
    }
    Ok(entries)
}

/// An entry that cannot be read is left out, so that it does not hide the others.
pub(crate) fn readable_entries(folder: &Path) -> io::Result<impl Iterator<Item = DirEntry> + use<>> {
    Ok(fs::read_dir(folder)?.filter_map(Result::ok))
}

#[cfg(test)]
mod tests {
    use super::{Duration, HashMap, Listing, SystemTime, Times};

    fn times(modified_ms: u64, seen_ms: u64) -> Option<Times> {
        let time = |ms| SystemTime::UNIX_EPOCH + Duration::from_millis(ms);
        Some(Times { modified: time(modified_ms), seen: time(seen_ms) })
    }

    fn is_kept(then: Option<Times>, now: Option<Times>) -> bool {
        Listing { entries: HashMap::new(), times: then }.is_current(now)
    }

    #[test]
    fn the_listing_of_a_folder_at_rest_is_kept() {
        assert!(is_kept(times(1001, 1100), times(1001, 1200)));
    }

    #[test]
    fn a_folder_whose_time_is_in_the_future_is_at_rest() {
        assert!(is_kept(times(9001, 1100), times(9001, 1200)));
    }

    #[test]
    fn a_listing_made_just_after_a_change_is_not_kept() {
        assert!(!is_kept(times(1001, 1005), times(1001, 1200)));
    }

    #[test]
    fn a_clock_of_whole_seconds_takes_longer_to_settle() {
        assert!(!is_kept(times(1000, 2500), times(1000, 2600)));
    }

    #[test]
    fn an_old_listing_is_not_kept() {
        assert!(!is_kept(times(1001, 1100), times(1001, 2200)));
    }
}
