//! What a game hears of each kind of pad.

use evdev::{AbsoluteAxisCode as Abs, EventType, InputEvent, KeyCode, MiscCode};
use runegrid_core::Pad::{
    Down, East, Left, LeftBumper, LeftStick, North, Right, RightBumper, RightStick, Select, South, Start, Up,
    West,
};
use runegrid_core::PadAction::{Move, Press, Release};
use runegrid_core::PadAxis::{LeftTrigger, LeftX, LeftY, RightTrigger, RightX, RightY};

use super::devices::{self, FULL, abs, key, report};
use crate::linux::layout;

#[test]
fn an_xbox_360_pad_has_x_in_the_west() {
    let codes = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13d, 0x13e];
    let expected = [South, East, West, North, LeftBumper, RightBumper, Select, Start, LeftStick, RightStick];
    assert_eq!(devices::xbox_360().names(codes), expected);
}

#[test]
fn an_xbox_360_pad_has_its_triggers_on_z() {
    let events = [
        abs(Abs::ABS_X, -32768),
        abs(Abs::ABS_Y, 32767),
        abs(Abs::ABS_RX, 16384),
        abs(Abs::ABS_RY, -16384),
        abs(Abs::ABS_Z, 255),
        abs(Abs::ABS_RZ, 64),
        abs(Abs::ABS_Z, 0),
    ];
    let expected = [
        Move(LeftX, -FULL),
        Move(LeftY, FULL),
        Move(RightX, 16384),
        Move(RightY, -16384),
        Move(LeftTrigger, FULL),
        Move(RightTrigger, 8192),
        Move(LeftTrigger, 0),
    ];
    assert_eq!(devices::xbox_360().play(&events), expected);
}

#[test]
fn an_xbox_series_pad_on_bluetooth_has_the_same_buttons_as_on_a_wire() {
    let codes = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13d, 0x13e];
    assert_eq!(devices::xbox_series_on_bluetooth().names(codes), devices::xbox_360().names(codes));
}

#[test]
fn an_xbox_series_pad_on_bluetooth_has_its_right_stick_on_z() {
    let events =
        [abs(Abs::ABS_Z, 0), abs(Abs::ABS_RZ, 65535), abs(Abs::ABS_BRAKE, 1023), abs(Abs::ABS_GAS, 512)];
    let expected =
        [Move(RightX, -FULL), Move(RightY, FULL), Move(LeftTrigger, FULL), Move(RightTrigger, 16384)];
    assert_eq!(devices::xbox_series_on_bluetooth().play(&events), expected);
}

#[test]
fn the_back_key_of_a_bluetooth_pad_is_select() {
    let pad = devices::xbox_series_on_bluetooth().keys([KeyCode::KEY_BACK]);
    assert_eq!(pad.names([KeyCode::KEY_BACK.0]), [Select]);
}

#[test]
fn an_early_xbox_one_s_pad_has_its_buttons_in_a_row() {
    let expected = [South, East, West, North, LeftBumper, RightBumper, Select, Start, LeftStick, RightStick];
    assert_eq!(devices::xbox_one_s_on_bluetooth().names(0x130..=0x139), expected);
}

#[test]
fn a_dualsense_has_its_face_buttons_by_place() {
    assert_eq!(devices::dualsense().names([0x130, 0x131, 0x133, 0x134]), [South, East, North, West]);
}

#[test]
fn a_dualsense_trigger_is_analogue_although_it_is_a_key_too() {
    let events =
        [key(KeyCode::BTN_TL2, 1), abs(Abs::ABS_Z, 32), abs(Abs::ABS_Z, 0), key(KeyCode::BTN_TL2, 0)];
    assert_eq!(devices::dualsense().play(&events), [Move(LeftTrigger, 4096), Move(LeftTrigger, 0)]);
}

#[test]
fn a_stick_of_eight_bits_reaches_both_ends_and_the_centre() {
    let events = [abs(Abs::ABS_RX, 0), abs(Abs::ABS_RX, 255), abs(Abs::ABS_RX, 128)];
    assert_eq!(
        devices::dualsense().play(&events),
        [Move(RightX, -FULL), Move(RightX, FULL), Move(RightX, 0)]
    );
}

#[test]
fn a_dualsense_on_the_table_says_nothing() {
    let events = [127, 129, 128, 126, 130, 127].map(|value| abs(Abs::ABS_X, value));
    assert_eq!(devices::dualsense().play(&events), []);
}

#[test]
fn a_dualsense_without_its_driver_has_numbered_buttons() {
    assert_eq!(devices::dualsense_without_its_driver().names(0x130..=0x133), [West, South, East, North]);
}

#[test]
fn a_switch_pro_pad_has_its_face_buttons_by_place() {
    assert_eq!(devices::switch_pro().names([0x130, 0x131, 0x133, 0x134]), [South, East, North, West]);
}

#[test]
fn a_trigger_that_is_only_a_button_moves_all_the_way() {
    let events = [key(KeyCode::BTN_TL2, 1), key(KeyCode::BTN_TR2, 1), key(KeyCode::BTN_TL2, 0)];
    let expected = [Move(LeftTrigger, FULL), Move(RightTrigger, FULL), Move(LeftTrigger, 0)];
    assert_eq!(devices::switch_pro().play(&events), expected);
}

#[test]
fn a_generic_pad_has_the_commonest_order_of_buttons() {
    let expected = [West, South, East, North, LeftBumper, RightBumper, Select, Start, LeftStick, RightStick];
    assert_eq!(devices::generic().names(0x120..=0x12b), expected);
}

#[test]
fn a_generic_pad_has_its_right_stick_on_z_and_buttons_for_triggers() {
    let events = [abs(Abs::ABS_Z, 255), abs(Abs::ABS_RZ, 0), key(KeyCode(0x126), 1), key(KeyCode(0x127), 1)];
    let expected =
        [Move(RightX, FULL), Move(RightY, -FULL), Move(LeftTrigger, FULL), Move(RightTrigger, FULL)];
    assert_eq!(devices::generic().play(&events), expected);
}

#[test]
fn a_hat_that_rocks_across_releases_one_side_first() {
    let events =
        [abs(Abs::ABS_HAT0X, -1), abs(Abs::ABS_HAT0Y, -1), abs(Abs::ABS_HAT0X, 1), abs(Abs::ABS_HAT0Y, 1)];
    let expected = [Press(Left), Press(Up), Release(Left), Press(Right), Release(Up), Press(Down)];
    assert_eq!(devices::xbox_360().play(&events), expected);
}

#[test]
fn a_dpad_may_be_buttons() {
    assert_eq!(devices::dualshock_3().names(0x220..=0x223), [Up, Down, Left, Right]);
}

#[test]
fn a_dance_mat_has_its_arrows_on_spare_buttons() {
    assert_eq!(devices::dance_mat().names(0x2c0..=0x2c3), [Left, Right, Up, Down]);
}

#[test]
fn half_a_report_is_not_heard() {
    let pad = devices::generic();
    let scan_code = InputEvent::new(EventType::MISC.0, MiscCode::MSC_SCAN.0, 0x90002);
    let stream = [scan_code, key(KeyCode(0x121), 1), report(), key(KeyCode(0x122), 1)];
    assert_eq!(pad.play_stream(layout::guess(&pad.description), &stream), [Press(South)]);
}

#[test]
fn a_stick_that_has_not_yet_been_reported_is_not_hard_left() {
    let pad = devices::xbox_series_on_bluetooth().axes(&[Abs::ABS_X], 0..=65535, 0);
    let events = [key(KeyCode::BTN_SOUTH, 1), abs(Abs::ABS_X, 32768), abs(Abs::ABS_X, 0)];
    assert_eq!(pad.play(&events), [Press(South), Move(LeftX, -FULL)]);
}

#[test]
fn a_pedal_at_rest_does_not_push_the_stick() {
    let wheel = devices::generic().axes(&[Abs::ABS_Y], 0..=255, 0);
    assert_eq!(wheel.play(&[abs(Abs::ABS_Y, 255), abs(Abs::ABS_Y, 254)]), []);
}

#[test]
fn the_button_that_started_the_game_is_not_a_press_in_it() {
    let mut pad = devices::xbox_360();
    pad.snapshot.held.insert(KeyCode::BTN_SOUTH);
    let events = [abs(Abs::ABS_X, 10), key(KeyCode::BTN_SOUTH, 0), key(KeyCode::BTN_SOUTH, 1)];
    assert_eq!(pad.play(&events), [Press(South)]);
}

#[test]
fn a_value_beyond_its_range_is_the_end_of_it() {
    assert_eq!(devices::dualsense().play(&[abs(Abs::ABS_X, i32::MIN)]), [Move(LeftX, -FULL)]);
}

#[test]
fn an_axis_with_no_range_stays_in_the_centre() {
    let pad = devices::dualsense().axes(&[Abs::ABS_X], 0..=0, 0);
    assert_eq!(pad.play(&[abs(Abs::ABS_X, 200)]), []);
}
