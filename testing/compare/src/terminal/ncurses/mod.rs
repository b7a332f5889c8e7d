//! ncurses as a contender, through a C program that is compiled as the suite runs. Building the workspace then needs no
//! system package.
//!
//! The workload's formula runs here, and its cells are piped to the driver, which times its own calls of ncurses. The time in
//! the pipes is not counted.

use std::fs;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use runegrid::{Error, Result};
use tempfile::TempDir;

use super::Play;
use super::contenders::Sample;
use super::workloads::{FRAMES, HEIGHT, WIDTH, Workload};

const DRIVER_SOURCE: &str = include_str!("driver.c");
const TERMINFO_SOURCE: &str = include_str!("all-direct.terminfo");
const EXIT_OUT_OF_PAIRS: i32 = 3;

/// The compiled driver and the description of its terminal, in a temporary folder.
pub struct Ncurses {
    folder: TempDir,
}

impl Ncurses {
    /// Compiles the driver. It fails without a C compiler, the headers of ncurses, or the terminfo `xterm-direct`.
    pub fn compile() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("driver.c"), DRIVER_SOURCE)?;
        fs::write(folder.path().join("terminfo.src"), TERMINFO_SOURCE)?;
        let ncurses = Self { folder };
        ncurses.run_tool("cc", &["-O2", "-o", "driver", "driver.c", "-lncursesw"])?;
        ncurses.run_tool("tic", &["-x", "-o", "terminfo", "terminfo.src"])?;
        Ok(ncurses)
    }

    fn run_tool(&self, tool: &str, arguments: &[&str]) -> Result<()> {
        let output = Command::new(tool).args(arguments).current_dir(self.folder.path()).output();
        let output = output.map_err(|error| Error::new(format!("`{tool}` cannot be run: {error}")))?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            return Err(Error::new(format!("`{tool}` failed: {}", message.trim())));
        }
        Ok(())
    }

    /// Runs workloads as a [`Contender`](super::contenders::Contender) does, but fails on one with too many colours.
    pub(super) fn contender(&self) -> impl Play {
        |workload, on_frame: &mut dyn FnMut(Sample)| self.play(workload, on_frame)
    }

    fn play(&self, workload: Workload, on_frame: &mut dyn FnMut(Sample)) -> Result<()> {
        let mut driver = Command::new(self.folder.path().join("driver"))
            .env("TERMINFO", self.folder.path().join("terminfo"))
            .env("TERM", "all-direct")
            .env("COLUMNS", WIDTH.to_string())
            .env("LINES", HEIGHT.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = driver.stdin.take().ok_or_else(|| Error::new("the driver has no input"))?;
        let output = driver.stdout.take().ok_or_else(|| Error::new("the driver has no output"))?;

        // This closes the pipes as it returns, which ends the driver.
        let exchanged = exchange_frames(workload, input, output, on_frame);
        let status = driver.wait()?;
        match status.code() {
            Some(0) => Ok(exchanged?),
            Some(EXIT_OUT_OF_PAIRS) => Err(Error::new("it runs out of its 65,536 colour pairs")),
            _ => Err(Error::new(format!("its driver ended with {status}"))),
        }
    }
}

fn exchange_frames(
    workload: Workload,
    mut input: impl Write,
    mut output: impl Read,
    on_frame: &mut dyn FnMut(Sample),
) -> io::Result<()> {
    let mut puts = Vec::new();
    let mut bytes = Vec::new();
    for time in 0..=FRAMES {
        puts.clear();
        let began = Instant::now();
        workload.draw(time, |x, y, cell| {
            // The fields of the driver's `struct put`.
            puts.push([x, y, cell.character.into(), cell.foreground, cell.background].map(u32::to_ne_bytes));
        });
        let formula = began.elapsed();

        input.write_all(&(puts.len() as u32).to_ne_bytes())?;
        input.write_all(puts.as_flattened().as_flattened())?;

        let drawing = Duration::from_nanos(read_number(&mut output)?);
        let encoding = Duration::from_nanos(read_number(&mut output)?);
        bytes.resize(read_number(&mut output)? as usize, 0);
        output.read_exact(&mut bytes)?;
        on_frame(Sample { encoding, whole: formula + drawing + encoding, bytes: &bytes });
    }
    Ok(())
}

fn read_number(output: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    output.read_exact(&mut bytes)?;
    Ok(u64::from_ne_bytes(bytes))
}
