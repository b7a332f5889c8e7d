//! The settings of SDL.

use evdev::{AbsInfo, AbsoluteAxisCode as Abs, InputEvent, KeyCode};
use runegrid_core::Pad::{Down, Left, Right, Select, South, Up};
use runegrid_core::PadAction::{self, Move, Press};
use runegrid_core::PadAxis::{LeftTrigger, LeftX, LeftY, RightTrigger, RightX};

use super::devices::{self, Device, FULL, abs, key};
use crate::linux::description::Id;
use crate::linux::sdl::{SdlConfig, read_mappings};

/// The GUID of [`devices::generic`].
const GUID: &str = "030000006d04000016c2000010010000";

fn config(mappings: &str) -> SdlConfig {
    SdlConfig { mappings: mappings.into(), ..SdlConfig::default() }
}

fn play(pad: &Device, fields: &str, events: &[InputEvent]) -> Vec<PadAction> {
    let bindings = config(&format!("{GUID},Pad,{fields}")).bindings(&pad.description, &pad.snapshot);
    pad.play_with(bindings.unwrap(), events)
}

fn is_used(line: &str) -> bool {
    let pad = devices::generic();
    config(line).bindings(&pad.description, &pad.snapshot).is_some()
}

#[test]
fn buttons_are_numbered_before_keys() {
    let pad = devices::generic().keys([KeyCode::KEY_BACK]);
    let events = [key(KeyCode(0x122), 1), key(KeyCode::KEY_BACK, 1)];
    assert_eq!(play(&pad, "a:b2,back:b12,", &events), [Press(South), Press(Select)]);
}

#[test]
fn axes_are_numbered_without_gaps_or_hats() {
    let pad = devices::generic().axes(&[Abs::ABS_MISC], 0..=255, 0);
    let events = [abs(Abs::ABS_RZ, 255), abs(Abs::ABS_MISC, 255)];
    assert_eq!(
        play(&pad, "rightx:a3,lefttrigger:a4", &events),
        [Move(RightX, FULL), Move(LeftTrigger, FULL)]
    );
}

#[test]
fn an_analogue_hat_is_numbered_among_the_axes() {
    let mut pad = devices::generic();
    pad.snapshot.axes.insert(Abs::ABS_HAT0X, AbsInfo::new(0, -32767, 32767, 256, 0, 0));
    assert_eq!(play(&pad, "leftx:a4", &[abs(Abs::ABS_HAT0X, 32767)]), [Move(LeftX, FULL)]);
}

#[test]
fn a_hat_has_a_bit_for_each_direction() {
    let fields = "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";
    let events =
        [abs(Abs::ABS_HAT0Y, -1), abs(Abs::ABS_HAT0X, 1), abs(Abs::ABS_HAT0Y, 1), abs(Abs::ABS_HAT0X, -1)];
    let mut actions = play(&devices::generic(), fields, &events);
    actions.retain(|action| matches!(action, Press(_)));
    assert_eq!(actions, [Press(Up), Press(Right), Press(Down), Press(Left)]);
}

#[test]
fn an_axis_can_be_inverted() {
    assert_eq!(play(&devices::generic(), "lefty:a1~", &[abs(Abs::ABS_Y, 0)]), [Move(LeftY, FULL)]);
}

#[test]
fn half_an_axis_can_be_a_button() {
    assert_eq!(play(&devices::generic(), "dpup:-a1,dpdown:+a1", &[abs(Abs::ABS_Y, 0)]), [Press(Up)]);
}

#[test]
fn two_triggers_can_share_an_axis() {
    let events = [abs(Abs::ABS_Z, 255), abs(Abs::ABS_Z, 0)];
    let expected = [Move(LeftTrigger, FULL), Move(LeftTrigger, 0), Move(RightTrigger, FULL)];
    assert_eq!(play(&devices::generic(), "lefttrigger:+a2,righttrigger:-a2", &events), expected);
}

#[test]
fn two_buttons_can_make_an_axis() {
    let events = [key(KeyCode(0x120), 1), key(KeyCode(0x121), 1), key(KeyCode(0x120), 0)];
    let expected = [Move(LeftX, -FULL), Move(LeftX, 0), Move(LeftX, FULL)];
    assert_eq!(play(&devices::generic(), "-leftx:b0,+leftx:b1", &events), expected);
}

#[test]
fn a_bad_field_costs_only_itself() {
    let fields = "b:b99,x:é,y:,dpup:h0.3,dpdown:h7.1,leftx:a-1,guide:b1,nonsense,:,a:b0";
    assert_eq!(play(&devices::generic(), fields, &[key(KeyCode(0x120), 1)]), [Press(South)]);
}

#[test]
fn the_last_mapping_for_a_pad_wins() {
    let fields = format!("back:b0\n# A comment\n{GUID},Pad,a:b0");
    assert_eq!(play(&devices::generic(), &fields, &[key(KeyCode(0x120), 1)]), [Press(South)]);
}

#[test]
fn a_mapping_may_have_a_checksum_or_no_version() {
    let lines = [
        "0300a1b26d04000016c2000010010000,Pad,a:b0,platform:Linux,",
        "030000006d04000016c2000000000000,Pad,a:b0",
    ];
    assert_eq!(lines.map(is_used), [true; 2]);
}

#[test]
fn a_mapping_for_something_else_is_not_used() {
    let lines = [
        "030000006d04000018c2000010010000,Another product,a:b0",
        "030000006d04000016c2000011010000,Another version,a:b0",
        "050000006d04000016c2000010010000,Another bus,a:b0",
        "030000006d04000016c2000010016800,Another driver,a:b0",
        "030000006d04000016c2000010010000,Another system,a:b0,platform:Windows,",
        "030000006d04000016c2000010010000,By letters,a:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,",
        "030000006d04000016c2000010010000,Nothing",
        "030é0006d04000016c2000010010000,Not a GUID,a:b0",
    ];
    assert_eq!(lines.map(is_used), [false; 8]);
}

#[test]
fn listed_models_are_ignored() {
    let config = SdlConfig { ignored: "0x054c/0x0ce6, 0x045E/0x028E".into(), ..SdlConfig::default() };
    let pads = [devices::dualsense(), devices::xbox_360(), devices::generic()];
    assert_eq!(pads.map(|pad| config.ignores(pad.description.id)), [true, true, false]);
}

#[test]
fn a_list_of_exceptions_leaves_only_them_and_the_pad_of_steam() {
    let config = SdlConfig { allowed: "0x054c/0x0ce6".into(), ..SdlConfig::default() };
    let steam = Id { vendor: 0x28de, product: 0x11ff, ..Id::default() };
    let ids = [devices::dualsense().description.id, steam, devices::generic().description.id];
    assert_eq!(ids.map(|id| config.ignores(id)), [false, false, true]);
}

#[test]
fn a_file_of_mappings_that_is_too_large_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(9 << 20).unwrap();
    assert_eq!(read_mappings(file.path()).unwrap_err().to_string(), "it is not a file of at most 8 MB");
}
