//! One picture that holds every glyph and sprite in use, filled as they are first drawn.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use runegrid_core::{Attributes, Glyph, Picture, Point, Rect, Size};

use crate::font::Font;

/// x, y, width and height. With no width it is nothing.
pub(super) type Slot = [u16; 4];

const QUICK_SLOTS: usize = 1024;

/// The glyphs of one font at one size.
pub(super) struct Face {
    /// The [version](crate::Fonts::version) of the font that they were drawn from.
    version: u32,
    /// The glyph last seen with each hash, which spares most cells the map.
    quick: Vec<Option<(Glyph, Attributes, Slot)>>,
    slots: HashMap<(Glyph, Attributes), Slot>,
}

pub(super) struct Atlas {
    pub(super) picture: Picture,
    /// What has been written since this was last emptied.
    pub(super) patches: Vec<Rect>,
    /// Whether something did not fit.
    pub(super) is_full: bool,
    /// The rows that things stand in: the room that is left in each.
    shelves: Vec<Rect>,
    faces: HashMap<(u32, Size), Face>,
    /// By the sheet's address, which the weak reference keeps from being given to another.
    art: HashMap<(usize, Rect, Size), (Weak<Picture>, Slot)>,
}

impl Atlas {
    pub(super) fn new(side: i32) -> Self {
        let picture = Picture::new((side, side));
        Self {
            picture,
            patches: Vec::new(),
            is_full: false,
            shelves: Vec::new(),
            faces: HashMap::new(),
            art: HashMap::new(),
        }
    }

    pub(super) fn side(&self) -> i32 {
        self.picture.size().width
    }

    fn add(&mut self, size: Size, picture: impl FnOnce() -> Picture) -> Slot {
        let fits = |shelf: &Rect| {
            shelf.width >= size.width && (size.height..=size.height * 3 / 2).contains(&shelf.height)
        };
        let (top, side) = (self.shelves.last().map_or(0, |shelf| shelf.bottom()), self.side());
        let shelf = match self.shelves.iter().rposition(fits) {
            Some(index) => &mut self.shelves[index],
            None if top + size.height <= side && size.width <= side => {
                self.shelves.push_mut(Rect::new(0, top, side, size.height))
            }
            None => {
                self.is_full = true;
                return Slot::default();
            }
        };
        let place = Rect::at(Point::new(shelf.x, shelf.y), size);
        (shelf.x, shelf.width) = (place.right(), shelf.width - size.width);
        for (y, row) in place.rows().zip(picture().pixels().chunks(size.width.max(1) as usize)) {
            self.picture.pixels_mut()[(y * side + place.x) as usize..][..row.len()].copy_from_slice(row);
        }
        self.patches.push(place);
        [place.x, place.y, place.width, place.height].map(|edge| edge as u16)
    }

    /// Lends `draw` the glyphs of the font `id` in cells of `cell`. Those of another `version` of it are forgotten.
    pub(super) fn with_face(
        &mut self,
        id: u32,
        version: u32,
        cell: Size,
        draw: impl FnOnce(&mut Self, &mut Face),
    ) {
        let mut face = match self.faces.remove(&(id, cell)) {
            Some(face) if face.version == version => face,
            _ => Face { version, quick: vec![None; QUICK_SLOTS], slots: HashMap::new() },
        };
        draw(self, &mut face);
        self.faces.insert((id, cell), face);
    }

    #[inline]
    pub(super) fn glyph(
        &mut self,
        face: &mut Face,
        (font, cell): (&Font, Size),
        glyph: Glyph,
        attributes: Attributes,
    ) -> Slot {
        let quick = &mut face.quick
            [(bytemuck::cast::<_, u32>(glyph) as usize + 131 * usize::from(attributes.bits())) % QUICK_SLOTS];
        match *quick {
            Some((known, styles, slot)) if (known, styles) == (glyph, attributes) => slot,
            _ => {
                let size = Size::new(cell.width * glyph.width(), cell.height);
                let slot = face
                    .slots
                    .entry((glyph, attributes))
                    .or_insert_with(|| self.add(size, || font.picture(glyph, attributes, cell)));
                quick.insert((glyph, attributes, *slot)).2
            }
        }
    }

    /// The `source` pixels of `sheet`, averaged down if they show smaller than that.
    pub(super) fn art(&mut self, sheet: &Arc<Picture>, source: Rect, shown: Size, most_side: i32) -> Slot {
        let size = Size::new(
            shown.width.min(source.width).min(most_side),
            shown.height.min(source.height).min(most_side),
        );
        let key = (Arc::as_ptr(sheet).addr(), source, size);
        if let Some(&(_, slot)) = self.art.get(&key) {
            return slot;
        }
        let slot = self.add(size, || crate::scale::shrink(sheet, source, size));
        self.art.insert(key, (Arc::downgrade(sheet), slot));
        slot
    }
}
