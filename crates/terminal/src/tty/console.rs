//! The records of a Windows console.

#![expect(unsafe_code, reason = "the crates that read a console also decode it, and lose keys in doing so")]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr;

use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
use windows_sys::Win32::System::Console::{
    FOCUS_EVENT, GetNumberOfConsoleInputEvents, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW,
    WINDOW_BUFFER_SIZE_EVENT,
};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, SetEvent, WaitForMultipleObjects};
use windows_sys::core::BOOL;

use crate::decoder::KeyRecord;

/// The most records that one read takes. A sequence has a record for each of its bytes.
const MAX_RECORDS: usize = 4096;

pub(super) enum Record {
    Key(KeyRecord),
    Focus(bool),
    Resize,
}

/// The console's input, which one thread reads and another can stop.
pub(super) struct ConsoleInput {
    stop: OwnedHandle,
}

impl ConsoleInput {
    pub(super) fn new() -> io::Result<Self> {
        let stays_set = true.into();
        // SAFETY: The attributes and the name may be null.
        let event = unsafe { CreateEventW(ptr::null(), stays_set, false.into(), ptr::null()) };
        if event.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: The handle is open, and nothing else owns it.
        Ok(Self { stop: unsafe { OwnedHandle::from_raw_handle(event) } })
    }

    pub(super) fn stop(&self) -> io::Result<()> {
        // SAFETY: The handle is open for as long as `self` lasts.
        check(unsafe { SetEvent(self.stop.as_raw_handle()) })
    }

    /// Waits for records. Returns `None` once [`stop`](Self::stop) has been called.
    pub(super) fn read(&self) -> io::Result<Option<Vec<Record>>> {
        let input = io::stdin().as_raw_handle();
        let handles = [self.stop.as_raw_handle(), input];
        // SAFETY: The array has the two handles that are claimed.
        let signalled = unsafe { WaitForMultipleObjects(2, handles.as_ptr(), false.into(), INFINITE) };
        if signalled == WAIT_OBJECT_0 {
            return Ok(None);
        }
        if signalled != WAIT_OBJECT_0 + 1 {
            return Err(io::Error::last_os_error());
        }

        // A read with nothing waiting would block, and could not be stopped.
        let mut count = 0;
        // SAFETY: `count` can be written.
        check(unsafe { GetNumberOfConsoleInputEvents(input, &raw mut count) })?;
        let mut records = vec![INPUT_RECORD::default(); MAX_RECORDS.min(count as usize)];
        if !records.is_empty() {
            // SAFETY: The buffer has the length that is claimed, and `count` can be written.
            check(unsafe {
                ReadConsoleInputW(input, records.as_mut_ptr(), records.len() as u32, &raw mut count)
            })?;
        }
        Ok(Some(records.iter().take(count as usize).filter_map(convert).collect()))
    }
}

fn convert(record: &INPUT_RECORD) -> Option<Record> {
    match u32::from(record.EventType) {
        KEY_EVENT => {
            // SAFETY: The type says which field of the union is in use.
            let key = unsafe { record.Event.KeyEvent };
            Some(Record::Key(KeyRecord {
                virtual_key: key.wVirtualKeyCode,
                scan_code: key.wVirtualScanCode,
                // SAFETY: The record was read in its wide form.
                unit: unsafe { key.uChar.UnicodeChar },
                is_down: key.bKeyDown != 0,
                control_keys: key.dwControlKeyState,
                repeat_count: key.wRepeatCount,
            }))
        }
        // SAFETY: The type says which field of the union is in use.
        FOCUS_EVENT => Some(Record::Focus(unsafe { record.Event.FocusEvent.bSetFocus } != 0)),
        WINDOW_BUFFER_SIZE_EVENT => Some(Record::Resize),
        _ => None,
    }
}

fn check(status: BOOL) -> io::Result<()> {
    if status == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
