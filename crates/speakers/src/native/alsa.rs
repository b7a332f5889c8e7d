//! Playing through ALSA, on a computer with no sound server.
//!
//! The library is loaded when it is needed, so a game builds without its headers and starts without it.

#![expect(unsafe_code, reason = "no safe crate loads ALSA at run time")]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::io;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::time::Duration;

use libloading::Library;
use runegrid_audio::{SAMPLE_RATE, Stereo};

use super::output::{Output, Room, TIMEOUT};

// These are from ALSA's pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const MODE_NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

/// What a write returns for `EAGAIN`.
const TRY_AGAIN: c_long = -(rustix::io::Errno::AGAIN.raw_os_error() as c_long);
const CHANNELS: c_uint = 2;
const MAY_RESAMPLE: c_int = 1;
const QUIETLY: c_int = 1;
/// The most samples that are written at once, whatever room there is.
const MAX_WRITE: usize = 4096;

type Pcm = *mut c_void;
/// Its last argument is a `va_list`, which is never read.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// The library's functions. Each field is named as in ALSA, less `snd_`.
struct Functions {
    lib_error_set_local: unsafe extern "C" fn(ErrorHandler) -> *mut c_void,
    strerror: unsafe extern "C" fn(c_int) -> *const c_char,
    pcm_open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    pcm_set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    pcm_wait: unsafe extern "C" fn(Pcm, c_int) -> c_int,
    pcm_avail_update: unsafe extern "C" fn(Pcm) -> c_long,
    pcm_writei: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    pcm_recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    pcm_close: unsafe extern "C" fn(Pcm) -> c_int,
    /// The functions are valid while this lives.
    _library: Library,
}

impl Functions {
    /// The library stays loaded, since it keeps its configuration and its plug-ins in global state.
    fn get() -> io::Result<&'static Self> {
        static FUNCTIONS: OnceLock<Option<Functions>> = OnceLock::new();
        let functions = FUNCTIONS.get_or_init(|| Self::load().ok());
        functions.as_ref().ok_or_else(|| io::Error::other("ALSA's libasound.so.2 is not installed"))
    }

    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: Loading ALSA runs no code with conditions, and each type above is that in its headers.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Self {
                lib_error_set_local: *library.get(b"snd_lib_error_set_local")?,
                strerror: *library.get(b"snd_strerror")?,
                pcm_open: *library.get(b"snd_pcm_open")?,
                pcm_set_params: *library.get(b"snd_pcm_set_params")?,
                pcm_wait: *library.get(b"snd_pcm_wait")?,
                pcm_avail_update: *library.get(b"snd_pcm_avail_update")?,
                pcm_writei: *library.get(b"snd_pcm_writei")?,
                pcm_recover: *library.get(b"snd_pcm_recover")?,
                pcm_close: *library.get(b"snd_pcm_close")?,
                _library: library,
            })
        }
    }

    /// Turns a negative result into an error.
    fn check(&self, result: c_int) -> io::Result<()> {
        if result >= 0 {
            return Ok(());
        }
        // SAFETY: It returns a static string for any number.
        let cause = unsafe { CStr::from_ptr((self.strerror)(result)) };
        Err(io::Error::other(format!("ALSA cannot play: {}", cause.to_string_lossy())))
    }
}

/// ALSA would otherwise print its errors on standard error, over a game in a terminal.
extern "C" fn ignore_error(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

pub(super) struct Alsa {
    functions: &'static Functions,
    /// An open device, until this is dropped.
    pcm: Pcm,
    has_run_dry: bool,
    /// Every card takes 16 bits, and not all take floats.
    converted: Vec<[i16; 2]>,
}

impl Alsa {
    pub(super) fn open(latency: Duration) -> io::Result<Self> {
        let functions = Functions::get()?;
        let mut pcm = null_mut();
        // SAFETY: The handler does nothing, the name is a C string, and `pcm` outlives the call.
        functions.check(unsafe {
            (functions.lib_error_set_local)(ignore_error);
            (functions.pcm_open)(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, MODE_NONBLOCK)
        })?;
        let alsa = Self { functions, pcm, has_run_dry: false, converted: Vec::new() };

        let microseconds = latency.as_micros() as c_uint;
        let set_params = functions.pcm_set_params;
        // SAFETY: The device is open.
        functions.check(unsafe {
            set_params(
                pcm,
                FORMAT_S16,
                ACCESS_RW_INTERLEAVED,
                CHANNELS,
                SAMPLE_RATE,
                MAY_RESAMPLE,
                microseconds,
            )
        })?;
        Ok(alsa)
    }

    /// Starts the device again after it has run dry, or the computer has slept. Any other `error` is returned.
    fn recover(&mut self, error: c_int) -> io::Result<()> {
        self.has_run_dry = true;
        // SAFETY: The device is open.
        self.functions.check(unsafe { (self.functions.pcm_recover)(self.pcm, error, QUIETLY) })
    }
}

impl Output for Alsa {
    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn wait(&mut self) -> io::Result<Room> {
        // SAFETY: The device is open.
        let waited = unsafe { (self.functions.pcm_wait)(self.pcm, TIMEOUT.as_millis() as c_int) };
        if waited == 0 {
            return Err(io::Error::other("the sound card does not answer"));
        }
        // SAFETY: The device is open. If waiting failed, this fails in the same way.
        let available = unsafe { (self.functions.pcm_avail_update)(self.pcm) };
        if available < 0 {
            self.recover(available as c_int)?;
        } else if waited < 0 {
            self.recover(waited)?;
        }
        let samples = usize::try_from(available).unwrap_or(0).min(MAX_WRITE);
        Ok(Room { samples, has_run_dry: std::mem::take(&mut self.has_run_dry) })
    }

    fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
        self.converted.clear();
        self.converted.extend(samples.iter().map(|sample| sample.to_16_bits()));
        let count = self.converted.len() as c_ulong;
        // SAFETY: The device is open, and the buffer holds `count` samples of the format that was set.
        let written = unsafe { (self.functions.pcm_writei)(self.pcm, self.converted.as_ptr().cast(), count) };
        // No more is written than there was room for. If a plug-in then has none after all, a moment of sound is lost.
        if written < 0 && written != TRY_AGAIN { self.recover(written as c_int) } else { Ok(()) }
    }
}

impl Drop for Alsa {
    fn drop(&mut self) {
        // SAFETY: The device is open, and is not used again.
        unsafe { (self.functions.pcm_close)(self.pcm) };
    }
}
