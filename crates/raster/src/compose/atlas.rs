//! One picture that holds every glyph and sprite in use, filled as they are first drawn.
//!
//! The atlas is packed in shelves: rows of items of about the same height, each filled from the left. Nothing is ever
//! removed. When the atlas is full, its owner starts a new one.

use std::collections::HashMap;
use std::sync::Arc;

use runegrid_core::{Attributes, Glyph, Picture, Rect, Size};

use crate::art_cache::{ArtKey, CachedArt};
use crate::font::{Font, glyph_size};
use crate::scale::shrink;

/// The x, y, width and height of an item in the atlas, as a quad stores them.
pub(super) type Slot = [u16; 4];

/// The slot of something that has no pixels, or that did not fit.
pub(super) const NO_SLOT: Slot = [0; 4];

const RECENT_GLYPHS: usize = 1024;

pub(super) struct Atlas {
    pub(super) picture: Picture,
    /// Its address tells this atlas from any other, whose slots would hold other pixels.
    pub(super) identity: Arc<()>,
    /// The areas that have been written since this list was last cleared.
    pub(super) patches: Vec<Rect>,
    /// Whether something did not fit.
    pub(super) has_overflowed: bool,
    /// The room that is left on each shelf, from the top down.
    shelves: Vec<Rect>,
    glyph_caches: HashMap<GlyphCacheKey, GlyphCache>,
    art: HashMap<ArtKey, CachedArt<Slot>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphCacheKey {
    pub(super) typeface_id: u32,
    pub(super) cell_size: Size,
}

/// The slots of the glyphs of one font at one size.
pub(super) struct GlyphCache {
    key: GlyphCacheKey,
    /// The [version](crate::Fonts::version) of the font that the glyphs were drawn from.
    font_version: u32,
    /// The glyph that was last seen with each quick hash, which spares most cells a look-up in `slots`.
    recent: Vec<Option<(StyledGlyph, Slot)>>,
    slots: HashMap<StyledGlyph, Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StyledGlyph {
    pub(super) glyph: Glyph,
    pub(super) attributes: Attributes,
}

impl StyledGlyph {
    /// A cheap hash for [`GlyphCache::recent`]. The factor is a prime past ASCII, so that plain and styled letters
    /// seldom collide.
    #[inline]
    fn quick_hash(self) -> usize {
        let code: u32 = bytemuck::cast(self.glyph);
        code as usize + 131 * usize::from(self.attributes.bits())
    }
}

impl Atlas {
    pub(super) fn new(side: i32) -> Self {
        Self {
            picture: Picture::new((side, side)),
            identity: Arc::new(()),
            patches: Vec::new(),
            has_overflowed: false,
            shelves: Vec::new(),
            glyph_caches: HashMap::new(),
            art: HashMap::new(),
        }
    }

    pub(super) fn side(&self) -> i32 {
        self.picture.size().width
    }

    /// Takes a font's cache out of the atlas, so that the cache and the atlas can be borrowed mutably at once. A cache
    /// from another version of the font is replaced with an empty one.
    pub(super) fn take_glyph_cache(&mut self, key: GlyphCacheKey, font_version: u32) -> GlyphCache {
        match self.glyph_caches.remove(&key) {
            Some(cache) if cache.font_version == font_version => cache,
            _ => GlyphCache { key, font_version, recent: vec![None; RECENT_GLYPHS], slots: HashMap::new() },
        }
    }

    pub(super) fn return_glyph_cache(&mut self, cache: GlyphCache) {
        self.glyph_caches.insert(cache.key, cache);
    }

    /// The slot of a glyph of `font`, whose cache is `cache`. A glyph that is not in the atlas yet is drawn and added.
    #[inline]
    pub(super) fn glyph_slot(&mut self, cache: &mut GlyphCache, font: &Font, styled: StyledGlyph) -> Slot {
        let recent = &mut cache.recent[styled.quick_hash() % RECENT_GLYPHS];
        if let Some((recent_glyph, slot)) = *recent
            && recent_glyph == styled
        {
            return slot;
        }

        let StyledGlyph { glyph, attributes } = styled;
        let cell_size = cache.key.cell_size;
        let draw = || font.picture(glyph, attributes, cell_size);
        let slot = *cache.slots.entry(styled).or_insert_with(|| self.add(glyph_size(glyph, cell_size), draw));
        *recent = Some((styled, slot));
        slot
    }

    /// The slot of the `source` pixels of `sheet`, which are averaged down if they are larger than `max_size`.
    pub(super) fn art_slot(&mut self, sheet: &Arc<Picture>, source: Rect, max_size: Size) -> Slot {
        let size = Size::new(source.width.min(max_size.width), source.height.min(max_size.height));
        let key = ArtKey::new(sheet, source, size);
        if let Some(cached) = self.art.get(&key) {
            return cached.value;
        }
        let slot = self.add(size, || shrink(sheet, source, size));
        self.art.insert(key, CachedArt::new(sheet, slot));
        slot
    }

    /// Adds the picture that `draw` returns, which must be of `size`. `draw` is not called if there is no room.
    fn add(&mut self, size: Size, draw: impl FnOnce() -> Picture) -> Slot {
        let Some(area) = self.allocate(size) else {
            self.has_overflowed = true;
            return NO_SLOT;
        };

        let item = draw();
        let rows = item.pixels().chunks(size.width.max(1) as usize);
        for (y, row) in area.rows().zip(rows) {
            let start = (y * self.side() + area.x) as usize;
            self.picture.pixels_mut()[start..start + row.len()].copy_from_slice(row);
        }
        self.patches.push(area);
        [area.x as u16, area.y as u16, area.width as u16, area.height as u16]
    }

    fn allocate(&mut self, size: Size) -> Option<Rect> {
        // A shelf that is much higher than the item would waste the room above it.
        let suitable_heights = size.height..=size.height * 3 / 2;
        let suits = |shelf: &Rect| shelf.width >= size.width && suitable_heights.contains(&shelf.height);
        let shelf = match self.shelves.iter().rposition(suits) {
            Some(index) => &mut self.shelves[index],
            None => self.add_shelf(size)?,
        };

        let area = Rect::at(shelf.corner(), size);
        shelf.x += size.width;
        shelf.width -= size.width;
        Some(area)
    }

    /// Starts a shelf for an item of `size` below the others, if there is room.
    fn add_shelf(&mut self, size: Size) -> Option<&mut Rect> {
        let side = self.side();
        let top = self.shelves.last().map_or(0, |shelf| shelf.bottom());
        if top + size.height > side || size.width > side {
            return None;
        }
        Some(self.shelves.push_mut(Rect::new(0, top, side, size.height)))
    }
}
