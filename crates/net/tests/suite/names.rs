//! The names that a server gives.

use crate::support::*;

/// The name of a player who asks for `wanted`, on a server that has Ada. Their id is 10001.
fn name_given_for(wanted: &str) -> String {
    let mut rig = Rig::new(&["Ada"]);
    let player = rig.join(wanted);
    rig.client(player).me().unwrap().name.clone()
}

#[test]
fn a_name_that_is_taken_gets_the_id() {
    assert_eq!(name_given_for("ada"), "ada #10001");
}

#[test]
fn a_name_that_looks_like_another_gets_the_id() {
    for wanted in ["Ada\u{200b}", "\u{410}da", "A.d.a\u{3164}", "Server\u{fe0f}"] {
        let name = name_given_for(wanted);
        assert!(name.ends_with(" #10001"), "{name}");
    }
}

#[test]
fn nobody_can_pass_for_the_server_or_for_an_unnamed_player() {
    assert_eq!(name_given_for("Server"), "Server #10001");
    assert_eq!(name_given_for("Player 5"), "Player 5 #10001");
}

#[test]
fn a_name_loses_its_control_characters_colons_and_hashes() {
    assert_eq!(name_given_for("\x1b[2JBo:\n#1"), "[2JBo 1");
}

#[test]
fn a_name_with_nothing_to_see_is_replaced() {
    assert_eq!(name_given_for("\u{202e}"), "Player 10001");
}

#[test]
fn the_others_see_the_name_that_was_given() {
    let mut rig = Rig::new(&["Ada"]);
    rig.join("ada");
    assert_eq!(rig.take_incoming(ADA), ["ada #10001 joined"]);
}
