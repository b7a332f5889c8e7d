//! Sharing out room among the things in a row, a column or a grid.
//!
//! A pass places each thing by what it asked for in the pass before. When anything asks for something else, there is
//! another pass, so nothing is ever shown out of place.

use std::ops::Range;

use runegrid_core::{Align, Point, Rect, Size};

/// Nothing is laid out longer than this, so that no sum overflows.
const MAX_LENGTH: i32 = 1 << 24;

/// How wide or high something is. A number converts to [`Fixed`](Self::Fixed).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Length {
    /// This many cells.
    Fixed(i32),
    /// What its content needs.
    #[default]
    Content,
    /// This many shares of what the others leave.
    Share(u16),
}

impl From<i32> for Length {
    fn from(cells: i32) -> Self {
        Self::Fixed(cells)
    }
}

impl Length {
    fn weight(self) -> i64 {
        if let Self::Share(weight) = self { weight.max(1).into() } else { 0 }
    }
}

/// Where something stands in a taller space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerticalAlign {
    /// At the start.
    #[default]
    Top,
    /// Halfway.
    Middle,
    /// At the end.
    Bottom,
}

impl From<VerticalAlign> for Align {
    fn from(align: VerticalAlign) -> Self {
        [Self::Left, Self::Center, Self::Right][align as usize]
    }
}

/// The order in which a container places things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow<'a> {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Row by row, in columns of these widths.
    Grid(&'a [Length]),
}

/// How a container places things. Any [`Flow`] converts to one with gaps of a cell and no padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<'a> {
    /// In which order.
    pub flow: Flow<'a>,
    /// The cells between neighbours.
    pub gap: i32,
    /// The columns at each side, and the rows above and below.
    pub padding: Size,
}

impl<'a> From<Flow<'a>> for Layout<'a> {
    fn from(flow: Flow<'a>) -> Self {
        Self { flow, gap: 1, padding: Size::default() }
    }
}

/// What a column or a row asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// How it is sized.
    pub length: Length,
    /// What its content would like.
    pub wanted: i32,
    /// What its content can be squeezed to.
    pub least: i32,
}

impl Track {
    fn bounds(self) -> (i64, i64) {
        let (least, wanted) = match self.length {
            Length::Fixed(cells) => (cells, cells),
            _ => (self.least.min(self.wanted), self.wanted),
        };
        (least.clamp(0, MAX_LENGTH).into(), wanted.clamp(0, MAX_LENGTH).into())
    }

    /// Where each of `tracks` lies in `room`. None gets less than its least, so they may reach past the end.
    ///
    /// ```
    /// # use runegrid_ui::*;
    /// let tracks = [Length::Fixed(4), Length::Share(1), Length::Share(2)].map(|length| Track { length, ..Track::default() });
    /// assert_eq!(Track::divide(&tracks, 15, 1), [0..4, 5..8, 9..15]);
    /// ```
    pub fn divide(tracks: &[Self], room: i32, gap: i32) -> Vec<Range<i32>> {
        let room = i64::from(room) - i64::from(gap) * (tracks.len() as i64 - 1);
        // As the level rises, first the content grows to what it wants, and then the shares take the rest.
        let (top, heaviest) = (
            i64::from(MAX_LENGTH),
            tracks.iter().map(|track| track.length.weight()).max().unwrap_or(0).max(1),
        );
        let size = |track: &Self, level: i64| match (track.bounds(), track.length.weight()) {
            ((least, wanted), 0) => level.clamp(least, wanted),
            ((least, _), weight) => ((level - top) * weight / heaviest).max(least),
        };
        let fits = |level| tracks.iter().map(|track| size(track, level)).sum::<i64>() <= room;
        let level =
            (0..26).rev().fold(0, |level, bit| if fits(level | 1 << bit) { level | 1 << bit } else { level });
        let mut spare = room - tracks.iter().map(|track| size(track, level)).sum::<i64>();
        let mut start = 0;
        let place = |track: &Self| {
            let extra = (size(track, level + 1) - size(track, level)).min(spare).max(0);
            let span = [start, start + size(track, level) + extra].map(|edge| edge.min(top) as i32);
            (spare, start) = (spare - extra, i64::from(span[1]) + i64::from(gap));
            span[0]..span[1]
        };
        tracks.iter().map(place).collect()
    }

    /// What `tracks` ask for together.
    fn sum(tracks: &[Self], gap: i32, padding: i32) -> Self {
        let weights: i64 = tracks.iter().map(|track| track.length.weight()).sum();
        let (shared, own): (Vec<&Self>, Vec<_>) = tracks.iter().partition(|track| track.length.weight() > 0);
        let for_all =
            |track: &&Self| (track.bounds().1 * weights + track.length.weight() - 1) / track.length.weight();
        let wanted = shared.iter().map(for_all).max().unwrap_or(0)
            + own.iter().map(|track| track.bounds().1).sum::<i64>();
        let least = tracks.iter().map(|track| track.bounds().0).sum();
        let between = i64::from(gap) * (tracks.len() as i64 - 1).max(0) + 2 * i64::from(padding);
        let [wanted, least] =
            [wanted, least].map(|cells: i64| (cells + between).min(MAX_LENGTH.into()) as i32);
        Self { length: if weights > 0 { Length::Share(1) } else { Length::Content }, wanted, least }
    }
}

/// What one thing asks of its container. Pairs are across and then down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub(crate) id: u64,
    pub(crate) tracks: [Track; 2],
    pub(crate) align: [Align; 2],
    /// Whether it takes all of its place, without asking for more.
    pub(crate) fills: [bool; 2],
    /// The columns of its caption. Those in a column line up.
    pub(crate) caption: i32,
    /// Its corner, if it stands outside the flow.
    pub(crate) at: Option<Point>,
}

/// Where one thing goes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    pub(crate) id: u64,
    pub(crate) area: Rect,
    pub(crate) caption: i32,
}

/// The columns and rows that some requests make.
pub(crate) struct Plan<'a> {
    layout: Layout<'a>,
    requests: Vec<Request>,
    tracks: [Vec<Track>; 2],
}

impl<'a> Plan<'a> {
    pub(crate) fn new(layout: Layout<'a>, requests: &[Request]) -> Self {
        let widest =
            requests.iter().filter(|request| request.at.is_none()).map(|request| request.caption).max();
        let mut requests = requests.to_vec();
        for request in requests.iter_mut().filter(|request| request.caption > 0) {
            request.caption = widest
                .filter(|_| layout.flow == Flow::Column && request.at.is_none())
                .unwrap_or(request.caption);
            let across = &mut request.tracks[0];
            (across.wanted, across.least) =
                (across.wanted.saturating_add(request.caption), across.least.saturating_add(request.caption));
        }
        let mut tracks = [Vec::new(), Vec::new()];
        for (index, request) in requests.iter().filter(|request| request.at.is_none()).enumerate() {
            for (axis, place) in place_of(layout.flow, index).into_iter().enumerate() {
                if place == tracks[axis].len() {
                    tracks[axis].push(Track::default());
                }
                let (track, own) = (&mut tracks[axis][place], request.tracks[axis]);
                (track.least, track.wanted) =
                    (track.least.max(own.bounds().0 as i32), track.wanted.max(own.bounds().1 as i32));
                if own.length.weight() > track.length.weight() {
                    track.length = own.length;
                }
            }
        }
        if let Flow::Grid(columns) = layout.flow {
            tracks[0].resize(columns.len().max(tracks[0].len()), Track::default());
            tracks[0].iter_mut().zip(columns).for_each(|(track, &length)| track.length = length);
        }
        Self { layout, requests, tracks }
    }

    /// What the container asks for in turn.
    pub(crate) fn measure(&self) -> [Track; 2] {
        let Layout { gap, padding, .. } = self.layout;
        [(0, padding.width), (1, padding.height)].map(|(axis, padding)| {
            let mut whole = Track::sum(&self.tracks[axis], gap, padding);
            for (request, at) in self.requests.iter().filter_map(|request| Some((request, request.at?))) {
                let start = [at.x, at.y][axis].saturating_add(2 * padding);
                let (least, wanted) = request.tracks[axis].bounds();
                whole.least = whole.least.max(start.saturating_add(least as i32).min(MAX_LENGTH));
                whole.wanted = whole.wanted.max(start.saturating_add(wanted as i32).min(MAX_LENGTH));
            }
            whole
        })
    }

    /// Where each request goes in `area`.
    pub(crate) fn place(&self, area: Rect) -> Vec<Slot> {
        let Layout { flow, gap, padding } = self.layout;
        let corner = area.corner() + (padding.width, padding.height);
        let room = [area.width - 2 * padding.width, area.height - 2 * padding.height].map(|room| room.max(0));
        let spans = [0, 1].map(|axis| Track::divide(&self.tracks[axis], room[axis], gap));
        let mut index = 0;
        let place = |request: &Request| {
            let places = place_of(flow, index);
            index += usize::from(request.at.is_none());
            let [(x, width), (y, height)] = [0, 1].map(|axis| {
                let span = match (request.at, flow, axis) {
                    (Some(at), ..) => [at.x, at.y][axis]..room[axis],
                    (_, Flow::Column, 0) | (_, Flow::Row, 1) => 0..room[axis],
                    _ => spans[axis][places[axis]].clone(),
                };
                let (track, room) =
                    (request.tracks[axis], span.end.saturating_sub(span.start).clamp(0, MAX_LENGTH));
                let size = match track.length {
                    Length::Fixed(_) => track.bounds().1 as i32,
                    Length::Share(_) => room,
                    Length::Content if request.fills[axis] => room,
                    Length::Content => room.min(track.bounds().1 as i32),
                };
                (span.start.saturating_add(request.align[axis].offset(size, room)), size)
            });
            Slot {
                id: request.id,
                area: Rect::at(corner + (x, y), (width, height)),
                caption: request.caption.min(width * 2 / 3),
            }
        };
        self.requests.iter().map(place).collect()
    }
}

/// The column and the row of the thing at `index`.
fn place_of(flow: Flow, index: usize) -> [usize; 2] {
    match flow {
        Flow::Row => [index, 0],
        Flow::Column | Flow::Grid([]) => [0, index],
        Flow::Grid(columns) => [index % columns.len(), index / columns.len()],
    }
}
