//! Turning the requests of a container's children into their positions.

use std::ops::Range;

use runegrid_core::{Align, Point, Rect};

use super::{Flow, Layout, Length, MAX_LENGTH, Track};
use crate::axis::{Axis, PerAxis};

/// What one child asks of its container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LayoutRequest {
    pub(crate) id: u64,
    pub(crate) tracks: PerAxis<Track>,
    pub(crate) align: PerAxis<Align>,
    /// Whether the child stretches to fill its slot, without requesting a larger one.
    pub(crate) fills: PerAxis<bool>,
    /// The width of the child's caption, or 0 if it has none.
    pub(crate) caption_width: i32,
    /// The child's corner, if it is placed outside the flow.
    pub(crate) at: Option<Point>,
}

/// Where one child goes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) id: u64,
    pub(crate) area: Rect,
    pub(crate) caption_width: i32,
}

/// The cells that a child takes along one axis.
struct Extent {
    start: i32,
    size: i32,
}

impl LayoutRequest {
    fn is_in_flow(&self) -> bool {
        self.at.is_none()
    }

    /// The part of `place` that the child takes along `axis`.
    fn extent_in(&self, place: Range<i32>, axis: Axis) -> Extent {
        let track = self.tracks[axis];
        let room = place.end.saturating_sub(place.start).clamp(0, MAX_LENGTH);
        let size = match track.length {
            Length::Fixed(_) => track.preferred_cells(),
            Length::Share(_) => room,
            Length::Content if self.fills[axis] => room,
            Length::Content => room.min(track.preferred_cells()),
        };
        Extent { start: place.start.saturating_add(self.align[axis].offset(size, room)), size }
    }
}

/// The columns and rows that a container's requests are arranged in.
pub(crate) struct Plan<'a> {
    layout: Layout<'a>,
    requests: Vec<LayoutRequest>,
    /// The columns and the rows.
    tracks: PerAxis<Vec<Track>>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(layout: Layout<'a>, requests: &[LayoutRequest]) -> Self {
        let mut requests = requests.to_vec();
        add_captions(&mut requests, layout.flow);
        let tracks = columns_and_rows(&requests, layout.flow);
        Self { layout, requests, tracks }
    }

    /// The size that the container requests from its own parent.
    pub(crate) fn measure(&self) -> PerAxis<Track> {
        PerAxis::from_fn(|axis| self.measure_along(axis))
    }

    fn measure_along(&self, axis: Axis) -> Track {
        let padding = axis.pick(self.layout.padding.width, self.layout.padding.height);
        let mut whole = Track::sum(&self.tracks[axis], self.layout.gap, padding);

        // The container must also reach the far edge of each child that stands outside the flow.
        for request in &self.requests {
            let Some(at) = request.at else { continue };
            let start = axis.pick(at.x, at.y).saturating_add(2 * padding);
            let far_edge = |size: i32| start.saturating_add(size).min(MAX_LENGTH);
            let track = request.tracks[axis];
            whole.min = whole.min.max(far_edge(track.min_cells()));
            whole.preferred = whole.preferred.max(far_edge(track.preferred_cells()));
        }
        whole
    }

    /// Where each request goes in `area`.
    pub(crate) fn place(&self, area: Rect) -> Vec<Slot> {
        let Layout { flow, gap, padding } = self.layout;
        let corner = area.corner() + (padding.width, padding.height);
        let width = (area.width - 2 * padding.width).max(0);
        let height = (area.height - 2 * padding.height).max(0);
        let columns = Track::divide(&self.tracks.x, width, gap);
        let rows = Track::divide(&self.tracks.y, height, gap);

        let mut slots = Vec::with_capacity(self.requests.len());
        let mut index_in_flow = 0;
        for request in &self.requests {
            let cell = grid_cell(flow, index_in_flow);
            let place = match (request.at, flow) {
                (Some(at), _) => PerAxis::new(at.x..width, at.y..height),
                (None, Flow::Row) => PerAxis::new(columns[cell.x].clone(), 0..height),
                (None, Flow::Column) => PerAxis::new(0..width, rows[cell.y].clone()),
                (None, Flow::Grid(_)) => PerAxis::new(columns[cell.x].clone(), rows[cell.y].clone()),
            };
            if request.is_in_flow() {
                index_in_flow += 1;
            }

            let x = request.extent_in(place.x, Axis::X);
            let y = request.extent_in(place.y, Axis::Y);
            slots.push(Slot {
                id: request.id,
                area: Rect::at(corner + (x.start, y.start), (x.size, y.size)),
                // A third of the width is kept for the control itself.
                caption_width: request.caption_width.min(x.size * 2 / 3),
            });
        }
        slots
    }
}

/// Widens each request by its caption. The captions in a column line up, so each is as wide as the widest.
fn add_captions(requests: &mut [LayoutRequest], flow: Flow) {
    let in_flow = requests.iter().filter(|request| request.is_in_flow());
    let widest = in_flow.map(|request| request.caption_width).max().unwrap_or(0);
    for request in requests.iter_mut().filter(|request| request.caption_width > 0) {
        if flow == Flow::Column && request.is_in_flow() {
            request.caption_width = widest;
        }
        request.tracks.x = request.tracks.x.grown(request.caption_width);
    }
}

/// The columns and rows that hold those of `requests` that are in the flow.
fn columns_and_rows(requests: &[LayoutRequest], flow: Flow) -> PerAxis<Vec<Track>> {
    let mut tracks = PerAxis::<Vec<Track>>::default();
    for (index, request) in requests.iter().filter(|request| request.is_in_flow()).enumerate() {
        let cell = grid_cell(flow, index);
        for axis in Axis::BOTH {
            if cell[axis] == tracks[axis].len() {
                tracks[axis].push(Track::default());
            }
            tracks[axis][cell[axis]].include(request.tracks[axis]);
        }
    }

    if let Flow::Grid(widths) = flow {
        let columns = &mut tracks.x;
        columns.resize(widths.len().max(columns.len()), Track::default());
        for (column, &width) in columns.iter_mut().zip(widths) {
            column.length = width;
        }
    }
    tracks
}

/// The column and the row of the child at `index` in the flow.
fn grid_cell(flow: Flow, index: usize) -> PerAxis<usize> {
    match flow {
        Flow::Row => PerAxis::new(index, 0),
        Flow::Column | Flow::Grid([]) => PerAxis::new(0, index),
        Flow::Grid(columns) => PerAxis::new(index % columns.len(), index / columns.len()),
    }
}
