//! Flying, in a terminal that reports no releases.

mod together;

use runegrid::prelude::*;

fn start() -> Harness {
    let abilities = Abilities { key_releases: false, ..Abilities::default() };
    Harness::with(runegrid_flight::alone(), Setup { abilities, ..Setup::default() })
}

#[test]
fn every_control_changes_the_picture_in_its_own_way() {
    let keys = ['w', 'a', 's', 'd', 'q', 'e', 'l', '+', '-', 'g', 'x'].map(Key::from).into_iter();
    let pictures: Vec<_> = keys
        .chain([Key::Left, Key::Right, Key::Up, Key::Down])
        .map(|key| start().press(key).advance(20).screen().clone())
        .collect();
    let middle = |picture: &Surface| picture.row(15).to_vec();
    assert!(
        (0..pictures.len())
            .all(|one| (0..one).all(|other| middle(&pictures[one]) != middle(&pictures[other])))
    );
}

#[test]
fn the_status_line_gives_the_frame_rate_the_glyphs_and_the_power() {
    let mut game = start();
    (0..31).for_each(|_| _ = game.advance(1));
    assert!(game.shows("60 fps  halves  lamp 20"), "{}", game.rows()[0]);
    assert!(game.type_text("+gl").shows("quadrants  lamp 25") && game.shows("You are the lamp"));
    assert!(game.hold('w').advance(60).press(Key::Left).shows("Space stops"));
    assert!(game.press(Key::Space).shows("WASD fly"));
}
