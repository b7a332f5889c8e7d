//! The broad phase: finding the bodies that are near a place and of a kind that matters, without looking at the others.

use runegrid_core::Bounds;

use crate::body::Body;
use crate::kind::Kind;
use crate::spatial_hash::SpatialHash;

/// Each query looks at every group, so any further kinds share one.
const MAX_KINDS: usize = 31;

/// A spatial hash for each [`Kind`] of body, so that a crowd costs nothing to those who cannot meet it, its own members included.
///
/// A body is known by its index among the bodies that were passed to `fill`.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// The first `group_count` are in use. The rest keep their memory for later steps.
    groups: Vec<Group>,
    group_count: usize,
    /// The index in `groups` for each body.
    group_of_body: Vec<u8>,
    /// The index of each body within its group.
    place_of_body: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct Group {
    /// `None` for the group of mixed kinds.
    kind: Option<Kind>,
    bodies: Vec<u32>,
    /// It knows each body by its index in `bodies`.
    spatial_hash: SpatialHash,
}

impl BroadPhase {
    /// Forgets all bodies. Until it is filled again, queries find nothing and updates cost nothing.
    pub(crate) fn clear(&mut self) {
        self.group_count = 0;
        self.group_of_body.clear();
        self.place_of_body.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.group_count == 0
    }

    /// Replaces the contents with `count` bodies, which `body_at` gives by their index.
    pub(crate) fn fill<'a>(&mut self, count: usize, body_at: impl Fn(usize) -> &'a Body) {
        self.clear();
        for index in 0..count {
            let group = self.group_for(body_at(index).kind());
            let bodies = &mut self.groups[group].bodies;
            self.group_of_body.push(group as u8);
            self.place_of_body.push(bodies.len() as u32);
            bodies.push(index as u32);
        }
        for Group { bodies, spatial_hash, .. } in &mut self.groups[..self.group_count] {
            spatial_hash.fill(bodies.iter().map(|&index| body_at(index as usize).bounds()));
        }
    }

    /// The index of the group that takes bodies of `kind`. It is opened if there is none yet.
    #[inline]
    fn group_for(&mut self, kind: Kind) -> usize {
        let in_use = &self.groups[..self.group_count];
        if let Some(index) = in_use.iter().position(|group| group.kind.is_none_or(|own| own == kind)) {
            return index;
        }

        let index = self.group_count;
        self.group_count += 1;
        if index == self.groups.len() {
            self.groups.push(Group::default());
        }
        self.groups[index].kind = (index < MAX_KINDS).then_some(kind);
        self.groups[index].bodies.clear();
        index
    }

    /// Makes sure that `body` is found anywhere in `bounds`, and still wherever it was.
    #[inline(always)]
    pub(crate) fn cover(&mut self, body: usize, bounds: Bounds) {
        if let Some(&group) = self.group_of_body.get(body) {
            let place = self.place_of_body[body] as usize;
            self.groups[usize::from(group)].spatial_hash.cover(place, bounds);
        }
    }

    /// Calls `visit` with each body of a wanted kind that may be in `bounds`. A body may be visited more than once, and so may
    /// some of other kinds.
    #[inline(always)]
    pub(crate) fn visit_near(
        &self,
        bounds: Bounds,
        is_wanted_kind: impl Fn(Kind) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        for group in &self.groups[..self.group_count] {
            if group.kind.is_none_or(&is_wanted_kind) {
                group.spatial_hash.visit_near(
                    bounds,
                    #[inline(always)]
                    |place| visit(group.bodies[place] as usize),
                );
            }
        }
    }

    /// Appends to `found` the wanted bodies that may be in `bounds`, once each and in order. `is_wanted_kind` only saves work, so
    /// `is_wanted` must refuse whatever that refuses.
    pub(crate) fn find_near(
        &self,
        bounds: Bounds,
        found: &mut Vec<usize>,
        is_wanted_kind: impl Fn(Kind) -> bool,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        let start = found.len();
        self.visit_near(bounds, is_wanted_kind, |body| {
            if is_wanted(body) {
                found.push(body);
            }
        });
        found[start..].sort_unstable();
        dedup_from(found, start);
    }
}

/// `Vec::dedup`, for only the items from `start` on.
#[inline]
fn dedup_from(items: &mut Vec<usize>, start: usize) {
    let mut end = start;
    for index in start..items.len() {
        if end == start || items[end - 1] != items[index] {
            items[end] = items[index];
            end += 1;
        }
    }
    items.truncate(end);
}
