"""A private X display, on which a check can click a student's window and photograph it."""

import io
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

from ...model.errors import GraderFault, Unavailable
from .machine import own_work
from .starting import own_process

_PROGRAMS = ("Xvfb", "xdotool", "setpriv")
_LIBRARIES = {"_tkinter": "tkinter", "PIL": "Pillow"}
_PICTURE_BYTES = 65_000  # as base64 it must pass Gradescope's cut at 100,000 characters


class Display:
    """A context manager for one Xvfb server. Give its `name` to `Student.restart`."""

    def __init__(self, width: int = 1280, height: int = 900) -> None:
        self.width, self.height = width, height
        self.name = ""

    def __enter__(self) -> "Display":
        missing = [program for program in _PROGRAMS if not shutil.which(program)]
        missing += [name for module, name in _LIBRARIES.items() if not find_spec(module)]
        if missing or sys.platform != "linux":
            raise Unavailable(
                "The grader cannot open a window on this machine, which lacks "
                f"{', '.join(missing) or 'Linux'}. That is not a fault in your code."
            )
        with own_process(), own_work():
            # setpriv has the kernel end the server when the grader dies, however it dies.
            self._server = subprocess.Popen(
                ["setpriv", "--pdeathsig", "TERM", "Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                 "-noreset", "-screen", "0", f"{self.width}x{self.height}x24"],
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                text=True,
            )
        assert self._server.stdout
        number = self._server.stdout.readline().strip()  # written once it takes connections
        if not number:
            self.__exit__()
            raise Unavailable("The grader cannot open a window on this machine, because Xvfb did "
                              "not start. That is not a fault in your code.")
        self.name = f":{number}"
        return self

    def __exit__(self, *_: object) -> None:
        with self._server:
            self._server.terminate()

    def click(self, x: int, y: int) -> None:
        """Press and release the left mouse button at a point of the screen."""
        # xdotool's own `click` would sleep for a tenth of a second.
        command = ["xdotool", "mousemove", "--", f"{x:d}", f"{y:d}",
                   "mousedown", "1", "mouseup", "1"]
        with own_process(), own_work():
            run = subprocess.run(command, env={**os.environ, "DISPLAY": self.name},
                                 capture_output=True, text=True)
        if run.returncode:
            raise GraderFault(f"xdotool could not click: {run.stderr}")

    def screenshot(self) -> bytes:
        """Return a PNG of the part of the screen in use, small enough for `Student.attach`."""
        from PIL import ImageGrab

        try:
            image = ImageGrab.grab(xdisplay=self.name)
        except OSError as error:
            raise GraderFault(f"Pillow could not read the screen: {error}") from error
        image = image.crop(image.getbbox())
        while True:
            image.quantize().save(png := io.BytesIO(), "PNG")
            if png.tell() < _PICTURE_BYTES:
                return png.getvalue()
            image = image.reduce(2)
