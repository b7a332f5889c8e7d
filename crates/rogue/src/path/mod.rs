//! Finding the cheapest path between two cells.
//!
//! This is A* on arrays. The A* in the `pathfinding` crate hashes its nodes, and took many times as long. Where a large map
//! allows it, a search that does not go nearly straight is handed over to a [`flood`].

mod enclosure;
mod flood;
mod heading;
mod search;

use runegrid_core::Point;

use crate::field::is_within;
use crate::map::GridMap;
use enclosure::{Enclosure, Verdict};
use heading::min_cost;
use search::{Progress, Search};

/// On a smaller map than this, A* is quick even if it tries every cell.
const LARGE_MAP_CELLS: u64 = 128 * 128;
/// A search for a nearly straight path tries at most this many cells more than the path has.
const STRAY_CELLS: usize = 128;

/// The search and the fill from the goal take turns of so many cells. The fill's are short, since most goals can be reached.
const SEARCH_TURN: usize = 512;
const FILL_TURN: usize = 16;

/// Finds the cheapest path between two cells. Returns `None` if there is no path, or if either cell is off the map.
///
/// The path leaves out `from` and ends with `to`. Among paths of equal cost, the search prefers one that heads straight
/// for `to` and does not zigzag. To guide many monsters to one goal, [`Distances`](crate::Distances) is cheaper.
///
/// ```
/// use runegrid::prelude::*;
///
/// let walls = Field::from_fn((3, 2), |at| at == Point::new(1, 0));
/// assert_eq!(find_path(&walls, (0, 0), (2, 0)), Some(vec![Point::new(1, 1), Point::new(2, 0)]));
/// assert_eq!(find_path(&walls, (0, 0), (1, 0)), None);
/// ```
#[doc(alias = "a_star", alias = "astar", alias = "pathfinding")]
pub fn find_path(map: &impl GridMap, from: impl Into<Point>, to: impl Into<Point>) -> Option<Vec<Point>> {
    let from = from.into();
    let to = to.into();
    let size = map.size();
    if !is_within(size, from) || !is_within(size, to) {
        return None;
    }

    let mut search = Search::new(map, from, to);
    if size.area() >= LARGE_MAP_CELLS && map.has_plain_steps() {
        return match search.advance(min_cost(from, to) as usize + STRAY_CELLS) {
            Progress::Ended(path) => path,
            Progress::Unfinished => flood::find_path(map, from, to, search),
        };
    }

    let mut enclosure = None;
    let mut turn = SEARCH_TURN;
    loop {
        if let Progress::Ended(path) = search.advance(turn) {
            return path;
        }
        let enclosure = enclosure.get_or_insert_with(|| Enclosure::around(map, to));
        match enclosure.grow(map, FILL_TURN, |at| search.has_reached(at)) {
            Verdict::Reachable => turn = usize::MAX,
            Verdict::Unreachable => return None,
            Verdict::Unknown => {}
        }
    }
}
