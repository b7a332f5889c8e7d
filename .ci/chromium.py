"""Chromium, and a server of files on loopback, for the tests of a game in a browser."""

import functools
import http.server
import shutil
import threading

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
SOFTWARE_GPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve(folder):
    """Serves `folder` until the process ends, and returns its address."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def launch(playwright, *flags, headless=True, sound_environment=None):
    """Chromium is muted, unless it is given the environment of a sound server."""
    sound = {"env": sound_environment, "ignore_default_args": ["--mute-audio"]} if sound_environment else {}
    muting = [] if sound_environment else ["--mute-audio"]
    arguments = [*QUIET, *SOFTWARE_GPU, *muting, *flags]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments, headless=headless, **sound)
