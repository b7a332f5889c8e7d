//! Keeping what has been worked out from a part of a sheet, such as its shrunk pixels.

use std::hash::Hash;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use runegrid_core::{Picture, Rect, Size};

/// A smaller cache is not searched for the art of sheets that are gone.
const MIN_SWEPT_BYTES: usize = 1 << 20;
/// The memory that an entry of a cache takes beside its value.
const ENTRY_BYTES: usize = 128;

/// What an [`ArtCache`] can hold.
pub(crate) trait Cacheable {
    /// A cache is emptied rather than grow past this, which bounds its memory when a sprite keeps changing size.
    const MAX_CACHED_BYTES: usize;

    fn bytes(&self) -> usize;
}

impl Cacheable for Picture {
    const MAX_CACHED_BYTES: usize = 32 << 20;

    fn bytes(&self) -> usize {
        size_of_val(self.pixels())
    }
}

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
    bytes: usize,
    /// The size past which the cache is next swept.
    max_unswept_bytes: usize,
}

impl<Variant, T> Default for ArtCache<Variant, T> {
    fn default() -> Self {
        Self { entries: HashMap::default(), bytes: 0, max_unswept_bytes: MIN_SWEPT_BYTES }
    }
}

impl<Variant: Eq + Hash, T: Cacheable> ArtCache<Variant, T> {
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
        if self.bytes > self.max_unswept_bytes {
            self.sweep();
        }
        let key = ArtKey::new(sheet, source, size);
        let cached = self.entries.entry((key, variant)).or_insert_with(|| {
            let value = make();
            self.bytes += value.bytes() + ENTRY_BYTES;
            CachedArt::new(sheet, value)
        });
        &cached.value
    }

    /// Drops the art of sheets that are gone, which piles up if a game makes a new picture in each frame.
    #[cold]
    fn sweep(&mut self) {
        self.entries.retain(|_, cached| cached.sheet.strong_count() > 0);
        self.bytes = self.entries.values().map(|cached| cached.value.bytes() + ENTRY_BYTES).sum();
        // A cache that stayed nearly full would be swept again at once.
        if self.bytes > T::MAX_CACHED_BYTES / 4 * 3 {
            *self = Self::default();
        }
        self.max_unswept_bytes = (2 * self.bytes).clamp(MIN_SWEPT_BYTES, T::MAX_CACHED_BYTES);
    }
}
