//! Tests of fields, sight, paths and light.

mod field;
mod light;
mod paths;
mod sight;

use runegrid_rogue::Field;

/// A map with a wall at each `#`.
fn walls(rows: &[&str]) -> Field<bool> {
    let size = (rows[0].len() as i32, rows.len() as i32);
    Field::from_fn(size, |at| rows[at.y as usize].as_bytes()[at.x as usize] == b'#')
}
