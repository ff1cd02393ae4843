"""A screen of its own, with a window manager, a mouse and a keyboard: Xvfb, Openbox and xdotool."""

import os
import subprocess
import time
from contextlib import ExitStack

import numpy as np
from PIL import Image, ImageGrab
from scipy import ndimage

Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]

SIZE = (1366, 940)
_DOUBLE_CLICK_SECONDS = 0.5
_KEYSYMS = {"Enter": "Return", "Backspace": "BackSpace", "Control": "ctrl", " ": "space"}


class Screen:
    def __init__(self) -> None:
        self._programs = ExitStack()
        self._clicked = 0.0
        server = self._start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "{}x{}x24".format(*SIZE))
        self.display = f":{server.stdout.readline().strip()}"
        self._start("openbox", "--startup", "echo ready", DISPLAY=self.display).stdout.readline()

    def _start(self, *command: str, **variables: str) -> subprocess.Popen[str]:
        program = subprocess.Popen(
            command, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self._programs.enter_context(program)
        self._programs.callback(program.terminate)
        return program

    def _xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | {"DISPLAY": self.display}, check=True)

    def point_at(self, x: float, y: float) -> None:
        # A click any sooner could make a double click with the last.
        time.sleep(max(0, self._clicked + _DOUBLE_CLICK_SECONDS - time.monotonic()))
        self._xdotool("mousemove", round(x), round(y))

    def click(self, times: int = 1) -> None:
        self._xdotool("click", "--repeat", times, 1)
        self._clicked = time.monotonic()

    def press(self, *keys: str) -> None:
        """By the names that web pages have for them, such as Enter, ArrowDown or Alt+Shift+K."""
        for key in keys:
            self._xdotool("key", "+".join(_KEYSYMS.get(name, name.removeprefix("Arrow")) for name in key.split("+")))

    def picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display)

    def find(self, colour: Colour, within: Box, least_pixels: int, tolerance: int = 0) -> tuple[float, float]:
        """The middle of the largest patch of a colour. The browser's own controls can be found in no other way."""
        distances = np.abs(np.asarray(self.picture().crop(within), dtype=int) - colour).max(axis=2)
        patches, _ = ndimage.label(distances <= tolerance)
        sizes = np.bincount(patches.ravel(), minlength=2)[1:]
        assert sizes.max() >= least_pixels, f"nothing of the colour {colour} within {within}"
        rows, columns = np.nonzero(patches == sizes.argmax() + 1)
        return within[0] + columns.mean(), within[1] + rows.mean()

    def close(self) -> None:
        self._programs.close()
