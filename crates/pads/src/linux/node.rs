//! An open device in /dev/input.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use evdev::raw_stream::RawDevice;
use evdev::{FFEffect, FFEffectCode, FFEffectData, FFEffectKind, FFReplay, FFTrigger, InputEvent};
use runegrid_core::Rumble;
use rustix::fs::{OFlags, fcntl_setfl};

use super::description::{Description, Id, Snapshot};

/// What is asked of a device. Only the kernel can make a real one, so tests have their own.
pub(super) trait Node: AsFd {
    fn description(&self) -> Description;

    fn snapshot(&self) -> io::Result<Snapshot>;

    /// Takes all the events that are waiting, without blocking. It fails once the device is unplugged.
    fn read(&mut self) -> io::Result<Vec<InputEvent>>;

    /// Replaces the device's rumble. A rumble also stops when the node is dropped.
    fn rumble(&mut self, rumble: Rumble) -> io::Result<()>;
}

pub(super) struct EventNode {
    device: RawDevice,
    /// The one effect that has been uploaded. The kernel stops and erases it when the node is closed, also by a crash.
    effect: Option<FFEffect>,
}

impl EventNode {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let device = RawDevice::open(path)?;
        fcntl_setfl(&device, OFlags::NONBLOCK)?;
        Ok(Self { device, effect: None })
    }
}

impl AsFd for EventNode {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.device.as_fd()
    }
}

impl Node for EventNode {
    fn description(&self) -> Description {
        let id = self.device.input_id();
        Description {
            name: self.device.name().unwrap_or("Gamepad").to_owned(),
            id: Id {
                bus: id.bus_type().0,
                vendor: id.vendor(),
                product: id.product(),
                version: id.version(),
            },
            keys: self.device.supported_keys().unwrap_or_default().iter().collect(),
            axes: self.device.supported_absolute_axes().unwrap_or_default().iter().collect(),
        }
    }

    fn snapshot(&self) -> io::Result<Snapshot> {
        let held = self.device.get_key_state()?.iter().collect();
        let axes = self.device.get_absinfo()?.collect();
        Ok(Snapshot { held, axes })
    }

    fn read(&mut self) -> io::Result<Vec<InputEvent>> {
        let mut events = Vec::new();
        loop {
            match self.device.fetch_events() {
                Ok(batch) => events.extend(batch),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(events),
                Err(error) => return Err(error),
            }
        }
    }

    fn rumble(&mut self, rumble: Rumble) -> io::Result<()> {
        if !self.device.supported_ff().unwrap_or_default().contains(FFEffectCode::FF_RUMBLE) {
            return Ok(());
        }
        let length = u16::try_from(rumble.duration.as_millis()).unwrap_or(u16::MAX);
        // To the kernel, a length of 0 is for ever.
        if length == 0 {
            return self.effect.as_mut().map_or(Ok(()), FFEffect::stop);
        }
        let data = FFEffectData {
            direction: 0,
            trigger: FFTrigger::default(),
            replay: FFReplay { length, delay: 0 },
            kind: FFEffectKind::Rumble { strong_magnitude: rumble.strong, weak_magnitude: rumble.weak },
        };
        match &mut self.effect {
            Some(effect) => {
                effect.update(data)?;
                effect.play(1)
            }
            None => self.effect.insert(self.device.upload_ff_effect(data)?).play(1),
        }
    }
}
