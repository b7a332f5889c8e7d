"""An X display with no screen, and a hand on its keys, for the tests of a real window."""

import contextlib
import ctypes
import os
import subprocess
import time

TIMEOUT = 20


def wait_for(what, is_ready):
    deadline = time.monotonic() + TIMEOUT
    while not (found := is_ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True, timeout=TIMEOUT).stdout.strip()


@contextlib.contextmanager
def display():
    """Starts Xvfb, and has the programs that start meanwhile use it."""
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE, text=True)
    try:
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(DISPLAY=":" + server.stdout.readline().strip(), WINIT_X11_SCALE_FACTOR="1")
        yield server
    finally:
        server.terminate()
        server.wait()


class ClientMessage(ctypes.Structure):
    _fields_ = [("type", ctypes.c_int), ("serial", ctypes.c_ulong), ("send_event", ctypes.c_int), ("display", ctypes.c_void_p),
                ("window", ctypes.c_ulong), ("message_type", ctypes.c_ulong), ("format", ctypes.c_int),
                ("data", ctypes.c_long * 5), ("padding", ctypes.c_long * 12)]


def close_window(window):
    """Asks a window to close, as a window manager does for its button. There is none here to do it."""
    client_message = 33
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    xlib.XInternAtom.restype = ctypes.c_ulong
    connection = ctypes.c_void_p(xlib.XOpenDisplay(None))
    message = ClientMessage(type=client_message, window=int(window), format=32)
    message.message_type = xlib.XInternAtom(connection, b"WM_PROTOCOLS", False)
    message.data[0] = xlib.XInternAtom(connection, b"WM_DELETE_WINDOW", False)
    xlib.XSendEvent(connection, ctypes.c_ulong(int(window)), False, ctypes.c_long(0), ctypes.byref(message))
    xlib.XCloseDisplay(connection)
