//! Reading on Windows, where input comes as console records that are turned back into bytes for the decoder.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::AsHandle;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::console::{ConsoleInput, Record};
use super::scanner::Scanner;
use super::{Message, Tty};
use crate::decoder::KeyRecord;

/// Standard output without Rust's line buffer, which would split a frame into several writes.
pub(super) fn output() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

pub(super) fn write_all(output: &mut File, bytes: &[u8]) -> io::Result<()> {
    output.write_all(bytes)
}

/// Does nothing, since a console drops reports by itself once they are switched off.
pub(super) fn discard_input() {}

/// Does nothing, since Windows has no job control.
pub(crate) fn suspend(_: &Arc<Tty>) {}

/// The thread that reads the console. It stops when this is dropped, and leaves later input to the program.
pub(crate) struct Reader {
    input: Arc<ConsoleInput>,
    thread: Option<JoinHandle<()>>,
}

impl Reader {
    pub(crate) fn start(tty: &Arc<Tty>) -> io::Result<Self> {
        let input = Arc::new(ConsoleInput::new()?);
        let shared_input = Arc::clone(&input);
        let tty = Arc::clone(tty);
        let thread = thread::Builder::new().name("terminal input".into()).spawn(move || {
            let outcome = read_until_stopped(&tty, &shared_input);
            if outcome.is_err() {
                tty.notify_closed();
            }
        })?;
        Ok(Self { input, thread: Some(thread) })
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // A thread that cannot be woken would never be joined.
        let woken = self.input.stop();
        if woken.is_ok()
            && let Some(thread) = self.thread.take()
        {
            // If the thread panicked, its message has already been printed.
            _ = thread.join();
        }
    }
}

/// Passes input to the game's thread until `input` is stopped. It fails when the console is closed.
fn read_until_stopped(tty: &Tty, input: &ConsoleInput) -> io::Result<()> {
    let mut scanner = Scanner::default();
    while let Some(records) = input.read()? {
        let mut text = String::new();
        for record in records {
            match record {
                Record::Key(record) => push_key(record, &mut text),
                Record::Focus(true) => text.push_str("\x1b[I"),
                Record::Focus(false) => text.push_str("\x1b[O"),
                Record::Resize => tty.notify(Message::Resized),
            }
        }
        if !text.is_empty() {
            scanner.deliver(text.into_bytes(), tty);
        }
    }
    Ok(())
}

/// A console that makes sequences sends each of their characters in a record of no key. Any other record is given the form
/// that it has in win32-input-mode, as is half of a character.
fn push_key(record: KeyRecord, text: &mut String) {
    match char::from_u32(record.unit.into()) {
        Some(character) if record.is_text() => {
            if record.is_down && character != '\0' {
                text.push(character);
            }
        }
        _ => text.push_str(&record.to_string()),
    }
}
