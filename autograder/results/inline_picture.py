"""Fits a picture into a row of results."""

import base64
import html
import io
import re

from .document import Test

OUTPUT_CHARACTERS = 100_000  # Gradescope cuts a longer output
_MARKUP = '<pre>{}</pre><img alt="Picture for this check" src="data:image/png;base64,{}">'
_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif);base64,[A-Za-z0-9+/=]+")


def pictures_in(row: Test) -> list[str]:
    """Return the address of each picture that a row holds."""
    return _PICTURE.findall(row.output) if row.output_format != "text" else []


def with_picture(text: str, png: bytes) -> str | None:
    """Return HTML that shows both within Gradescope's cut, or None if they cannot fit."""
    while True:
        page = _MARKUP.format(html.escape(text), base64.b64encode(png).decode())
        if len(page.encode()) < OUTPUT_CHARACTERS:
            return page
        try:
            from PIL import Image

            image = Image.open(io.BytesIO(png)).convert("RGB")
        except (ImportError, OSError):
            return None
        image.thumbnail((image.width * 0.8 + 1, image.height * 0.8 + 1))
        image.quantize().save(smaller := io.BytesIO(), "PNG")
        if smaller.getvalue() == png:
            return None
        png = smaller.getvalue()
