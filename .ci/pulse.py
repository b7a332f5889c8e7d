"""A PulseAudio server with no speakers, and a recording of what it is given, for the checks of sound."""

import os
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy

from desktop import TIMEOUT, wait_for

RATE = 48000
SAMPLE_BYTES = 4
SINK = "nowhere"


class Server:
    """Runs in `folder`, and is reached only by programs that have its `environment`."""

    def __init__(self, folder):
        self.socket = Path(folder, "pulse/native")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("PULSE_", "SSH_", "XDG_", "RUNEGRID_"))}
        self.environment = {**kept, "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        self.process = None
        self.recorder = None

    def start(self):
        modules = [f"module-null-sink sink_name={SINK} rate={RATE}", "module-native-protocol-unix"]
        self.process = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no",
             *(f"--load={module}" for module in modules)],
            env=self.environment, stderr=subprocess.DEVNULL)
        wait_for("the sound server", lambda: SINK in self.ask("sinks"))
        # An idle null sink sleeps for two seconds at a time. The recorder wakes it.
        self.recorder = Recorder(self.environment, self.socket)

    def ask(self, what):
        command = ["pactl", f"--server=unix:{self.socket}", "list", "short", what]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=TIMEOUT).stdout

    def stream_count(self):
        return len(self.ask("sink-inputs").splitlines())

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        for process in [self.recorder and self.recorder.process, self.process]:
            if process:
                process.kill()
                process.wait()


class Recorder:
    def __init__(self, environment, socket):
        self.process = subprocess.Popen(
            ["parec", f"--server=unix:{socket}", f"--device={SINK}.monitor", "--raw", "--format=s16le", f"--rate={RATE}",
             "--channels=2", "--latency-msec=10"],
            env=environment, stdout=subprocess.PIPE, bufsize=0)
        self.bytes = bytearray()
        # When the first sound came since the last `clear`.
        self.first_sound_time = None
        self.lock = threading.Lock()
        threading.Thread(target=self.read, daemon=True).start()
        wait_for("the recorder", lambda: self.bytes)

    def read(self):
        while piece := self.process.stdout.read(1 << 16):
            with self.lock:
                if self.first_sound_time is None and any(piece):
                    self.first_sound_time = time.monotonic()
                self.bytes += piece

    def clear(self):
        with self.lock:
            del self.bytes[:len(self.bytes) // SAMPLE_BYTES * SAMPLE_BYTES]
            self.first_sound_time = None

    def samples(self):
        with self.lock:
            return left_channel(bytes(self.bytes))

    def is_silent_for(self, seconds):
        self.clear()
        wait_for("the recording", lambda: len(self.bytes) >= seconds * RATE * SAMPLE_BYTES)
        return self.first_sound_time is None

    def wait_for_sound(self, what):
        self.clear()
        wait_for(what, lambda: self.first_sound_time)


def left_channel(data):
    whole = len(data) // SAMPLE_BYTES * SAMPLE_BYTES
    return numpy.frombuffer(data[:whole], "<i2")[::2] / 32768


def best_match(sound, recording):
    """How like `sound` the most similar part of `recording` is, up to 1, and how many times as loud `sound` is in it."""
    if len(recording) < len(sound):
        return 0, 0
    size = 1 << (len(recording) + len(sound)).bit_length()
    spectrum = numpy.fft.rfft(recording, size) * numpy.fft.rfft(sound, size).conj()
    products = numpy.fft.irfft(spectrum, size)[:len(recording) - len(sound) + 1]
    sums = numpy.concatenate([[0], numpy.cumsum(recording**2)])
    energies = sums[len(sound):] - sums[:-len(sound)]
    energy = sound @ sound
    likeness = products / numpy.sqrt(numpy.maximum(energies, energy / 100) * energy)
    best = likeness.argmax()
    return likeness[best], products[best] / energy
