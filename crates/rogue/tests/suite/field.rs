use runegrid_core::Point;
use runegrid_rogue::Field;

/// A field of 3 by 2, in which the tens digit of each value is its row, and the units digit is its column.
fn numbered() -> Field<i32> {
    Field::from_fn((3, 2), |at| 10 * at.y + at.x)
}

#[test]
fn there_is_no_value_off_any_edge() {
    for at in [(-1, 1), (3, 0), (0, -1), (0, 2)] {
        assert_eq!(numbered().get(at), None, "{at:?}");
    }
}

#[test]
fn map_converts_each_value_and_keeps_its_cell() {
    let expected = Field::from_fn((3, 2), |at| (10 * at.y + at.x).to_string());
    assert_eq!(numbered().map(i32::to_string), expected);
}

#[test]
fn fill_sets_every_cell() {
    let mut field = numbered();
    field.fill(7);
    assert_eq!(field, Field::new((3, 2), 7));
}

#[test]
fn iter_mut_gives_each_value_with_its_cell() {
    let mut field = Field::new((3, 2), Point::new(-1, -1));
    for (at, value) in field.iter_mut() {
        *value = at;
    }
    assert_eq!(field, Field::from_fn((3, 2), |at| at));
}
