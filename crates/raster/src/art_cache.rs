//! Keeping what has been worked out from a part of a sheet, such as its shrunk pixels.

use std::hash::Hash;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use runegrid_core::{Picture, Rect, Size};

/// A cache is emptied when it exceeds this many pixels, which bounds its memory when a sprite keeps changing size.
const MAX_CACHED_PIXELS: u64 = 1 << 23;
/// A smaller cache is not searched for the art of sheets that are gone.
const MIN_SWEPT_PIXELS: u64 = 1 << 18;
/// The memory that an entry of a cache takes beside its picture, in pixels.
const ENTRY_OVERHEAD: u64 = 32;

/// The cache key of a part of a sheet at one size.
///
/// The key identifies the sheet by its address, so a cache must also hold a [`Weak`] reference to the sheet, which
/// keeps that address from being reused for another sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArtKey {
    sheet_address: usize,
    source: Rect,
    size: Size,
}

impl ArtKey {
    #[inline]
    pub(crate) fn new(sheet: &Arc<Picture>, source: Rect, size: Size) -> Self {
        Self { sheet_address: Arc::as_ptr(sheet).addr(), source, size }
    }

    fn cost(self) -> u64 {
        self.size.area() + ENTRY_OVERHEAD
    }
}

/// What a cache holds for an [`ArtKey`].
#[derive(Debug)]
pub(crate) struct CachedArt<T> {
    pub(crate) value: T,
    sheet: Weak<Picture>,
}

impl<T> CachedArt<T> {
    pub(crate) fn new(sheet: &Arc<Picture>, value: T) -> Self {
        Self { value, sheet: Arc::downgrade(sheet) }
    }
}

/// A `T` for each part of a sheet at each size, and in each `Variant`.
#[derive(Debug)]
pub(crate) struct ArtCache<Variant, T> {
    entries: HashMap<(ArtKey, Variant), CachedArt<T>>,
    pixels: u64,
    /// How many pixels were left after the last sweep.
    swept_pixels: u64,
}

impl<Variant, T> Default for ArtCache<Variant, T> {
    fn default() -> Self {
        Self { entries: HashMap::default(), pixels: 0, swept_pixels: 0 }
    }
}

impl<Variant: Eq + Hash, T> ArtCache<Variant, T> {
    /// Returns the value for the `source` pixels of `sheet` at `size`, and calls `make` if the cache lacks it.
    #[inline]
    pub(crate) fn get(
        &mut self,
        sheet: &Arc<Picture>,
        source: Rect,
        size: Size,
        variant: Variant,
        make: impl FnOnce() -> T,
    ) -> &T {
        if self.pixels > (2 * self.swept_pixels).max(MIN_SWEPT_PIXELS) {
            self.sweep();
        }
        let key = ArtKey::new(sheet, source, size);
        let cached = self.entries.entry((key, variant)).or_insert_with(|| {
            self.pixels += key.cost();
            CachedArt::new(sheet, make())
        });
        &cached.value
    }

    /// Drops the art of sheets that are gone, which piles up if a game makes a new picture in each frame.
    #[cold]
    fn sweep(&mut self) {
        self.entries.retain(|_, cached| cached.sheet.strong_count() > 0);
        self.pixels = self.entries.keys().map(|(key, _)| key.cost()).sum();
        if self.pixels > MAX_CACHED_PIXELS {
            *self = Self::default();
        }
        self.swept_pixels = self.pixels;
    }
}
