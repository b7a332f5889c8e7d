//! `ssh -C`, whose zlib is not the server's.

use std::fs;

use pty_tests::Session;
use runegrid::ssh::Limits;

use crate::support::Fixture;
use crate::{CTRL_C, HOLD_N, with_probe};

const LOG_FILE: &str = "client.log";

/// Connects Ada with compression and one more `option`, and has her client keep a log.
fn connect_compressing(fixture: &Fixture, option: &str) -> Session {
    let mut ada = fixture.connect_with("ada", &["-C", "-v", "-E", &fixture.path(LOG_FILE), option]);
    ada.wait_for("saves []");
    ada
}

fn count_in_log(fixture: &Fixture, text: &str) -> usize {
    fs::read_to_string(fixture.path(LOG_FILE)).unwrap().matches(text).count()
}

#[test]
fn delayed_compression_is_agreed_in_both_directions() {
    let fixture = with_probe(Limits::default());
    let _ada = connect_compressing(&fixture, "-oRekeyLimit=default");
    assert_eq!(count_in_log(&fixture, "compression: zlib@openssh.com"), 2);
}

#[test]
fn a_compressed_game_goes_on_across_key_exchanges() {
    let fixture = with_probe(Limits::default());
    let mut ada = connect_compressing(&fixture, "-oRekeyLimit=64K");
    ada.send(HOLD_N).wait_until("the keys change thrice", |_| count_in_log(&fixture, "NEWKEYS received") > 3);
    ada.send("s").wait_for(r#"saves ["ada"]"#);
    assert_eq!(ada.send(CTRL_C).wait_for_exit().code(), Some(0));
}
