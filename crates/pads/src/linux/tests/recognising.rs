//! Which devices are taken for gamepads.

use evdev::{AbsoluteAxisCode as Abs, KeyCode};

use super::devices::{self, Device};
use crate::linux::description::{Description, Id};

fn device(keys: &[KeyCode]) -> Device {
    Device::new("Device", Id::default()).keys(keys.iter().copied()).axes(
        &[Abs::ABS_X, Abs::ABS_Y],
        0..=255,
        0,
    )
}

fn is_gamepad(device: &Device) -> bool {
    device.description.is_gamepad()
}

#[test]
fn sysfs_describes_a_pad_as_the_pad_itself_does() {
    let keys =
        if size_of::<usize>() == 8 { "7cdb000000000000 0 0 0 0" } else { "7cdb0000 0 0 0 0 0 0 0 0 0" };
    let uevent = format!(
        "PRODUCT=3/45e/28e/114\nNAME=\"Microsoft X-Box 360 pad\"\nPROP=0\nEV=20000b\nKEY={keys}\nABS=3003f\n"
    );
    assert_eq!(Description::from_uevent(&uevent), Some(devices::xbox_360().description));
}

#[test]
fn a_garbled_description_is_none() {
    let garbled = ["PRODUCT=3/45e", "KEY=pad", &format!("ABS=1{}", " 0".repeat(3000))];
    assert_eq!(garbled.map(Description::from_uevent), [None, None, None]);
}

#[test]
fn each_kind_of_pad_is_a_gamepad() {
    let pads = [
        devices::xbox_360(),
        devices::xbox_series_on_bluetooth(),
        devices::dualsense(),
        devices::switch_pro(),
        devices::generic(),
        devices::dance_mat(),
    ];
    assert_eq!(pads.each_ref().map(is_gamepad), [true; 6]);
}

#[test]
fn the_motion_sensors_and_the_touchpad_of_a_pad_are_not() {
    let sensors = device(&[]);
    let touchpad = device(&[KeyCode::BTN_LEFT, KeyCode::BTN_TOUCH, KeyCode::BTN_TOOL_FINGER]);
    assert_eq!([&sensors, &touchpad].map(is_gamepad), [false; 2]);
}

#[test]
fn a_keyboard_a_mouse_or_a_tablet_that_claims_the_buttons_of_a_pad_is_not() {
    let others = [KeyCode::KEY_A, KeyCode::KEY_KP5, KeyCode::BTN_LEFT, KeyCode::BTN_STYLUS];
    assert_eq!(others.map(|key| is_gamepad(&device(&[KeyCode::BTN_SOUTH, key]))), [false; 4]);
}

#[test]
fn an_xbox_pad_that_claims_the_keys_of_a_keyboard_is_a_gamepad() {
    assert!(is_gamepad(&devices::xbox_series_on_bluetooth().numbered_keys(KeyCode::KEY_ESC, 83)));
}
